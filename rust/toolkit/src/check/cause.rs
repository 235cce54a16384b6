//! Telling a program's conventions from its faults, and finding the name that passes over each.

use cardrules::internal::RaceMoment;
use cardrules::{
    Allowed, AnyGame, Card, Config, Entry, Game, GameKind, Options, Position, RefusalCode, Seed,
    for_game,
};
use serde_json::Value;

use super::answer::Answer;
use super::evidence::{Evidence, Transcript};
use super::finding::Finding;
use super::ignore::{Convention, IgnoreName};
use super::investigation::Investigation;
use super::judge::{Symptom, judge};
use super::referee::Referee;
use crate::explore::{MoveFeatures, race_moment};

/// How many values of a numeric option are tried, from its least.
const MAX_VALUES_TRIED: usize = 101;
/// The options that engines often set by the number of seats, when there are at most so many.
const OPTIONS_BY_SEATS: [&str; 2] = ["columns", "turn_size"];
const MAX_SEATS_APART: usize = 4;

pub(super) enum Cause {
    /// A convention, with a sentence that describes it.
    Convention(IgnoreName, &'static str),
    /// The program plays by this value of an option, and not by the one that it is sent.
    Option(String, Value),
    /// The same, but only with the failing game's number of seats.
    OptionBySeats(String, Value),
    /// A fault, and any name that passes over it.
    Fault(Option<IgnoreName>),
}

impl From<Convention> for Cause {
    fn from(convention: Convention) -> Self {
        Self::Convention(IgnoreName::Convention(convention), convention.describe())
    }
}

/// Another rule by which the program might be playing.
enum Guess {
    Convention(Convention),
    Option(String, Value),
}

pub(super) struct Explainer<'a> {
    pub evidence: &'a Evidence,
    pub muted: &'a [String],
    pub may_guess_options: bool,
    /// The options that are not to be guessed again.
    pub wrong_guesses: &'a [String],
}

impl Explainer<'_> {
    /// The tests run from the most certain to the least.
    pub fn cause(&self, investigation: &Investigation) -> Cause {
        let finding = &investigation.best;
        let referee = &finding.playback.referee;
        let ready = Guess::Convention(Convention::Ready);
        if investigation.races_from_start && (referee.last.is_some() || self.mends(&ready, finding))
        {
            return Convention::Ready.into();
        }
        if let Some((_, code)) = investigation.refused_cause {
            return Cause::Fault(Some(IgnoreName::Code(code)));
        }
        let code = match *finding.symptom() {
            Symptom::ChangedByRefusal(code) | Symptom::Breakdown(Some(code)) => {
                return Cause::Fault(Some(IgnoreName::Code(code)));
            }
            Symptom::Breakdown(None) => {
                return Cause::Fault(stall_if_reached(referee));
            }
            Symptom::Allows(code) => Some(code),
            Symptom::WrongCode(code) => code,
            Symptom::Forbids(_) | Symptom::WrongValue(..) => None,
        };
        if !self.evidence.has_stall_test && could_be_unseen_stall(finding) {
            return Convention::Stall.into();
        }
        let known = known_convention(finding, self.evidence);
        // A program that plays on after the end may be waiting for `out`, which is an option.
        if (known.is_none() || code == Some(RefusalCode::GameOver))
            && let Some(cause) = self.other_rule(finding)
        {
            return cause;
        }
        known.unwrap_or_else(|| {
            let stall = stall_if_reached(referee).filter(|_| !is_refused_without_shift(finding));
            Cause::Fault(stall.or(code.map(IgnoreName::Code)))
        })
    }

    fn guesses(&self, referee: &Referee) -> Vec<Guess> {
        let mut guesses = Vec::new();
        if referee.moments() & race_moment(referee.game.kind(), RaceMoment::WasteTurnedOver) != 0 {
            guesses.push(Guess::Convention(Convention::TurnOverAndShow));
        }
        if self.may_guess_options {
            guesses
                .extend(for_game!(&referee.game, game => option_guesses(game, self.wrong_guesses)));
        }
        guesses
    }

    /// Another rule that would make the wrong answer right, and no right answer wrong.
    fn other_rule(&self, finding: &Finding) -> Option<Cause> {
        let (referee, transcripts) = (&finding.playback.referee, &self.evidence.transcripts);
        let mut by_seats = None;
        for guess in self.guesses(referee).into_iter().filter(|guess| self.mends(guess, finding)) {
            let fits = |transcript: &Transcript| self.fits(&guess, transcript, finding);
            let mut alike = transcripts.iter().filter(|at| at.players == referee.players());
            if !alike.all(fits) {
                continue;
            }
            let fits_all =
                transcripts.iter().filter(|at| at.players != referee.players()).all(fits);
            match guess {
                Guess::Convention(convention) if fits_all => return Some(convention.into()),
                Guess::Option(name, value) if fits_all => return Some(Cause::Option(name, value)),
                Guess::Option(name, value) if may_go_by_seats(&name, referee.players()) => {
                    by_seats.get_or_insert(Cause::OptionBySeats(name, value));
                }
                _ => {}
            }
        }
        by_seats
    }

    /// Whether the reported difference goes away, and no new one comes.
    fn mends(&self, guess: &Guess, finding: &Finding) -> bool {
        let playback = &finding.playback;
        let Some(mut referee) = referee_for(guess, &playback.test_game.start, finding) else {
            return false;
        };
        for &entry in &playback.sent {
            referee.play(entry);
        }
        let differences = judge(&referee, &finding.answer, self.muted);
        if matches!(guess, Guess::Convention(Convention::Ready)) {
            // Any other fault in the list of moves was out of sight before the race.
            return differences.iter().all(|left| left.symptom != *finding.symptom());
        }
        differences.iter().all(|left| {
            left.place != finding.difference.place
                && finding.others.iter().any(|other| other.place == left.place)
        })
    }

    fn fits(&self, guess: &Guess, transcript: &Transcript, finding: &Finding) -> bool {
        let Some(mut referee) = referee_for(guess, &transcript.start, finding) else {
            return true;
        };
        for (entry, line) in &transcript.exchanges {
            if let Some(entry) = *entry {
                if is_unsettled(&referee, entry) {
                    return true;
                }
                referee.play(entry);
            }
            if referee.has_stalled() && !self.evidence.has_stall_test {
                return true;
            }
            let answer = Answer::read(line, &referee);
            if !answer.is_ok_and(|answer| judge(&referee, &answer, self.muted).is_empty()) {
                return false;
            }
        }
        true
    }
}

