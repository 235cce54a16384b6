//! Making a move in a game, and judging one that comes late or at the same moment as others.

use std::ops::Range;

use super::Game;
use crate::cards::{Purpose, Seed, shuffle};
use crate::engine::{NoLog, Position};
use crate::model::{Entry, Error, Move, Reason, Refusal, RefusalCode, Result};

impl<P: Position> Game<P> {
    /// Why a move would be refused, or `None` if it is legal. The move is not made.
    ///
    /// For a move that came over a network, `seen` is the [`move_count`](Self::move_count) that its
    /// sender had seen. In Racing Demon, a card that another seat has since beaten to its pile is
    /// then refused as [`LostRace`](RefusalCode::LostRace). In the lottery, any late move is
    /// refused as [`Stale`](RefusalCode::Stale).
    ///
    /// # Errors
    ///
    /// [`Error::NoSuchSeat`], or [`Error::BadArgument`] if `seen` is above the move count.
    ///
    /// # Examples
    ///
    /// ```
    /// # use cardrules::*;
    /// # let config = Config::<RacingDemon>::new(2, Default::default())?;
    /// # let game = Game::from_seed(config, Seed::from(7));
    /// let refusal = game.why_illegal(Entry::by(0, Move::Turn), None)?.unwrap();
    /// assert_eq!(refusal.reason.code, RefusalCode::RaceNotStarted);
    /// assert_eq!(game.why_illegal(Entry::by(0, Move::Ready), None)?, None);
    /// # Ok::<(), cardrules::Error>(())
    /// ```
    pub fn why_illegal(&self, entry: Entry, seen: Option<usize>) -> Result<Option<Refusal>> {
        if let Some(seat) = entry.seat {
            self.check_seat(seat)?;
        }
        let mut reason = self.position.check(entry).err();
        if let Some(seen) = seen {
            reason = self.allow_for_delay(entry, seen, reason)?;
        }
        Ok(reason.map(|reason| Refusal { reason, seat: entry.seat, mv: Some(entry.mv) }))
    }

    fn allow_for_delay(
        &self,
        entry: Entry,
        seen: usize,
        reason: Option<Reason>,
    ) -> Result<Option<Reason>> {
        self.check_move_count("seen", seen)?;
        if seen == self.move_count() || self.position.end().is_some() {
            return Ok(reason);
        }
        if !P::IS_RACE {
            return Ok(Some(RefusalCode::Stale.into()));
        }
        let winner =
            reason.filter(is_for_want_of_a_place).and_then(|_| self.race_winner(entry, seen));
        Ok(winner
            .map(|seat| Reason { winner: Some(seat as u8), ..RefusalCode::LostRace.into() })
            .or(reason))
    }

    /// The other seat whose move, since `seen`, took the last place that `entry` could use.
    fn race_winner(&self, entry: Entry, seen: usize) -> Option<usize> {
        // Only another play of the same card can take its pile, so only the stretches of history
        // with such a play need replaying.
        let plays = self.history.plays_of(entry.mv.contested_card()?, seen);
        let (last, earlier) = plays.split_last()?;
        self.winner_among(entry, last.clone()).or_else(|| {
            let lost =
                earlier.iter().rfind(|&span| self.winner_among(entry, span.clone()).is_some())?;
            self.winner_among(entry, lost.start..last.end)
        })
    }

    fn winner_among(&self, entry: Entry, moves: Range<usize>) -> Option<usize> {
        let mut position = self.position_at(moves.start);
        let mut winner = None;
        for other in self.history.since(moves.start).take(moves.len()) {
            let was_legal = position.check(entry).is_ok();
            position.apply_unchecked(other, &mut NoLog);
            if was_legal {
                let taken = position.check(entry).is_err_and(|now| is_for_want_of_a_place(&now));
                winner = other.seat.filter(|_| taken && other.seat != entry.seat);
            }
        }
        winner
    }

    /// Makes a seat's or the host's move. `seen` is as in [`why_illegal`](Self::why_illegal).
    ///
    /// # Errors
    ///
    /// [`Error::Illegal`] if the move is refused. [`Error::NoSuchSeat`], or [`Error::BadArgument`] if
    /// `seen` is above the move count.
    ///
    /// # Examples
    ///
    /// ```
    /// # use cardrules::*;
    /// # let config = Config::<RacingDemon>::new(2, Default::default())?;
    /// # let mut game = Game::from_seed(config, Seed::from(7));
    /// game.submit(Entry::by_host(Move::Stop), None)?;
    /// assert_eq!(game.position().end(), Some(End::Stopped));
    /// # Ok::<(), cardrules::Error>(())
    /// ```
    pub fn submit(&mut self, entry: Entry, seen: Option<usize>) -> Result<()> {
        if let Some(refusal) = self.why_illegal(entry, seen)? {
            return Err(refusal.into());
        }
        self.carry_out(entry);
        Ok(())
    }

    /// Makes a seat's move.
    ///
    /// # Errors
    ///
    /// [`Error::Illegal`] if the rules forbid the move. Also [`Error::NoSuchSeat`].
    ///
    /// # Examples
    ///
    /// ```
    /// # use cardrules::*;
    /// # let config = Config::<RacingDemon>::new(2, Default::default())?;
    /// # let mut game = Game::from_seed(config, Seed::from(7));
    /// game.play(0, Move::Ready)?;
    /// assert!(matches!(game.play(0, Move::Ready), Err(Error::Illegal(_))));
    /// assert_eq!(game.move_count(), 1);
    /// # Ok::<(), cardrules::Error>(())
    /// ```
    #[inline]
    pub fn play(&mut self, seat: usize, mv: Move) -> Result<()> {
        // A fast path beside `submit`: a legal move branches on its verb once, and builds no
        // reason.
        let entry = Entry::by(seat, mv);
        if seat >= self.position.players() || self.position.check(entry).is_err() {
            return self.refuse(entry);
        }
        self.carry_out(entry);
        Ok(())
    }

    #[cold]
    fn refuse(&mut self, entry: Entry) -> Result<()> {
        self.submit(entry, None)
    }

    #[inline]
    fn carry_out(&mut self, entry: Entry) {
        self.history.push(entry);
        self.position.apply_unchecked(entry, &mut NoLog);
        self.history.note_position(&self.position);
    }

    /// Tries moves that were made at the same moment, in a random order. Returns each seat with its
    /// refusal, or `None` if its move was made, in the order tried.
    ///
    /// The order depends on the seed and the move count, so one seed can serve a whole game and
    /// favours no seat.
    ///
    /// # Errors
    ///
    /// [`Error::NoSuchSeat`] if one of the seats does not exist. No move is made then.
    pub fn play_together(
        &mut self,
        moves: &[(usize, Move)],
        seed: Seed,
    ) -> Result<Vec<(usize, Option<Refusal>)>> {
        moves.iter().try_for_each(|&(seat, _)| self.check_seat(seat))?;
        let seen = self.move_count();
        let mut order = moves.to_vec();
        order.sort_by_key(|&(seat, _)| seat);
        shuffle(&mut seed.stream(Purpose::Order(seen)), &mut order);
        let settle = |(seat, mv)| match self.submit(Entry::by(seat, mv), Some(seen)) {
            Ok(()) => Ok((seat, None)),
            Err(Error::Illegal(refusal)) => Ok((seat, Some(*refusal))),
            Err(other) => Err(other),
        };
        order.into_iter().map(settle).collect()
    }
}

fn is_for_want_of_a_place(reason: &Reason) -> bool {
    matches!(reason.code, RefusalCode::NoPileAccepts | RefusalCode::PileMismatch)
}
