//! Why a move is illegal.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use crate::cards::Card;
use crate::model::Move;

/// The stable name of a reason to refuse a move.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr, VariantArray,
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum RefusalCode {
    /// The game has ended.
    GameOver,
    /// The verb belongs to another game.
    WrongGame,
    /// Only the host may stop or shift.
    HostOnly,
    /// There is no move to take back.
    NothingToUndo,
    /// The card is not one that the seat can play from where it lies.
    CardNotAvailable,
    /// Some seat is not ready yet.
    RaceNotStarted,
    /// The seat has played `ready` before.
    AlreadyReady,
    /// The card lies in a column, under other cards.
    CardCovered,
    /// No centre pile accepts the card.
    NoPileAccepts,
    /// No centre pile has that number.
    NoSuchPile,
    /// That centre pile does not accept the card.
    PileMismatch,
    /// An ace takes no pile number.
    AceStartsPile,
    /// No column has that number.
    NoSuchColumn,
    /// That column does not accept the card.
    ColumnMismatch,
    /// The card is in that column already.
    SameColumn,
    /// The options let no card move between columns.
    ColumnMovesOff,
    /// The options let only entire columns move.
    WholeColumnsOnly,
    /// An entire column may not move to an empty column.
    WholeColumnToSpace,
    /// Stock and waste are both empty.
    NothingToTurn,
    /// With these options a seat goes out automatically, and does not play `out`.
    OutIsAutomatic,
    /// The seat's demon still has cards.
    DemonNotEmpty,
    /// Another seat's card got to the pile first, in a move that the sender had not seen.
    LostRace,
    /// The move came too late: other moves were made that the sender had not seen.
    Stale,
    /// Another seat is to move.
    NotYourTurn,
    /// The verb belongs to another phase of the game.
    WrongPhase,
    /// The verb, or a pair, belongs to the other variant.
    WrongVariant,
    /// The stake is not from 1 to `max_stake`.
    StakeOutOfRange,
    /// Another prize has that stake.
    StakeRepeated,
    /// The pot could not pay this stake and the ones to come.
    PotTooSmall,
    /// The options forbid pairs.
    PairsOff,
    /// The two cards differ in rank.
    NotAPair,
    /// The seat that would answer holds too few cards to answer a pair.
    NeighbourHasOneCard,
    /// The answer has more or fewer cards than the lead.
    WrongCardCount,
    /// A card is not of the suit led.
    WrongSuit,
    /// A card does not beat the one led.
    NotHigher,
    /// A card is not below the one led.
    NotLower,
    /// The options forbid undercuts.
    UndercutOff,
    /// The seat can beat the lead, so it may not answer this way.
    MustBeat,
    /// The first lead must be the lowest card of the strongest suit.
    ForcedLead,
    /// The seat holds the suit led, so it must follow.
    MustFollow,
    /// With these options, a seat without the suit led must pass.
    MustPass,
    /// With these options, a seat without the suit led must discard.
    MustDiscard,
}

/// Why a move is illegal: a code, and details that the refused seat is allowed to know.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Reason {
    /// What is wrong.
    pub code: RefusalCode,
    /// For `lost_race`, the seat whose card got there first.
    pub winner: Option<u8>,
    /// For `not_your_turn`, the seat to move.
    pub waiting_for: Option<u8>,
    /// The card that the move had to fit on or answer, or the card that had to be led.
    pub against: Option<Card>,
    /// The limit that the move broke: the highest stake, or the number of cards, columns or piles.
    pub limit: Option<u16>,
}

impl From<RefusalCode> for Reason {
    #[inline]
    fn from(code: RefusalCode) -> Self {
        Self { code, winner: None, waiting_for: None, against: None, limit: None }
    }
}

impl RefusalCode {
    pub(crate) fn against(self, card: Card) -> Reason {
        Reason { against: Some(card), ..self.into() }
    }

    pub(crate) fn limit(self, limit: usize) -> Reason {
        Reason { limit: Some(limit as u16), ..self.into() }
    }
}

/// The result of checking a move.
pub type Verdict = Result<(), Reason>;

#[inline]
pub(crate) fn require(allowed: bool, otherwise: impl Into<Reason>) -> Verdict {
    if allowed { Ok(()) } else { Err(otherwise.into()) }
}

/// A move that was refused, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Refusal {
    /// Why.
    #[serde(flatten)]
    pub reason: Reason,
    /// The seat that tried the move; null for the host.
    pub seat: Option<usize>,
    /// The move; null for an undo.
    #[serde(rename = "move")]
    pub mv: Option<Move>,
}
