//! Rewrites parts of a text file, and keeps every other byte as it was saved.

use std::ops::Range;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::diagnostic::Diagnostic;
use super::encoding::encoding_of;
use super::span::TextFile;

/// The line ends that decode to one `\n`, longest first.
const LINE_ENDS: [&str; 5] = ["\r\r\r\n", "\r\r\n", "\r\n", "\r", "\n"];
const BOM: char = '\u{feff}';

/// A part of a rewritten file.
#[derive(Clone, Debug)]
pub enum TextPart {
    /// A range of the original decoded text.
    Kept(Range<usize>),
    /// New text, with `\n` line ends.
    New(String),
}

/// A file's bytes and its decoded text, with the mapping between them that rewriting needs.
#[derive(Debug)]
pub struct RewritableText {
    pub bytes: Vec<u8>,
    pub file: Arc<TextFile>,
    encoding: &'static Encoding,
    line_end: &'static str,
    /// For each offset in the decoded text, including its end, the offset in `bytes` at which that character starts.
    byte_offsets: Vec<u32>,
}

impl RewritableText {
    /// `file` must have been decoded from `bytes`. Fails if the text cannot be encoded again.
    pub fn new(bytes: Vec<u8>, file: Arc<TextFile>) -> Result<RewritableText, Diagnostic> {
        let encoding = encoding_of(&bytes, &file);
        let (raw_text, _) = encoding.decode_without_bom_handling(&bytes);
        let length_of = |text: &str| encode(text, encoding).map(|bytes| bytes.len());
        let unwritable = || {
            let message = format!("{} has characters that cannot be written back as {}", file.name, encoding.name());
            Diagnostic::error(message).note("save it as UTF-8 first")
        };
        if length_of(&raw_text) != Some(bytes.len()) {
            return Err(unwritable());
        }
        let mut byte_offsets = Vec::with_capacity(file.text.len() + 1);
        let mut rest = &*raw_text;
        let mut position = 0;
        for character in file.text.chars().map(Some).chain([None]) {
            let boms = if character == Some(BOM) { 0 } else { rest.len() - rest.trim_start_matches(BOM).len() };
            position += length_of(&rest[..boms]).ok_or_else(unwritable)?;
            rest = &rest[boms..];
            byte_offsets.resize(byte_offsets.len() + character.map_or(1, char::len_utf8), position as u32);
            let taken = line_end_of(rest).map_or(character.map_or(0, char::len_utf8), str::len);
            let (original, after) = rest.split_at_checked(taken).ok_or_else(unwritable)?;
            position += if encoding == UTF_8 { taken } else { length_of(original).ok_or_else(unwritable)? };
            rest = after;
        }
        let line_end = raw_text.find(['\r', '\n']).and_then(|offset| line_end_of(&raw_text[offset..])).unwrap_or("\n");
        Ok(RewritableText { bytes, file, encoding, line_end, byte_offsets })
    }

    /// The bytes of a file made of `parts`. New text gets the file's encoding, and the line end of its first line.
    pub fn rewritten(&self, parts: &[TextPart]) -> Result<Vec<u8>, Diagnostic> {
        let byte_offset = |offset: usize| self.byte_offsets[offset] as usize;
        let mut bytes = self.bytes[..byte_offset(0)].to_vec();
        for part in parts {
            match part {
                TextPart::Kept(range) => bytes.extend(&self.bytes[byte_offset(range.start)..byte_offset(range.end)]),
                TextPart::New(text) => bytes.extend(self.encoded(text)?),
            }
        }
        bytes.extend(&self.bytes[byte_offset(self.file.text.len())..]);
        Ok(bytes)
    }

    fn encoded(&self, text: &str) -> Result<Vec<u8>, Diagnostic> {
        encode(&text.replace('\n', self.line_end), self.encoding).ok_or_else(|| {
            let is_missing = |character: &char| encode(&character.to_string(), self.encoding).is_none();
            let missing = text.chars().find(is_missing).unwrap_or(char::REPLACEMENT_CHARACTER);
            let encoding = self.encoding.name();
            Diagnostic::error(format!("{} is encoded as {encoding}, which has no `{missing}`", self.file.name))
        })
    }
}

fn line_end_of(text: &str) -> Option<&'static str> {
    LINE_ENDS.into_iter().find(|end| text.starts_with(end))
}

/// Returns `None` if the encoding lacks one of the characters.
fn encode(text: &str, encoding: &'static Encoding) -> Option<Vec<u8>> {
    if encoding == UTF_16LE {
        return Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
    }
    if encoding == UTF_16BE {
        return Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
    }
    let (bytes, _, has_unmappable) = encoding.encode(text);
    if has_unmappable { None } else { Some(bytes.into_owned()) }
}
