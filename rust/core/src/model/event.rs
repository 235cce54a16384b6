//! What happens when a move is made: the parts that every game has.

use std::fmt::Debug;

use serde::{Deserialize, Serialize};
use strum::VariantNames;

use crate::cards::OwnedCard;
use crate::model::{Describe, End, HasSchema, LegalMove, Move, Phase, Place};

/// Cards that moved from one place to another. If `source` and `target` are the same, the cards
/// turned face up where they lie.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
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

    /// Marks the transfer as showing somebody a card that they could not see just before.
    pub(crate) fn revealing(self) -> Self {
        Self { reveals: true, ..self }
    }
}

/// An event that any game can have.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, VariantNames)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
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
    /// The phase, or the set of seats that can move, has changed.
    #[non_exhaustive]
    Awaiting {
        /// What the game is waiting for now.
        phase: Phase,
        /// The seats that have a legal move.
        to_move: Vec<usize>,
    },
    /// The viewer's legal moves, or their sources or targets, have changed.
    #[non_exhaustive]
    LegalMovesChanged {
        /// All of them, as the view now lists them.
        legal_moves: Vec<LegalMove>,
    },
    /// The game is over, and nobody has a move. This is the last event.
    #[non_exhaustive]
    Ended {
        /// How it ended.
        end: End,
        /// The final scores.
        scores: Vec<i64>,
        /// The seats with the highest score.
        winners: Vec<usize>,
    },
}

/// The events that only one game has.
pub trait GameEvent:
    Clone + Debug + PartialEq + Send + Sync + Serialize + HasSchema + Describe
{
    /// Whether the event has cards that the viewer may not see.
    fn is_secret_from(&self, _viewer: Option<usize>) -> bool {
        false
    }

    /// Removes those cards.
    fn hide_cards(&mut self) {}

    /// Whether the cards in a secret event's transfers must be hidden too.
    fn hides_transfers(&self) -> bool {
        true
    }
}

/// The kind of an event, with its details. `E` is the game's own event type.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum EventKind<E> {
    /// Something that happens in every game.
    Common(Common),
    /// Something that happens in this one.
    Special(E),
}

/// One thing that happened, as one viewer saw it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(bound = "", rename = "Event"))]
#[non_exhaustive]
pub struct Event<E> {
    /// What happened.
    #[serde(flatten)]
    #[cfg_attr(feature = "schema", schemars(skip))]
    pub kind: EventKind<E>,
    /// The number of the move that caused it, from 1. This is the game's `move_count` just after
    /// that move.
    pub move_number: usize,
    /// The cards that moved or turned up.
    pub transfers: Vec<Transfer>,
}
