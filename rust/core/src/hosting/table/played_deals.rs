//! The deals that a table has played, whose cards its players know.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::Hosted;
use crate::cards::{Deck, Purpose, Seed};
use crate::engine::{Game, Position};
use crate::for_game;
use crate::formats::to_ascii;

/// How many of a new match's games are checked. A match with a target score has no last game.
const GAMES_CHECKED: u64 = 1000;

/// Fingerprints of the deals played before the last rematch.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct PlayedDeals(Vec<u64>);

impl PlayedDeals {
    /// These, and every deal of a game or a match that is over.
    pub fn with(&self, hosted: &Hosted) -> Self {
        let mut deals = self.0.clone();
        deals.extend(for_game!(hosted.game(), game => of_game(game)));
        if let Hosted::Match(series) = hosted {
            deals.extend((1..series.game_number()).map(|n| of_seed(series.seed_of_game(n))));
        }
        Self(deals)
    }

    /// Whether a game, or one still to come in a match, would deal one of these again.
    pub fn would_repeat(&self, hosted: &Hosted) -> bool {
        let mut deals = HashSet::<u64>::from_iter(for_game!(hosted.game(), game => of_game(game)));
        if let Hosted::Match(series) = hosted {
            let present = series.game_number();
            let last = series.games().unwrap_or(u64::MAX).min(present + GAMES_CHECKED);
            deals.extend((present + 1..=last).map(|n| of_seed(series.seed_of_game(n))));
        }
        self.0.iter().any(|played| deals.contains(played))
    }
}

/// A fingerprint of the first position, and of each deck that it was dealt from.
fn of_game<P: Position>(game: &Game<P>) -> Vec<u64> {
    let decks = game.decks().unwrap_or_default();
    let of_decks = decks.iter().map(|deck| fingerprint(deck.cards().as_slice()));
    of_decks.chain([fingerprint(&game.first_position().to_setup())]).collect()
}

/// A seed's first deck stands for all its decks, and is the same for any game, seats and options.
fn of_seed(seed: Seed) -> u64 {
    fingerprint(Deck::shuffled(&mut seed.stream(Purpose::Deal)).cards().as_slice())
}

/// Short enough for JavaScript to keep exactly.
fn fingerprint(cards: &(impl Serialize + ?Sized)) -> u64 {
    Seed::from(0).derive(&to_ascii(&cards), 0).modulo(1 << 52)
}
