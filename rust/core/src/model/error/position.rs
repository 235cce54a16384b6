//! What is wrong with a position. Checks collect every fault, not just the first.

/// One rule that a position breaks. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{sentence}")]
pub struct PositionFault {
    /// The part of the position that breaks it, for an editor to mark.
    pub part: PositionPart,
    sentence: String,
}

/// A part of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PositionPart {
    /// The seats, taken together.
    Seats,
    /// This seat's cards or score.
    Seat(usize),
    /// A column in the race.
    #[allow(missing_docs)]
    Column { seat: usize, index: usize },
    /// The race's centre piles, taken together.
    Centre,
    /// The centre pile with this index.
    CentrePile(usize),
    /// Where the cards of the lottery's two decks are.
    Decks,
    /// The lottery's prizes, taken together.
    Prizes,
    /// The prize in this slot.
    Prize(usize),
    /// The sum of the lottery's chips, or its pot.
    Chips,
    /// The phase, who is to move, and the cards on the table.
    Turn,
    /// Whether and how the game has ended.
    End,
}

impl PositionPart {
    pub(crate) fn fault(self, sentence: impl Into<String>) -> PositionFault {
        PositionFault { part: self, sentence: sentence.into() }
    }
}

pub(crate) type Faults = Vec<PositionFault>;

/// Notes a fault in a part unless the condition holds. The sentence is only built when it is needed.
macro_rules! ensure {
    ($faults:expr, $part:expr, $holds:expr, $($sentence:tt)+) => {
        let holds: bool = $holds;
        if !holds {
            $faults.push($part.fault(format!($($sentence)+)));
        }
    };
}
pub(crate) use ensure;
