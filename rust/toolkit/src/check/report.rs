//! What a check reached and found.

use std::collections::BTreeMap;

use cardrules::internal::{Explorable, shorten};
use cardrules::{Entry, Game, for_game};
use serde::Serialize;
use serde_json::{Map, Value};

use super::answer::FIELDS;
use super::playback::Playback;
use crate::explore::{MoveFeatures, named_moments};

const MAX_UNKNOWN_FIELDS: usize = 10;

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
    /// What is wrong with the program, if anything was found.
    pub fault: Option<String>,
    /// Whether that is a crash, a hang or output that is no answer.
    pub broke_down: bool,
    /// A game that shows it at its end.
    pub record: Option<String>,
    /// How many moves of the record to play before drawing the position.
    pub shown_after: usize,
    /// The seat whose view to show.
    pub shown_to: Option<usize>,
}

impl CheckReport {
    pub(super) fn count_fields(&mut self, answer: &Map<String, Value>) {
        for name in answer.keys() {
            match FIELDS.into_iter().find(|field| field == name) {
                Some(field) if !self.compared.contains(&field) => self.compared.push(field),
                None if self.ignored.len() < MAX_UNKNOWN_FIELDS => {
                    let name = shorten(name, 40);
                    if !self.ignored.contains(&name) {
                        self.ignored.push(name);
                    }
                }
                _ => {}
            }
        }
    }

    pub(super) fn count_game(&mut self, playback: &Playback) {
        let entries = &playback.test_game.entries[..playback.sent];
        for_game!(&playback.test_game.start, game => self.count_entries(game, entries));
    }

    fn count_entries<P: Explorable>(&mut self, start: &Game<P>, entries: &[Entry]) {
        if self.games == 0 {
            self.moments = named_moments::<P>().map(|(name, _)| (name, 0)).collect();
        }
        self.games += 1;
        self.moves += entries.len() as u64;
        let mut position = start.position().clone();
        for &entry in entries {
            let features = MoveFeatures::default().then(&mut position, entry);
            if let Some(code) = features.code {
                *self.refusals.entry(code.into()).or_default() += 1;
            }
            for ((_, bit), (_, times)) in named_moments::<P>().zip(&mut self.moments) {
                *times += features.moments >> bit & 1;
            }
        }
        if let Some(end) = position.end() {
            *self.endings.entry(end.into()).or_default() += 1;
        }
    }
}
