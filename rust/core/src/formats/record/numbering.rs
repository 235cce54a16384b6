//! The numbers and bullets that people put before a record's moves.

use crate::model::{RecordFault, is_blank};

pub(super) const COLONS: [char; 2] = [':', '：'];

pub(super) fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

/// What follows the seat's number or `host`, if the text starts with one.
pub(super) fn after_seat(text: &str) -> Option<&str> {
    match split_digits(text) {
        ("", _) => text.split_at_checked(4).filter(|(word, _)| word.eq_ignore_ascii_case("host")),
        found => Some(found),
    }
    .map(|(_, rest)| rest.trim_start_matches(is_blank))
}

/// The digits of the line's number, which are empty if it has none, and its `seat: move`.
pub(super) fn split_number(line: &str) -> (&str, &str) {
    let (digits, rest) = split_digits(line.strip_prefix('(').unwrap_or(line));
    let rest = match digits {
        "" => line.strip_prefix(['-', '*', '•']).filter(|rest| rest.starts_with(is_blank)),
        _ => Some(rest.strip_prefix(['.', ')', ':']).unwrap_or(rest)),
    };
    rest.map(|rest| rest.trim_start_matches(is_blank))
        .filter(|entry| after_seat(entry).is_some_and(|rest| rest.starts_with(COLONS)))
        .map_or(("", line), |entry| (digits, entry))
}

/// Checks the moves' numbers, since a gap in them is a lost line.
#[derive(Default)]
pub(super) struct Numbering {
    counts_from_zero: bool,
    has_passed_one: bool,
}

impl Numbering {
    pub fn check(&mut self, digits: &str, moves_before: usize) -> Result<(), RecordFault> {
        let number = digits.parse::<usize>().ok();
        self.counts_from_zero |= number == Some(0) && moves_before == 0;
        let expected = moves_before + usize::from(!self.counts_from_zero);
        // Markdown lets every item of a list be number 1.
        if number == Some(expected) || (number == Some(1) && !self.has_passed_one) {
            self.has_passed_one |= number > Some(1);
            return Ok(());
        }
        Err(RecordFault::WrongMoveNumber { expected })
    }
}
