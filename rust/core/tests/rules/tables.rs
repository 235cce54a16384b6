//! Setting up games, and playing them in a way that no release changes.

use cardrules::internal::read_setup;
use cardrules::{Config, Entry, Game, Move, Options, Position, Result, Seed};
use serde_json::Value;

pub fn json(text: &str) -> Value {
    text.parse().unwrap_or_else(|error| panic!("{error}: {text}"))
}

pub fn config<P: Position>(players: usize, options: &Value) -> Config<P> {
    let options = P::Options::from_map(options.as_object().unwrap().clone()).unwrap();
    Config::new(players, options).unwrap()
}

/// A game from a position set by hand, with its options and its setup in JSON.
pub fn set<P: Position>(players: usize, options: &str, setup: &str) -> Result<Game<P>> {
    Game::from_position(config(players, &json(options)), &read_setup(setup)?, Seed::from(1))
}

/// Picks moves with a generator of its own, since the engine's bots are free to change.
pub struct Chooser(pub u64);

impl Chooser {
    fn below(&mut self, bound: usize) -> usize {
        // Knuth's MMIX generator.
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % bound
    }

    /// A legal entry, with a taste for the centre so that races end. `None` when the game is over.
    pub fn next<P: Position>(&mut self, position: &P) -> Option<Entry> {
        position.end().is_none().then(|| {
            let shift = Entry::by_host(Move::Shift);
            if self.below(60) == 0 && position.check(shift).is_ok() {
                return shift;
            }
            let seats = position.to_move();
            let seat = seats[self.below(seats.len())];
            let moves = position.legal_moves(seat);
            Entry::by(
                seat,
                match moves[0] {
                    mv @ Move::Centre(_) if self.below(4) > 0 => {
                        let targets = position.locate(seat, mv).targets;
                        targets[self.below(targets.len())].mv
                    }
                    _ => moves[self.below(moves.len())],
                },
            )
        })
    }
}
