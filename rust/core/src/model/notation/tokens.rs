//! Cutting normalised text into known words, cards and numbers.

use super::lexicon::{Word, look_up, sign_after_letter, with_ending};
use super::short::{Written, take_card};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Word(Word),
    Card(Written),
    Digits(u32),
    Unknown,
}

/// Each token, with the word that it came from.
pub(super) type Tokens<'a> = Vec<(Token, &'a str)>;

fn is_gap(c: char) -> bool {
    matches!(c, ' ' | ':' | ';' | '!' | '"' | '«' | '»' | '“' | '”' | '„' | '(' | ')' | '№')
}

pub(super) fn tokens(text: &str) -> Tokens<'_> {
    let words: Vec<_> = text.split(is_gap).filter(|word| !word.is_empty()).collect();
    let mut tokens = Tokens::new();
    let mut rest = &words[..];
    while let [word, after @ ..] = rest {
        if let Some((card, after)) = letter_and_suit(word, after) {
            tokens.push((Token::Card(card), word));
            rest = after;
            continue;
        }
        let found = split_word(word).unwrap_or_else(|| vec![Token::Unknown]);
        tokens.extend(found.into_iter().map(|token| (token, *word)));
        rest = after;
    }
    join_numbers(tokens)
}

pub(super) fn first_unknown<'a>(tokens: &Tokens<'a>) -> Option<&'a str> {
    tokens.iter().find(|(token, _)| *token == Token::Unknown).map(|&(_, word)| word)
}

/// A card such as "Q of spades" or «Д пик», and the words after it.
fn letter_and_suit<'a, 'b>(letter: &str, after: &'a [&'b str]) -> Option<(Written, &'a [&'b str])> {
    let (["of", suit, after @ ..] | [suit, after @ ..]) = after else { return None };
    if letter.chars().count() != 1 && letter != "10" {
        return None;
    }
    let signs = format!("{letter}{}", sign_after_letter(suit)?);
    // A digit may share its rank with the next suit too, as in "7 of clubs and hearts".
    let is_left_to_words = letter.starts_with(|c: char| c.is_ascii_digit())
        && matches!(look_up(suit), Some(Word::Suit(_)));
    take_card(&signs).filter(|_| !is_left_to_words).map(|(card, _)| (card, after))
}

fn split_word(word: &str) -> Option<Vec<Token>> {
    let known = |word: &str| look_up(word).map(Token::Word);
    if let Some(token) = known(word).or_else(|| known(&word.replace('’', "'"))) {
        return Some(vec![token]);
    }
    let ending = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &word[..word.len() - ending.len()];
    // A number that overflows is still a number, so that the error is `bad_number`.
    let number = (!digits.is_empty()).then(|| digits.parse().unwrap_or(u32::MAX));
    let numbered = || match (number?, ending) {
        (number, "") => Some(vec![Token::Digits(number)]),
        (number, _) => with_ending(number, ending).map(|word| vec![Token::Word(word)]),
    };
    let joined = || Some(vec![Token::Digits(number?), known(ending)?]);
    let hyphenated = || word.split('-').map(known).collect();
    numbered()
        .or_else(|| cards(word))
        .or_else(joined)
        .or_else(hyphenated)
        .or_else(|| suit_first(word))
}

/// A card such as "♥9".
fn suit_first(word: &str) -> Option<Vec<Token>> {
    let sign = word.chars().next().filter(|sign| !sign.is_alphanumeric())?;
    cards(&format!("{}{sign}", &word[sign.len_utf8()..]))
}

/// Cards with nothing between them, as in "7c7h", or only a sign, as in "7c+7h".
fn cards(mut word: &str) -> Option<Vec<Token>> {
    let mut cards = Vec::new();
    while !word.is_empty() {
        let (card, rest) = take_card(word)?;
        cards.push(Token::Card(card));
        word = rest.strip_prefix(['+', '&', '/']).unwrap_or(rest);
    }
    Some(cards)
}

/// Makes one number of "two hundred and five" or «двадцать пять».
fn join_numbers(tokens: Tokens<'_>) -> Tokens<'_> {
    let mut joined = Tokens::new();
    for (token, word) in tokens {
        let last = joined.iter_mut().rev().find(|(_, word)| *word != "and");
        if let (Token::Word(Word::Cardinal(next)), Some((Token::Word(Word::Cardinal(sum)), _))) =
            (token, last)
        {
            let has_room = |unit: u32| *sum >= 20 && sum.is_multiple_of(unit) && next < unit;
            if *sum < 10 && matches!(next, 100 | 1000) && word != "сто" {
                *sum *= next;
                continue;
            } else if [10, 100, 1000].into_iter().any(has_room) {
                *sum += next;
                continue;
            }
        }
        joined.push((token, word));
    }
    joined
}
