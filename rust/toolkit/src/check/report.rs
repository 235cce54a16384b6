//! What a check reached and found.

use std::collections::BTreeMap;

use cardrules::internal::Explorable;
use cardrules::{Options, for_game};
use serde::{Serialize, Serializer};
use serde_json::Value;

use super::answer::{Answer, MAX_UNKNOWN_FIELDS};
use super::cause::Cause;
use super::ignore::IgnoreName;
use super::investigation::Investigation;
use super::playback::Playback;
use super::record::write_record;
use super::referee::Referee;
use crate::explore::named_moments;

const MAX_OPTION_VALUES: usize = 1000;

/// What a check covered and found. The counts leave out the games played to shrink a failure.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct CheckReport {
    /// The games started.
    pub games: u64,
    /// The moves answered, the refused ones too.
    pub moves: u64,
    /// How often each of the game's moments came about.
    pub moments: Vec<(&'static str, u64)>,
    /// How often each refusal was met.
    pub refusals: BTreeMap<&'static str, u64>,
    /// How many games ended in each way.
    pub endings: BTreeMap<&'static str, u64>,
    /// The fields that the program gave.
    pub compared: Vec<&'static str>,
    /// Some fields that the program gave and the protocol does not have.
    pub ignored: Vec<String>,
    /// How many games had each number of seats.
    #[serde(serialize_with = "as_pairs")]
    pub players: BTreeMap<usize, u64>,
    /// The values that each option had.
    pub options: Vec<(String, Vec<Value>)>,
    /// The names that were ignored from the start.
    pub passed_over: Vec<String>,
    /// The places in an answer that were no longer compared, since a listed fault spoils them.
    pub muted: Vec<String>,
    /// The differences, in the order found.
    pub faults: Vec<ReportedFault>,
}

/// One difference between a program and the engine.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ReportedFault {
    /// What differs.
    pub fault: String,
    /// A game that shows it at its end.
    pub record: String,
    /// The name that would pass over it.
    pub ignore: Option<&'static str>,
    /// The option that would make the engine agree, with its value.
    pub option: Option<(String, Value)>,
    /// The number of seats, if that option holds with no other.
    pub players: Option<usize>,
    /// If it is a convention, a sentence that says which.
    pub convention: Option<String>,
    /// Whether it is a crash, a hang or output that is no answer.
    pub broke_down: bool,
    /// The value of [`Checker::findings`](super::Checker::findings) just after it showed.
    pub finding: usize,
    /// How many moves of the record to play before drawing the position.
    pub shown_after: usize,
    /// The seat whose view to show.
    pub shown_to: Option<usize>,
}

impl ReportedFault {
    pub(super) fn new(investigation: &Investigation, cause: &Cause, muted: &[String]) -> Self {
        let (finding, sentence) = (&investigation.best, investigation.sentence());
        let (ignore, option, convention) = match cause {
            Cause::Convention(name, words) => (Some(*name), None, Some((*words).to_owned())),
            Cause::Option(name, value) => {
                let words = format!("The program's answers fit the option {name}={value}.");
                (None, Some((name.clone(), value.clone())), Some(words))
            }
            Cause::OptionBySeats(name, value) => {
                let words = format!("The program sets {name} by the number of seats.");
                (None, Some((name.clone(), value.clone())), Some(words))
            }
            Cause::Fault(name) => (*name, None, None),
        };
        let referee = &finding.playback.referee;
        // The drawing shows the position in which a move was wrongly refused.
        let was_not_made = referee.last.is_some_and(|(_, features)| features.code.is_none())
            && (finding.is_breakdown() || finding.difference.place == "accepted");
        Self {
            record: write_record(finding, &sentence, muted),
            fault: sentence,
            ignore: ignore.map(IgnoreName::as_str),
            option,
            players: matches!(cause, Cause::OptionBySeats(..)).then(|| referee.players()),
            convention,
            broke_down: finding.is_breakdown(),
            finding: finding.number,
            shown_after: referee.game.move_count() - usize::from(was_not_made),
            shown_to: referee.last.and_then(|(entry, _)| entry.seat),
        }
    }
}

impl CheckReport {
    pub(super) fn count_fields(&mut self, answer: &Answer) {
        for field in answer.fields.keys() {
            if !self.compared.contains(&field.name()) {
                self.compared.push(field.name());
            }
        }
        for name in &answer.unknown {
            if self.ignored.len() < MAX_UNKNOWN_FIELDS && !self.ignored.contains(name) {
                self.ignored.push(name.clone());
            }
        }
    }

    pub(super) fn count_game(&mut self, playback: &Playback) {
        self.moves += playback.sent.len() as u64;
        for_game!(&playback.referee.game, game => self.count(game.position(), &playback.referee));
    }

    fn count<P: Explorable>(&mut self, last: &P, referee: &Referee) {
        let options = last.options().to_map();
        if self.games == 0 {
            self.moments = named_moments::<P>().map(|(name, _)| (name, 0)).collect();
            self.options = options.keys().map(|name| (name.clone(), Vec::new())).collect();
        }
        self.games += 1;
        *self.players.entry(last.players()).or_default() += 1;
        for (name, values) in &mut self.options {
            if let Some(value) = options.get(name)
                && values.len() < MAX_OPTION_VALUES
                && !values.contains(value)
            {
                values.push(value.clone());
            }
        }
        for (_, features) in &referee.steps {
            if let Some(code) = features.code {
                *self.refusals.entry(code.into()).or_default() += 1;
            }
            for ((_, bit), (_, times)) in named_moments::<P>().zip(&mut self.moments) {
                *times += features.moments >> bit & 1;
            }
        }
        if let Some(end) = last.end() {
            *self.endings.entry(end.into()).or_default() += 1;
        }
    }
}

/// The keys of an object would be text.
fn as_pairs<S: Serializer>(map: &BTreeMap<usize, u64>, to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(map)
}
