//! Updating a view from events alone, without access to the position.

use std::fmt::Debug;

use serde::de::DeserializeOwned;
use strum::VariantNames;

use super::{Config, Game, Position, Prediction, View, leaders};
use crate::cards::{CardSet, Seed};
use crate::model::{
    Common, Error, Event, EventFault, EventKind, JsonFault, Move, Phase, Place, Result, Verdict,
};

/// `None` when an event does not fit the view. Views and events come from outside, so every part of
/// them has to be checked.
pub type Fits = Option<()>;

pub(crate) fn fits(condition: bool) -> Fits {
    if condition { Some(()) } else { None }
}

/// What a client needs from a game: how events change a view, and how to predict the result of the
/// seat's own move.
pub trait Followable:
    Position<Layout: DeserializeOwned, Event: DeserializeOwned + VariantNames>
{
    /// The cards that a seat saw earlier and that its view no longer shows.
    type Memory: Clone + Debug + Default + Send;

    /// Whether the layout has the right number of each part, and names only seats and places that
    /// exist.
    fn is_well_formed(view: &View<Self>) -> bool;

    /// Changes the layout and the scores as an event does.
    fn follow(view: &mut View<Self>, event: &Event<Self::Event>) -> Fits;

    /// Updates the memory for an event, given the view before it.
    fn remember(_memory: &mut Self::Memory, _view: &View<Self>, _event: &Event<Self::Event>) {}

    /// A setup that matches the view, with a gap for each card that is not known.
    fn setup_behind(view: &View<Self>, memory: &Self::Memory) -> Option<Self::Setup>;

    /// The made-up cards that filled those gaps, or at least all that the seat's own moves could
    /// uncover.
    fn made_up_cards(&self, view: &View<Self>, memory: &Self::Memory) -> CardSet;

    /// Refuses a move whose legality depends on a made-up card.
    fn check_known(_prediction: &Prediction<Self>, _seat: usize, _mv: Move) -> Verdict {
        Ok(())
    }

    /// Makes a legal move, with none of its effects that depend on cards that were made up.
    fn predict(prediction: &mut Prediction<Self>, seat: usize, mv: Move);

    /// Removes the made-up cards from the prediction's view, and returns the places where one would
    /// show.
    fn mask(prediction: &Prediction<Self>, view: &mut View<Self>) -> Vec<Place>;
}

impl<P: Followable> View<P> {
    /// The view after some events, worked out without the game. This lets a frontend keep its view
    /// up to date from events alone.
    ///
    /// The events must be all that this view's viewer saw of the next one or more moves.
    ///
    /// # Errors
    ///
    /// [`Error::BadEvent`] or [`Error::ImpossibleView`] if the events do not follow on from this
    /// view: some are missing or repeated, or they belong to another game or viewer.
    ///
    /// # Examples
    ///
    /// ```
    /// use cardrules::{Config, Game, Move, RacingDemon, Seed};
    ///
    /// let config = Config::<RacingDemon>::new(2, Default::default())?;
    /// let mut game = Game::from_seed(config, Seed::from(7));
    /// let view = game.view(Some(0))?;
    /// game.play(0, Move::Ready)?;
    ///
    /// let events = game.events(Some(0), view.move_count)?;
    /// assert_eq!(view.after(&events)?, game.view(Some(0))?);
    /// # Ok::<(), cardrules::Error>(())
    /// ```
    pub fn after(&self, events: &[Event<P::Event>]) -> Result<Self> {
        let mut later = self.clone();
        later.follow_all(&mut P::Memory::default(), events)?;
        if events.is_empty() || later.is_possible() {
            return Ok(later);
        }
        Err(Error::ImpossibleView)
    }

    /// A game that looks the same to this view's viewer, with the cards that the view does not show
    /// dealt at random. A client, which has only a view, can ask a [`Bot`](crate::Bot) about it.
    ///
    /// Unlike [`Game::sample`], it remembers nothing that the seat saw earlier.
    ///
    /// # Errors
    ///
    /// [`Error::BadJson`] if no game has this view.
    ///
    /// # Examples
    ///
    /// ```
    /// # use cardrules::*;
    /// # let config = Config::<RacingDemon>::new(2, Default::default())?;
    /// let view = Game::from_seed(config, Seed::from(7)).view(Some(0))?;
    /// assert_eq!(view.sample(Seed::from(1))?.view(Some(0))?, view);
    /// # Ok::<(), cardrules::Error>(())
    /// ```
    pub fn sample(&self, seed: Seed) -> Result<Game<P>> {
        let impossible = || Error::BadJson(JsonFault::must_be("a view that a game can have"));
        let config = Config::new(self.players, self.options)?;
        let setup = P::setup_behind(self, &P::Memory::default()).ok_or_else(impossible)?;
        let game = Game::from_position(config, &setup, seed).map_err(|_| impossible())?;
        let seen = View { move_count: self.move_count, ..game.view(self.seat)? };
        if seen == *self { Ok(game) } else { Err(impossible()) }
    }