pub(super) fn may_go_by_seats(option: &str, players: usize) -> bool {
    OPTIONS_BY_SEATS.contains(&option) && players <= MAX_SEATS_APART
}

/// Whether the program may judge the move otherwise by a convention, known to be its own or not.
fn is_unsettled(referee: &Referee, entry: Entry) -> bool {
    referee.passes_over(entry) || referee.refusal(entry).and_then(describe_lenience).is_some()
}

fn referee_for(guess: &Guess, start: &AnyGame, finding: &Finding) -> Option<Referee> {
    let ignored = &finding.playback.referee.ignored;
    Some(match guess {
        Guess::Convention(convention) => Referee::new(start.clone(), &ignored.with(*convention)),
        Guess::Option(name, value) => {
            Referee::new(for_game!(start, game => with_option(game, name, value)?.into()), ignored)
        }
    })
}

fn with_option<P: Position>(game: &Game<P>, name: &str, value: &Value) -> Option<Game<P>> {
    let position = game.position();
    let mut options = position.options().to_map();
    options.insert(name.to_owned(), value.clone());
    let config = Config::new(position.players(), P::Options::from_map(options).ok()?).ok()?;
    match game.decks() {
        Some(decks) => Game::from_decks(config, &decks).ok(),
        None => Game::from_position(config, &position.to_setup(), Seed::from(0)).ok(),
    }
}

fn option_guesses<P: Position>(game: &Game<P>, excluded: &[String]) -> Vec<Guess> {
    let (present, mut guesses) = (game.position().options().to_map(), Vec::new());
    for spec in P::Options::specs().iter().filter(|spec| !excluded.contains(&spec.name)) {
        let values: Vec<Value> = match &spec.allowed {
            Allowed::Flag => vec![false.into(), true.into()],
            Allowed::Words { words } => words.iter().map(|word| word.as_str().into()).collect(),
            &Allowed::Range { min, max } => {
                (min..=max).take(MAX_VALUES_TRIED).map(Value::from).collect()
            }
            Allowed::BySeat { .. } => Vec::new(),
        };
        let others = values.into_iter().filter(|value| present.get(&spec.name) != Some(value));
        guesses.extend(others.map(|value| Guess::Option(spec.name.clone(), value)));
    }
    guesses
}

