//! A map file with the edits made to it so far, and whether the game would read those back as they were drawn.

use std::sync::Arc;

use crate::edit::painting::{CharGrid, MISSING_CELL, Palette};
use crate::pack::{LevelData, MapFile, MapFormat, NewLevel, Rules};
use crate::source::Diagnostic;
use crate::world::Cell;

/// One level of a `MapVersion`. A `grid`, `title` or `data` that is `None` is unchanged from the file.
#[derive(Clone, Debug, PartialEq)]
pub struct EditedLevel {
    /// The level's index in the file as that was opened. An added level has none.
    pub origin: Option<usize>,
    pub grid: Option<CharGrid>,
    pub title: Option<String>,
    pub data: Option<LevelData>,
}

/// A map file as it was opened, and the list of levels that it should now have. Levels are indexed from 0.
#[derive(Clone, Debug)]
pub struct MapVersion {
    pub(super) file: Arc<MapFile>,
    /// There is at least one level.
    pub(super) levels: Vec<EditedLevel>,
}

impl PartialEq for MapVersion {
    fn eq(&self, other: &MapVersion) -> bool {
        self.levels == other.levels && self.has_same_file(other)
    }
}

impl MapVersion {
    /// Makes the version that has no edits. A file with no level gets `starter` as an added one.
    pub fn new(file: MapFile, starter: &CharGrid) -> MapVersion {
        let levels = (0..file.level_count()).map(|index| EditedLevel {
            origin: Some(index),
            grid: None,
            title: None,
            data: None,
        });
        let mut version = MapVersion { levels: levels.collect(), file: Arc::new(file) };
        if version.levels.is_empty() {
            version.add(0, starter.clone());
        }
        version
    }

    /// Whether both versions are based on the same bytes, split into the same number of levels.
    pub(super) fn has_same_file(&self, other: &MapVersion) -> bool {
        let (file, other) = (&self.file, &other.file);
        Arc::ptr_eq(file, other) || file.bytes() == other.bytes() && file.level_count() == other.level_count()
    }

    pub fn level_count(&self) -> usize {
        self.levels.len()
    }

