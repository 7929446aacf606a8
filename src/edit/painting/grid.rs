//! The cells of a level while it is edited.

use std::sync::Arc;

use crate::view::Rect;
use crate::world::{Cell, GridSize, Way};

/// Stands for each cell that a short row lacks.
pub const MISSING_CELL: char = '\0';

/// A level as the characters of its cells, whether or not the legend knows them. Clones share the rows that they have
/// in common, so they are cheap to make and to compare.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CharGrid {
    /// There is at least one row, and all have the same length.
    rows: Vec<Arc<Vec<char>>>,
}

impl CharGrid {
    /// Makes a grid of one character. Fails for a size that no board can have.
    pub fn filled(width: i64, height: i64, character: char) -> Result<CharGrid, String> {
        GridSize::new(width, height, (false, false))?;
        let row = Arc::new(vec![character; width as usize]);
        Ok(CharGrid { rows: vec![row; height as usize] })
    }

    /// Makes a grid whose short rows are padded with `filler`. Fails for a size that no board can have.
    pub fn from_rows(rows: &[String], filler: char) -> Result<CharGrid, String> {
        let width = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0).max(1);
        GridSize::new(width as i64, rows.len() as i64, (false, false))?;
        let full = |row: &String| Arc::new(row.chars().chain(std::iter::repeat(filler)).take(width).collect());
        Ok(CharGrid { rows: rows.iter().map(full).collect() })
    }

    pub fn single_cell(character: char) -> CharGrid {
        CharGrid { rows: vec![Arc::new(vec![character])] }
    }

    pub fn width(&self) -> i32 {
        self.rows[0].len() as i32
    }

    pub fn height(&self) -> i32 {
        self.rows.len() as i32
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width(), self.height())
    }

    pub fn size(&self, (wrap_x, wrap_y): (bool, bool)) -> GridSize {
        GridSize { width: self.width(), height: self.height(), wrap_x, wrap_y }
    }

    /// The character in a cell, or `None` outside the grid.
    pub fn get(&self, cell: Cell) -> Option<char> {
        self.rows.get(usize::try_from(cell.y).ok()?)?.get(usize::try_from(cell.x).ok()?).copied()
    }

    /// Changes a cell. A cell outside the grid is ignored.
    pub fn set(&mut self, cell: Cell, character: char) {
        if self.get(cell).is_some_and(|old| old != character) {
            Arc::make_mut(&mut self.rows[cell.y as usize])[cell.x as usize] = character;
        }
    }

    /// Each cell with its character, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, char)> {
        cells_of(self.bounds()).zip(self.rows.iter().flat_map(|row| row.iter().copied()))
    }

    /// The cells that have another character in `other`, a grid of the same size, in reading order.
    pub fn cells_that_differ_from(&self, other: &CharGrid) -> impl Iterator<Item = (Cell, char)> {
        let rows = (0..).zip(self.rows.iter().zip(&other.rows)).filter(|(_, (row, other_row))| row != other_row);
        rows.flat_map(|(y, (row, other_row))| {
            let cells = (0..).zip(row.iter().zip(other_row.iter())).filter(|(_, (one, other))| one != other);
            cells.map(move |(x, (&character, _))| (Cell::new(x, y), character))
        })
    }

    /// The smallest rectangle around the cells whose characters are wanted. It is empty if there are none.
    pub fn area_of(&self, is_wanted: impl Fn(char) -> bool) -> Rect {
        let cells = self.cells().filter(|&(_, character)| is_wanted(character));
        cells.map(|(cell, _)| Rect::new(cell.x, cell.y, 1, 1)).reduce(Rect::union).unwrap_or_default()
    }

    /// The cell of the grid that is nearest to `cell`.
    pub fn clamp(&self, cell: Cell) -> Cell {
        Cell::new(cell.x.clamp(0, self.width() - 1), cell.y.clamp(0, self.height() - 1))
    }

    pub fn rows(&self) -> Vec<String> {
        self.rows.iter().map(|row| row.iter().collect()).collect()
    }

    /// Copies a rectangle of cells, with `blank` where the rectangle reaches outside the grid.
    pub fn crop(&self, area: Rect, blank: char) -> Result<CharGrid, String> {
        let mut cropped = CharGrid::filled(area.width.into(), area.height.into(), blank)?;
        let overlap = area.overlap(self.bounds());
        if overlap.width > 0 {
            let (from, to, width) = (overlap.x as usize, (overlap.x - area.x) as usize, overlap.width as usize);
            for y in overlap.y..overlap.y + overlap.height {
                let row = Arc::make_mut(&mut cropped.rows[(y - area.y) as usize]);
                row[to..to + width].copy_from_slice(&self.rows[y as usize][from..from + width]);
            }
        }
        Ok(cropped)
    }

    /// The grid's bounds after one edge has moved by a cell. The far edges are the right and bottom ones.
    pub fn bounds_with_edge_moved(&self, is_far_edge: bool, towards: Way) -> Rect {
        let (dx, dy) = towards.delta();
        if is_far_edge {
            Rect::new(0, 0, self.width() + dx, self.height() + dy)
        } else {
            Rect::new(dx, dy, self.width() - dx, self.height() - dy)
        }
    }
}

/// The cells of a rectangle, in reading order.
pub fn cells_of(area: Rect) -> impl Iterator<Item = Cell> {
    (area.y..area.y + area.height).flat_map(move |y| (area.x..area.x + area.width).map(move |x| Cell::new(x, y)))
}

/// The rectangle that has these two cells as opposite corners, in any order.
pub fn rect_between(one: Cell, other: Cell) -> Rect {
    Rect::new(one.x.min(other.x), one.y.min(other.y), (one.x - other.x).abs() + 1, (one.y - other.y).abs() + 1)
}
