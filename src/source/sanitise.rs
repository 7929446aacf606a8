//! Makes text from untrusted files safe to show, so that it cannot flood or control a terminal.

use std::borrow::Cow;

/// Shortens `text` to `max_chars`, adding `...` if it was longer, and replaces control characters with spaces.
pub fn printable(text: &str, max_chars: usize) -> String {
    let mut short: String = text.chars().take(max_chars).map(|c| if c.is_control() { ' ' } else { c }).collect();
    if text.chars().nth(max_chars).is_some() {
        short += "...";
    }
    short
}

/// Like `printable`, but keeps line breaks. This is for text that is drawn in the window.
pub fn printable_lines(text: &str, max_chars: usize) -> String {
    let end = text.char_indices().nth(max_chars).map_or(text.len(), |(offset, _)| offset);
    let lines: Vec<_> = text[..end].split('\n').map(|line| printable(line.trim_end_matches('\r'), max_chars)).collect();
    lines.join("\n") + if end < text.len() { "..." } else { "" }
}

/// Writes each control character as an escape such as `\u001b`. JSON uses the same escapes, so it keeps its meaning.
pub fn escape_controls(text: &str) -> Cow<'_, str> {
    escape_matching(text, char::is_control)
}

/// Like `escape_controls`, but keeps line breaks.
pub fn escape_controls_in_lines(text: &str) -> Cow<'_, str> {
    escape_matching(text, |character| character.is_control() && character != '\n')
}

fn escape_matching(text: &str, needs_escape: impl Fn(char) -> bool) -> Cow<'_, str> {
    if !text.contains(&needs_escape) {
        return text.into();
    }
    let escape = |c: char| if needs_escape(c) { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() };
    text.chars().map(escape).collect()
}
