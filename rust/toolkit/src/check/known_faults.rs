//! The faults that have been listed, so that a check which keeps going lists each only once.

use cardrules::RefusalCode;

use super::evidence::Evidence;
use super::finding::Finding;
use super::investigation::Investigation;
use super::judge::Symptom;
use crate::explore::{SharedFeatures, bits, moment_named};

/// A fault that has ended this many games, and half of those played since it was found, hides too
/// much. Its place in the answer is then *muted*: no longer compared.
const REPEATS_TO_MUTE: u64 = 8;

struct KnownFault {
    /// The first is the one reported.
    symptoms: Vec<Symptom>,
    place: String,
    shared: Option<SharedFeatures>,
    /// The bit of the rarest moment that all its games have, or 0.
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
        let Some(index) = self.faults.iter().position(|known| known.explains(finding, evidence))
        else {
            return false;
        };
        let known = &mut self.faults[index];
        known.shared = known.shared_with(finding);
        known.repeats += 1;
        let can_be_muted = known.place != "accepted" && !finding.is_breakdown();
        let games_since = game - known.found_in_game;
        if can_be_muted && known.repeats >= REPEATS_TO_MUTE.max(games_since / 2) {
            self.muted.push(self.faults.remove(index).place);
        }
        true
    }

    /// Takes a fault that has been shrunk, and returns whether it is new.
    pub fn add(&mut self, investigation: &Investigation, evidence: &Evidence, game: u64) -> bool {
        let finding = &investigation.best;
        let kind = finding.playback.referee.game.kind();
        let opening = moment_named(kind, "ready") | moment_named(kind, "race_started");
        let trigger = rarest(investigation.moments & !opening, evidence);
        let is_same = |known: &&mut KnownFault| {
            let has_wrong_cards = known.symptoms.iter().any(could_be_wrong_cards)
                && could_be_wrong_cards(finding.symptom());
            known.trigger == trigger
                && (known.symptoms.contains(finding.symptom()) || has_wrong_cards && trigger != 0)
        };
        if let Some(known) = self.faults.iter_mut().find(is_same) {
            known.symptoms.extend(finding.symptoms());
            known.shared = None;
            return false;
        }
        self.faults.push(KnownFault {
            symptoms: finding.symptoms(),
            place: finding.difference.place.clone(),
            shared: investigation.shared,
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

    /// Two faults may have one symptom. If what this one's moves share sets them apart from all
    /// that were answered rightly, a move of the same fault must keep it so.
    fn explains(&self, finding: &Finding, evidence: &Evidence) -> bool {
        let sets_apart = |shared: Option<SharedFeatures>| {
            shared.is_some_and(|shared| !evidence.moves.iter().any(|at| shared.are_in(at)))
        };
        finding.symptoms().iter().any(|symptom| self.symptoms.contains(symptom))
            && (sets_apart(self.shared_with(finding)) || !sets_apart(self.shared))
    }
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
