//! The difference between two versions of a file, which is one step of undo or redo.

use std::ops::Range;

use super::grid_patch::GridPatch;
use super::version::{Sheet, Version};
use crate::pack::Rules;

/// Turns one version into another.
pub enum VersionPatch {
    /// One level gets other cells or another title. A part that is `None` becomes as the file has it.
    Level { index: usize, grid: Option<GridPatch>, title: Option<String> },
    /// Some levels take the place of those in `range`.
    Levels { range: Range<usize>, sheets: Vec<Sheet> },
    /// The versions stem from different contents of the file.
    File(Version),
}

impl VersionPatch {
    pub fn between(old: &Version, new: &Version, rules: &Rules) -> VersionPatch {
        if !old.has_same_file(new) {
            return VersionPatch::File(new.clone());
        }
        let start = old.sheets.iter().zip(&new.sheets).take_while(|(old, new)| old == new).count();
        let from_the_end = old.sheets[start..].iter().rev().zip(new.sheets[start..].iter().rev());
        let same_at_end = from_the_end.take_while(|(old, new)| old == new).count();
        let range = start..old.sheets.len() - same_at_end;
        match &new.sheets[start..new.sheets.len() - same_at_end] {
            [sheet] if range.len() == 1 && sheet.origin == old.sheets[start].origin => {
                let grid = sheet.grid.as_ref().map(|grid| GridPatch::between(&old.grid(start, rules), grid));
                VersionPatch::Level { index: start, grid, title: sheet.title.clone() }
            }
            sheets => VersionPatch::Levels { range, sheets: sheets.to_vec() },
        }
    }

    pub fn applied_to(self, old: &Version, rules: &Rules) -> Version {
        let mut version = old.clone();
        match self {
            VersionPatch::Level { index, grid, title } => {
                version.sheets[index].grid = grid.map(|patch| patch.applied_to(&old.grid(index, rules)));
                version.sheets[index].title = title;
            }
            VersionPatch::Levels { range, sheets } => _ = version.sheets.splice(range, sheets),
            VersionPatch::File(other) => version = other,
        }
        version
    }

    /// The memory that the patch refers to, counted as if it shared none.
    #[cfg(test)]
    pub fn heap_bytes(&self) -> usize {
        let bytes_of = |sheet: &Sheet| {
            let cells = sheet.grid.as_ref().map_or(0, |grid| (grid.width() * grid.height()) as usize);
            size_of::<Sheet>() + cells * size_of::<char>() + sheet.title.as_ref().map_or(0, String::len)
        };
        match self {
            VersionPatch::Level { grid, title, .. } => {
                grid.as_ref().map_or(0, GridPatch::heap_bytes) + title.as_ref().map_or(0, String::len)
            }
            VersionPatch::Levels { sheets, .. } => sheets.iter().map(bytes_of).sum(),
            VersionPatch::File(version) => {
                version.file.bytes().len() + version.sheets.iter().map(bytes_of).sum::<usize>()
            }
        }
    }
}
