//! Reading cards and moves as people type them, in English or Russian.
//!
//! The short form, which includes all that is printed, is tried first and alone decides its texts.

mod fault;
mod lexicon;
mod plain;
mod short;
mod speech;
mod tokens;

use std::borrow::Cow;
use std::str::FromStr;

use fault::Reading;
pub use fault::{NotationCode, NotationFault};
use short::Written;

use crate::cards::Card;
use crate::model::{CardOrPair, Error, Move, MoveKind, Result, serde_as_text};

pub(crate) fn load_lexicon() {
    std::sync::LazyLock::force(&lexicon::WORDS);
}

fn normalise(text: &str) -> Reading<Cow<'_, str>> {
    plain::normalise(text).ok_or_else(|| NotationFault::new(NotationCode::TooLong, text))
}

impl Card {
    /// Parses a card, with an error that has a code and can be put into any language.
    pub fn read(text: &str) -> Result<Self, Box<NotationFault>> {
        let plain = normalise(text)?;
        match short::take_card(&plain) {
            Some((Written::Sure(card), "")) => Ok(card),
            _ => speech::read_card(text, &plain),
        }
    }
}

impl FromStr for Card {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(Self::read(text)?)
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(Self::read(text)?)
    }
}

serde_as_text!(
    Card by |card, to| to.serialize_str(card.text()),
    "A card: its rank, then its suit.",
    "^[A2-9TJQK][cdhs]$"
);

serde_as_text!(
    Move,
    "A move in notation: a verb, up to two cards, and a number where the verb takes one.",
    "^[a-z]+( [A2-9TJQK][cdhs]){0,2}( [0-9]{1,5})?$"
);

impl MoveKind {
    #[doc(hidden)]
    pub fn read(text: &str) -> Result<Self, Box<NotationFault>> {
        let plain = normalise(text)?;
        let found = short::spellings().find(|(verb, _)| *verb == plain.trim());
        let unknown = || NotationFault::new(NotationCode::UnknownVerb, text);
        found.map(|(_, kind)| kind).ok_or_else(unknown)
    }
}

impl FromStr for MoveKind {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(Self::read(text)?)
    }
}

impl Move {
    /// Parses a move, with an error that has a code and can be put into any language.
    ///
    /// ```
    /// use cardrules::{Move, NotationCode};
    ///
    /// assert_eq!(Move::read("ход дама пик"), Move::read("lead Qs"));
    /// let fault = Move::read("8s to column 2").unwrap_err();
    /// assert_eq!((fault.code, fault.moves.len()), (NotationCode::AmbiguousMove, 2));
    /// ```
    pub fn read(text: &str) -> Result<Self, Box<NotationFault>> {
        let plain = normalise(text)?;
        short::read_move(&plain).map_or_else(|| speech::read_move(text, &plain), Ok)
    }

    /// The move with this verb, these cards and this number, if the verb takes them.
    pub fn from_parts(kind: MoveKind, cards: &[Card], number: Option<u16>) -> Result<Self> {
        Ok(Self::read_parts(kind, cards, number)?)
    }

    #[doc(hidden)]
    pub fn read_parts(
        kind: MoveKind,
        cards: &[Card],
        number: Option<u16>,
    ) -> Result<Self, Box<NotationFault>> {
        Self::with_parts(kind, cards, number).ok_or_else(|| {
            let mut text = vec![<&str>::from(kind).to_owned()];
            text.extend(cards.iter().take(20).map(Card::to_string));
            text.extend(number.map(|number| number.to_string()));
            let mut fault = NotationFault::new(NotationCode::WrongParts, &text.join(" "));
            fault.verb = Some(kind);
            fault
        })
    }

    fn with_parts(kind: MoveKind, cards: &[Card], number: Option<u16>) -> Option<Self> {
        use MoveKind as Kind;
        let group = match *cards {
            [card] => Some(CardOrPair::one(card)),
            [a, b] if a != b => Some(CardOrPair::two(a, b)),
            _ => None,
        };
        Some(match (kind, cards, group, number) {
            (Kind::Centre, &[card], _, None) => Self::Centre(card),
            (Kind::Centre, &[card], _, Some(pile)) => Self::CentreOn(card, pile),
            (Kind::Column, &[card], _, Some(column)) => Self::Column(card, column),
            (Kind::Follow, &[card], _, None) => Self::Follow(card),
            (Kind::Discard, &[card], _, None) => Self::Discard(card),
            (Kind::Lead, _, Some(group), None) => Self::Lead(group),
            (Kind::Beat, _, Some(group), None) => Self::Beat(group),
            (Kind::Undercut, _, Some(group), None) => Self::Undercut(group),
            (Kind::Stake, [], _, Some(chips)) => Self::Stake(chips),
            (Kind::Ready, [], _, None) => Self::Ready,
            (Kind::Turn, [], _, None) => Self::Turn,
            (Kind::Out, [], _, None) => Self::Out,
            (Kind::Deal, [], _, None) => Self::Deal,
            (Kind::Reveal, [], _, None) => Self::Reveal,
            (Kind::Take, [], _, None) => Self::Take,
            (Kind::Pass, [], _, None) => Self::Pass,
            (Kind::Stop, [], _, None) => Self::Stop,
            (Kind::Shift, [], _, None) => Self::Shift,
            _ => return None,
        })
    }
}
