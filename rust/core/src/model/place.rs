//! Where cards and chips lie.

use serde::{Deserialize, Serialize};

/// A kind of place on the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Area {
    /// A seat's demon: the pile that it must empty to end the race.
    Demon,
    /// One of a seat's columns.
    Column,
    /// A seat's stock: the face-down cards that it turns.
    Stock,
    /// A seat's waste: the face-up cards that it has turned.
    Waste,
    /// One of the centre piles.
    Centre,
    /// The banker's deck.
    BankersDeck,
    /// The dealer's deck.
    DealersDeck,
    /// One of the prize slots.
    Prize,
    /// A seat's hand.
    Hand,
    /// The cards that a seat has set aside.
    SetAside,
    /// The cards that a seat has on the table, as a lead or an answer.
    Table,
    /// The cards that have left the game.
    Discards,
    /// The pot.
    Pot,
    /// A seat's own chips.
    Purse,
}

/// Where cards or chips lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Place {
    /// The kind of place.
    pub area: Area,
    /// The seat that it belongs to, if any.
    pub seat: Option<usize>,
    /// The number of a column, a centre pile or a prize slot.
    pub index: Option<usize>,
}

impl Area {
    pub(crate) const fn shared(self) -> Place {
        Place { area: self, seat: None, index: None }
    }

    pub(crate) const fn of(self, seat: usize) -> Place {
        Place { seat: Some(seat), ..self.shared() }
    }

    pub(crate) const fn at(self, index: usize) -> Place {
        self.shared().at(index)
    }
}

impl Place {
    /// The place with these parts.
    pub const fn new(area: Area, seat: Option<usize>, index: Option<usize>) -> Self {
        Self { area, seat, index }
    }

    pub(crate) const fn at(self, index: usize) -> Self {
        Self { index: Some(index), ..self }
    }
}
