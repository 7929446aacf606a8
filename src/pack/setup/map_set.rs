//! The maps that a game can load after its first, and their form in replays and saves.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::mem::take;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};

use crate::limits;
use crate::pack::load::PackFiles;
use crate::pack::maps::{Collection, LevelRows, Map};
use crate::pack::ruleset::Rules;
use crate::source::{Diagnostic, Report, TextFile};
use crate::world::Value;

/// The maps of a game other than that of its first board.
#[derive(Debug, Default)]
pub struct MapSet {
    /// If the chosen map is a list of files, the levels before the one that the game starts at.
    pub earlier: Vec<Arc<Map>>,
    /// If the chosen map is a list of files, the levels after the one that the game starts at.
    pub later: Vec<Arc<Map>>,
    /// The ruleset's `maps` that have been loaded so far. Each is read only once, so it cannot change during a game.
    named: Mutex<BTreeMap<String, Arc<Map>>>,
    /// The level data of each level of a collection that a game has reached. They spare reading the file again.
    level_values: Mutex<BTreeMap<usize, Arc<[Value]>>>,
}

/// A `MapSet` as a replay or a save stores it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RecordedMapSet {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    earlier: Vec<LevelRows>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    later: Vec<LevelRows>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    named: BTreeMap<String, LevelRows>,
}

impl RecordedMapSet {
    /// How messages name a map that a replay or a save holds.
    pub const FILE_NAME: &str = "<recorded map>";

    /// A copy with the same named maps, and with these levels before and after the first board.
    pub fn with_list(&self, earlier: &[LevelRows], later: &[LevelRows]) -> RecordedMapSet {
        RecordedMapSet { earlier: earlier.to_vec(), later: later.to_vec(), named: self.named.clone() }
    }

    pub fn is_empty(&self) -> bool {
        self.earlier.is_empty() && self.later.is_empty() && self.named.is_empty()
    }
}

impl MapSet {
    pub fn new(later: &[Arc<TextFile>], recorded: &RecordedMapSet, rules: &Rules) -> Result<MapSet, Diagnostic> {
        let mut map_set = MapSet::default();
        let read = |level| read_recorded(level, rules);
        for level in recorded.earlier.iter().take(limits::MAX_TABLE_ENTRIES) {
            map_set.earlier.push(map_set.check_limits(read(level)?)?);
        }
        let from_files = later.iter().map(|file| read_level(file, 1, rules));
        for map in from_files.chain(recorded.later.iter().take(limits::MAX_TABLE_ENTRIES).map(read)) {
            map_set.later.push(map_set.check_limits(map?)?);
        }
        for (name, level) in recorded.named.iter().take(limits::MAX_TABLE_ENTRIES) {
            let map = map_set.check_limits(read(level)?)?;
            map_set.named_maps().insert(name.clone(), map);
        }
        Ok(map_set)
    }

    pub fn is_list(&self) -> bool {
        !self.earlier.is_empty() || !self.later.is_empty()
    }

    /// Makes `level` of the list, counted from 1, the starting level instead of `start`. Returns that level's map.
    pub fn move_start(&mut self, start: Arc<Map>, level: usize) -> Result<Arc<Map>, Diagnostic> {
        let list = [take(&mut self.earlier), vec![start], take(&mut self.later)].concat();
        let index = level.clamp(1, list.len()) - 1;
        for map in &list[..index] {
            self.earlier.push(self.check_limits(map.clone())?);
        }
        for map in &list[index + 1..] {
            self.later.push(self.check_limits(map.clone())?);
        }
        Ok(list[index].clone())
    }

    /// Loads one of the ruleset's `maps`. For a list or a collection, this is its first level.
    pub fn named(&self, name: &str, files: &PackFiles, rules: &Rules) -> Result<Arc<Map>, Diagnostic> {
        if let Some(map) = self.named_maps().get(name) {
            return Ok(map.clone());
        }
        let path = &rules.named_map(name).map_err(Diagnostic::error)?[0];
        let file = files.read_text(&path.name).map_err(|error| error.or_span(Some(&path.span)))?;
        let map = self.check_limits(read_level(&rules.map.fix_encoding(file), 1, rules)?)?;
        Ok(self.named_maps().entry(name.to_owned()).or_insert(map).clone())
    }

