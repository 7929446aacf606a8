//! Fast look-ups of the cells near an entity, with which the decision cache moves large crowds.

use crate::world::grid::{Cell, GridSize};
use crate::world::state::KindSet;

/// The margin of the wrap tables, in cells. The offset of a `NeighbourQuery` must be smaller on both axes.
const REACH: i32 = 15;
/// A wrap table's entry for a row or column off the board. A sum with it exceeds every cell index, without overflow.
const OFF_THE_BOARD: u32 = 1 << 30;

/// A question about some kinds in the cell at a short offset. It can only ask about the first 16 kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NeighbourQuery {
    /// The horizontal offset plus `REACH`, so that it is never negative. `row` is the same for the vertical offset.
    column: u8,
    row: u8,
    kinds: u16,
}

impl NeighbourQuery {
    pub fn new(offset: Cell, kinds: KindSet) -> Option<NeighbourQuery> {
        let biased = |distance: i32| if distance.abs() < REACH { Some((distance + REACH) as u8) } else { None };
        Some(NeighbourQuery { column: biased(offset.x)?, row: biased(offset.y)?, kinds: kinds.as_first_16()? })
    }

    /// The number of different answers that `Surroundings::kind` can give.
    pub fn kind_answer_count(self) -> usize {
        (u16::BITS - self.kinds.leading_zeros()).max(1) as usize
    }
}

/// Wraps columns and rows without a division or a branch. A column's entry plus a row's entry is a cell index.
#[derive(Clone, Debug)]
pub struct WrapTables {
    columns: Vec<u32>,
    rows: Vec<u32>,
}

impl WrapTables {
    pub fn new(grid_size: GridSize) -> WrapTables {
        let table = |size: i32, wraps: bool, stride: i32| {
            let entry = |i: i32| {
                if wraps || (0..size).contains(&i) { (i.rem_euclid(size) * stride) as u32 } else { OFF_THE_BOARD }
            };
            (-REACH..size + REACH).map(entry).collect()
        };
        WrapTables {
            columns: table(grid_size.width, grid_size.wrap_x, 1),
            rows: table(grid_size.height, grid_size.wrap_y, grid_size.width),
        }
    }
}

/// The view of the board from one cell, which answers `NeighbourQuery`s.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    /// For each cell of the board, which of the first 16 kinds are in it.
    kinds: &'a [u16],
    columns: &'a [u32],
    rows: &'a [u32],
}

impl<'a> Surroundings<'a> {
    #[inline(always)]
    pub(super) fn new(kinds: &'a [u16], tables: &'a WrapTables, cell: Cell) -> Surroundings<'a> {
        Surroundings { kinds, columns: &tables.columns[cell.x as usize..], rows: &tables.rows[cell.y as usize..] }
    }

    #[inline(always)]
    fn kinds_at(&self, column: u8, row: u8) -> Option<u16> {
        self.kinds.get((self.columns[usize::from(column)] + self.rows[usize::from(row)]) as usize).copied()
    }

    #[inline(always)]
    pub fn has(&self, query: NeighbourQuery) -> bool {
        self.kinds_at(query.column, query.row).unwrap_or(0) & query.kinds != 0
    }

    /// Whether the queried cell is on the board, and has none of the queried kinds.
    #[inline(always)]
    pub fn is_open(&self, query: NeighbourQuery) -> bool {
        self.kinds_at(query.column, query.row).is_some_and(|kinds| kinds & query.kinds == 0)
    }

    #[inline(always)]
    pub fn is_next_to(&self, NeighbourQuery { column, row, kinds }: NeighbourQuery) -> bool {
        let near = |column, row| self.kinds_at(column, row).unwrap_or(0);
        (near(column - 1, row) | near(column + 1, row) | near(column, row - 1) | near(column, row + 1)) & kinds != 0
    }

    /// The lowest id among the queried kinds that are in the queried cell, or 0 if there are none.
    #[inline(always)]
    pub fn kind(&self, query: NeighbourQuery) -> u32 {
        (self.kinds_at(query.column, query.row).unwrap_or(0) & query.kinds).trailing_zeros() % u16::BITS
    }
}