fn stall_if_reached(referee: &Referee) -> Option<IgnoreName> {
    referee.has_stalled().then_some(IgnoreName::Convention(Convention::Stall))
}

/// Whether the engine would refuse the move for the same reason if no stock had been shifted.
fn is_refused_without_shift(finding: &Finding) -> bool {
    matches!(*finding.symptom(), Symptom::Allows(code) if code != RefusalCode::CardNotAvailable)
}

/// Whether it is what a program that took no notice of a stall would do.
fn could_be_unseen_stall(finding: &Finding) -> bool {
    let plays_on = *finding.symptom() == Symptom::Allows(RefusalCode::GameOver);
    finding.playback.referee.has_stalled()
        && finding.difference.place != "scores"
        && (plays_on || !is_refused_without_shift(finding))
}

/// A convention that shows in a single move.
fn known_convention(finding: &Finding, evidence: &Evidence) -> Option<Cause> {
    let (entry, features) = finding.suspect()?;
    if !matches!(finding.symptom(), Symptom::Allows(_) | Symptom::Forbids(_)) {
        return None;
    }
    let mut game = finding.playback.referee.game.clone();
    if finding.difference.listed.is_none() && features.code.is_none() {
        for_game!(&mut game, game => game.undo()).ok()?;
    }
    if Convention::CardUnderColumn.covers(&game, entry, features.code) {
        return Some(Convention::CardUnderColumn.into());
    }
    if Convention::SpaceLimits.covers(&game, entry, features.code)
        && !has_filled_space_alike(game.kind(), &features, evidence)
    {
        return Some(Convention::SpaceLimits.into());
    }
    // If some suit has two piles already, a refused ace means that the centre is too small.
    if Convention::OnePilePerSuit.covers(&game, entry, features.code) && has_no_repeated_suit(&game)
    {
        return Some(Convention::OnePilePerSuit.into());
    }
    let code = features.code?;
    let is_harmless = matches!(
        code,
        RefusalCode::WholeColumnToSpace | RefusalCode::AceStartsPile | RefusalCode::GameOver
    ) || finding.others.iter().all(|other| is_bookkeeping(&other.place));
    let description = describe_lenience(code).filter(|_| is_harmless)?;
    Some(Cause::Convention(IgnoreName::Code(code), description))
}

/// Whether the program has let a card other than a king go to a space from the same kind of place.
fn has_filled_space_alike(kind: GameKind, refused: &MoveFeatures, evidence: &Evidence) -> bool {
    let moments =
        [RaceMoment::SpaceFilled, RaceMoment::WasteToColumn, RaceMoment::PartOfColumnMoved];
    let alike =
        refused.moments & moments.map(|moment| race_moment(kind, moment)).iter().sum::<u64>();
    evidence.moves.iter().any(|made| made.moments & alike == alike && made.rank() != Card::KING)
}

/// Whether no suit has two piles in the centre.
fn has_no_repeated_suit(game: &AnyGame) -> bool {
    let AnyGame::RacingDemon(race) = game else { return false };
    race.view(None).is_ok_and(|view| {
        let aces: Vec<_> = view.layout.centre.iter().map(|pile| pile[0].card).collect();
        aces.iter().enumerate().all(|(index, ace)| !aces[..index].contains(ace))
    })
}

/// Whether a move that does nothing may still differ here, once it is accepted.
fn is_bookkeeping(place: &str) -> bool {
    matches!(place, "code" | "legal_moves" | "view.move_count" | "view.legal_moves")
}

/// The refusals that sound programs often do without, since the move gains a player nothing.
fn describe_lenience(code: RefusalCode) -> Option<&'static str> {
    Some(match code {
        RefusalCode::WholeColumnToSpace => "The program lets a whole column move to a space.",
        RefusalCode::NothingToTurn => "The program accepts a 'turn' with no cards to turn.",
        RefusalCode::SameColumn => "The program lets a card move to the column that it is in.",
        RefusalCode::AlreadyReady => "The program accepts a second 'ready'.",
        RefusalCode::AceStartsPile => "The program lets an ace name its pile.",
        RefusalCode::GameOver => {
            "The program leaves it to its caller to send no move after the end."
        }
        _ => return None,
    })
}
