//! Changes parts of a text file, and leaves every other byte as it was saved.

use std::ops::Range;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::diagnostic::Diagnostic;
use super::encoding::encoding_of;
use super::span::TextFile;

/// Longest first. Each is one `\n` in the decoded text.
const LINE_ENDS: [&str; 5] = ["\r\r\r\n", "\r\r\n", "\r\n", "\r", "\n"];

/// A part of the new text.
#[derive(Clone, Debug)]
pub enum TextPart {
    /// Of the decoded text.
    Kept(Range<usize>),
    /// With `\n` for line ends.
    New(String),
}

/// A file's bytes together with their text.
#[derive(Debug)]
pub struct SavedText {
    pub bytes: Vec<u8>,
    pub file: Arc<TextFile>,
    encoding: &'static Encoding,
    line_end: &'static str,
    /// For each byte of the text and for its end, the byte of the file at which that character begins.
    origins: Vec<u32>,
}

impl SavedText {
    /// `file` was decoded from `bytes`.
    pub fn new(bytes: Vec<u8>, file: Arc<TextFile>) -> Result<SavedText, Diagnostic> {
        let encoding = encoding_of(&bytes, &file);
        let (untidy, _) = encoding.decode_without_bom_handling(&bytes);
        let length_of = |text: &str| encode(text, encoding).map(|bytes| bytes.len());
        let unwritable = || {
            let message = format!("{} has characters that cannot be written back as {}", file.name, encoding.name());
            Diagnostic::error(message).note("save it as UTF-8 first")
        };
        if length_of(&untidy) != Some(bytes.len()) {
            return Err(unwritable());
        }
        let mut origins = Vec::with_capacity(file.text.len() + 1);
        let mut rest = &*untidy;
        let mut position = 0;
        for character in file.text.chars().map(Some).chain([None]) {
            let marks = if character == Some('\u{feff}') { 0 } else { rest.len() - without_marks(rest).len() };
            position += length_of(&rest[..marks]).ok_or_else(unwritable)?;
            rest = &rest[marks..];
            origins.resize(origins.len() + character.map_or(1, char::len_utf8), position as u32);
            let taken = line_end_of(rest).map_or(character.map_or(0, char::len_utf8), str::len);
            let (spelling, after) = rest.split_at_checked(taken).ok_or_else(unwritable)?;
            position += if encoding == UTF_8 { taken } else { length_of(spelling).ok_or_else(unwritable)? };
            rest = after;
        }
        let line_end = untidy.find(['\r', '\n']).and_then(|at| line_end_of(&untidy[at..])).unwrap_or("\n");
        Ok(SavedText { bytes, file, encoding, line_end, origins })
    }

    /// The bytes of a file with these parts. New ones take the file's encoding and its first line's end.
    pub fn rewritten(&self, parts: &[TextPart]) -> Result<Vec<u8>, Diagnostic> {
        let origin = |offset: usize| self.origins[offset] as usize;
        let mut bytes = self.bytes[..origin(0)].to_vec();
        for part in parts {
            match part {
                TextPart::Kept(range) => bytes.extend_from_slice(&self.bytes[origin(range.start)..origin(range.end)]),
                TextPart::New(text) => bytes.extend(self.encoded(text)?),
            }
        }
        bytes.extend_from_slice(&self.bytes[origin(self.file.text.len())..]);
        Ok(bytes)
    }

    fn encoded(&self, text: &str) -> Result<Vec<u8>, Diagnostic> {
        encode(&text.replace('\n', self.line_end), self.encoding).ok_or_else(|| {
            let is_missing = |character: &char| encode(&character.to_string(), self.encoding).is_none();
            let missing = text.chars().find(is_missing).unwrap_or(char::REPLACEMENT_CHARACTER);
            Diagnostic::error(format!("{} is in {}, which has no `{missing}`", self.file.name, self.encoding.name()))
        })
    }
}

fn without_marks(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

fn line_end_of(text: &str) -> Option<&'static str> {
    LINE_ENDS.into_iter().find(|end| text.starts_with(end))
}

/// `None` when the encoding lacks one of the characters.
fn encode(text: &str, encoding: &'static Encoding) -> Option<Vec<u8>> {
    if encoding == UTF_16LE {
        return Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
    }
    if encoding == UTF_16BE {
        return Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
    }
    let (bytes, _, has_gaps) = encoding.encode(text);
    if has_gaps { None } else { Some(bytes.into_owned()) }
}
