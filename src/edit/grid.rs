//! A level as the characters of its cells, whether or not the legend knows them.

use std::sync::Arc;

use crate::view::Rect;
use crate::world::{Cell, GridSize, Way};

/// Stands for the cells that a short row lacks.
pub const GAP: char = '\0';

/// Copies share the rows that they have in common, so that they are cheap to make and to compare.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    /// At least one, and all of one length.
    rows: Vec<Arc<Vec<char>>>,
}

impl Grid {
    /// Fails for a size that no board can have.
    pub fn filled(width: i64, height: i64, character: char) -> Result<Grid, String> {
        GridSize::new(width, height, (false, false))?;
        let row = Arc::new(vec![character; width as usize]);
        Ok(Grid { rows: vec![row; height as usize] })
    }

    /// Short rows are made up with `filler`.
    pub fn of_rows(rows: &[String], filler: char) -> Result<Grid, String> {
        let width = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0).max(1);
        GridSize::new(width as i64, rows.len() as i64, (false, false))?;
        let full = |row: &String| Arc::new(row.chars().chain(std::iter::repeat(filler)).take(width).collect());
        Ok(Grid { rows: rows.iter().map(full).collect() })
    }

    pub fn of_one(character: char) -> Grid {
        Grid { rows: vec![Arc::new(vec![character])] }
    }

    pub fn width(&self) -> i32 {
        self.rows[0].len() as i32
    }

    pub fn height(&self) -> i32 {
        self.rows.len() as i32
    }

    /// In cells.
    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width(), self.height())
    }

    pub fn shape(&self, (wrap_x, wrap_y): (bool, bool)) -> GridSize {
        GridSize { width: self.width(), height: self.height(), wrap_x, wrap_y }
    }

    /// `None` off the board.
    pub fn get(&self, cell: Cell) -> Option<char> {
        self.rows.get(usize::try_from(cell.y).ok()?)?.get(usize::try_from(cell.x).ok()?).copied()
    }

    /// Does nothing off the board.
    pub fn set(&mut self, cell: Cell, character: char) {
        if self.get(cell).is_some_and(|old| old != character) {
            Arc::make_mut(&mut self.rows[cell.y as usize])[cell.x as usize] = character;
        }
    }

    /// In reading order.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, char)> {
        cells_of(self.bounds()).zip(self.rows.iter().flat_map(|row| row.iter().copied()))
    }

    /// The cells that have another character in `other`, a grid of the same size, in reading order.
    pub fn cells_that_differ_from(&self, other: &Grid) -> impl Iterator<Item = (Cell, char)> {
        let rows = (0..).zip(self.rows.iter().zip(&other.rows)).filter(|(_, (own, others))| own != others);
        rows.flat_map(|(y, (own, others))| {
            let cells = (0..).zip(own.iter().zip(others.iter())).filter(|(_, (own, others))| own != others);
            cells.map(move |(x, (&character, _))| (Cell::new(x, y), character))
        })
    }

    /// The nearest cell of the board.
    pub fn clamp(&self, cell: Cell) -> Cell {
        Cell::new(cell.x.clamp(0, self.width() - 1), cell.y.clamp(0, self.height() - 1))
    }

    pub fn rows(&self) -> Vec<String> {
        self.rows.iter().map(|row| row.iter().collect()).collect()
    }

    /// The cells of a rectangle, with `blank` where it reaches off the board.
    pub fn part(&self, area: Rect, blank: char) -> Result<Grid, String> {
        let mut part = Grid::filled(area.width.into(), area.height.into(), blank)?;
        let overlap = area.overlap(self.bounds());
        if overlap.width > 0 {
            let (from, to, width) = (overlap.x as usize, (overlap.x - area.x) as usize, overlap.width as usize);
            for y in overlap.y..overlap.y + overlap.height {
                let row = Arc::make_mut(&mut part.rows[(y - area.y) as usize]);
                row[to..to + width].copy_from_slice(&self.rows[y as usize][from..from + width]);
            }
        }
        Ok(part)
    }

    /// Its bounds, with one edge moved by a cell in the direction `towards`.
    pub fn bounds_with_edge_moved(&self, is_far_edge: bool, towards: Way) -> Rect {
        let (dx, dy) = towards.delta();
        if is_far_edge {
            Rect::new(0, 0, self.width() + dx, self.height() + dy)
        } else {
            Rect::new(dx, dy, self.width() - dx, self.height() - dy)
        }
    }
}

/// Of a rectangle of cells, in reading order.
pub fn cells_of(area: Rect) -> impl Iterator<Item = Cell> {
    (area.y..area.y + area.height).flat_map(move |y| (area.x..area.x + area.width).map(move |x| Cell::new(x, y)))
}

/// The corners may come in any order.
pub fn rect_between(one: Cell, other: Cell) -> Rect {
    Rect::new(one.x.min(other.x), one.y.min(other.y), (one.x - other.x).abs() + 1, (one.y - other.y).abs() + 1)
}
