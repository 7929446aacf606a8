//! Undo and redo. A step keeps only the difference between two versions, as a patch.

use std::collections::BTreeSet;
use std::ops::Range;

use super::version::{EditedLevel, MapVersion};
use crate::edit::painting::{CharGrid, MISSING_CELL};
use crate::pack::{LevelData, Rules};
use crate::view::Rect;
use crate::world::Cell;

/// One edit that can be undone or redone.
struct UndoStep {
    /// Turns the current version into the one on the other side of this step.
    patch: VersionPatch,
    /// The levels that are shown after undoing and after redoing the step.
    level_before: usize,
    level_after: usize,
}

/// The current version and level, and the steps that lead back to the opened file and forward again.
pub struct UndoHistory {
    version: MapVersion,
    undo_steps: Vec<UndoStep>,
    redo_steps: Vec<UndoStep>,
    level: usize,
}

impl UndoHistory {
    pub fn new(version: MapVersion, level: usize) -> UndoHistory {
        let level = level.min(version.level_count() - 1);
        UndoHistory { version, undo_steps: Vec::new(), redo_steps: Vec::new(), level }
    }

    pub fn version(&self) -> &MapVersion {
        &self.version
    }

    /// The index of the current level.
    pub fn level(&self) -> usize {
        self.level
    }

    /// Makes a level the current one. An index past the end gives the last level.
    pub fn show_level(&mut self, level: usize) {
        self.level = level.min(self.version.level_count() - 1);
    }

    /// Makes `version` and `level` current. An unchanged version adds no step, and so keeps the steps to redo.
    pub fn push(&mut self, version: MapVersion, level: usize, rules: &Rules) {
        let level_after = level.min(version.level_count() - 1);
        if version != self.version {
            let patch = self.switch_to(version, rules);
            self.undo_steps.push(UndoStep { patch, level_before: self.level, level_after });
            self.redo_steps.clear();
        }
        self.level = level_after;
    }

    /// Makes one edit that can be undone. `level` is the level to show afterwards.
    pub fn edit(&mut self, level: usize, rules: &Rules, edit: impl FnOnce(&mut MapVersion)) {
        let mut version = self.version.clone();
        edit(&mut version);
        self.push(version, level, rules);
    }

    pub fn can_undo(&self) -> bool {
        !self.undo_steps.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo_steps.is_empty()
    }

    pub fn undo(&mut self, rules: &Rules) {
        if let Some(step) = self.undo_steps.pop() {
            let patch = self.switch_to(step.patch.applied_to(&self.version, rules), rules);
            self.level = step.level_before;
            self.redo_steps.push(UndoStep { patch, ..step });
        }
    }

    pub fn redo(&mut self, rules: &Rules) {
        if let Some(step) = self.redo_steps.pop() {
            let patch = self.switch_to(step.patch.applied_to(&self.version, rules), rules);
            self.level = step.level_after;
            self.undo_steps.push(UndoStep { patch, ..step });
        }
    }

    /// Makes `version` current, and returns the patch that leads back.
    fn switch_to(&mut self, version: MapVersion, rules: &Rules) -> VersionPatch {
        let patch = VersionPatch::between(&version, &self.version, rules);
        self.version = version;
        patch
    }

    /// The memory that all the steps take.
    #[cfg(test)]
    pub fn memory_bytes(&self) -> usize {
        self.undo_steps.iter().chain(&self.redo_steps).map(|step| size_of::<UndoStep>() + step.patch.heap_bytes()).sum()
    }
}

/// Turns one version into another.
enum VersionPatch {
    /// One level gets other cells, another title or other data. `None` restores what the file has.
    Level { index: usize, grid: Option<GridPatch>, title: Option<String>, data: Option<Box<LevelData>> },
    /// `levels` replace the levels in `range`.
    Levels { range: Range<usize>, levels: Vec<EditedLevel> },
    /// The two versions are based on different contents of the file.
    File(MapVersion),
}

