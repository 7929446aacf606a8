//! The envelope of replays, saves and results: JSON with a format number and a checksum. A file in an earlier format is
//! converted as it is read, by `migrate`.

use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

use super::map_references::{ReadMap, put_back_maps};
use crate::limits;
use crate::source::{Diagnostic, TextFile};

pub fn hash_to_hex(hash: u64) -> String {
    format!("{hash:016x}")
}

/// A hash of a file's fields. It does not depend on layout or the order of keys, so reformatting a file is no edit.
fn checksum(fields: &JsonFields) -> String {
    let mut value = Value::Object(fields.clone());
    value.sort_all_objects();
    hash_to_hex(xxh3_64(value.to_string().as_bytes()))
}

/// The text of a stored file with these contents. Fails if it would be too large to read again.
pub fn to_stored_text(contents: &impl Serialize) -> Result<String, String> {
    fields_to_text(to_fields(contents)?)
}

pub fn to_fields(contents: &impl Serialize) -> Result<JsonFields, String> {
    match serde_json::to_value(contents).map_err(|cause| cause.to_string())? {
        Value::Object(fields) => Ok(fields),
        _ => Err("its contents are not a JSON object".to_owned()),
    }
}

pub fn fields_to_text(mut fields: JsonFields) -> Result<String, String> {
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

/// Whether a file is in the present format. This looks only at its start, so it is quick.
pub fn is_current(file: &TextFile) -> bool {
    file.text.starts_with(&format!("{{\n  \"format\": {FORMAT},"))
}

/// Checks the limits on stored files. Reading and writing both do, so that no file is written that could not be read.
fn check_size(text: &str) -> Result<(), String> {
    if text.len() > limits::MAX_STORED_FILE_BYTES {
        return Err(format!("past the file size limit of {} MiB", limits::MAX_STORED_FILE_BYTES / limits::MIB));
    }
    if count_values(text.as_bytes()) > limits::MAX_STORED_FILE_VALUES {
        return Err(format!("past the limit of {} values", limits::MAX_STORED_FILE_VALUES));
    }
    Ok(())
}

/// An upper bound on the values in a JSON text. They are counted first, since parsed JSON takes many times the memory.
pub fn count_values(json: &[u8]) -> usize {
    json.iter().filter(|byte| matches!(byte, b',' | b'[' | b'{')).count()
}

/// Reads a stored file. `noun` is what error messages call it, such as "saved game".
pub fn from_stored_text<T: DeserializeOwned>(source: &Arc<TextFile>, noun: &str) -> Result<T, Diagnostic> {
    from_fields(read_fields(source, noun)?, source, noun)
}

/// Like `from_stored_text`, but puts back the shared maps that the file refers to.
pub fn from_stored_text_and_maps<T: DeserializeOwned>(
    source: &Arc<TextFile>,
    noun: &str,
    read_map: ReadMap,
) -> Result<T, Diagnostic> {
    let mut fields = read_fields(source, noun)?;
    put_back_maps(&mut fields, read_map)
        .map_err(|cause| Diagnostic::error(format!("the {noun} {} cannot be opened: {cause}", source.name)))?;
    from_fields(fields, source, noun)
}

fn from_fields<T: DeserializeOwned>(fields: JsonFields, source: &TextFile, noun: &str) -> Result<T, Diagnostic> {
    // Serde's own messages name Rust types.
    serde_json::from_value(Value::Object(fields))
        .map_err(|_| Diagnostic::error(format!("the {noun} {} lacks the fields of a {noun}", source.name)))
}

/// The file's fields in the present format, without its format number and checksum.
pub fn read_fields(source: &Arc<TextFile>, noun: &str) -> Result<JsonFields, Diagnostic> {
    let name = &source.name;
    check_size(&source.text).map_err(|cause| Diagnostic::error(format!("the {noun} {name} is {cause}")))?;
    let json: Value = serde_json::from_str(&source.text).map_err(|error| {
        let problem = if error.is_eof() { "is cut short" } else { "is not valid JSON" };
        source.span_of_json_error(&error).error(format!("this {noun} {problem}: {error}"))
    })?;
    let fail = |cause: &str| Err(Diagnostic::error(format!("the {noun} {name} {cause}")));
    let Value::Object(mut fields) = json else { return fail("is not a JSON object, so Gridling did not write it") };
    let format = match fields.get("format").and_then(Value::as_u64) {
        Some(format @ 1..=FORMAT) => format,
        Some(format @ 1..) => {
            let plain = format!("A {noun} was written by a newer version of Gridling, and cannot be opened.");
            return fail(&format!("has format {format}, which needs a newer Gridling"))
                .map_err(|error| error.with_plain_text(&plain));
        }
        _ => return fail("has no valid format number, so Gridling did not write it"),
    };
    if fields.shift_remove("checksum") != Some(checksum(&fields).into()) {
        return fail("was edited or damaged: its checksum does not match");
    }
    fields.shift_remove("format");
    migrate(&mut fields, format);
    Ok(fields)
}

/// The fields of a JSON object.
pub type JsonFields = serde_json::Map<String, Value>;

/// The format of every replay, save, best result and draft that is written.
pub const FORMAT: u64 = 3;

/// Changes the fields of a file in `format` to what they are in `FORMAT`.
pub fn migrate(fields: &mut JsonFields, format: u64) {
    if format < 3 {
        mark_edited_save(fields);
        mark_format_1_map(fields);
    }
}

/// Adds `edited` to an old save. There, a `start` without a `before_start` was the only sign of edited rules.
fn mark_edited_save(fields: &mut JsonFields) {
    let is_save = fields.contains_key("state");
    if is_save && fields.contains_key("start") && !fields.contains_key("before_start") {
        fields.insert("edited".to_owned(), true.into());
    }
}

/// Marks a whole map file as `is_format_1`, unless its old `reading` field says that it was cut into levels as today.
///
/// Converting it needs the ruleset's legend, so that is left to `MapChoice::Format1`, once the rules are loaded.
fn mark_format_1_map(fields: &mut JsonFields) {
    let Some(Value::Object(map)) = fields.get_mut("map") else { return };
    let is_read_as_today = map.remove("reading").is_some_and(|reading| reading == "second");
    if map.get("whole_file") == Some(&Value::Bool(true)) && !is_read_as_today {
        map.insert("is_format_1".to_owned(), true.into());
    }
}
