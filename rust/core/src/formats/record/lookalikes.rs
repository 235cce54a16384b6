//! Telling ordinary text, which can be skipped, from a mistyped header or move, which must not be.

use std::iter::once;

use strum::VariantArray;

use super::numbering::{COLONS, after_seat, split_digits, split_number};
use super::syntax::{QUOTES, SEPARATORS, TAGS, lower_case, split_name, tag_named};
use crate::cards::Card;
use crate::model::{Move, MoveKind, is_blank, nearest};

fn is_near(word: &str, known: impl Iterator<Item = &'static str>) -> bool {
    word.len() < 40 && nearest(&lower_case(word), known).is_some()
}

fn is_near_a_tag(name: &str) -> bool {
    is_near(name, TAGS.into_iter())
}

fn has_at_most(words: usize, text: &str) -> bool {
    text.split_whitespace().nth(words).is_none()
}

/// Whether a line is meant as a header, unlike `[Bug] turn fails` or `[12:30] Ann: look`.
pub(super) fn is_header(line: &str) -> bool {
    line.strip_prefix('[').is_some_and(|inside| {
        let Some((label, after)) = inside.split_once(']') else { return true };
        let (name, value) = split_name(label);
        let has_value = !value.chars().all(is_blank);
        let after = after.trim_start_matches(is_blank);
        let stands_alone = after.is_empty() || after.starts_with('#');
        (has_value && is_near_a_tag(name))
            || label.contains(['"', '=', '{'])
            || (stands_alone && !name.is_empty())
            || (is_near_a_tag(name) && may_be_value(name, after))
    })
}

/// Whether a line may be a header that lacks a bracket, or shares its line with something.
pub(super) fn may_be_header(line: &str) -> bool {
    let holds_header = line.split('[').skip(1).map(split_name).any(|(name, rest)| {
        let is_quoted = || rest.trim_start().starts_with(['"', '“', '{']) && is_near_a_tag(name);
        !rest.starts_with(']') && (tag_named(name).is_some() || is_quoted())
    });
    let line = line.split(" #").next().unwrap_or(line).trim_end();
    let (name, rest) = split_name(line.trim_start_matches(|c: char| !c.is_alphabetic()));
    let is_setting = |word: &str| {
        let name = word.split_once('=').map_or("", |(name, _)| name);
        name.contains(char::is_alphabetic) && !name.contains('/')
    };
    let label_words = usize::from(!has_at_most(1, line));
    holds_header
        || (line.ends_with(']') && !line.contains('[') && !name.is_empty())
        || (is_near_a_tag(name) && may_be_value(name, rest))
        || line.split_whitespace().skip(label_words).all(is_setting)
}

/// Whether what follows a header's name is like a value, and not the rest of a title.
fn may_be_value(name: &str, rest: &str) -> bool {
    let is_separated = rest.trim_start().starts_with(SEPARATORS);
    let value = rest.trim_start_matches(|c| is_blank(c) || SEPARATORS.contains(&c));
    let value = value.trim_end_matches([']', ')', '>']);
    let is_quoted = value.starts_with(QUOTES) && value.trim_end_matches('}').ends_with(QUOTES);
    let has_digit = value.contains(|c: char| c.is_ascii_digit());
    let is_like_its_own = match TAGS.into_iter().find(|&tag| is_near(name, once(tag))) {
        Some("game") => has_at_most(1, value) && value.contains(['-', '_']) && !has_digit,
        Some("options") => has_digit || value.contains('_'),
        Some("deck") => value.split_whitespace().next().is_some_and(|w| w.parse::<Card>().is_ok()),
        _ => has_at_most(1, value) && has_digit,
    };
    is_quoted
        || is_like_its_own
        || value.starts_with('{')
        || value.split_whitespace().take(2).any(|word| word.contains('='))
        || (is_separated && tag_named(name).is_some() && !value.is_empty() && has_at_most(2, value))
}

/// Whether a line may be a move with a fault in its seat, its colon or the move itself.
pub(super) fn may_be_move(line: &str) -> bool {
    let line = line.split('#').next().unwrap_or(line).trim_end_matches(is_blank);
    let (_, line) = split_number(line);
    let is_move = |text: &str| text.trim_matches(['`', '*', '_']).parse::<Move>().is_ok();
    let starts_with_verb = |text: &str| {
        let (verb, parts) = split_name(text.trim_start_matches(|c: char| !c.is_alphabetic()));
        let verbs = MoveKind::VARIANTS.iter().map(|&kind| kind.into());
        let is_card_or_number = |part: &str| part.chars().nth(3).is_none();
        is_near(verb, verbs) && parts.split_whitespace().all(is_card_or_number)
    };
    // A year is not a seat number, and nor is the hour in 12:30.
    let has_seat = split_digits(line).0.len() < 4
        && after_seat(line).is_some_and(|rest| match rest.strip_prefix(COLONS) {
            Some(rest) => split_digits(rest).0.is_empty(),
            None => {
                starts_with_verb(rest)
                    || is_move(rest.trim_start_matches(|c: char| !c.is_alphanumeric()))
            }
        });
    let has_name = line.rsplit_once(COLONS).is_some_and(|(name, rest)| {
        let may_be_seat = name.chars().nth(2).is_none() || is_near(name, once("host"));
        (has_at_most(3, name) && is_move(rest.trim())) || (may_be_seat && starts_with_verb(rest))
    });
    has_seat || has_name || is_move(line)
}
