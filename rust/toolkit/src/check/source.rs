//! Where a check's games come from: a search, or one record.

use std::collections::VecDeque;

use cardrules::internal::Scope;
use cardrules::{Entry, GameKind, Result, Seed, for_kind};
use serde_json::{Map, Value};

use super::ignore::{Convention, IgnoreName, Ignored};
use crate::explore::{Breadth, TestGame, TestGameSearch, TestGames, stall_moments};

/// The games that a search may send.
#[derive(Clone)]
pub struct SearchSettings {
    /// The game.
    pub kind: GameKind,
    /// The numbers of seats.
    pub players: Vec<usize>,
    /// The options that are fixed.
    pub options: Map<String, Value>,
    /// What else is varied.
    pub breadth: Breadth,
    /// It decides the games.
    pub seed: Seed,
}

impl SearchSettings {
    /// Endless games that keep clear of what is ignored. Each `round` gives different ones.
    pub fn search(&self, ignored: &Ignored, round: u64) -> Result<Box<dyn TestGames>> {
        let mut breadth = self.breadth;
        for &name in ignored.names() {
            match name {
                IgnoreName::Code(code) => breadth.avoided_codes |= 1 << code as u64,
                IgnoreName::Convention(Convention::Stall) => {
                    breadth.avoided_moments |= stall_moments(self.kind);
                }
                IgnoreName::Convention(_) => {}
            }
        }
        for_kind!(self.kind, P => {
            let scope = Scope::<P>::new(|size| self.players.contains(&size), self.options.clone())?;
            Ok(Box::new(TestGameSearch::new(scope, breadth, self.seed, round)))
        })
    }
}

pub(super) enum Source {
    Search(SearchSettings),
    Record(Vec<TestGame>),
}

impl Source {
    pub fn test_games(&self, ignored: &Ignored, round: u64) -> Result<Box<dyn TestGames>> {
        match self {
            Self::Search(settings) => settings.search(ignored, round),
            Self::Record(games) => Ok(Box::new(RecordedGames(games.clone().into()))),
        }
    }
}

struct RecordedGames(VecDeque<TestGame>);

impl TestGames for RecordedGames {
    fn next_game(&mut self) -> Option<TestGame> {
        self.0.pop_front()
    }

    /// A record is not shrunk.
    fn failed(&mut self, _: usize, _: Option<Entry>) {
        self.0.clear();
    }
}
