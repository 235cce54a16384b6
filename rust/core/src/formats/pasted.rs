//! Finding a file that was pasted into a message, with a Markdown fence or other text around it.

use crate::formats::json::Json;
use crate::model::{Error, LoadFault, Result, is_blank};

/// Unicode's line breaks, and the three separators at which Python splits lines too.
fn is_line_break(c: char) -> bool {
    matches!(c, '\n'..='\r' | '\u{1c}'..='\u{1e}' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// The lines, without their endings.
pub(super) fn lines(mut text: &str) -> impl Iterator<Item = &str> {
    // How many more carriage returns of this run are known to have no line feed after them.
    // Counting them keeps a long run from being scanned again for each.
    let mut lone_returns = 0;
    std::iter::from_fn(move || {
        if text.is_empty() {
            return None;
        }
        let (line, rest) = text.split_at(line_length(text));
        let mut after_one = rest.chars();
        after_one.next();
        text = after_one.as_str();
        if lone_returns > 0 {
            lone_returns -= 1;
        } else if rest.starts_with('\r') {
            let after_run = text.trim_start_matches('\r');
            match after_run.strip_prefix('\n') {
                Some(next) => text = next,
                None => lone_returns = text.len() - after_run.len(),
            }
        }
        Some(line)
    })
}

/// Inside a header's brackets only CR and LF end a line, since its JSON may hold the other breaks.
fn line_length(text: &str) -> usize {
    let plain = text.find(is_line_break).unwrap_or(text.len());
    if text[plain..].starts_with(['\n', '\r']) || !text[..plain].contains('[') {
        return plain;
    }
    let Some(header) = text[..plain].trim_start_matches(is_blank).strip_prefix('[') else {
        return plain;
    };
    let start = plain - header.len();
    let (mut depth, mut in_string, mut is_escaped, mut is_json) = (1, false, false, false);
    let end = text[start..].find(|c| {
        is_json |= c == '{';
        in_string ^= is_json && c == '"' && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        if depth > 0 && !in_string {
            depth += i32::from(c == '[') - i32::from(c == ']');
        }
        matches!(c, '\n' | '\r') || (is_line_break(c) && (depth == 0 || !is_json))
    });
    end.map_or(text.len(), |end| start + end)
}

/// What follows the backticks or tildes of a Markdown fence, if the line starts with one.
pub(super) fn after_fence(line: &str) -> Option<&str> {
    let is_fence = line.starts_with("```") || line.starts_with("~~~");
    is_fence.then(|| line.trim_start_matches(['`', '~']).trim_start_matches(is_blank))
}

/// What comes before the backticks, if the line ends with a fence, as it may in a chat.
pub(super) fn before_fence(line: &str) -> Option<&str> {
    line.ends_with("```").then(|| line.trim_end_matches('`').trim_end_matches(is_blank))
}

/// Whether the text starts as a JSON object does, or as one whose quotes have been changed.
pub(super) fn starts_as_json(text: &str) -> bool {
    text.trim_start_matches(is_blank).strip_prefix('{').is_some_and(|inside| {
        let first = inside.trim_start_matches(is_blank).chars().next();
        first.is_none_or(|c| matches!(c, '"' | '\'' | '“' | '}'))
    })
}

/// What stands above a save, and the text from its opening brace.
pub(super) fn split_at_json(text: &str) -> Option<(&str, &str)> {
    if text.trim_start_matches(is_blank).starts_with('{') {
        return Some(("", text));
    }
    lines(text).find_map(|line| {
        let line = line.trim_start_matches(is_blank);
        let line = after_fence(line).unwrap_or(line);
        let (above, rest) = text.split_at(line.as_ptr().addr() - text.as_ptr().addr());
        (line.starts_with('{') && starts_as_json(rest)).then_some((above, rest))
    })
}

/// The JSON that the text starts with, if a closing fence follows it. Otherwise the text is left
/// for the parser to report on.
pub(super) fn up_to_fence(text: &str) -> Result<&str> {
    let Ok(Some((json, rest))) = Json::split_first(text) else {
        return Ok(before_fence(text.trim_end_matches(is_blank)).unwrap_or(text));
    };
    match after_fence(rest.trim_start_matches(is_blank)) {
        Some(below) if below.contains("\"cardrules-") => {
            Err(Error::load(None, LoadFault::SeveralSaves))
        }
        Some(_) => Ok(json.text()),
        None => Ok(text),
    }
}