    pub fn format(&self) -> &'static dyn MapFormat {
        self.file.format()
    }

    /// Whether a level's cells, title or data differ from what the opened file has.
    pub fn is_edited(&self, level: usize) -> bool {
        let EditedLevel { grid, title, data, .. } = &self.levels[level];
        grid.is_some() || title.is_some() || data.is_some()
    }

    /// The cells of a level. A level that cannot be loaded gives one `MISSING_CELL`.
    pub fn grid(&self, level: usize, rules: &Rules) -> CharGrid {
        let entry = &self.levels[level];
        let grid = entry.grid.clone().or_else(|| self.original_grid(entry, rules));
        grid.unwrap_or_else(|| CharGrid::single_cell(MISSING_CELL))
    }

    /// Why a level cannot be loaded from the file, if it cannot.
    pub fn load_error(&self, level: usize, rules: &Rules) -> Option<String> {
        let entry = &self.levels[level];
        if entry.grid.is_some() { None } else { read_grid(&self.file, entry.origin?, rules).err() }
    }

    fn original_grid(&self, entry: &EditedLevel, rules: &Rules) -> Option<CharGrid> {
        read_grid(&self.file, entry.origin?, rules).ok()
    }

    pub fn title(&self, level: usize) -> &str {
        let entry = &self.levels[level];
        entry.title.as_deref().unwrap_or_else(|| self.original_title(entry))
    }

    fn original_title(&self, entry: &EditedLevel) -> &str {
        entry.origin.map_or("", |origin| &self.file.level(origin).title)
    }

    /// The level data that a level sets.
    pub fn data(&self, level: usize) -> LevelData {
        let entry = &self.levels[level];
        entry.data.clone().unwrap_or_else(|| self.original_data(entry))
    }

    fn original_data(&self, entry: &EditedLevel) -> LevelData {
        entry.origin.map(|origin| LevelData::of(&self.file.level(origin).data)).unwrap_or_default()
    }

    /// The errors in a level's data as the file has them. Data that have been edited replace those, and so have none.
    pub fn data_errors(&self, level: usize, rules: &Rules) -> Vec<Diagnostic> {
        match &self.levels[level] {
            EditedLevel { origin: Some(origin), data: None, .. } => self.file.data_errors(*origin, &rules.map),
            _ => Vec::new(),
        }
    }

    /// Sets one value of a level's data. With `None`, the level takes the ruleset's default.
    pub fn set_datum(&mut self, level: usize, name: &str, value: Option<&str>) {
        let mut data = self.data(level);
        data.set(name, value);
        let entry = &self.levels[level];
        let lines = entry.origin.map_or(0, |origin| self.file.level(origin).data.len());
        // A level that sets a name twice is written afresh even with the same values, which fixes it.
        let is_unchanged = data == self.original_data(entry) && lines == data.iter().count();
        self.levels[level].data = if is_unchanged { None } else { Some(data) };
    }

    /// Gives a level new cells, unless it was too large to load: saving would then destroy it.
    pub fn set_grid(&mut self, level: usize, grid: CharGrid, rules: &Rules) {
        let has_rows = self.levels[level].origin.is_some_and(|origin| !self.file.level(origin).rows.is_empty());
        if has_rows && self.load_error(level, rules).is_some() {
            return;
        }
        let is_unchanged = self.original_grid(&self.levels[level], rules).is_some_and(|original| original == grid);
        self.levels[level].grid = if is_unchanged { None } else { Some(grid) };
    }

    pub fn set_title(&mut self, level: usize, title: &str) {
        let is_unchanged = self.original_title(&self.levels[level]) == title;
        self.levels[level].title = if is_unchanged { None } else { Some(title.to_owned()) };
    }

    /// Inserts a level. Among titled levels it gets a title too, or the reader could take their headings for its notes.
    pub fn add(&mut self, level: usize, grid: CharGrid) {
        let others_have_titles = (0..self.level_count()).any(|other| !self.title(other).is_empty());
        let title = if others_have_titles { Some("Untitled".to_owned()) } else { None };
        self.levels.insert(level, EditedLevel { origin: None, grid: Some(grid), title, data: None });
    }

    /// Inserts a copy of a level right after it, with its comments and solutions.
    pub fn duplicate(&mut self, level: usize) {
        self.levels.insert(level + 1, self.levels[level].clone());
        if !self.title(level).is_empty() {
            self.set_title(level + 1, &format!("{} (copy)", self.title(level)));
        }
    }

    /// Deletes a level, unless it is the only one.
    pub fn delete(&mut self, level: usize) {
        if self.levels.len() > 1 {
            self.levels.remove(level);
        }
    }

    pub fn reorder(&mut self, from: usize, to: usize) {
        let entry = self.levels.remove(from);
        self.levels.insert(to, entry);
    }

    /// The bytes that saving writes.
    pub fn bytes(&self, rules: &Rules) -> Result<Vec<u8>, Diagnostic> {
        let mut new_levels = Vec::new();
        for entry in &self.levels {
            let rows = entry.grid.as_ref().map(|grid| rows_to_write(grid, rules));
            new_levels.push(NewLevel {
                origin: entry.origin,
                rows,
                title: entry.title.as_deref(),
                data: entry.data.as_ref(),
            });
        }
        self.file.rewritten(&new_levels, &rules.map)
    }

    /// Describes the first difference between this version and what the game would read from its saved `bytes`.
    pub fn first_mismatch(&self, bytes: &[u8], rules: &Rules) -> Option<String> {
        let read = match MapFile::read(self.file.name(), bytes.to_vec(), &rules.map) {
            Ok(read) => read,
            Err(error) => return Some(error.message),
        };
        for (level, entry) in self.levels.iter().enumerate() {
            let is_same = level < read.level_count()
                && match (&entry.grid, entry.origin) {
                    (Some(grid), _) => ReadBack::from_file(grid, &read, level, rules).is_some(),
                    (None, origin) => origin.is_some_and(|origin| self.file.has_same_lines(origin, &read, level)),
                };
            if !is_same {
                return Some(format!("the game will not read level {} as it is drawn", level + 1));
            }
            if LevelData::of(&read.level(level).data) != self.data(level) {
                return Some(format!("the game will read other data for level {}", level + 1));
            }
            // An untitled level may be read as named by free-standing text above it. Such a title need not be kept.
            let owns_title = entry.origin.is_some_and(|origin| self.file.level(origin).title_range.is_some());
            let has_title = entry.title.is_some() || owns_title && !self.title(level).is_empty();
            let title = &read.level(level).title;
            if has_title && self.title(level) != title {
                return Some(format!("the game will read the title of level {} as `{title}`", level + 1));
            }
        }
        let is_longer = read.level_count() > self.level_count();
        if is_longer { Some(format!("the game will find {} levels in it", read.level_count())) } else { None }
    }
}

