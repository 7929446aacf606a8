//! The envelope of replays, saves and results: JSON with a format number and a checksum.

use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use xxhash_rust::xxh3::xxh3_64;

use super::map_references::{ReadMap, put_back_maps};
use super::migration::{FORMAT, migrate};
use crate::limits;
use crate::source::{Diagnostic, TextFile};

pub fn hex(hash: u64) -> String {
    format!("{hash:016x}")
}

/// Does not depend on layout or the order of keys, so reformatting a file is no edit.
fn checksum(fields: &Map<String, Value>) -> String {
    let mut value = Value::Object(fields.clone());
    value.sort_all_objects();
    hex(xxh3_64(value.to_string().as_bytes()))
}

pub fn to_text(contents: &impl Serialize) -> Result<String, String> {
    fields_to_text(to_fields(contents)?)
}

pub fn to_fields(contents: &impl Serialize) -> Result<Map<String, Value>, String> {
    match serde_json::to_value(contents).map_err(|cause| cause.to_string())? {
        Value::Object(fields) => Ok(fields),
        _ => Err("it cannot be encoded".to_owned()),
    }
}

pub fn fields_to_text(mut fields: Map<String, Value>) -> Result<String, String> {
    fields.shift_insert(0, "format".to_owned(), FORMAT.into());
    fields.insert("checksum".to_owned(), checksum(&fields).into());
    // Lists of text get a line each, and everything else stays on one line.
    let is_text_list = |value: &Value| value.as_array().is_some_and(|items| items.iter().all(Value::is_string));
    let field = |(key, value): (&String, &Value)| {
        if is_text_list(value) || value.get("rows").is_some() {
            format!("  \"{key}\": {}", format!("{value:#}").replace('\n', "\n  "))
        } else {
            format!("  \"{key}\": {value}")
        }
    };
    let text = format!("{{\n{}\n}}\n", fields.iter().map(field).collect::<Vec<_>>().join(",\n"));
    check_size(&text).map_err(|cause| format!("it would be {cause}"))?;
    Ok(text)
}

/// Whether a file is as this Gridling writes it. This looks only at its start, so it is quick.
pub fn is_current(file: &TextFile) -> bool {
    file.text.starts_with(&format!("{{\n  \"format\": {FORMAT},"))
}

/// Reading and writing share it, so that no file is written that could not be read.
fn check_size(text: &str) -> Result<(), String> {
    if text.len() > limits::STORED_FILE_BYTES {
        return Err(format!("past the file size limit of {} MiB", limits::STORED_FILE_BYTES / limits::MIB));
    }
    if count_values(text.as_bytes()) > limits::STORED_VALUES {
        return Err(format!("past the limit of {} values", limits::STORED_VALUES));
    }
    Ok(())
}

/// At most this many. They are counted before parsing, because parsed JSON takes many times the room of its text.
pub fn count_values(json: &[u8]) -> usize {
    json.iter().filter(|byte| matches!(byte, b',' | b'[' | b'{')).count()
}

/// `what` says in messages what the text was meant to be, such as "saved game".
pub fn from_stored_text<T: DeserializeOwned>(source: &Arc<TextFile>, what: &str) -> Result<T, Diagnostic> {
    from_fields(read_fields(source, what)?, source, what)
}

/// Like `from_stored_text`, but puts back the shared maps that the file refers to.
pub fn from_text_and_maps<T: DeserializeOwned>(
    source: &Arc<TextFile>,
    what: &str,
    read_map: ReadMap,
) -> Result<T, Diagnostic> {
    let name = &source.name;
    let mut fields = read_fields(source, what)?;
    put_back_maps(&mut fields, read_map)
        .map_err(|cause| Diagnostic::error(format!("the {what} {name} cannot be opened: {cause}")))?;
    from_fields(fields, source, what)
}

fn from_fields<T: DeserializeOwned>(
    fields: Map<String, Value>,
    source: &TextFile,
    what: &str,
) -> Result<T, Diagnostic> {
    let name = &source.name;
    // Serde's own messages name Rust types.
    serde_json::from_value(Value::Object(fields))
        .map_err(|_| Diagnostic::error(format!("the {what} {name} lacks the fields of a {what}")))
}

/// The file's fields in the present format, without its format number and checksum.
pub fn read_fields(source: &Arc<TextFile>, what: &str) -> Result<Map<String, Value>, Diagnostic> {
    let name = &source.name;
    check_size(&source.text).map_err(|cause| Diagnostic::error(format!("the {what} {name} is {cause}")))?;
    let json: Value = serde_json::from_str(&source.text).map_err(|error| {
        let fault = if error.is_eof() { "is cut short" } else { "is not valid JSON" };
        source.span_of_json_error(&error).error(format!("this {what} {fault}: {error}"))
    })?;
    let fail = |cause: &str| Err(Diagnostic::error(format!("the {what} {name} {cause}")));
    let Value::Object(mut fields) = json else { return fail("is not a JSON object, so Gridling did not write it") };
    let format = match fields.get("format").and_then(Value::as_u64) {
        Some(format @ 1..=FORMAT) => format,
        Some(format @ 1..) => return fail(&format!("has format {format}, which needs a newer Gridling")),
        _ => return fail("has no valid format number, so Gridling did not write it"),
    };
    if fields.shift_remove("checksum") != Some(checksum(&fields).into()) {
        return fail("was edited or damaged: its checksum does not match");
    }
    fields.shift_remove("format");
    migrate(&mut fields, format);
    Ok(fields)
}
