//! Reading cards and moves as people type them, in English or Russian.

use std::borrow::Cow;
use std::str::FromStr;

use strum::VariantArray;

use crate::cards::{Card, Suit};
use crate::model::{
    CardOrPair, Error, Move, MoveKind, Result, is_blank, is_invisible, quote, serde_as_text,
    suggestion,
};

/// The spellings of a verb besides the one that is printed.
fn other_spellings(kind: MoveKind) -> &'static [&'static str] {
    match kind {
        MoveKind::Ready => &["готов", "готова", "готово", "готовы"],
        MoveKind::Centre => &["center", "центр", "в центр", "середина", "на середину"],
        MoveKind::Column => &["колонка", "в колонку", "столбец", "в столбец", "ряд", "в ряд"],
        MoveKind::Turn => &["листать", "листаю", "перевернуть"],
        MoveKind::Out => &["вышел", "вышла", "выйти"],
        MoveKind::Stake => &["ставка", "ставлю", "поставить"],
        MoveKind::Deal => &["сдать", "сдаю", "сдача", "раздать"],
        MoveKind::Reveal => &["открыть", "открываю", "вскрыть"],
        MoveKind::Lead => &["ход", "хожу", "ходить", "заход", "зайти"],
        MoveKind::Beat => &["бить", "бью", "побить", "крыть", "крою", "покрыть"],
        MoveKind::Undercut => &["подложить", "подкладываю", "младшая"],
        MoveKind::Take => &["взять", "беру", "принять", "принимаю"],
        MoveKind::Follow => &["масть", "в масть", "ответ", "ответить"],
        MoveKind::Pass => &["пас"],
        MoveKind::Discard => &["сброс", "сбросить", "снести"],
        MoveKind::Stop => &["стоп"],
        MoveKind::Shift => &["сдвиг"],
    }
}

fn spellings() -> impl Iterator<Item = (&'static str, MoveKind)> {
    MoveKind::VARIANTS.iter().flat_map(|&kind| {
        let printed = std::iter::once(kind.into());
        printed.chain(other_spellings(kind).iter().copied()).map(move |word| (word, kind))
    })
}

fn usage(kind: MoveKind) -> &'static str {
    match kind {
        MoveKind::Centre => "a card, and a pile number if you wish, as in 'centre 2h'",
        MoveKind::Column => "a card and a column number, as in 'column 8s 2'",
        MoveKind::Stake => "a number of chips, as in 'stake 5'",
        MoveKind::Lead | MoveKind::Beat | MoveKind::Undercut => "one card or two different cards",
        MoveKind::Follow | MoveKind::Discard => "one card",
        _ => "no card and no number",
    }
}

const CARD_FORM: &str = "a card is a rank (A, 2 to 10, J, Q, K) and a suit (c, d, h, s), as in Qh";
const CYRILLIC_TE: char = 'т';
const CYRILLIC_ES: char = 'с';

/// Lower case, with commas and each run of spaces as one space, and with nothing invisible and no
/// closing full stop or exclamation mark.
fn normalise(text: &str) -> Cow<'_, str> {
    let is_word =
        |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_alphanumeric());
    if text.split(' ').all(is_word) {
        let has_capitals = text.bytes().any(|byte| byte.is_ascii_uppercase());
        return if has_capitals { text.to_ascii_lowercase().into() } else { text.into() };
    }
    let mut plain = String::with_capacity(text.len());
    for c in text
        .trim_end_matches(|c| is_blank(c) || matches!(c, '.' | '!'))
        .chars()
        .filter(|&c| !is_invisible(c))
    {
        if !c.is_whitespace() && c != ',' {
            plain.extend(c.to_lowercase());
        } else if !plain.is_empty() && !plain.ends_with(' ') {
            plain.push(' ');
        }
    }
    plain.into()
}

