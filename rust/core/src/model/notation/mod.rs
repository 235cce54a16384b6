//! Reading cards and moves as people type them, in English or Russian.
//!
//! The short form (`column 8s 2`) is tried first, and covers all that the engine prints. Only text
//! that it cannot read goes on to the freer grammar in `speech`. Neither looks at a game;
//! `meanings` lists what a text could be in one.

mod clause;
mod fault;
mod lexicon;
mod meanings;
mod plain;
mod short;
mod speech;
mod tokens;
mod verbs;

use std::borrow::Cow;
use std::str::FromStr;

use fault::Reading;
pub use fault::{NotationCode, NotationFault};
pub(crate) use meanings::{Meanings, Situation};
use short::Written;

use crate::cards::Card;
use crate::model::{CardOrPair, Move, MoveKind, serde_as_text};

pub(crate) fn load_lexicon() {
    std::sync::LazyLock::force(&lexicon::WORDS);
}

fn normalise(text: &str) -> Reading<Cow<'_, str>> {
    plain::normalise(text).ok_or_else(|| NotationFault::new(NotationCode::TooLong, text))
}

/// Reads a card in notation, or in ordinary English or Russian.
///
/// # Examples
///
/// ```
/// use cardrules::{Card, NotationCode};
///
/// assert_eq!("queen of spades".parse::<Card>()?.to_string(), "Qs");
/// assert_eq!("Qx".parse::<Card>().unwrap_err().code, NotationCode::BadCard);
/// # Ok::<(), cardrules::Error>(())
/// ```
impl FromStr for Card {
    type Err = Box<NotationFault>;

    fn from_str(text: &str) -> Reading<Self> {
        let plain = normalise(text)?;
        match short::take_card(&plain) {
            Some((Written::Sure(card), "")) => Ok(card),
            _ => speech::read_card(text, &plain),
        }
    }
}

/// Reads a move in notation, or in ordinary English or Russian. It fails if the text could mean
/// several moves.
///
/// # Examples
///
/// ```
/// use cardrules::{Move, NotationCode};
///
/// assert_eq!("ход дама пик".parse::<Move>(), "lead Qs".parse());
///
/// // A person counts columns from 1 and notation from 0, so this could mean either.
/// let fault = "8s to column 2".parse::<Move>().unwrap_err();
/// assert_eq!((fault.code, fault.moves.len()), (NotationCode::AmbiguousMove, 2));
/// ```
impl FromStr for Move {
    type Err = Box<NotationFault>;

    fn from_str(text: &str) -> Reading<Self> {
        Self::read(text, &[])
    }
}

/// Reads `plain`, which is `text` normalised.
fn read_move(text: &str, plain: &str, game_verbs: &[MoveKind]) -> Reading<Move> {
    match short::read_move(plain) {
        Some(mv) => Ok(mv),
        None => speech::read_move(text, plain, game_verbs),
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

impl FromStr for MoveKind {
    type Err = Box<NotationFault>;

    fn from_str(text: &str) -> Reading<Self> {
        let plain = normalise(text)?;
        let found = short::spellings().find(|(verb, _)| *verb == plain.trim());
        let unknown = || NotationFault::new(NotationCode::UnknownVerb, text);
        found.map(|(_, kind)| kind).ok_or_else(unknown)
    }
}

impl Move {
    /// Reads a move of any game. A fault names only `game_verbs`, if there are any.
    pub(crate) fn read(text: &str, game_verbs: &[MoveKind]) -> Reading<Self> {
        read_move(text, &normalise(text)?, game_verbs)
    }

    /// The move with this verb, these cards and this number.
    ///
    /// # Errors
    ///
    /// A [`NotationFault`] if the verb does not take them.
    pub fn from_parts(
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

    /// [`from_parts`](Self::from_parts) without the cost of building a fault.
    pub(crate) fn with_parts(kind: MoveKind, cards: &[Card], number: Option<u16>) -> Option<Self> {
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
