//! How a level is written down, and whether the game would read the same level from that.

use super::grid::{GAP, Grid, rect_between};
use super::palette::Palette;
use crate::pack::{MapFile, Rules, WantedLevel};
use crate::view::Rect;
use crate::world::Cell;

/// Readers drop the spaces at a row's end, so none are written.
pub fn spelt_rows(grid: &Grid, rules: &Rules) -> Vec<String> {
    let blank = Palette::for_level(rules, grid).blank().to_string();
    grid.rows().iter().map(|row| row.trim_end_matches(GAP).replace(GAP, &blank).trim_end().to_owned()).collect()
}

/// Fails for a level that has no rows, or too many cells.
pub fn grid_in(file: &MapFile, level: usize, rules: &Rules) -> Result<Grid, String> {
    let rows = file.rows(level, &rules.map).ok_or("this level is past the board size limit")?;
    Grid::of_rows(&rows, Palette::new(rules).filler())
}

/// A level as it comes back from a file, which may lack blank rows and columns at the edges.
pub struct ReadBack {
    pub grid: Grid,
    /// From its cells to those that were drawn.
    pub shift: (i32, i32),
}

impl ReadBack {
    /// From a file of lines that has only this level. `None` when something else would come back.
    pub fn alone(drawn: &Grid, rules: &Rules) -> Option<ReadBack> {
        let wanted = WantedLevel { origin: None, rows: Some(spelt_rows(drawn, rules)), title: None };
        let bytes = MapFile::read("", Vec::new(), &rules.map).ok()?.rewritten(&[wanted], &rules.map).ok()?;
        let file = MapFile::read("", bytes, &rules.map).ok().filter(|file| file.level_count() == 1)?;
        ReadBack::of(drawn, &file, 0, rules)
    }

    /// `None` unless that level of the file shows what was drawn.
    pub fn of(drawn: &Grid, file: &MapFile, level: usize, rules: &Rules) -> Option<ReadBack> {
        let palette = Palette::new(rules);
        let grid = grid_in(file, level, rules).ok()?;
        let (drawn_area, read_area) = (area_of_things(drawn, &palette), area_of_things(&grid, &palette));
        let shift = (drawn_area.x - read_area.x, drawn_area.y - read_area.y);
        let kinds_at = |grid: &Grid, cell: Cell| palette.kinds_of(grid.get(cell).unwrap_or(GAP));
        let is_the_same = (drawn_area.width, drawn_area.height) == (read_area.width, read_area.height)
            && grid.cells().all(|(cell, read)| {
                drawn.get(cell.offset(shift)) == Some(GAP)
                    || palette.kinds_of(read) == kinds_at(drawn, cell.offset(shift))
            });
        if is_the_same { Some(ReadBack { grid, shift }) } else { None }
    }
}

/// The least rectangle around the cells that hold anything.
fn area_of_things(grid: &Grid, palette: &Palette) -> Rect {
    let things = grid.cells().filter(|&(_, character)| !palette.kinds_of(character).is_empty());
    let corners = things.map(|(cell, _)| (cell, cell)).reduce(|(least, most), (cell, _)| {
        (Cell::new(least.x.min(cell.x), least.y), Cell::new(most.x.max(cell.x), cell.y))
    });
    corners.map_or(Rect::new(0, 0, 0, 0), |(least, most)| rect_between(least, most))
}
