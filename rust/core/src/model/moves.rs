//! The moves of all games, and a compact numbering of them.

use std::fmt;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use crate::cards::{Card, CardSet};

/// One card, or two different cards, held in suit order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CardOrPair([Card; 2]);

impl CardOrPair {
    /// A single card.
    pub const fn one(card: Card) -> Self {
        Self([card, card])
    }

    /// Two cards, in either order; the same card twice is that card alone.
    #[inline]
    pub fn two(a: Card, b: Card) -> Self {
        let in_order = (a.suit() as u8, a) <= (b.suit() as u8, b);
        Self(if in_order { [a, b] } else { [b, a] })
    }

    pub(crate) fn is_pair(self) -> bool {
        self.0[0] != self.0[1]
    }

    pub(crate) fn set(self) -> CardSet {
        CardSet::of(self.0[0]) | CardSet::of(self.0[1])
    }

    fn as_slice(&self) -> &[Card] {
        &self.0[..1 + usize::from(self.is_pair())]
    }

    /// A compact index. Single cards come first, so that their part of a lookup table stays in the
    /// cache.
    #[inline]
    fn index(self) -> usize {
        let [a, b] = self.0.map(Card::index);
        let (low, high) = (a.min(b), a.max(b));
        if low == high { low } else { 52 + high * (high - 1) / 2 + low }
    }
}

/// The verb of a move.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr, VariantArray,
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum MoveKind {
    Ready,
    Centre,
    Column,
    Turn,
    Out,
    Stake,
    Deal,
    Reveal,
    Lead,
    Beat,
    Undercut,
    Take,
    Follow,
    Pass,
    Discard,
    Stop,
    Shift,
}

/// A move of any game, legal or not. It prints as, and parses from, its notation: a verb, then any
/// cards, then any number. Columns and piles count from 0.
///
/// # Examples
///
/// ```
/// use cardrules::{Move, MoveKind};
///
/// let mv: Move = "column 8s 2".parse()?;
/// assert_eq!(mv, Move::Column("8s".parse()?, 2));
/// assert_eq!((mv.kind(), mv.number()), (MoveKind::Column, Some(2)));
/// assert_eq!(mv.to_string(), "column 8s 2");
/// # Ok::<(), cardrules::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// `ready`: the seat is ready for the race, which starts when all are.
    Ready,
    /// `centre 2h`: plays a card on the lowest-numbered centre pile that accepts it.
    Centre(Card),
    /// `centre 2h 3`: plays a card on this centre pile and no other. It is accepted, but never
    /// listed among the legal moves.
    CentreOn(Card, u16),
    /// `column 8s 2`: moves a card, with any cards on top of it, to one of the seat's columns.
    Column(Card, u16),
    /// `turn`: turns cards from the stock to the waste or, with an empty stock, turns the waste
    /// over.
    Turn,
    /// `out`: ends the race once the seat's demon is empty, where the option `call_out` is manual.
    Out,
    /// `stake 5`: the banker moves chips from the pot to the next prize.
    Stake(u16),
    /// `deal`: the dealer deals a round of the lottery.
    Deal,
    /// `reveal`: the banker calls the next prize.
    Reveal,
    /// `lead 7c 7h`: leads a card, or a pair of one rank.
    Lead(CardOrPair),
    /// `beat 9h`: answers each card led with a higher one of its suit.
    Beat(CardOrPair),
    /// `undercut 3h`: answers each card led with a lower one of its suit.
    Undercut(CardOrPair),
    /// `take`: picks up a lead that the seat cannot beat.
    Take,
    /// `follow 9h`: plays a card of the suit led to a trick.
    Follow(Card),
    /// `pass`: plays no card to a trick, when the seat lacks the suit led.
    Pass,
    /// `discard 4s`: plays a card of another suit to a trick, where the option `void` says so.
    Discard(Card),
    /// `stop`: the host ends the game, which is scored as it stands.
    Stop,
    /// `shift`: the host has every seat put its waste back on its stock and move the top card to
    /// the bottom, so that other cards turn up.
    Shift,
}

pub(crate) const MAX_COLUMNS: usize = 8;
pub(crate) const MAX_STAKE: usize = 1000;
const MAX_PILES: usize = 4 * 255;

const BARE: [Move; 9] = {
    use Move::*;
    [Ready, Turn, Out, Deal, Reveal, Take, Pass, Stop, Shift]
};
const CARDS_OR_PAIRS: usize = 52 * 53 / 2;
const CENTRE: usize = BARE.len();
const FOLLOW: usize = CENTRE + 52;
const DISCARD: usize = FOLLOW + 52;
const COLUMN: usize = DISCARD + 52;
const STAKE: usize = COLUMN + 52 * MAX_COLUMNS;
const LEAD: usize = STAKE + MAX_STAKE;
const BEAT: usize = LEAD + CARDS_OR_PAIRS;
const UNDERCUT: usize = BEAT + CARDS_OR_PAIRS;
const CENTRE_ON: usize = UNDERCUT + CARDS_OR_PAIRS;

