//! A position made to match a view, so that a client can try its own moves by the real rules.

use super::{Config, Followable, View};
use crate::cards::{CardSet, Seed};
use crate::model::{Entry, Move, Place, Refusal};

/// A position that matches a view. The cards that the seat does not know are made up, and must
/// never be shown or affect a result.
#[derive(Clone, Debug)]
pub struct Prediction<P> {
    pub(crate) position: P,
    pub(crate) made_up: CardSet,
    /// Whether a predicted move has uncovered cards that are not the seat's own, so that the client
    /// must wait for the table to learn them.
    pub(crate) is_waiting: bool,
    pub(crate) viewer: Option<usize>,
    move_count: usize,
}

impl<P: Followable> Prediction<P> {
    /// A prediction that matches the view. `None` if the game is over, or no position gives this view.
    pub(crate) fn behind(view: &View<P>, memory: &P::Memory) -> Option<Self> {
        let is_seated = view.seat.is_none_or(|seat| seat < view.players);
        let config =
            Config::new(view.players, view.options).ok().filter(|_| is_seated && !view.is_over)?;
        let setup = P::setup_behind(view, memory)?;
        let position = P::from_setup(config, &setup, &mut Seed::from(0).fast_streams()(0)).ok()?;
        let made_up = position.made_up_cards(view, memory);
        Some(Self {
            position,
            made_up,
            is_waiting: false,
            viewer: view.seat,
            move_count: view.move_count,
        })
    }

    /// Makes the viewer's move, or refuses it and changes nothing.
    pub(crate) fn play(&mut self, seat: usize, mv: Move) -> Result<(), Refusal> {
        let known =
            || if self.position.end().is_none() { P::check_known(self, seat, mv) } else { Ok(()) };
        let verdict = known().and_then(|()| self.position.check(Entry::by(seat, mv)));
        verdict.map_err(|reason| Refusal { reason, seat: Some(seat), mv: Some(mv) })?;
        P::predict(self, seat, mv);
        self.move_count = self.move_count.saturating_add(1);
        Ok(())
    }

    /// The view, and the places in it that hold a card that is not known yet.
    pub(crate) fn view(&self) -> (View<P>, Vec<Place>) {
        let layout = self.position.layout(self.viewer);
        let mut view = View::new(&self.position, self.viewer, self.move_count, layout);
        if let Some(seat) = self.viewer {
            view.legal_moves.retain(|legal| P::check_known(self, seat, legal.mv).is_ok());
        }
        let unknown = P::mask(self, &mut view);
        (view, unknown)
    }
}
