//! Reading what a player types, by the position.

use super::Game;
use crate::engine::Position;
use crate::model::{
    Entry, Meanings, Move, NotationCode, NotationFault, RefusalCode, Result, Situation,
};

impl<P: Position> Game<P> {
    /// The move that a seat's text means in this position. The move is not made.
    ///
    /// It reads all that [`str::parse`] does, and also bare cards, a bare stake, a chat's command
    /// such as `/lead 7h`, and any words that fit just one legal move. If no meaning is legal, it
    /// gives the nearest, so that [`play`](Self::play) can say which rule forbids it.
    ///
    /// The answer depends only on what the seat can see. An error may name the seat's own cards.
    ///
    /// # Errors
    ///
    /// [`Error::Notation`](crate::Error::Notation) if the text means no move, or several legal
    /// ones, which it lists. Also [`Error::NoSuchSeat`](crate::Error::NoSuchSeat).
    ///
    /// # Examples
    ///
    /// ```
    /// use cardrules::{CardLottery, Config, Error, Game, Move, Seed};
    ///
    /// let config = Config::<CardLottery>::new(3, Default::default())?;
    /// let mut game = Game::from_seed(config, Seed::from(7));
    /// assert_eq!(game.parse(1, "5")?, Move::Stake(5));
    /// assert_eq!(game.parse(1, "/stake@SomeBot five")?, Move::Stake(5));
    ///
    /// let too_much = game.parse(1, "900")?;
    /// assert!(matches!(game.play(1, too_much), Err(Error::Illegal(_))));
    /// # Ok::<(), cardrules::Error>(())
    /// ```
    pub fn parse(&self, seat: usize, text: &str) -> Result<Move> {
        self.check_seat(seat)?;
        let refusal = |mv| self.position.check(Entry::by(seat, mv)).err().map(|why| why.code);
        let situation = Situation {
            game_verbs: self.position.verbs(),
            legal_moves: &self.position.legal_moves(seat),
            cards_under: &|mv| self.position.cards_under(seat, mv),
        };
        let Meanings { direct, loose, literal } = Meanings::of(text, &situation)?;
        for candidates in [&direct, &loose] {
            let mut legal = Vec::new();
            for &mv in candidates.fitting.iter().chain(&candidates.named) {
                if refusal(mv).is_none() && !legal.contains(&mv) {
                    legal.push(mv);
                }
            }
            match legal[..] {
                [] => {}
                [mv] => return Ok(mv),
                _ => {
                    let mut fault = NotationFault::new(NotationCode::AmbiguousMove, text);
                    fault.moves = legal;
                    return Err(fault.into());
                }
            }
        }
        let illegal = direct.named.into_iter().chain(loose.named);
        match illegal.min_by_key(|&mv| refusal(mv).map(distance)) {
            Some(nearest) => Ok(nearest),
            None => Ok(literal?),
        }
    }

    /// Reads a move as [`str::parse`] does, whatever the position, but gives advice that names only
    /// this game's moves.
    ///
    /// # Errors
    ///
    /// [`Error::Notation`](crate::Error::Notation) if the text is not exactly one move.
    pub fn parse_notation(&self, text: &str) -> Result<Move> {
        Ok(Move::read(text, self.position.verbs())?)
    }
}

/// How far from legal a move with this refusal is.
fn distance(refusal: RefusalCode) -> u8 {
    match refusal {
        RefusalCode::WrongGame => 4,
        RefusalCode::WrongVariant => 3,
        RefusalCode::WrongPhase => 2,
        RefusalCode::CardNotAvailable => 1,
        _ => 0,
    }
}
