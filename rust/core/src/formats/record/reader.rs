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
use crate::model::{Entry, Error, LoadFault, Result, is_blank, quote};

const IF_A_REMARK: &str = "if it is a remark, put # before it";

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
    let reason = match format.as_deref() {
        Some("cardrules-match") => "this is the save of a match, not a record",
        Some("cardrules-table") => "this is the save of a table, not a record",
        _ if json.is_some_and(|json| json.contains("cardrules-save")) => {
            "this looks like a JSON save, not a record"
        }
        _ if text.starts_with("{\\rtf") => "this is rich text (RTF): save the record as plain text",
        _ if has_header(text) || (json.is_none() && has_moves()) => return Ok(()),
        _ => "this is not a record: no line starts with a header such as [Game \"racing-demon\"]",
    };
    Err(Error::load(None, reason))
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
enum Stage {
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
    stage: Stage,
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
            return Err(
                format!("the line is over the limit of {} MiB", MAX_LINE_BYTES >> 20).into()
            );
        }
        if let Some(rest) = after_fence(line) {
            if self.stage != Stage::Above {
                self.stage = Stage::Below;
            } else if !rest.starts_with('[') {
                return Ok(());
            }
            line = rest;
        }
        let closed = before_fence(line);
        let line = closed.unwrap_or(line);
        if !line.is_empty() && !line.starts_with('#') {
            if self.stage == Stage::Above && is_header(line) {
                self.stage = Stage::Inside;
                self.quote_depth = quote_depth;
            } else if self.stage == Stage::InsideOrBelow {
                let goes_on = is_header(line) || may_be_move(line);
                self.stage = if goes_on { Stage::Inside } else { Stage::Below };
            }
            match self.stage {
                Stage::Inside if quote_depth == self.quote_depth => self.read_own(line, number)?,
                Stage::Inside => return Err("only a part of the record is quoted with '>'".into()),
                _ => self.skip_other_line(line)?,
            }
        }
        if closed.is_some() && self.stage == Stage::Inside {
            self.stage = if line.contains('#') { Stage::InsideOrBelow } else { Stage::Below };
        }
        Ok(())
    }

    /// Reads a header or a move.
    fn read_own(&mut self, line: &str, number: usize) -> Result<(), LoadFault> {
        if let Some(header) = line.strip_prefix('[') {
            if self.moves.is_empty() {
                return self.headers.read(header, number);
            }
            return Err("a header must come before the moves, and a record holds one game".into());
        }
        let (digits, entry) = split_number(line.split('#').next().unwrap_or(line).trim_end());
        let (entry, timing) = split_timing(entry);
        let entry = entry.parse::<Entry>().map_err(|why| {
            if may_be_move(line) {
                why.to_string()
            } else if may_be_header(line) {
                stray_header()
            } else {
                let line = quote(line);
                format!("{line} is not a header, and not of the form 'seat: move'; {IF_A_REMARK}")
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
    fn skip_other_line(&mut self, line: &str) -> Result<(), String> {
        self.other_lines += 1;
        let place =
            if self.stage == Stage::Above { "above the headers" } else { "below the fence" };
        if self.other_lines > MAX_OTHER_LINES {
            Err(format!("the words round the record are over the limit of {MAX_OTHER_LINES} lines"))
        } else if is_header(line) {
            Err(format!("a header stands {place}, and a record holds one game"))
        } else if may_be_move(line) {
            Err(format!("{} may be a move, but stands {place}; {IF_A_REMARK}", quote(line)))
        } else if may_be_header(line) {
            Err(stray_header())
        } else {
            Ok(())
        }
    }
}

/// The error for a line that may be a broken header. It does not quote the line, which may hold the
/// seed or a deck.
fn stray_header() -> String {
    format!(
        "this may be a header, but a header stands in brackets on a line of its own, as in \
         [Players \"4\"]; {IF_A_REMARK}"
    )
}
