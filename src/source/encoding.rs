//! Decodes text files in whatever encoding and line ends they were saved with.

use std::collections::BTreeSet;
use std::sync::Arc;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use super::diagnostic::Diagnostic;
use super::span::{EncodingGuess, TextFile};

/// How much of a file is used to guess its encoding. Guessing is slow, and more text would not improve it.
const SAMPLE_BYTES: usize = 256 * 1024;
/// A top-level domain that biases the detector towards Windows-1252, as the manual promises. Without the bias, a few
/// accents in English text would not be enough to tell that encoding from similar ones.
const WESTERN_TLD: &[u8] = b"de";
/// With fewer distinct non-ASCII bytes, Windows-1252 is assumed. The detector would take a row of `§` for Thai.
const MIN_DISTINCT_BYTES: usize = 5;

/// Decodes a file to UTF-8 with `\n` line ends. If it is not UTF-8 and declares no encoding, the encoding is guessed.
pub fn decode_text(name: &str, bytes: &[u8]) -> Result<Arc<TextFile>, Diagnostic> {
    match certain_encoding(bytes) {
        Some(encoding) => decode_as(name, bytes, encoding).map(Arc::new),
        None => decode_by_guess(name, bytes, guess_encoding(bytes)),
    }
}

fn certain_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    match Encoding::for_bom(bytes) {
        Some((marked, _)) => Some(marked),
        None if str::from_utf8(bytes).is_ok() => Some(UTF_8),
        None => declared_in_xml(bytes),
    }
}

/// The encoding with which `file` was decoded from `bytes`.
pub(super) fn encoding_of(bytes: &[u8], file: &TextFile) -> &'static Encoding {
    let guessed = file.encoding_guess.as_ref().and_then(|guess| Encoding::for_label(guess.name.as_bytes()));
    guessed.or_else(|| certain_encoding(bytes)).unwrap_or(UTF_8)
}

/// Decodes the file again as Windows-1252. Returns `None` unless its encoding was guessed.
pub fn reread_as_windows_1252(file: &TextFile) -> Option<Arc<TextFile>> {
    decode_by_guess(&file.name, &file.encoding_guess.as_ref()?.bytes, WINDOWS_1252).ok()
}

fn decode_as(name: &str, bytes: &[u8], encoding: &'static Encoding) -> Result<TextFile, Diagnostic> {
    let (text, encoding, is_damaged) = encoding.decode(bytes);
    if text.contains('\0') {
        let error = Diagnostic::error(format!("{name} is not a text file, or is UTF-16 without a byte order mark"));
        return Err(error.note("save it as UTF-8 plain text"));
    }
    let file = TextFile { name: name.to_owned(), text: normalise(&text), encoding_guess: None };
    if is_damaged {
        let offset = file.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        let error = Arc::new(file).span_of_character(offset).error(format!("this is not valid {}", encoding.name()));
        return Err(error.note("replace the marked character, and save the file as UTF-8"));
    }
    Ok(file)
}

fn decode_by_guess(name: &str, bytes: &[u8], guess: &'static Encoding) -> Result<Arc<TextFile>, Diagnostic> {
    let mut file = decode_as(name, bytes, guess)?;
    let (before, _) = guess.decode_without_bom_handling(&bytes[..Encoding::utf8_valid_up_to(bytes)]);
    file.encoding_guess =
        Some(EncodingGuess { name: guess.name(), offset: normalise(&before).len(), bytes: bytes.to_vec() });
    Ok(Arc::new(file))
}

/// The encoding in `<?xml version="1.0" encoding="ISO-8859-1"?>`. A claim to be Unicode is ignored, because the caller
/// has already found that the bytes are not.
fn declared_in_xml(bytes: &[u8]) -> Option<&'static Encoding> {
    let declaration = bytes.trim_ascii_start().strip_prefix(b"<?xml")?.split(|&byte| byte == b'>').next()?;
    let (_, rest) = str::from_utf8(declaration).ok()?.split_once("encoding")?;
    let label = rest.split(['"', '\'']).nth(1)?;
    Encoding::for_label(label.as_bytes()).filter(|encoding| encoding.output_encoding() != UTF_8)
}

fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let sample = &bytes[..bytes.len().min(SAMPLE_BYTES)];
    let non_ascii: BTreeSet<&u8> = sample.iter().filter(|byte| !byte.is_ascii()).collect();
    if non_ascii.len() < MIN_DISTINCT_BYTES {
        return WINDOWS_1252;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, sample.len() == bytes.len());
    detector.guess(Some(WESTERN_TLD), Utf8Detection::Deny)
}

/// Converts line ends to `\n`, and removes byte order marks and the Ctrl-Z with which old tools end a file. A file that
/// was converted twice may have doubled marks and carriage returns.
fn normalise(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    // Concatenated files have a byte order mark where each one began.
    text.replace("\n\u{feff}", "\n")
}

/// The warning for a file whose encoding was guessed. It points at the first byte that is not UTF-8.
pub fn encoding_warning(file: &Arc<TextFile>) -> Option<Diagnostic> {
    let guess = file.encoding_guess.as_ref()?;
    let message = format!("this is not UTF-8, so the whole file's encoding was guessed to be {}", guess.name);
    Some(file.span_of_character(guess.offset).warning(message).note("check its text, and save the file as UTF-8"))
}
