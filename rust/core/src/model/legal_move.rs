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
    /// The move to play for a drop on exactly this place.
    #[serde(rename = "move")]
    pub mv: Move,
}

/// A legal move, with all that drag and drop needs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct LegalMove {
    /// The move.
    #[serde(rename = "move")]
    pub mv: Move,
    /// Its verb.
    pub kind: MoveKind,
    /// The column or the chips that it names.
    pub number: Option<u16>,
    /// The cards that it lifts: those named, then any that lie on them.
    pub cards: Vec<OwnedCard>,
    /// Where they lie, or the pile that the move acts on; null for a mere word, such as `ready`.
    pub source: Option<Place>,
    /// Every place that accepts them.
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
