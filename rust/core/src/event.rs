//! What happens when a move is made: the parts that every game has.

use std::fmt::Debug;

use schemars::JsonSchema;
use serde::Serialize;

use crate::{End, Entry, LegalMove, Move, OwnedCard, Phase, Place, Position};

/// Cards going from one place to another. With the same place twice, they turn face up where they lie.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Transfer {
    /// Where they were.
    pub source: Place,
    /// Where they are now.
    pub target: Place,
    /// How many.
    pub count: usize,
    /// The cards, in the order that they land; empty when the viewer does not see them.
    pub cards: Vec<OwnedCard>,
    #[serde(skip)]
    pub(crate) reveals: bool,
}

impl Transfer {
    pub(crate) fn of(cards: Vec<OwnedCard>, source: Place, target: Place) -> Self {
        Self { source, target, count: cards.len(), cards, reveals: false }
    }

    pub(crate) fn face_down(count: usize, source: Place, target: Place) -> Self {
        Self { count, ..Self::of(Vec::new(), source, target) }
    }

    pub(crate) fn turning_up(cards: Vec<OwnedCard>, place: Place) -> Self {
        Self::of(cards, place, place).revealing()
    }

    /// Marks cards that somebody sees now and could not see just before.
    pub(crate) fn revealing(self) -> Self {
        Self { reveals: true, ..self }
    }
}

/// An event that any game can have.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Common {
    /// A move was made. This comes first among the events of every move.
    #[non_exhaustive]
    Played {
        /// The seat that made it; null for the host.
        seat: Option<usize>,
        /// The move.
        #[serde(rename = "move")]
        mv: Move,
    },
    /// The game now waits for something, or someone, else.
    #[non_exhaustive]
    Awaiting {
        /// What it waits for.
        phase: Phase,
        /// The seats that have a legal move.
        to_move: Vec<usize>,
    },
    /// The viewer's legal moves, or the places that they concern, are different now.
    #[non_exhaustive]
    LegalMovesChanged {
        /// All of them, as the view now lists them.
        legal_moves: Vec<LegalMove>,
    },
    /// The game is over, and nobody has a move. This is the last event.
    #[non_exhaustive]
    Ended {
        /// How.
        end: End,
        /// The final scores.
        scores: Vec<i64>,
        /// The seats with the highest score.
        winners: Vec<usize>,
    },
}

/// The events that only one game has.
pub trait Happening: Clone + Debug + PartialEq + Send + Serialize + JsonSchema {
    /// Removes the cards that the viewer may not see. True if the event is secret from them.
    fn hide_from(&mut self, _viewer: Option<usize>) -> bool {
        false
    }
}

/// The subject of an event.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum What<H> {
    /// Something that happens in every game.
    Common(Common),
    /// Something that happens in this one.
    Special(H),
}

/// One thing that happened, as one viewer saw it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(bound = "", rename = "Event")]
#[non_exhaustive]
pub struct Event<H> {
    /// What happened.
    #[serde(flatten)]
    #[schemars(skip)]
    pub what: What<H>,
    /// The move that it belongs to, from 1: the game's `move_count` just after it.
    pub move_number: usize,
    /// The cards that moved or turned up.
    pub transfers: Vec<Transfer>,
}

/// Hears what a move does. Both calls take closures, so that [`Quiet`] costs nothing.
pub trait Log<H> {
    /// Starts a new event.
    fn event(&mut self, make: impl FnOnce() -> H);

    /// Adds to the latest event, which at first is the move itself.
    fn transfer(&mut self, make: impl FnOnce() -> Transfer);
}

/// The log that hears nothing.
pub struct Quiet;

impl<H> Log<H> for Quiet {
    #[inline(always)]
    fn event(&mut self, _: impl FnOnce() -> H) {}

    #[inline(always)]
    fn transfer(&mut self, _: impl FnOnce() -> Transfer) {}
}

/// Replays moves and keeps their events.
pub(crate) struct Recorder<H> {
    events: Vec<Event<H>>,
    move_number: usize,
}

impl<H: Happening> Recorder<H> {
    /// Plays `entries` on the position that stood after `since` moves.
    pub fn replay<P: Position<Happening = H>>(
        position: &mut P,
        since: usize,
        entries: impl Iterator<Item = Entry>,
        viewer: Option<usize>,
    ) -> Vec<Event<H>> {
        let mut log = Self { events: Vec::new(), move_number: since };
        let mut awaited = (position.phase(), position.to_move());
        let mut offered = LegalMove::all(position, viewer);
        for entry in entries {
            log.move_number += 1;
            log.push(What::Common(Common::Played { seat: entry.seat, mv: entry.mv }));
            position.apply_unchecked(entry, &mut log);
            if let Some(end) = position.end() {
                let (scores, winners) = (position.scores(), position.winners());
                log.push(What::Common(Common::Ended { end, scores, winners }));
                break;
            }
            let (phase, to_move) = (position.phase(), position.to_move());
            if (phase, &to_move) != (awaited.0, &awaited.1) {
                awaited = (phase, to_move.clone());
                log.push(What::Common(Common::Awaiting { phase, to_move }));
            }
            let legal_moves = LegalMove::all(position, viewer);
            if legal_moves != offered {
                offered.clone_from(&legal_moves);
                log.push(What::Common(Common::LegalMovesChanged { legal_moves }));
            }
        }
        log.cut_for(viewer)
    }

    /// The one exit for events, so that none leaves with a secret in it.
    fn cut_for(mut self, viewer: Option<usize>) -> Vec<Event<H>> {
        for event in &mut self.events {
            if let What::Special(happening) = &mut event.what
                && happening.hide_from(viewer)
            {
                event.transfers.iter_mut().for_each(|transfer| transfer.cards.clear());
            }
        }
        self.events
    }

    fn push(&mut self, what: What<H>) {
        self.events.push(Event { what, move_number: self.move_number, transfers: Vec::new() });
    }
}

impl<H: Happening> Log<H> for Recorder<H> {
    fn event(&mut self, make: impl FnOnce() -> H) {
        self.push(What::Special(make()));
    }

    fn transfer(&mut self, make: impl FnOnce() -> Transfer) {
        if let Some(event) = self.events.last_mut() {
            event.transfers.push(make());
        }
    }
}