/// The rows of a grid as they go into a file. Readers drop the spaces at the end of a row, so none are written.
fn rows_to_write(grid: &CharGrid, rules: &Rules) -> Vec<String> {
    let blank = Palette::for_level(rules, grid).blank().to_string();
    let to_write = |row: &String| row.trim_end_matches(MISSING_CELL).replace(MISSING_CELL, &blank).trim_end().into();
    grid.rows().iter().map(to_write).collect()
}

/// Reads a level's cells, and pads its short rows. Fails for a level that has no rows, or too many cells.
fn read_grid(file: &MapFile, level: usize, rules: &Rules) -> Result<CharGrid, String> {
    let rows = rules.map.expanded_rows(file.level(level)).ok_or("this level is past the board size limit")?;
    CharGrid::from_rows(&rows, if rules.map.knows(' ') { ' ' } else { MISSING_CELL })
}

/// A level as the game reads it from a file, which may drop the blank rows and columns at its edges.
pub struct ReadBack {
    pub grid: CharGrid,
    /// The offset from a cell of `grid` to the same cell as it was drawn.
    pub shift: (i32, i32),
}

impl ReadBack {
    /// Writes a level into an empty file and reads it again. Returns `None` if a different level comes back.
    pub fn round_trip(drawn: &CharGrid, rules: &Rules) -> Option<ReadBack> {
        let level = NewLevel { origin: None, rows: Some(rows_to_write(drawn, rules)), title: None, data: None };
        let bytes = MapFile::read("", Vec::new(), &rules.map).ok()?.rewritten(&[level], &rules.map).ok()?;
        let file = MapFile::read("", bytes, &rules.map).ok().filter(|file| file.level_count() == 1)?;
        ReadBack::from_file(drawn, &file, 0, rules)
    }

    /// Reads a level of `file`. Returns `None` if it differs from `drawn` in more than its blank edges.
    fn from_file(drawn: &CharGrid, file: &MapFile, level: usize, rules: &Rules) -> Option<ReadBack> {
        let palette = Palette::new(rules);
        let grid = read_grid(file, level, rules).ok()?;
        let is_occupied = |character| rules.map.is_occupied(character);
        let (drawn_area, read_area) = (drawn.area_of(is_occupied), grid.area_of(is_occupied));
        let shift = (drawn_area.x - read_area.x, drawn_area.y - read_area.y);
        let is_as_drawn = |(cell, read): (Cell, char)| {
            let drawn = drawn.get(cell.offset(shift));
            drawn == Some(MISSING_CELL) || palette.kinds_of(read) == palette.kinds_of(drawn.unwrap_or(MISSING_CELL))
        };
        let is_same_size = (drawn_area.width, drawn_area.height) == (read_area.width, read_area.height);
        if is_same_size && grid.cells().all(is_as_drawn) { Some(ReadBack { grid, shift }) } else { None }
    }
}
