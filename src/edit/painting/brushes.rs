//! Chooses the pieces of a brush, such as the corners and straights of a wall, to fit their neighbours.

use std::cmp::Reverse;

use super::grid::CharGrid;
use super::palette::Palette;
use crate::pack::{Autotile, Brush};
use crate::view::Rect;
use crate::world::{AROUND, Area, Cell, GridSize, Way};

/// How well a piece suits a cell. Higher is better, and earlier fields count first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct PieceScore {
    /// How many of the piece's ends lead to another piece of the brush. The others are loose.
    joined: usize,
    loose_ends: Reverse<usize>,
    /// Inside a thick wall, the piece that follows its outline is best.
    along_an_outline: usize,
    /// A straight piece wins a tie, so that a wall does not end in a hook.
    is_straight: bool,
}

/// The cells that hold a piece of one brush.
struct BrushCells {
    size: GridSize,
    area: Area,
}

impl BrushCells {
    fn new(brush: &Brush, grid: &CharGrid, palette: &Palette) -> BrushCells {
        let size = grid.size(palette.rules.board.wraps);
        let is_piece = |cell| grid.get(cell).is_some_and(|character| palette.sides_in(brush, character).is_some());
        BrushCells { size, area: size.area_where(is_piece) }
    }

    fn contains(&self, cell: Cell) -> bool {
        self.size.number(cell).is_some_and(|number| self.area[number])
    }

    fn score(&self, cell: Cell, sides: usize) -> PieceScore {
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
            is_straight: ends.clone().all(|side| sides & Autotile::bit_of(side.turned(2)) != 0),
        }
    }
}

/// Chooses again the pieces in the `brushed` cells, and around any piece that was added or removed since `before`. A
/// piece is replaced only by a better one, so that the map's own choices stay, and never within `fixed`.
pub fn fit_brush_pieces(
    mut grid: CharGrid,
    before: &CharGrid,
    brushed: &[Cell],
    fixed: Option<Rect>,
    palette: &Palette,
) -> CharGrid {
    let is_fixed = |cell: Cell| fixed.is_some_and(|area| area.contains((cell.x, cell.y)));
    for brush in &palette.rules.editor.brushes {
        let pieces = BrushCells::new(brush, &grid, palette);
        let size = pieces.size;
        let changed = &pieces.area ^ &BrushCells::new(brush, before, palette).area;
        let mut candidates = changed.clone();
        candidates.extend(changed.ones().flat_map(|number| size.numbers_near(size.cell(number), AROUND)));
        candidates.extend(brushed.iter().filter_map(|&cell| size.number(cell)));
        for cell in candidates.ones().map(|number| size.cell(number)).filter(|&cell| !is_fixed(cell)) {
            let Some(sides) = grid.get(cell).and_then(|character| palette.sides_in(brush, character)) else { continue };
            let best = brush.pieces.iter().min_by_key(|&&(_, sides)| Reverse(pieces.score(cell, sides)));
            if let Some(&(piece, best_sides)) = best
                && pieces.score(cell, best_sides) > pieces.score(cell, sides)
            {
                grid.set(cell, piece);
            }
        }
    }
    grid
}

/// The directions in a set of `Autotile` bits.
pub fn ways_in(sides: usize) -> impl Iterator<Item = Way> + Clone {
    Way::STRAIGHT.into_iter().filter(move |&side| sides & Autotile::bit_of(side) != 0)
}
