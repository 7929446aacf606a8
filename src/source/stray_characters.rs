//! Explains syntax errors that are caused by a curly quote, a no-break space or the like, which word processors and web
//! pages put into code. The parsers only say what they expected, and after a curly quote they may stop far too late.

use std::ops::Range;

use super::span::Span;

const CURLY_QUOTES: [char; 7] = ['“', '”', '„', '‟', '«', '»', '″'];
/// RON accepts these as white space, so they are blamed only if a parser stops exactly at one.
const RON_SPACES: [char; 5] = ['\u{85}', '\u{200e}', '\u{200f}', '\u{2028}', '\u{2029}'];

/// Finds the non-ASCII character that caused the syntax error at `error`, if any. Returns its span and a message.
pub(super) fn stray_character(error: &Span) -> Option<(Span, String)> {
    let text = &error.file.text;
    let offset = find_stray(text, error.range.start)?;
    Some((error.file.span_of_character(offset), unexpected_character(&text[offset..])?))
}

fn find_stray(text: &str, error_offset: usize) -> Option<usize> {
    let mut offset = 0;
    while offset <= error_offset {
        let rest = &text[offset..];
        let first = rest.chars().next()?;
        if first == '"' {
            let string = offset..offset + string_length(rest);
            if is_in_or_just_after(&string, error_offset, text)
                && let Some(quote) = curly_closing_quote(&text[string.clone()])
            {
                return Some(offset + quote);
            }
            offset = string.end;
        } else if first.is_ascii() || first.is_alphabetic() || RON_SPACES.contains(&first) && offset < error_offset {
            offset += comment_or_literal_length(rest).unwrap_or(first.len_utf8());
        } else {
            return Some(offset);
        }
    }
    None
}

/// The length in bytes of the string that `rest` starts with, including quotes. An unclosed string takes all of `rest`.
fn string_length(rest: &str) -> usize {
    let mut characters = rest.char_indices().skip(1);
    while let Some((offset, character)) = characters.next() {
        match character {
            '\\' => _ = characters.next(),
            '"' => return offset + 1,
            _ => {}
        }
    }
    rest.len()
}

/// The length of the comment, raw string or character literal that `rest` starts with, if it does.
fn comment_or_literal_length(rest: &str) -> Option<usize> {
    let up_to = |start: usize, end: &str| rest[start..].find(end).map_or(rest.len(), |index| start + index + end.len());
    if rest.starts_with("//") {
        return Some(up_to(2, "\n"));
    }
    if rest.starts_with("/*") {
        return Some(block_comment_length(rest));
    }
    if let Some(after_r) = rest.strip_prefix('r') {
        let hashes = &after_r[..after_r.len() - after_r.trim_start_matches('#').len()];
        let is_raw_string = after_r[hashes.len()..].starts_with('"');
        return if is_raw_string { Some(up_to(hashes.len() + 2, &format!("\"{hashes}"))) } else { None };
    }
    let inside = rest.strip_prefix('\'')?;
    let mut characters = inside.strip_prefix('\\').unwrap_or(inside).chars();
    characters.next();
    characters.as_str().strip_prefix('\'').map(|after| rest.len() - after.len())
}

/// The length of the block comment that `rest` starts with. In RON, block comments can be nested.
fn block_comment_length(rest: &str) -> usize {
    let mut depth = 1;
    let mut offset = 2;
    while depth > 0 && offset < rest.len() {
        match &rest.as_bytes()[offset..] {
            [b'/', b'*', ..] => (depth, offset) = (depth + 1, offset + 2),
            [b'*', b'/', ..] => (depth, offset) = (depth - 1, offset + 2),
            _ => offset += 1,
        }
    }
    offset
}

/// Whether the error is inside `string`, or after it with no quote or line break in between. If a closing quote is
/// curly, the parser ends the string at the next opening quote, and fails at the word after that.
fn is_in_or_just_after(string: &Range<usize>, error_offset: usize, text: &str) -> bool {
    error_offset < string.end || !text[string.end..error_offset].contains(['"', '\n'])
}

/// The offset of a curly quote that was probably meant to close `string`: it closes no other curly quote, and is
/// followed by a comma, bracket or the like.
fn curly_closing_quote(string: &str) -> Option<usize> {
    let ends_a_value = |&(offset, quote): &(usize, &str)| {
        let after = string[offset + quote.len()..].trim_start_matches([' ', '\t']);
        after.is_empty() || after.starts_with([',', ':', ')', ']', '}', '\n', '/'])
    };
    string.match_indices(CURLY_QUOTES).step_by(2).find(ends_a_value).map(|(offset, _)| offset)
}

/// If `text` starts with a character that is not ASCII, says which one it is and what to write in its place.
pub fn unexpected_character(text: &str) -> Option<String> {
    let character = text.chars().next().filter(|character| !character.is_ascii())?;
    let code = format!("U+{:04X}", u32::from(character));
    Some(match character {
        _ if CURLY_QUOTES.contains(&character) => {
            format!("unexpected curly quote `{character}` ({code}); write a straight `\"`")
        }
        '‘' | '’' | '‚' | '‛' | '′' | '´' => {
            format!("unexpected curly quote `{character}` ({code}); put text between straight `\"` quotes")
        }
        '‐'..='―' | '−' => format!("unexpected dash `{character}` ({code}); write a plain `-`"),
        '\u{a0}' | '\u{202f}' => format!("unexpected no-break space ({code}); write an ordinary space"),
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}' => {
            format!("unexpected invisible character ({code}); delete it")
        }
        _ if character.is_whitespace() || character.is_control() => {
            format!("unexpected kind of space ({code}); write an ordinary space")
        }
        _ => format!("unexpected character `{character}` ({code})"),
    })
}
