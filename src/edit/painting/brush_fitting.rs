//! Scores how well each piece of a brush, such as a wall's corner, fits among its neighbours.

use std::cmp::Reverse;

use super::grid::CharGrid;
use crate::pack::Autotile;
use crate::world::{Area, Cell, GridSize, Way};

/// How well a piece suits a cell. Higher is better, and earlier fields count first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct PieceScore {
    /// How many of the piece's ends lead to another piece of the brush. The others are loose.
    joined: usize,
    loose_ends: Reverse<usize>,
    /// Inside a thick wall, the piece that follows its outline is best.
    along_an_outline: usize,
    /// A straight piece wins a tie, so that a wall does not end in a hook.
    is_straight: bool,
}

/// The cells that hold a piece of one brush.
pub struct BrushCells {
    size: GridSize,
    area: Area,
}

impl BrushCells {
    pub fn new(grid: &CharGrid, wraps: (bool, bool), is_piece: impl Fn(char) -> bool) -> BrushCells {
        let size = grid.size(wraps);
        BrushCells { size, area: size.area_where(|cell| grid.get(cell).is_some_and(&is_piece)) }
    }

    /// The cells that hold a piece in only one of the two.
    pub fn difference(&self, other: &BrushCells) -> Area {
        &self.area ^ &other.area
    }

    fn contains(&self, cell: Cell) -> bool {
        self.size.index_of(cell).is_some_and(|index| self.area[index])
    }

    pub fn score(&self, cell: Cell, sides: usize) -> PieceScore {
        let ends = ways_in(sides);
        let joined = ends.clone().filter(|side| self.contains(cell.offset(side.delta())));
        let is_outline = |side: &Way| {
            let neighbour = cell.offset(side.delta());
            let is_filled = |flank| self.contains(cell.offset(flank)) && self.contains(neighbour.offset(flank));
            !is_filled(side.turned(1).delta()) || !is_filled(side.turned(3).delta())
        };
        PieceScore {
            joined: joined.clone().count(),
            loose_ends: Reverse(ends.clone().count() - joined.clone().count()),
            along_an_outline: joined.filter(is_outline).count(),
            is_straight: ends.clone().all(|side| sides & Autotile::side_bit(side.turned(2)) != 0),
        }
    }
}

/// The directions in a set of `Autotile` bits.
pub fn ways_in(sides: usize) -> impl Iterator<Item = Way> + Clone {
    Way::STRAIGHT.into_iter().filter(move |&side| sides & Autotile::side_bit(side) != 0)
}
