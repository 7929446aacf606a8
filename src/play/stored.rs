//! The envelope of replays, saves and results: JSON with a format number and a checksum, written atomically.

use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use xxhash_rust::xxh3::xxh3_64;

use crate::limits;
use crate::pack::{Diagnostic, text};

const FORMAT: u64 = 1;

pub fn hex(hash: u64) -> String {
    format!("{hash:016x}")
}

/// Does not depend on layout or the order of keys, so reformatting a file is no edit.
fn checksum(fields: &Map<String, Value>) -> String {
    let mut value = Value::Object(fields.clone());
    value.sort_all_objects();
    hex(xxh3_64(value.to_string().as_bytes()))
}

pub fn write(path: &Path, contents: &impl Serialize) -> Result<(), Diagnostic> {
    let mut fields = Map::from_iter([("format".to_owned(), FORMAT.into())]);
    match serde_json::to_value(contents) {
        Ok(Value::Object(own)) => fields.extend(own),
        _ => return Err(Diagnostic::error(format!("cannot encode {}", path.display()))),
    }
    fields.insert("checksum".to_owned(), checksum(&fields).into());
    // Lists of text get a line each, and everything else stays on one line.
    let is_text_list = |value: &Value| value.as_array().is_some_and(|items| items.iter().all(Value::is_string));
    let field = |(key, value): (&String, &Value)| match is_text_list(value) || value.get("rows").is_some() {
        true => format!("  \"{key}\": {}", format!("{value:#}").replace('\n', "\n  ")),
        false => format!("  \"{key}\": {value}"),
    };
    let text = format!("{{\n{}\n}}\n", fields.iter().map(field).collect::<Vec<_>>().join(",\n"));
    if text.len() > limits::STORED_FILE_BYTES {
        return Err(Diagnostic::cannot_write(path, "it would be past the file size limit"));
    }
    write_atomically(path, text.as_bytes())
}

pub fn read<T: DeserializeOwned>(path: &Path, what: &str) -> Result<T, Diagnostic> {
    let name = path.display().to_string();
    let source = text::decode(&name, &text::read_bytes(path, what, limits::STORED_FILE_BYTES)?)?;
    // Parsed JSON takes many times the room of its text.
    if source.text.bytes().filter(|byte| matches!(byte, b',' | b'[' | b'{')).count() > limits::STORED_VALUES {
        return Err(Diagnostic::error(format!(
            "the {what} {name} is past the limit of {} values",
            limits::STORED_VALUES
        )));
    }
    let mut fields: Map<String, Value> = serde_json::from_str(&source.text).map_err(|error| {
        let fault = if error.is_eof() { "is cut short" } else { "is not valid JSON" };
        source.span_at(error.line(), error.column()).error(format!("this {what} {fault}: {error}"))
    })?;
    let fail = |cause: &str| Err(Diagnostic::error(format!("the {what} {name} {cause}")));
    match fields.get("format").and_then(Value::as_u64) {
        Some(FORMAT) => {}
        Some(format) if format > FORMAT => {
            return fail(&format!("has format {format}, which needs a newer Gridling; this one reads format {FORMAT}"));
        }
        _ => return fail("has no valid format number, so Gridling did not write it"),
    }
    if fields.shift_remove("checksum") != Some(checksum(&fields).into()) {
        return fail("was edited or damaged: its checksum does not match");
    }
    serde_json::from_value(Value::Object(fields)).or_else(|error| fail(&format!("is damaged: {error}")))
}

/// Leaves the old file or the new one, whatever happens in between.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    let write = || -> io::Result<()> {
        // Renaming would replace a device, a pipe or a link instead of writing through it.
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if target.exists() && !target.is_file() {
            return std::fs::write(path, bytes);
        }
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let mut file = builder.tempfile_in(folder).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => io::Error::other("its folder does not exist"),
            kind => kind.into(),
        })?;
        if let Ok(old) = target.metadata() {
            _ = file.as_file().set_permissions(old.permissions());
        }
        file.as_file_mut().write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(&target).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(|error| Diagnostic::cannot_write(path, error))
}