/// Takes one card from the front of normalised text.
fn take_card(text: &str) -> Result<(Card, &str), &'static str> {
    let mut chars = text.chars();
    let rank_sign = chars.next().ok_or(CARD_FORM)?;
    let rank = match rank_sign {
        '1' if chars.next() == Some('0') => 10,
        '2'..='9' => rank_sign as u8 - b'0',
        'a' | 'а' | CYRILLIC_TE => 1,
        't' => 10,
        'j' | 'в' => 11,
        'q' | 'д' => 12,
        'k' | 'к' => 13,
        _ => return Err(CARD_FORM),
    };
    let mut chars = chars.as_str().trim_start().chars();
    let suit_sign = chars.next().ok_or(CARD_FORM)?;
    let suit = match suit_sign {
        'c' | '♣' | '♧' | 'т' | 'к' => Suit::Clubs,
        'd' | '♦' | '♢' | 'б' => Suit::Diamonds,
        'h' | '♥' | '♡' | '❤' | 'ч' => Suit::Hearts,
        's' | '♠' | '♤' | 'п' => Suit::Spades,
        CYRILLIC_ES => {
            return Err("its suit is the Cyrillic letter that looks like c and sounds like s, \
                        which is ambiguous: write the Latin c for clubs or s for spades");
        }
        _ => return Err(CARD_FORM),
    };
    let scripts_differ = suit_sign.is_alphabetic() && rank_sign.is_ascii() != suit_sign.is_ascii();
    if matches!(rank_sign, 't' | CYRILLIC_TE) && scripts_differ {
        return Err("it mixes Latin and Cyrillic letters, so its T is ambiguous: \
                    write 10 for the ten or A for the ace");
    }
    Ok((Card::new(rank, suit).ok_or(CARD_FORM)?, chars.as_str().trim_start()))
}

impl FromStr for Card {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match take_card(&normalise(text)) {
            Ok((card, "")) => Ok(card),
            other => {
                let why = other.err().unwrap_or(CARD_FORM);
                Err(Error::Notation(format!("{} is not a card: {why}", quote(text))))
            }
        }
    }
}

fn read_move(text: &str) -> Result<Move, String> {
    let unknown_verb = || {
        let word = text.split(' ').next().unwrap_or_default();
        let nearest = suggestion(word, spellings().map(|(spelling, _)| spelling));
        format!("it must start with a verb such as 'centre', 'turn' or 'lead'{nearest}")
    };
    // The printed verbs come first, so that loading a long game tries no other spelling.
    let first_word = text.split(' ').next();
    let mut printed = MoveKind::VARIANTS.iter().map(|&kind| (<&str>::from(kind), kind));
    let longest = || {
        spellings()
            .filter(|(verb, _)| {
                verb.as_bytes().first() == text.as_bytes().first() && text.starts_with(verb)
            })
            .max_by_key(|(verb, _)| verb.len())
    };
    let found = printed.find(|&(verb, _)| Some(verb) == first_word).or_else(longest);
    let (verb, kind) = found.ok_or_else(unknown_verb)?;
    // "centred" and "leader" are misspelt verbs, not verbs with a bad card.
    let tail = &text[verb.len()..];
    if tail.starts_with(char::is_alphabetic) && take_card(tail).is_err_and(|why| why == CARD_FORM) {
        return Err(unknown_verb());
    }
    let wrong_parts = || format!("'{}' takes {}", <&str>::from(kind), usage(kind));

    let mut rest = tail.trim();
    let mut cards = Vec::new();
    while !rest.bytes().all(|byte| byte.is_ascii_digit()) {
        let (card, after) = take_card(rest).map_err(|why| match kind {
            _ if why != CARD_FORM => why.into(),
            MoveKind::Stake => wrong_parts(),
            _ if Move::from_parts(kind, &[], None).is_ok() => wrong_parts(),
            _ => format!("{}; {why}", wrong_parts()),
        })?;
        if cards.len() == 2 {
            return Err(wrong_parts());
        }
        cards.push(card);
        rest = after;
    }
    let number = match rest {
        "" => None,
        digits => Some(digits.parse().map_err(|_| format!("no number is above {}", u16::MAX))?),
    };
    Move::from_parts(kind, &cards, number).map_err(|_| wrong_parts())
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        read_move(&normalise(text))
            .map_err(|why| Error::Notation(format!("{} is not a move: {why}", quote(text))))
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
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let plain = normalise(text);
        let found = spellings().find(|(verb, _)| *verb == plain.trim());
        found.map(|(_, kind)| kind).ok_or_else(|| {
            Error::Notation(format!("{} is not a verb such as 'centre' or 'lead'", quote(text)))
        })
    }
}

impl Move {
    /// The move with this verb, these cards and this number, if the verb takes them.
    pub fn from_parts(kind: MoveKind, cards: &[Card], number: Option<u16>) -> Result<Self> {
        use MoveKind as Kind;
        let group = match *cards {
            [card] => Some(CardOrPair::one(card)),
            [a, b] if a != b => Some(CardOrPair::two(a, b)),
            _ => None,
        };
        Ok(match (kind, cards, group, number) {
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
            _ => {
                let verb = <&str>::from(kind);
                return Err(Error::Notation(format!("'{verb}' takes {}", usage(kind))));
            }
        })
    }
}