static COMMON: LazyLock<Vec<Move>> = LazyLock::new(|| {
    let mut moves = BARE.to_vec();
    for verb in [Move::Centre, Move::Follow, Move::Discard] {
        moves.extend(Card::all().map(verb));
    }
    for column in 0..MAX_COLUMNS as u16 {
        moves.extend(Card::all().map(|card| Move::Column(card, column)));
    }
    moves.extend((1..=MAX_STAKE as u16).map(Move::Stake));
    for verb in [Move::Lead, Move::Beat, Move::Undercut] {
        moves.extend(Card::all().map(|card| verb(CardOrPair::one(card))));
        for high in Card::all() {
            let lower = Card::all().take(high.index());
            moves.extend(lower.map(|low| verb(CardOrPair::two(low, high))));
        }
    }
    moves
});

impl Move {
    /// The length of [`Move::common`].
    pub(crate) const COMMON_COUNT: usize = CENTRE_ON;

    /// Every move with no pile number and no column or stake beyond the options' limits.
    pub(crate) fn common() -> &'static [Self] {
        &COMMON
    }

    /// A number below 65,536 for each move that could ever be legal. For the moves in
    /// [`Move::common`] it is their index there. It is for lookup tables in memory, and may change
    /// between releases.
    #[inline(always)] // A caller that knows the verb then has no branch on it.
    pub(crate) fn index(self) -> Option<usize> {
        let below = |number: u16, limit: usize| Some(usize::from(number)).filter(|&n| n < limit);
        Some(match self {
            Self::Ready => 0,
            Self::Turn => 1,
            Self::Out => 2,
            Self::Deal => 3,
            Self::Reveal => 4,
            Self::Take => 5,
            Self::Pass => 6,
            Self::Stop => 7,
            Self::Shift => 8,
            Self::Centre(card) => CENTRE + card.index(),
            Self::Follow(card) => FOLLOW + card.index(),
            Self::Discard(card) => DISCARD + card.index(),
            Self::Column(card, to) => COLUMN + below(to, MAX_COLUMNS)? * 52 + card.index(),
            Self::Stake(chips) => STAKE + below(chips.checked_sub(1)?, MAX_STAKE)?,
            Self::Lead(cards) => LEAD + cards.index(),
            Self::Beat(cards) => BEAT + cards.index(),
            Self::Undercut(cards) => UNDERCUT + cards.index(),
            Self::CentreOn(card, pile) => CENTRE_ON + below(pile, MAX_PILES)? * 52 + card.index(),
        })
    }

    pub(crate) fn at(index: usize) -> Self {
        match index.checked_sub(CENTRE_ON) {
            None => COMMON[index],
            Some(rest) => Self::CentreOn(Card::at(rest % 52), (rest / 52) as u16),
        }
    }

    /// The verb.
    pub fn kind(self) -> MoveKind {
        match self {
            Self::Ready => MoveKind::Ready,
            Self::Centre(_) | Self::CentreOn(..) => MoveKind::Centre,
            Self::Column(..) => MoveKind::Column,
            Self::Turn => MoveKind::Turn,
            Self::Out => MoveKind::Out,
            Self::Stake(_) => MoveKind::Stake,
            Self::Deal => MoveKind::Deal,
            Self::Reveal => MoveKind::Reveal,
            Self::Lead(_) => MoveKind::Lead,
            Self::Beat(_) => MoveKind::Beat,
            Self::Undercut(_) => MoveKind::Undercut,
            Self::Take => MoveKind::Take,
            Self::Follow(_) => MoveKind::Follow,
            Self::Pass => MoveKind::Pass,
            Self::Discard(_) => MoveKind::Discard,
            Self::Stop => MoveKind::Stop,
            Self::Shift => MoveKind::Shift,
        }
    }

    /// The cards that the move names, in suit order.
    pub fn cards(&self) -> &[Card] {
        match self {
            Self::Centre(card)
            | Self::CentreOn(card, _)
            | Self::Column(card, _)
            | Self::Follow(card)
            | Self::Discard(card) => std::slice::from_ref(card),
            Self::Lead(cards) | Self::Beat(cards) | Self::Undercut(cards) => cards.as_slice(),
            _ => &[],
        }
    }

    /// The card of a move to the centre, the only place for which seats compete.
    pub(crate) fn contested_card(self) -> Option<Card> {
        match self {
            Self::Centre(card) | Self::CentreOn(card, _) => Some(card),
            _ => None,
        }
    }

    /// The pile number, the column number or the number of chips in the move.
    pub fn number(self) -> Option<u16> {
        match self {
            Self::CentreOn(_, number) | Self::Column(_, number) | Self::Stake(number) => {
                Some(number)
            }
            _ => None,
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.kind().into())?;
        self.cards().iter().try_for_each(|card| write!(f, " {card}"))?;
        self.number().map_or(Ok(()), |number| write!(f, " {number}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_fits_in_four_bytes() {
        assert_eq!(size_of::<Move>(), 4);
    }

    #[test]
    fn every_index_and_every_notation_round_trips() {
        let count = CENTRE_ON + 52 * MAX_PILES;
        assert!(count <= usize::from(u16::MAX));
        assert_eq!(Move::common().len(), Move::COMMON_COUNT);
        for index in 0..count {
            let mv = Move::at(index);
            assert_eq!(mv.index(), Some(index));
            assert_eq!(mv.to_string().parse::<Move>().unwrap(), mv);
        }
    }

    #[test]
    fn moves_that_are_never_legal_have_no_index() {
        for text in ["stake 0", "stake 1001", "column 2h 8", "centre 2h 1020"] {
            assert_eq!(text.parse::<Move>().unwrap().index(), None);
        }
    }
}
