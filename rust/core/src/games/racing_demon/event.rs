//! The events that only Racing Demon has. Everyone sees the same ones.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantNames};

use crate::cards::OwnedCard;
use crate::model::{Describe, GameEvent, Phrase, Place};

/// An event of Racing Demon.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantNames)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum RaceEvent {
    /// An emptied column was filled from the demon.
    #[non_exhaustive]
    Refilled {
        /// The seat.
        seat: usize,
        /// The column.
        column: usize,
        /// The card.
        card: OwnedCard,
    },
    /// A card came into view: a demon's new top card, or a waste card that now shows under the
    /// others.
    #[non_exhaustive]
    TurnedUp {
        /// The seat.
        seat: usize,
        /// The card.
        card: OwnedCard,
        /// The demon or the waste.
        place: Place,
    },
    /// A seat's score changed.
    #[non_exhaustive]
    Scored {
        /// The seat.
        seat: usize,
        /// The change.
        points: i64,
        /// Its score now.
        score: i64,
    },
    /// The stocks were shifted to break a stall: every waste went back on its stock, and each
    /// stock's top card went to the bottom.
    Shifted,
}

impl Describe for RaceEvent {
    fn phrase(&self) -> Phrase {
        let phrase = Phrase::new(format!("event-{}", <&str>::from(self)));
        match *self {
            Self::Refilled { seat, column, card } => {
                phrase.seat("seat", seat).index("column", column).card("card", card.card)
            }
            Self::TurnedUp { seat, card, place } => {
                phrase.seat("seat", seat).card("card", card.card).place("place", place)
            }
            Self::Scored { seat, score, .. } => phrase.seat("seat", seat).number("score", score),
            Self::Shifted => phrase,
        }
    }
}

impl GameEvent for RaceEvent {}