    /// The values of the level data of `level`. Only the first call for a level uses `read`.
    pub fn level_values(&self, level: usize, read: impl FnOnce() -> Option<Arc<Map>>) -> Option<Arc<[Value]>> {
        let mut known = self.level_values.lock().unwrap_or_else(PoisonError::into_inner);
        match known.entry(level) {
            Entry::Occupied(entry) => Some(entry.get().clone()),
            Entry::Vacant(entry) => Some(entry.insert(read()?.values.clone()).clone()),
        }
    }

    pub fn recorded(&self) -> RecordedMapSet {
        RecordedMapSet {
            earlier: self.earlier.iter().map(|map| LevelRows::from_map(map)).collect(),
            later: self.later.iter().map(|map| LevelRows::from_map(map)).collect(),
            named: self.named_maps().iter().map(|(name, map)| (name.clone(), LevelRows::from_map(map))).collect(),
        }
    }

    /// Whether `other`, loading from its own `files` and `rules`, has every map of this set with the same content.
    pub fn agrees_with(&self, other: &MapSet, files: &PackFiles, rules: &Rules) -> bool {
        let named = self.named_maps().clone();
        let is_the_same = |(name, map): (&String, &Arc<Map>)| {
            other.named(name, files, rules).is_ok_and(|others| others.content() == map.content())
        };
        have_same_content(&self.earlier, &other.earlier)
            && have_same_content(&self.later, &other.later)
            && named.iter().all(is_the_same)
    }

    /// Passes `map` through, unless adding it to this set would exceed the limit on cells or bytes.
    fn check_limits(&self, map: impl Into<Arc<Map>>) -> Result<Arc<Map>, Diagnostic> {
        let map: Arc<Map> = map.into();
        let mut cells = map.grid_size.cell_count();
        let mut bytes = map.file.text.len();
        for other_map in self.named_maps().values().chain(&self.earlier).chain(&self.later) {
            cells += other_map.grid_size.cell_count();
            bytes += other_map.file.text.len();
        }
        if cells > limits::MAX_EXTRA_MAP_CELLS {
            let message =
                format!("this map is past the limit of {} cells in one game's maps", limits::MAX_EXTRA_MAP_CELLS);
            return Err(map.file.span_at(1, 1).error(message));
        }
        check_map_bytes(bytes).map_err(|cause| map.file.span_at(1, 1).error(cause))?;
        Ok(map)
    }

    fn named_maps(&self) -> MutexGuard<'_, BTreeMap<String, Arc<Map>>> {
        self.named.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn have_same_content(maps: &[Arc<Map>], others: &[Arc<Map>]) -> bool {
    maps.iter().map(|map| map.content()).eq(others.iter().map(|map| map.content()))
}

/// Checks the total size of all the map files in one game.
pub fn check_map_bytes(bytes: usize) -> Result<(), String> {
    if bytes > limits::MAX_EXTRA_MAP_BYTES {
        let max_mib = limits::MAX_EXTRA_MAP_BYTES / limits::MIB;
        return Err(format!("this map is past the limit of {max_mib} MiB in one game's maps"));
    }
    Ok(())
}

/// Reads one level of a map file. `level` counts from 1.
pub fn read_level(file: &Arc<TextFile>, level: usize, rules: &Rules) -> Result<Map, Diagnostic> {
    map_of_level(&Collection::read(file, &rules.map)?, level, rules)
}

fn read_recorded(level: &LevelRows, rules: &Rules) -> Result<Map, Diagnostic> {
    let file = TextFile::new(RecordedMapSet::FILE_NAME, level.rows.join("\n"));
    map_of_level(&Collection::from_rows(&file, &rules.map), 1, rules)?.described_as(
        &level.title,
        &level.data,
        &rules.map,
    )
}

fn map_of_level(collection: &Collection, level: usize, rules: &Rules) -> Result<Map, Diagnostic> {
    let map = Report::first_error_of(|report| collection.map(level, rules.board.wraps, report))?;
    rules.check_cell_value_limit(map.grid_size).map(|()| map)
}
