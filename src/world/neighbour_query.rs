//! The quickest way to see what is near a cell, for the loop that moves a crowd.

use super::geometry::{Cell, GridSize};
use super::kinds::KindSet;

/// How far a `NeighbourQuery` can lie from the cell.
const REACH: i32 = 15;
/// Beyond every cell's number, also when two are added.
const OFF_THE_BOARD: u32 = 1 << 30;

/// Some of the first 16 kinds, at a short offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NeighbourQuery {
    /// With `REACH` added.
    column: u8,
    row: u8,
    kinds: u16,
}

impl NeighbourQuery {
    pub fn new(offset: Cell, kinds: KindSet) -> Option<NeighbourQuery> {
        let near = |distance: i32| (distance.abs() < REACH).then_some((distance + REACH) as u8);
        Some(NeighbourQuery { column: near(offset.x)?, row: near(offset.y)?, kinds: kinds.as_first_16()? })
    }

    /// The number of different answers that `Surroundings::kind` can give.
    pub fn kinds_possible(self) -> usize {
        (u16::BITS - self.kinds.leading_zeros()).max(1) as usize
    }
}

/// Brings columns and rows back onto the board without a division or a branch. Their entries add up to a cell's number.
#[derive(Clone, Debug)]
pub struct WrapTables {
    columns: Vec<u32>,
    rows: Vec<u32>,
}

impl WrapTables {
    pub fn new(grid_size: GridSize) -> WrapTables {
        let table = |size: i32, wraps: bool, stride: i32| {
            let entry = |at: i32| {
                if wraps || (0..size).contains(&at) { (at.rem_euclid(size) * stride) as u32 } else { OFF_THE_BOARD }
            };
            (-REACH..size + REACH).map(entry).collect()
        };
        WrapTables {
            columns: table(grid_size.width, grid_size.wrap_x, 1),
            rows: table(grid_size.height, grid_size.wrap_y, grid_size.width),
        }
    }
}

/// What can be seen from one cell of the board.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    /// By cell, the first 16 kinds.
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
    fn at(&self, column: u8, row: u8) -> Option<u16> {
        self.kinds.get((self.columns[usize::from(column)] + self.rows[usize::from(row)]) as usize).copied()
    }

    #[inline(always)]
    pub fn has(&self, neighbour_query: NeighbourQuery) -> bool {
        self.at(neighbour_query.column, neighbour_query.row).unwrap_or(0) & neighbour_query.kinds != 0
    }

    /// On the board, and without those kinds.
    #[inline(always)]
    pub fn is_open(&self, neighbour_query: NeighbourQuery) -> bool {
        self.at(neighbour_query.column, neighbour_query.row).is_some_and(|kinds| kinds & neighbour_query.kinds == 0)
    }

    #[inline(always)]
    pub fn is_next_to(&self, NeighbourQuery { column, row, kinds }: NeighbourQuery) -> bool {
        let at = |column, row| self.at(column, row).unwrap_or(0);
        (at(column - 1, row) | at(column + 1, row) | at(column, row - 1) | at(column, row + 1)) & kinds != 0
    }

    /// The number of the first of those kinds that is there, or 0.
    #[inline(always)]
    pub fn kind(&self, neighbour_query: NeighbourQuery) -> u32 {
        (self.at(neighbour_query.column, neighbour_query.row).unwrap_or(0) & neighbour_query.kinds).trailing_zeros()
            % u16::BITS
    }
}
