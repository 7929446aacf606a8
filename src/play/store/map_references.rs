//! Takes the maps out of a stored file's JSON, so that many files can share one copy, and puts them back.
//!
//! A map is an object with `rows`. In a file that shares it, `file` replaces `rows`, and names a text file with those
//! rows. That name ends in a hash of the text.

use serde_json::Value;

use super::envelope::JsonFields;
use super::fingerprint::Fingerprint;
use crate::limits;

/// Up to this total size, the maps that a replay needs stay in its file, so that most saves can be copied alone.
const MAX_INLINE_BYTES: usize = 4096;
/// The field of a save that has all the levels of its collection. Playing the save as a replay does not need them.
const COLLECTION: &str = "collection";
const ROWS: &str = "rows";
const FILE: &str = "file";

/// A map that has been taken out of a stored file, to be kept in a file of its own.
#[derive(Clone)]
pub struct MapText {
    pub file_name: String,
    pub text: String,
}

/// A function that returns the bytes of the shared map with this file name.
pub type ReadMap<'a> = &'a dyn Fn(&str) -> Option<Vec<u8>>;

/// Whether `text` matches the hash in a shared map's file name.
pub fn is_intact(file_name: &str, text: &[u8]) -> bool {
    file_name.ends_with(&format!(".{}.txt", Fingerprint::of_bytes(text)))
}

/// Replaces the large maps with references, and returns them. Their file names begin with `game`.
pub fn take_out_maps(fields: &mut JsonFields, game: &str) -> Result<Vec<MapText>, String> {
    let mut taken = Vec::new();
    let mut size = TotalMapSize::default();
    let text_of = |map: &JsonFields| {
        Some(map.get(ROWS)?.as_array()?.iter().filter_map(Value::as_str).collect::<Vec<_>>().join("\n"))
    };
    let maps = Vec::from_iter(maps_in(fields).into_iter().filter_map(|(field, map)| Some((field, text_of(map)?, map))));
    let needed = maps.iter().filter(|(field, ..)| *field != COLLECTION);
    let needed_bytes: usize = needed.map(|(_, text, _)| text.len()).sum();
    for (field, text, map) in maps {
        if field == COLLECTION || needed_bytes > MAX_INLINE_BYTES {
            size.add(&text)?;
            let file_name = format!("{game}.{}.txt", Fingerprint::of(&text));
            map.shift_remove(ROWS);
            map.insert(FILE.to_owned(), file_name.clone().into());
            taken.push(MapText { file_name, text });
        }
    }
    Ok(taken)
}

/// Replaces the references with their maps. A collection that is missing is left out, and any other map is an error.
pub fn put_back_maps(fields: &mut JsonFields, read_map: ReadMap) -> Result<(), String> {
    let mut size = TotalMapSize::default();
    let mut lacks_collection = false;
    for (field, map) in maps_in(fields) {
        let Some(Value::String(file_name)) = map.shift_remove(FILE) else { continue };
        let is_plain_name = file_name.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_' | '.'));
        let bytes = if is_plain_name { read_map(&file_name) } else { None };
        match bytes.filter(|bytes| is_intact(&file_name, bytes)).and_then(|bytes| String::from_utf8(bytes).ok()) {
            Some(text) => {
                size.add(&text)?;
                map.insert(ROWS.to_owned(), text.split('\n').collect());
            }
            None if field == COLLECTION => lacks_collection = true,
            None => return Err(format!("its map {file_name:?}, from the same data folder, is missing or damaged")),
        }
    }
    if lacks_collection {
        fields.shift_remove(COLLECTION);
    }
    Ok(())
}

/// Each map, with the name of the top-level field that holds it.
fn maps_in(fields: &mut JsonFields) -> Vec<(&str, &mut JsonFields)> {
    let mut maps = Vec::new();
    for (field, value) in fields {
        let values: Vec<&mut Value> = match (field.as_str(), value) {
            ("map" | COLLECTION, map) => vec![map],
            ("more_maps", Value::Object(groups)) => groups.values_mut().flat_map(items_of).collect(),
            _ => Vec::new(),
        };
        maps.extend(values.into_iter().filter_map(Value::as_object_mut).map(|map| (field.as_str(), map)));
    }
    maps
}

fn items_of(group: &mut Value) -> Vec<&mut Value> {
    match group {
        Value::Array(items) => items.iter_mut().collect(),
        Value::Object(named) => named.values_mut().collect(),
        _ => Vec::new(),
    }
}

/// Holds the shared maps of one file to the limits on a stored file, since a small file can name a large map often.
#[derive(Default)]
struct TotalMapSize {
    bytes: usize,
    rows: usize,
}

impl TotalMapSize {
    fn add(&mut self, text: &str) -> Result<(), String> {
        self.bytes += text.len();
        self.rows += text.split('\n').count();
        if self.bytes > limits::MAX_STORED_FILE_BYTES || self.rows > limits::MAX_STORED_FILE_VALUES {
            let (mebibytes, rows) = (limits::MAX_STORED_FILE_BYTES / limits::MIB, limits::MAX_STORED_FILE_VALUES);
            return Err(format!("its maps are past the limit of {mebibytes} MiB or {rows} rows"));
        }
        Ok(())
    }
}
