//! The events that only the lottery has, and who may see their cards.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantNames};

use crate::cards::Card;
use crate::model::{Describe, GameEvent, Phrase, Place};

/// Why chips move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Payment {
    /// From the pot to a prize: the banker's stake, or a share of the renewals.
    Stake,
    /// From a prize to its winner.
    Prize,
    /// From a seat, for the cards in its hand, through the pot to the new prizes.
    Renewal,
    /// From a prize that nobody won back to the pot.
    Unwon,
    /// From a seat to the pot, for the cards that it is left with.
    Fine,
}

/// An event of the Card Lottery.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantNames)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum LotteryEvent {
    /// Chips moved.
    #[non_exhaustive]
    ChipsPaid {
        /// Why they moved.
        reason: Payment,
        /// How many; never 0.
        chips: i64,
        /// Where they came from: the pot, a prize or a seat's purse.
        source: Place,
        /// Where they went: the pot, a prize or a seat's purse.
        target: Place,
    },
    /// A seat was dealt cards.
    #[non_exhaustive]
    Dealt {
        /// The seat.
        seat: usize,
        /// How many.
        count: usize,
        /// The cards; empty for any other viewer.
        cards: Vec<Card>,
    },
    /// The banker called a prize, turning it face up if it was not.
    #[non_exhaustive]
    PrizeCalled {
        /// Its slot.
        slot: usize,
        /// Its card.
        card: Card,
        /// The chips on it.
        chips: i64,
        /// The viewer's seat, if the viewer set this card aside in an earlier round and so cannot
        /// win with it; otherwise null.
        // serde would take a missing field for null, and a client would misjudge the prize.
        #[serde(deserialize_with = "Option::deserialize")]
        set_aside_by: Option<usize>,
    },
    /// A seat held the card called. Both cards leave the game, and the chips are paid next.
    #[non_exhaustive]
    PrizeWon {
        /// The seat.
        seat: usize,
        /// The slot.
        slot: usize,
        /// The card.
        card: Card,
        /// The chips won.
        chips: i64,
    },
    /// A slot whose prize was won got a new card, face down.
    #[non_exhaustive]
    PrizeLaid {
        /// The slot.
        slot: usize,
        /// The card; null unless the viewer may look.
        card: Option<Card>,
        /// The seats that may look at the card.
        lookers: Vec<usize>,
    },
    /// A seat set its hand aside.
    #[non_exhaustive]
    SetAside {
        /// The seat.
        seat: usize,
        /// How many cards.
        count: usize,
        /// The cards; empty for any other viewer.
        cards: Vec<Card>,
    },
    /// The lottery is over, and a seat took the cards that it had set aside back in hand.
    #[non_exhaustive]
    Gathered {
        /// The seat.
        seat: usize,
        /// How many cards.
        count: usize,
        /// The cards; empty for any other viewer.
        cards: Vec<Card>,
    },
    /// A lead was beaten, and the cards on the table left the game.
    #[non_exhaustive]
    Beaten {
        /// The seat that beat it.
        seat: usize,
        /// The cards.
        cards: Vec<Card>,
    },
    /// A seat picked up the cards on the table, after a `take` or an `undercut`.
    #[non_exhaustive]
    PickedUp {
        /// The seat.
        seat: usize,
        /// The cards.
        cards: Vec<Card>,
    },
    /// A trick was taken, and its cards left the game.
    #[non_exhaustive]
    TrickWon {
        /// The seat that took it.
        seat: usize,
        /// The cards.
        cards: Vec<Card>,
    },
    /// The game is ending, and a hand was shown to all.
    #[non_exhaustive]
    HandShown {
        /// The seat.
        seat: usize,
        /// The cards.
        cards: Vec<Card>,
    },
}

impl Describe for LotteryEvent {
    fn phrase(&self) -> Phrase {
        let phrase = Phrase::new(format!("event-{}", <&str>::from(self)));
        match *self {
            Self::ChipsPaid { reason, chips, source, target } => phrase
                .text("reason", Some(reason.into()))
                .number("chips", chips)
                .place("source", source)
                .place("target", target),
            Self::PrizeCalled { slot, card, chips, set_aside_by } => phrase
                .index("slot", slot)
                .card("card", card)
                .number("chips", chips)
                .index("set_aside_by", set_aside_by),
            Self::PrizeWon { seat, slot, card, chips } => phrase
                .seat("seat", seat)
                .index("slot", slot)
                .card("card", card)
                .number("chips", chips),
            Self::PrizeLaid { slot, card, .. } => phrase.index("slot", slot).card("card", card),
            Self::Dealt { seat, count, ref cards }
            | Self::SetAside { seat, count, ref cards }
            | Self::Gathered { seat, count, ref cards } => {
                phrase.seat("seat", seat).number("count", count).cards(cards)
            }
            Self::Beaten { seat, ref cards }
            | Self::PickedUp { seat, ref cards }
            | Self::TrickWon { seat, ref cards }
            | Self::HandShown { seat, ref cards } => phrase.seat("seat", seat).cards(cards),
        }
    }
}

impl GameEvent for LotteryEvent {
    fn is_secret_from(&self, viewer: Option<usize>) -> bool {
        match self {
            Self::Dealt { seat, .. }
            | Self::SetAside { seat, .. }
            | Self::Gathered { seat, .. } => viewer != Some(*seat),
            Self::PrizeLaid { lookers, .. } => !viewer.is_some_and(|seat| lookers.contains(&seat)),
            Self::PrizeCalled { set_aside_by: Some(seat), .. } => viewer != Some(*seat),
            _ => false,
        }
    }

    fn hide_cards(&mut self) {
        match self {
            Self::Dealt { cards, .. }
            | Self::SetAside { cards, .. }
            | Self::Gathered { cards, .. } => {
                cards.clear();
            }
            Self::PrizeLaid { card, .. } => *card = None,
            Self::PrizeCalled { set_aside_by, .. } => *set_aside_by = None,
            _ => {}
        }
    }

    fn hides_transfers(&self) -> bool {
        !matches!(self, Self::PrizeCalled { .. })
    }
}
