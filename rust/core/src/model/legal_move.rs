//! A legal move, with the places that it concerns.

use serde::{Deserialize, Serialize};

use crate::cards::OwnedCard;
use crate::model::{Move, MoveKind, Place};

/// A place that accepts a move's cards or chips.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Target {
    /// The place.
    pub place: Place,
    /// The move to play when the player drops the cards on this place.
    #[serde(rename = "move")]
    pub mv: Move,
}

/// A legal move, with the cards and places that a frontend needs for drag and drop.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct LegalMove {
    /// The move.
    #[serde(rename = "move")]
    pub mv: Move,
    /// Its verb.
    pub kind: MoveKind,
    /// The column number or the number of chips in the move, if it has one.
    pub number: Option<u16>,
    /// The cards that it moves: those that it names, then any that lie on top of them.
    pub cards: Vec<OwnedCard>,
    /// Where those cards lie, or the pile that the move acts on; null for a move that involves no
    /// place, such as `ready`.
    pub source: Option<Place>,
    /// Every place where they can be dropped.
    pub targets: Vec<Target>,
}

impl LegalMove {
    pub(crate) fn new(mv: Move) -> Self {
        Self {
            mv,
            kind: mv.kind(),
            number: mv.number(),
            cards: Vec::new(),
            source: None,
            targets: Vec::new(),
        }
    }

    pub(crate) fn from(self, source: Place) -> Self {
        Self { source: Some(source), ..self }
    }

    pub(crate) fn to(self, place: Place) -> Self {
        Self { targets: vec![Target { place, mv: self.mv }], ..self }
    }

    pub(crate) fn lifting(self, cards: Vec<OwnedCard>) -> Self {
        Self { cards, ..self }
    }
}