    /// Whether it is safe to index and to draw, whatever rules it was made by.
    pub(crate) fn is_well_formed(&self) -> bool {
        P::PLAYERS.contains(&self.players)
            && self.seat.is_none_or(|seat| seat < self.players)
            && self.scores.len() == self.players
            && self.are_seats(&self.to_move)
            && self.are_seats(&self.winners)
            && self.is_over == self.end.is_some()
            && self.is_over == (self.phase == Phase::Over)
            && P::is_well_formed(self)
    }

    /// Whether these are different seats of this table, ascending.
    fn are_seats(&self, seats: &[usize]) -> bool {
        seats.is_sorted_by(|a, b| a < b) && seats.last().is_none_or(|&last| last < self.players)
    }

    /// Whether some valid position gives exactly this view, legal moves included. A finished view
    /// does not show enough to make one, so only its outcome is checked.
    pub(crate) fn is_possible(&self) -> bool {
        if !self.is_over {
            let prediction = Prediction::behind(self, &P::Memory::default());
            return prediction.is_some_and(|prediction| prediction.view().0 == *self);
        }
        let Ok(config) = Config::<P>::new(self.players, self.options) else { return false };
        let is_led_by_winners = || {
            let score = |seat: usize| self.scores[seat].clamp(i64::MIN / 256, i64::MAX / 256);
            leaders(self.players, P::undealt(config).teams(), score)
                .eq(self.winners.iter().copied())
        };
        self.is_well_formed()
            && self.to_move.is_empty()
            && self.legal_moves.is_empty()
            // A predicted end has no winners while they depend on a card that is not known.
            && (self.winners.is_empty() || is_led_by_winners())
    }

    /// On an error the view and the memory are left half changed.
    pub(crate) fn follow_all(
        &mut self,
        memory: &mut P::Memory,
        events: &[Event<P::Event>],
    ) -> Result<()> {
        let first_move = self.move_count.saturating_add(1);
        for event in events {
            let (count, number) = (self.move_count, event.move_number);
            let refuse =
                |fault| Err(Error::BadEvent { move_count: count, move_number: number, fault });
            let starts_move = matches!(event.kind, EventKind::Common(Common::Played { .. }));
            if self.is_over {
                return refuse(EventFault::AfterEnd);
            } else if number < first_move || starts_move && number <= count {
                return refuse(EventFault::Repeated);
            } else if number != count + usize::from(starts_move) {
                return refuse(EventFault::Gap);
            }
            P::remember(memory, self, event);
            if self.follow_common(event).and_then(|()| P::follow(self, event)).is_none() {
                return refuse(EventFault::WrongCards);
            }
        }
        Ok(())
    }

    fn follow_common(&mut self, event: &Event<P::Event>) -> Fits {
        self.move_count = event.move_number;
        let EventKind::Common(common) = &event.kind else { return Some(()) };
        match common {
            Common::Played { seat: Some(seat), .. } => fits(self.to_move.contains(seat))?,
            Common::Played { seat: None, mv } => fits(matches!(mv, Move::Stop | Move::Shift))?,
            Common::Awaiting { phase, to_move } => {
                fits(self.are_seats(to_move) && *phase != Phase::Over)?;
                self.phase = *phase;
                self.to_move.clone_from(to_move);
            }
            Common::LegalMovesChanged { legal_moves } => {
                fits(self.seat.is_some())?;
                self.legal_moves.clone_from(legal_moves);
            }
            Common::Ended { end, scores, winners } => {
                fits(*scores == self.scores && self.are_seats(winners))?;
                self.phase = Phase::Over;
                self.is_over = true;
                self.end = Some(*end);
                self.to_move.clear();
                self.legal_moves.clear();
                self.winners.clone_from(winners);
            }
        }
        Some(())
    }
}
