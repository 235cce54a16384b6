//! The short form: a verb, then cards of two characters each, then a number.

use strum::VariantArray;

use crate::cards::{Card, Suit};
use crate::model::{Move, MoveKind};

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

pub(super) fn spellings() -> impl Iterator<Item = (&'static str, MoveKind)> {
    MoveKind::VARIANTS.iter().flat_map(|&kind| {
        let printed = std::iter::once(kind.into());
        printed.chain(other_spellings(kind).iter().copied()).map(move |word| (word, kind))
    })
}

const CYRILLIC_TE: char = 'т';
const CYRILLIC_ES: char = 'с';

/// A card as it is written. It is ambiguous if a letter looks the same in Latin and Cyrillic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Written {
    Sure(Card),
    Either([Card; 2]),
}

/// Takes one card from the front of normalised text.
#[inline]
pub(super) fn take_card(text: &str) -> Option<(Written, &str)> {
    let mut chars = text.chars();
    let rank_sign = chars.next()?;
    let rank = match rank_sign {
        '1' if chars.next() == Some('0') => 10,
        '2'..='9' => rank_sign as u8 - b'0',
        'a' | 'а' | CYRILLIC_TE => 1,
        't' => 10,
        'j' | 'в' => 11,
        'q' | 'д' => 12,
        'k' | 'к' => 13,
        _ => return None,
    };
    let mut chars = chars.as_str().trim_start().chars();
    let suit_sign = chars.next()?;
    let rest = chars.as_str().trim_start();
    let suit = match suit_sign {
        'c' | '♣' | '♧' | 'т' | 'к' => Suit::Clubs,
        'd' | '♦' | '♢' | 'б' => Suit::Diamonds,
        'h' | '♥' | '♡' | '❤' | 'ч' => Suit::Hearts,
        's' | '♠' | '♤' | 'п' => Suit::Spades,
        // Cyrillic «с» looks like the c of clubs and sounds like the s of spades.
        CYRILLIC_ES => {
            let both = [Card::new(rank, Suit::Clubs)?, Card::new(rank, Suit::Spades)?];
            return Some((Written::Either(both), rest));
        }
        _ => return None,
    };
    let scripts_differ = suit_sign.is_alphabetic() && rank_sign.is_ascii() != suit_sign.is_ascii();
    if matches!(rank_sign, 't' | CYRILLIC_TE) && scripts_differ {
        return Some((Written::Either([Card::new(10, suit)?, Card::new(Card::ACE, suit)?]), rest));
    }
    Some((Written::Sure(Card::new(rank, suit)?), rest))
}

/// The move, if normalised text is one in the short form.
#[inline]
pub(super) fn read_move(text: &str) -> Option<Move> {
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
    let (verb, kind) = printed.find(|&(verb, _)| Some(verb) == first_word).or_else(longest)?;
    let mut rest = text[verb.len()..].trim();
    let (mut cards, mut count) = ([Card::FILLER; 2], 0);
    while !rest.bytes().all(|byte| byte.is_ascii_digit()) {
        let (Written::Sure(card), after) = take_card(rest)? else { return None };
        *cards.get_mut(count)? = card;
        count += 1;
        rest = after;
    }
    let number = if rest.is_empty() { None } else { Some(rest.parse().ok()?) };
    Move::with_parts(kind, &cards[..count], number)
}
