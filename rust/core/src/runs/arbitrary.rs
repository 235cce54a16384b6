//! A game from a fuzzer's bytes.

use super::Scope;
use super::dice::{Dice, aimed, seed};
use crate::engine::{Game, Position};
use crate::model::{Entry, Move};

impl<P: Position> Game<P> {
    /// A valid game for any bytes, for coverage-guided fuzzers such as cargo-fuzz. The first bytes
    /// choose the players, the options and the deal, and the rest choose the moves.
    ///
    /// Which game some bytes give may change between releases. This needs the feature `runs`.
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
        Self::arbitrary_within(&Scope::default(), bytes)
    }

    /// Like `arbitrary`, with the players and options limited to a scope.
    #[doc(hidden)]
    pub fn arbitrary_within(scope: &Scope<P>, mut bytes: &[u8]) -> Self {
        let dice = &mut bytes;
        let mut game = Self::from_seed(scope.draw(dice), seed(dice));
        while !dice.is_empty() && game.position().end().is_none() {
            let (position, choice) = (game.position(), dice.roll(256));
            let seats = position.to_move();
            let seat = seats[choice % seats.len()];
            let mv = dice.pick(&position.legal_moves(seat));
            let shift = Entry::by_host(Move::Shift);
            let entry = match choice {
                255 if dice.one_in(4) => Entry::by_host(Move::Stop),
                254 if position.check(shift).is_ok() => shift,
                224.. => Entry::by(seat, aimed(position, seat, mv, dice)),
                _ => Entry::by(seat, mv),
            };
            game.submit(entry, None).expect("the move is a legal one");
        }
        game
    }
}
