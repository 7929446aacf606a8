//! Text files as people save them.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{Diagnostic, Source};
use crate::limits;

/// Reads a text file that the user named, which may be anywhere.
pub fn read_text(path: &Path, what: &str) -> Result<Arc<Source>, Diagnostic> {
    decode(&path.display().to_string(), &read_bytes(path, what, limits::TEXT_FILE_BYTES)?)
}

pub fn read_bytes(path: &Path, what: &str, limit: usize) -> Result<Vec<u8>, Diagnostic> {
    let name = path.display();
    File::open(path).and_then(|file| read_limited(file, limit)).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => Diagnostic::error(format!("{what} {name} not found")),
        _ => Diagnostic::error(format!("cannot read {what} {name}: {error}")),
    })
}

pub fn read_limited(reader: impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit {
        return Err(io::Error::other(format!("it is past the file size limit of {} KiB", limit / 1024)));
    }
    Ok(bytes)
}

/// Gives UTF-8 with `\n` line ends, from UTF-8, UTF-16 or Windows-1252 with any line ends.
pub fn decode(name: &str, bytes: &[u8]) -> Result<Arc<Source>, Diagnostic> {
    let encoding = match (Encoding::for_bom(bytes), bytes) {
        (Some((encoding, _)), _) => encoding,
        (None, [1..=255, 0, ..]) => UTF_16LE,
        (None, [0, 1..=255, ..]) => UTF_16BE,
        (None, _) if str::from_utf8(bytes).is_ok() => UTF_8,
        (None, _) => WINDOWS_1252,
    };
    let (text, damaged) = encoding.decode_with_bom_removal(bytes);
    if damaged || text.contains('\0') {
        return Err(Diagnostic::error(format!("{name} is not a text file")).note("save it as UTF-8 plain text"));
    }
    // Old tools end a file with Ctrl-Z, and a file converted twice has a second mark or carriage return.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    Ok(Source::new(name, text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")))
}
