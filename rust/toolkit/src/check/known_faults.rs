//! The faults that have been listed, so that a check which keeps going lists each only once.

use cardrules::RefusalCode;
use cardrules::internal::RaceMoment;

use super::evidence::Evidence;
use super::finding::Finding;
use super::investigation::Investigation;
use super::judge::Symptom;
use crate::explore::{MoveFeatures, SharedFeatures, bits, race_moment};

/// A fault that has ended this many games, and half of those played since it was found, hides too
/// much. Its place in the answer is then *muted*: no longer compared.
const REPEATS_TO_MUTE: u64 = 8;

struct KnownFault {
    /// The first is the one reported.
    symptoms: Vec<Symptom>,
    place: String,
    /// What its suspect moves share, and no move that was answered rightly has. If there is no
    /// such thing, any finding with one of its symptoms is taken for it.
    shared: Option<SharedFeatures>,
    /// The moments that all its games have, and the bit of the rarest, or 0.
    moments: u64,
    trigger: u64,
    found_in_game: u64,
    repeats: u64,
}

#[derive(Default)]
pub(super) struct KnownFaults {
    faults: Vec<KnownFault>,
    pub muted: Vec<String>,
}

impl KnownFaults {
    /// Whether a finding in the search's game of this number is a known fault again.
    pub fn recognise(&mut self, finding: &Finding, evidence: &Evidence, game: u64) -> bool {
        let Some(known) = self.faults.iter_mut().find(|known| known.explains(finding, evidence))
        else {
            return false;
        };
        known.shared = known.shared_with(finding);
        if known.place == finding.difference.place {
            known.repeats += 1;
            let can_be_muted = known.place != "accepted" && !finding.is_breakdown();
            let games_since = game - known.found_in_game;
            if can_be_muted && known.repeats >= REPEATS_TO_MUTE.max(games_since / 2) {
                self.muted.push(known.place.clone());
                // Keep only the reported symptom. The rest may belong to other faults.
                known.symptoms.truncate(1);
            }
        }
        true
    }

    /// Whether a legal move was refused for a known reason. Many faults have that one symptom, so
    /// shrinking another could otherwise slip into this one.
    pub fn has_forbidden(&self, finding: &Finding, evidence: &Evidence) -> bool {
        matches!(finding.symptom(), Symptom::Forbids(_))
            && self.faults.iter().any(|known| known.explains(finding, evidence))
    }

    /// Takes a fault that has been shrunk, and returns whether it is new.
    pub fn add(&mut self, investigation: &Investigation, evidence: &Evidence, game: u64) -> bool {
        let finding = &investigation.best;
        let kind = finding.playback.referee.game.kind();
        let opening =
            race_moment(kind, RaceMoment::Ready) | race_moment(kind, RaceMoment::RaceStarted);
        let moments = investigation.moments & !opening;
        let trigger = rarest(moments, evidence);
        let is_same = |known: &&mut KnownFault| {
            let has_wrong_cards = known.symptoms.iter().any(could_be_wrong_cards)
                && could_be_wrong_cards(finding.symptom());
            let has_same_trigger = known.trigger & moments != 0 && trigger & known.moments != 0;
            // A program that plays on after the end crashes there on the same moves as before.
            let is_same_crash = matches!(known.symptoms[0], Symptom::Breakdown(_))
                && *finding.symptom() == Symptom::Breakdown(Some(RefusalCode::GameOver));
            known.explains(finding, evidence)
                || is_same_crash
                || has_same_trigger
                    && (has_wrong_cards || known.symptoms.contains(finding.symptom()))
        };
        if let Some(known) = self.faults.iter_mut().find(is_same) {
            known.symptoms.extend(finding.symptoms());
            known.shared = None;
            return false;
        }
        // A wrong ending is one fault, however the game came to it.
        let is_at_end = matches!(finding.symptom(), Symptom::WrongValue(_, Some(_)));
        self.faults.push(KnownFault {
            symptoms: finding.symptoms(),
            place: finding.difference.place.clone(),
            shared: shared_by_most(&investigation.suspects, evidence).filter(|_| !is_at_end),
            moments,
            trigger,
            found_in_game: game,
            repeats: 0,
        });
        true
    }
}

impl KnownFault {
    fn shared_with(&self, finding: &Finding) -> Option<SharedFeatures> {
        self.shared.zip(finding.suspect()).map(|(shared, (_, features))| shared.with(&features))
    }

    /// Two faults may have one symptom. They are told apart if what their moves share is also in
    /// a move that was answered rightly.
    fn explains(&self, finding: &Finding, evidence: &Evidence) -> bool {
        finding.symptoms().iter().any(|symptom| self.symptoms.contains(symptom))
            && (self.shared_with(finding).is_none_or(|shared| evidence.lacks(shared))
                || self.shared.is_some_and(|shared| !evidence.lacks(shared)))
    }
}

/// The features common to the suspect moves. A suspect is skipped if it would leave only features
/// that a right move also had. `None` if most are skipped, as when the cause is an earlier move.
fn shared_by_most(suspects: &[MoveFeatures], evidence: &Evidence) -> Option<SharedFeatures> {
    let (mut shared, mut alike) = (SharedFeatures::of(suspects.last()?), 0);
    for suspect in suspects.iter().rev() {
        if evidence.lacks(shared.with(suspect)) {
            shared = shared.with(suspect);
            alike += 1;
        }
    }
    (2 * alike >= suspects.len()).then_some(shared)
}

/// Whether a card in the wrong place could cause it. One such fault has several symptoms.
fn could_be_wrong_cards(symptom: &Symptom) -> bool {
    use RefusalCode::CardNotAvailable;
    matches!(
        symptom,
        Symptom::Forbids(_)
            | Symptom::Allows(CardNotAvailable)
            | Symptom::WrongCode(Some(CardNotAvailable))
    )
}

fn rarest(moments: u64, evidence: &Evidence) -> u64 {
    let times = |moment: &u64| evidence.moves.iter().filter(|at| at.moments & moment != 0).count();
    bits(moments).map(|bit| 1 << bit).min_by_key(times).unwrap_or(0)
}
