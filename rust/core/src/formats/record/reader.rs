//! Finding a record's headers and moves among the lines of a text.

use super::headers::Headers;
use super::lookalikes::{is_header, may_be_header, may_be_move};
use super::numbering::{Numbering, split_number};
use super::syntax::{split_name, tag_named};
use super::times::{read_timing, split_timing};
use crate::engine::Timing;
use crate::formats::file::check_contents;
use crate::formats::json::Json;
use crate::formats::limits::{MAX_LINE_BYTES, MAX_OTHER_LINES};
use crate::formats::pasted::{after_fence, before_fence, lines, split_at_json, starts_as_json};
use crate::formats::stored::Stored;
use crate::model::{Entry, Error, LoadFault, RecordFault, Result, is_blank};

impl Stored {
    /// Parses a record.
    pub fn from_record(text: &str) -> Result<Self> {
        check_contents(text)?;
        if starts_as_json(text) || text.starts_with("{\\rtf") || !has_header(text) {
            refuse_other_kind(text)?;
        }
        let mut reader = Reader::default();
        for (number, line) in (1..).zip(lines(text)) {
            reader.read(line, number).map_err(|why| Error::load(Some(number), why))?;
        }
        reader.headers.with_moves(reader.moves, reader.timings, reader.move_lines)
    }
}

/// Whether any line starts as one of a record's headers does.
pub(crate) fn has_header(text: &str) -> bool {
    lines(text).any(|line| {
        let (_, line) = split_quote_marks(line);
        let inside = after_fence(line).unwrap_or(line).strip_prefix('[');
        inside.is_some_and(|inside| tag_named(split_name(inside).0).is_some())
    })
}

/// Refuses a text that is some other kind of file, and says which. It passes one that may be a
/// damaged record, since an error on one of its lines will say more.
fn refuse_other_kind(text: &str) -> Result<()> {
    let json = split_at_json(text).map(|(_, json)| json);
    let format =
        json.and_then(|json| Json::split_first(json).ok()??.0.get("format")?.string().ok());
    let has_moves = || {
        let mut first_lines = lines(text).take(MAX_OTHER_LINES);
        first_lines.any(|line| line.len() <= MAX_LINE_BYTES && may_be_move(line.trim()))
    };
    let fault = match format.as_deref() {
        Some("cardrules-match") => RecordFault::SaveOf { of: "match" },
        Some("cardrules-table") => RecordFault::SaveOf { of: "table" },
        _ if json.is_some_and(|json| json.contains("cardrules-save")) => RecordFault::GameSave,
        _ if text.starts_with("{\\rtf") => RecordFault::RichText,
        _ if has_header(text) || (json.is_none() && has_moves()) => return Ok(()),
        _ => RecordFault::NoHeaders,
    };
    Err(Error::load(None, fault))
}

/// How many times an email or Markdown has quoted the line with `>`, and the line, trimmed.
fn split_quote_marks(line: &str) -> (usize, &str) {
    let mut depth = 0;
    let rest = line.trim_start_matches(|c| {
        depth += usize::from(c == '>');
        c == '>' || is_blank(c)
    });
    (depth, rest.trim_end_matches(is_blank))
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Section {
    /// Before the first header.
    #[default]
    Above,
    Inside,
    /// After a comment that ends in backticks, which may or may not be the closing fence.
    InsideOrBelow,
    /// After the closing fence.
    Below,
}

#[derive(Default)]
struct Reader {
    section: Section,
    headers: Headers,
    moves: Vec<Entry>,
    timings: Vec<Timing>,
    move_lines: Vec<usize>,
    numbering: Numbering,
    quote_depth: usize,
    other_lines: usize,
}

impl Reader {
    fn read(&mut self, line: &str, number: usize) -> Result<(), LoadFault> {
        let (quote_depth, mut line) = split_quote_marks(line);
        if line.len() > MAX_LINE_BYTES {
            return Err(RecordFault::LineTooLong { max_bytes: MAX_LINE_BYTES }.into());
        }
        if let Some(rest) = after_fence(line) {
            if self.section != Section::Above {
                self.section = Section::Below;
            } else if !rest.starts_with('[') {
                return Ok(());
            }
            line = rest;
        }
        let closed = before_fence(line);
        let line = closed.unwrap_or(line);
        if !line.is_empty() && !line.starts_with('#') {
            if self.section == Section::Above && is_header(line) {
                self.section = Section::Inside;
                self.quote_depth = quote_depth;
            } else if self.section == Section::InsideOrBelow {
                let goes_on = is_header(line) || may_be_move(line);
                self.section = if goes_on { Section::Inside } else { Section::Below };
            }
            match self.section {
                Section::Inside if quote_depth == self.quote_depth => {
                    self.read_own(line, number)?
                }
                Section::Inside => return Err(RecordFault::PartlyQuoted.into()),
                _ => self.skip_other_line(line)?,
            }
        }
        if closed.is_some() && self.section == Section::Inside {
            self.section = if line.contains('#') { Section::InsideOrBelow } else { Section::Below };
        }
        Ok(())
    }

    /// Reads a header or a move.
    fn read_own(&mut self, line: &str, number: usize) -> Result<(), LoadFault> {
        if let Some(header) = line.strip_prefix('[') {
            if self.moves.is_empty() {
                return self.headers.read(header, number);
            }
            return Err(RecordFault::HeaderAfterMoves.into());
        }
        let (digits, entry) = split_number(line.split('#').next().unwrap_or(line).trim_end());
        let (entry, timing) = split_timing(entry);
        let entry = entry.parse::<Entry>().map_err(|why| {
            if may_be_move(line) {
                RecordFault::BadEntry(why)
            } else if may_be_header(line) {
                RecordFault::BrokenHeader
            } else {
                RecordFault::UnknownLine { text: line.into() }
            }
        })?;
        if !digits.is_empty() {
            self.numbering.check(digits, self.moves.len())?;
        }
        let untimed = Timing { by_bot: false, ..self.timings.last().copied().unwrap_or_default() };
        self.timings.push(timing.map_or(Ok(untimed), |text| read_timing(text, untimed))?);
        self.headers.is_timed |= timing.is_some();
        self.moves.push(entry);
        self.move_lines.push(number);
        Ok(())
    }

    /// Passes over a line outside the record, unless it may belong inside.
    fn skip_other_line(&mut self, line: &str) -> Result<(), RecordFault> {
        self.other_lines += 1;
        if self.other_lines > MAX_OTHER_LINES {
            Err(RecordFault::TooManyOtherLines { max: MAX_OTHER_LINES })
        } else if is_header(line) {
            Err(RecordFault::HeaderBelowFence)
        } else if may_be_move(line) && self.section == Section::Above {
            Err(RecordFault::MoveAboveHeaders { text: line.into() })
        } else if may_be_move(line) {
            Err(RecordFault::MoveBelowFence { text: line.into() })
        } else if may_be_header(line) {
            Err(RecordFault::BrokenHeader)
        } else {
            Ok(())
        }
    }
}
