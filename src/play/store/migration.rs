//! Brings the fields of a stored file in an earlier format up to the present one, as the file is read.

use serde_json::{Map, Value};

/// The format of every replay, save, best result and draft that is written.
pub const FORMAT: u64 = 3;

/// Changes the fields of a file in `format` to what they are in `FORMAT`.
pub fn migrate(fields: &mut Map<String, Value>, format: u64) {
    if format < 3 {
        mark_edited_save(fields);
        mark_format_1_map(fields);
    }
}

/// A save could lack `edited`. In such a save, a `start` without a `before_start` was the only sign of an edit.
fn mark_edited_save(fields: &mut Map<String, Value>) {
    let is_save = fields.contains_key("state");
    if is_save && fields.contains_key("start") && !fields.contains_key("before_start") {
        fields.insert("edited".to_owned(), true.into());
    }
}

/// A whole map file had a `reading` of `second` if it was cut into levels as it is today.
///
/// Any other needs the ruleset's legend to be converted, so `pack/maps/migration.rs` does that once the rules are loaded.
fn mark_format_1_map(fields: &mut Map<String, Value>) {
    let Some(Value::Object(map)) = fields.get_mut("map") else { return };
    let is_read_as_today = map.remove("reading").is_some_and(|reading| reading == "second");
    if map.get("whole_file") == Some(&Value::Bool(true)) && !is_read_as_today {
        map.insert("is_format_1".to_owned(), true.into());
    }
}
