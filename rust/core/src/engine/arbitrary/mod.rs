//! A game from a fuzzer's bytes.

mod choice_source;
mod scope;

pub use choice_source::ChoiceSource;
pub use scope::Scope;

use crate::engine::{Game, Position};
use crate::model::{Entry, Move};

impl<P: Position> Game<P> {
    /// A valid game for any bytes, for coverage-guided fuzzers such as cargo-fuzz. The first bytes
    /// choose the players, the options and the deal, and the rest choose the moves.
    ///
    /// Which game some bytes give may change between releases.
    ///
    /// # Examples
    ///
    /// ```
    /// use cardrules::{Game, RacingDemon};
    ///
    /// let game = Game::<RacingDemon>::arbitrary(b"bytes from a fuzzer, as many as you like");
    /// game.check_invariants()?;
    /// assert_eq!(Game::from_json(&game.to_json()?)?, game);
    /// # Ok::<(), cardrules::Error>(())
    /// ```
    pub fn arbitrary(bytes: &[u8]) -> Self {
        arbitrary_game(&Scope::default(), bytes)
    }
}

/// Like [`Game::arbitrary`], with the players and options limited to a scope.
pub fn arbitrary_game<P: Position>(scope: &Scope<P>, mut bytes: &[u8]) -> Game<P> {
    let choices = &mut bytes;
    let mut game = Game::from_seed(scope.draw(choices), choices.seed());
    while !choices.is_empty() && game.position().end().is_none() {
        let position = game.position();
        let choice = choices.below(256);
        let seats = position.to_move();
        let seat = seats[choice % seats.len()];
        let mv = choices.pick(&position.legal_moves(seat));
        let shift = Entry::by_host(Move::Shift);
        let entry = match choice {
            255 if choices.one_in(4) => Entry::by_host(Move::Stop),
            254 if position.check(shift).is_ok() => shift,
            224.. => Entry::by(seat, with_any_target(position, seat, mv, choices)),
            _ => Entry::by(seat, mv),
        };
        game.submit(entry, None).expect("the move is a legal one");
    }
    game
}

/// The move with a random one of its targets named, such as a centre pile's number.
pub fn with_any_target<P: Position>(
    position: &P,
    seat: usize,
    mv: Move,
    choices: &mut impl ChoiceSource,
) -> Move {
    let targets = position.locate(seat, mv).targets;
    if targets.is_empty() { mv } else { choices.pick(&targets).mv }
}
