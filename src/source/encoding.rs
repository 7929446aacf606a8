//! Text files as people save them.

use std::collections::BTreeSet;
use std::sync::Arc;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use super::diagnostic::Diagnostic;
use super::span::{EncodingGuess, TextFile};

/// Guessing is slow, and more text than this would not make it surer.
const SAMPLE_BYTES: usize = 256 * 1024;
/// The detector leans towards the encodings of a country's web sites. Those of this one use Windows-1252, which the
/// manual promises, and which a few accents in English text would not otherwise tell from its neighbours.
const WESTERN_DOMAIN: &[u8] = b"de";
/// Fewer different bytes than this are no alphabet. The detector would take a row of `§` for Thai.
const FEWEST_BYTES_TO_GO_BY: usize = 5;

/// Gives UTF-8 with `\n` line ends. A file that is not UTF-8, and does not say what it is, has its encoding guessed.
pub fn decode(name: &str, bytes: &[u8]) -> Result<Arc<TextFile>, Diagnostic> {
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

/// The one by which `file` was decoded from these bytes.
pub(super) fn encoding_of(bytes: &[u8], file: &TextFile) -> &'static Encoding {
    let guessed = file.guess.as_ref().and_then(|guess| Encoding::for_label(guess.name.as_bytes()));
    guessed.or_else(|| certain_encoding(bytes)).unwrap_or(UTF_8)
}

/// `None` unless the file's encoding was a guess.
pub fn reread_as_windows_1252(file: &TextFile) -> Option<Arc<TextFile>> {
    decode_by_guess(&file.name, &file.guess.as_ref()?.bytes, WINDOWS_1252).ok()
}

fn decode_as(name: &str, bytes: &[u8], encoding: &'static Encoding) -> Result<TextFile, Diagnostic> {
    let (text, encoding, is_damaged) = encoding.decode(bytes);
    if text.contains('\0') {
        let fault = Diagnostic::error(format!("{name} is not a text file, or is UTF-16 without a byte order mark"));
        return Err(fault.note("save it as UTF-8 plain text"));
    }
    let file = TextFile { name: name.to_owned(), text: tidy(&text), guess: None };
    if is_damaged {
        let offset = file.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        let fault = Arc::new(file).span_of_character(offset).error(format!("this is not valid {}", encoding.name()));
        return Err(fault.note("replace the marked character, and save the file as UTF-8"));
    }
    Ok(file)
}

fn decode_by_guess(name: &str, bytes: &[u8], guess: &'static Encoding) -> Result<Arc<TextFile>, Diagnostic> {
    let mut file = decode_as(name, bytes, guess)?;
    let (before, _) = guess.decode_without_bom_handling(&bytes[..Encoding::utf8_valid_up_to(bytes)]);
    file.guess = Some(EncodingGuess { name: guess.name(), offset: tidy(&before).len(), bytes: bytes.to_vec() });
    Ok(Arc::new(file))
}

/// As in `<?xml version="1.0" encoding="ISO-8859-1"?>`. These bytes are known not to be Unicode, whatever they claim.
fn declared_in_xml(bytes: &[u8]) -> Option<&'static Encoding> {
    let declaration = bytes.trim_ascii_start().strip_prefix(b"<?xml")?.split(|&byte| byte == b'>').next()?;
    let (_, rest) = str::from_utf8(declaration).ok()?.split_once("encoding")?;
    let label = rest.split(['"', '\'']).nth(1)?;
    Encoding::for_label(label.as_bytes()).filter(|encoding| encoding.output_encoding() != UTF_8)
}

fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let sample = &bytes[..bytes.len().min(SAMPLE_BYTES)];
    let beyond_ascii: BTreeSet<&u8> = sample.iter().filter(|byte| !byte.is_ascii()).collect();
    if beyond_ascii.len() < FEWEST_BYTES_TO_GO_BY {
        return WINDOWS_1252;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, sample.len() == bytes.len());
    detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Deny)
}

/// Old tools end a file with Ctrl-Z, and a file converted twice has a second mark or carriage return.
fn tidy(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    // Files that were joined have a mark where each began.
    text.replace("\n\u{feff}", "\n")
}

/// Warns of a file whose encoding was guessed, at the first byte that is not UTF-8.
pub fn guess_warning(file: &Arc<TextFile>) -> Option<Diagnostic> {
    let guess = file.guess.as_ref()?;
    let message = format!("this is not UTF-8, so the whole file's encoding was guessed to be {}", guess.name);
    Some(file.span_of_character(guess.offset).warning(message).note("check its text, and save the file as UTF-8"))
}
