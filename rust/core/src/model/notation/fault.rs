//! Why a text is not a card or a move.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use crate::cards::Card;
use crate::model::{Move, MoveKind, shorten};

/// The stable name of a reason that a text is not a card or a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum NotationCode {
    /// No word says what to do.
    UnknownVerb,
    /// There is a verb, but another word is not known.
    UnknownWord,
    /// The verb does not take these cards, numbers or words.
    WrongParts,
    /// A card lacks its rank or its suit, or has one that does not exist.
    BadCard,
    /// The rank given for a card is not from 1 to 13.
    BadRank,
    /// The suit given for a card is none of the four.
    BadSuit,
    /// No move has such a number.
    BadNumber,
    /// A card has a letter that means one thing in Latin and another in Cyrillic.
    AmbiguousCard,
    /// The words fit more than one move.
    AmbiguousMove,
    /// The text is far longer than any move.
    TooLong,
    /// The reason was not kept, as in an error that an earlier release stored.
    Unreadable,
}

/// A text that is not a card or a move, and why.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct NotationFault {
    /// What is wrong.
    pub code: NotationCode,
    /// The start of the text, with control characters escaped.
    pub text: String,
    /// The verb, if one was understood.
    pub verb: Option<MoveKind>,
    /// For `unknown_word`, that word.
    pub word: Option<String>,
    /// For `unknown_verb`, a known verb with a similar spelling.
    pub suggestion: Option<String>,
    /// For `unknown_verb`, the verbs of the game, if the text was read for one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub verbs: Vec<MoveKind>,
    /// For `ambiguous_card`, the cards that it could be.
    pub cards: Vec<Card>,
    /// The moves that an ambiguous text could mean.
    pub moves: Vec<Move>,
}

pub(super) type Reading<T> = Result<T, Box<NotationFault>>;

impl NotationFault {
    /// A fault with only its code and its text filled in.
    #[cold]
    pub(crate) fn new(code: NotationCode, text: &str) -> Box<Self> {
        Box::new(Self {
            code,
            text: shorten(text, 40),
            verb: None,
            word: None,
            suggestion: None,
            verbs: Vec::new(),
            cards: Vec::new(),
            moves: Vec::new(),
        })
    }
}

impl std::error::Error for NotationFault {}
