//! A map file with the edits that have been made to it so far.

use std::sync::Arc;

use super::grid::{GAP, Grid};
use super::read_back::{ReadBack, grid_in, spelt_rows};
use crate::pack::{MapFile, Rules, WantedLevel};
use crate::source::Diagnostic;

/// One level. What is `None` is as its origin has it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sheet {
    /// Its place in the file as that was opened, unless it is new.
    pub origin: Option<usize>,
    pub grid: Option<Grid>,
    pub title: Option<String>,
}

/// Levels count from 0.
#[derive(Clone, Debug)]
pub struct Version {
    pub(super) file: Arc<MapFile>,
    /// At least one.
    pub(super) sheets: Vec<Sheet>,
}

impl PartialEq for Version {
    fn eq(&self, other: &Version) -> bool {
        self.sheets == other.sheets && self.has_same_file(other)
    }
}

impl Version {
    /// A file with no level gets the `starter`.
    pub fn of(file: MapFile, starter: &Grid) -> Version {
        let sheets = (0..file.level_count()).map(|origin| Sheet { origin: Some(origin), ..Sheet::default() });
        let mut version = Version { sheets: sheets.collect(), file: Arc::new(file) };
        if version.sheets.is_empty() {
            version.add(0, starter.clone());
        }
        version
    }

    /// Whether both versions stem from the same bytes, cut into the same number of levels.
    pub(super) fn has_same_file(&self, other: &Version) -> bool {
        let (own, others) = (&self.file, &other.file);
        Arc::ptr_eq(own, others) || own.bytes() == others.bytes() && own.level_count() == others.level_count()
    }

    pub fn level_count(&self) -> usize {
        self.sheets.len()
    }

    pub fn is_slc(&self) -> bool {
        self.file.is_slc()
    }

    /// Whether a level's cells or title differ from what the opened file has.
    pub fn is_edited(&self, level: usize) -> bool {
        self.sheets[level].grid.is_some() || self.sheets[level].title.is_some()
    }

    /// One that cannot be shown is a single gap.
    pub fn grid(&self, level: usize, rules: &Rules) -> Grid {
        let sheet = &self.sheets[level];
        sheet.grid.clone().or_else(|| self.original_grid(sheet, rules)).unwrap_or_else(|| Grid::of_one(GAP))
    }

    /// Why a level of the file cannot be shown.
    pub fn fault_of(&self, level: usize, rules: &Rules) -> Option<String> {
        let sheet = &self.sheets[level];
        grid_in(&self.file, sheet.origin.filter(|_| sheet.grid.is_none())?, rules).err()
    }

    fn original_grid(&self, sheet: &Sheet, rules: &Rules) -> Option<Grid> {
        grid_in(&self.file, sheet.origin?, rules).ok()
    }

    pub fn title(&self, level: usize) -> &str {
        let sheet = &self.sheets[level];
        sheet.title.as_deref().unwrap_or_else(|| self.original_title(sheet))
    }

    fn original_title(&self, sheet: &Sheet) -> &str {
        sheet.origin.map_or("", |origin| self.file.title(origin))
    }

    /// A level that is too large to show stays as it is.
    pub fn set_grid(&mut self, level: usize, grid: Grid, rules: &Rules) {
        let has_rows = self.sheets[level].origin.is_some_and(|origin| self.file.has_rows(origin));
        if has_rows && self.fault_of(level, rules).is_some() {
            return;
        }
        let is_as_it_was = self.original_grid(&self.sheets[level], rules).is_some_and(|original| original == grid);
        self.sheets[level].grid = if is_as_it_was { None } else { Some(grid) };
    }

    pub fn set_title(&mut self, level: usize, title: &str) {
        let is_as_it_was = self.original_title(&self.sheets[level]) == title;
        self.sheets[level].title = if is_as_it_was { None } else { Some(title.to_owned()) };
    }

    /// Among titled levels it gets a title too, or else a reader could take their headings for its notes.
    pub fn add(&mut self, level: usize, grid: Grid) {
        let others_have_titles = (0..self.level_count()).any(|other| !self.title(other).is_empty());
        let title = if others_have_titles { Some("Untitled".to_owned()) } else { None };
        self.sheets.insert(level, Sheet { origin: None, grid: Some(grid), title });
    }

    /// The copy comes right after it, with its comments and solutions.
    pub fn duplicate(&mut self, level: usize) {
        self.sheets.insert(level + 1, self.sheets[level].clone());
        if !self.title(level).is_empty() {
            self.set_title(level + 1, &format!("{} (copy)", self.title(level)));
        }
    }

    /// Never the only one.
    pub fn delete(&mut self, level: usize) {
        if self.sheets.len() > 1 {
            self.sheets.remove(level);
        }
    }

    pub fn reorder(&mut self, from: usize, to: usize) {
        let sheet = self.sheets.remove(from);
        self.sheets.insert(to, sheet);
    }

    /// What saving writes.
    pub fn bytes(&self, rules: &Rules) -> Result<Vec<u8>, Diagnostic> {
        let mut wanted = Vec::new();
        for sheet in &self.sheets {
            let rows = sheet.grid.as_ref().map(|grid| spelt_rows(grid, rules));
            wanted.push(WantedLevel { origin: sheet.origin, rows, title: sheet.title.as_deref() });
        }
        self.file.rewritten(&wanted, &rules.map)
    }

    /// The first thing that the game would read otherwise from `bytes`, which were written from this.
    pub fn misreading_of(&self, bytes: &[u8], rules: &Rules) -> Option<String> {
        let read = match MapFile::read(self.file.name(), bytes.to_vec(), &rules.map) {
            Ok(read) => read,
            Err(fault) => return Some(fault.message),
        };
        for (level, sheet) in self.sheets.iter().enumerate() {
            let is_the_same = level < read.level_count()
                && match (&sheet.grid, sheet.origin) {
                    (Some(grid), _) => ReadBack::of(grid, &read, level, rules).is_some(),
                    (None, origin) => origin.is_some_and(|origin| self.file.has_same_lines(origin, &read, level)),
                };
            if !is_the_same {
                return Some(format!("the game will not read level {} as it is drawn", level + 1));
            }
            let owns_title = sheet.origin.is_some_and(|origin| self.file.owns_title(origin));
            let has_title = sheet.title.is_some() || owns_title && !self.title(level).is_empty();
            if has_title && self.title(level) != read.title(level) {
                return Some(format!("the game will read the title of level {} as `{}`", level + 1, read.title(level)));
            }
        }
        let is_longer = read.level_count() > self.level_count();
        if is_longer { Some(format!("the game will find {} levels in it", read.level_count())) } else { None }
    }
}