impl VersionPatch {
    fn between(old: &MapVersion, new: &MapVersion, rules: &Rules) -> VersionPatch {
        if !old.has_same_file(new) {
            return VersionPatch::File(new.clone());
        }
        let start = old.levels.iter().zip(&new.levels).take_while(|(old, new)| old == new).count();
        let from_the_end = old.levels[start..].iter().rev().zip(new.levels[start..].iter().rev());
        let same_at_end = from_the_end.take_while(|(old, new)| old == new).count();
        let range = start..old.levels.len() - same_at_end;
        match &new.levels[start..new.levels.len() - same_at_end] {
            [entry] if range.len() == 1 && entry.origin == old.levels[start].origin => {
                let grid = entry.grid.as_ref().map(|grid| GridPatch::between(&old.grid(start, rules), grid));
                VersionPatch::Level {
                    index: start,
                    grid,
                    title: entry.title.clone(),
                    data: entry.data.clone().map(Box::new),
                }
            }
            levels => VersionPatch::Levels { range, levels: levels.to_vec() },
        }
    }

    fn applied_to(self, old: &MapVersion, rules: &Rules) -> MapVersion {
        let mut version = old.clone();
        match self {
            VersionPatch::Level { index, grid, title, data } => {
                version.levels[index].grid = grid.map(|patch| patch.applied_to(&old.grid(index, rules)));
                version.levels[index].title = title;
                version.levels[index].data = data.map(|data| *data);
            }
            VersionPatch::Levels { range, levels } => _ = version.levels.splice(range, levels),
            VersionPatch::File(other) => version = other,
        }
        version
    }

    /// The memory that the patch refers to, counted as if it shared none.
    #[cfg(test)]
    fn heap_bytes(&self) -> usize {
        let bytes_of = |entry: &EditedLevel| {
            let cells = entry.grid.as_ref().map_or(0, |grid| (grid.width() * grid.height()) as usize);
            size_of::<EditedLevel>() + cells * size_of::<char>() + entry.title.as_ref().map_or(0, String::len)
        };
        match self {
            VersionPatch::Level { grid, title, .. } => {
                grid.as_ref().map_or(0, GridPatch::heap_bytes) + title.as_ref().map_or(0, String::len)
            }
            VersionPatch::Levels { levels, .. } => levels.iter().map(bytes_of).sum(),
            VersionPatch::File(version) => {
                version.file.bytes().len() + version.levels.iter().map(bytes_of).sum::<usize>()
            }
        }
    }
}

/// Turns one grid into another.
#[derive(Debug)]
struct GridPatch {
    /// Where the new grid lies on the old one. This differs from the old grid's bounds when an edge has moved.
    area: Rect,
    /// The cells of the new grid that differ, as indices in reading order.
    runs: Box<[Range<u32>]>,
    /// The new character of each of those cells.
    characters: Box<str>,
}

impl GridPatch {
    fn between(old: &CharGrid, new: &CharGrid) -> GridPatch {
        // Where the size differs, either of two opposite edges may have moved.
        let (dx, dy) = (old.width() - new.width(), old.height() - new.height());
        let mut best = GridPatch::with_area(new.bounds(), old, new);
        for (x, y) in BTreeSet::from([(dx, 0), (0, dy), (dx, dy)]).into_iter().filter(|&offset| offset != (0, 0)) {
            let patch = GridPatch::with_area(Rect { x, y, ..new.bounds() }, old, new);
            if patch.heap_bytes() < best.heap_bytes() {
                best = patch;
            }
        }
        best
    }

    fn with_area(area: Rect, old: &CharGrid, new: &CharGrid) -> GridPatch {
        let mut runs: Vec<Range<u32>> = Vec::new();
        let mut characters = String::new();
        for (cell, character) in new.cells_that_differ_from(&reframed(old, area)) {
            let index = (cell.y * area.width + cell.x) as u32;
            match runs.last_mut() {
                Some(run) if run.end == index => run.end += 1,
                _ => runs.push(index..index + 1),
            }
            characters.push(character);
        }
        GridPatch { area, runs: runs.into(), characters: characters.into() }
    }

    fn applied_to(&self, old: &CharGrid) -> CharGrid {
        let mut grid = reframed(old, self.area);
        for (index, character) in self.runs.iter().cloned().flatten().zip(self.characters.chars()) {
            grid.set(Cell::new(index as i32 % self.area.width, index as i32 / self.area.width), character);
        }
        grid
    }

    fn heap_bytes(&self) -> usize {
        size_of_val(&*self.runs) + self.characters.len()
    }
}

/// The part of a grid in `area`, which must have a size that a grid can have.
fn reframed(grid: &CharGrid, area: Rect) -> CharGrid {
    if area == grid.bounds() { grid.clone() } else { grid.crop(area, MISSING_CELL).unwrap_or_else(|_| grid.clone()) }
}
