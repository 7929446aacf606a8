//! Chooses the pieces of a brush by their neighbours.

use std::cmp::Reverse;

use super::grid::Grid;
use super::palette::Palette;
use crate::pack::{Autotile, Brush};
use crate::world::{AROUND, Area, Cell, GridSize, Way};

/// How well a piece suits a cell. Earlier fields count first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    joined: usize,
    loose_ends: Reverse<usize>,
    /// Inside a thick wall, the piece that follows its outline is best.
    along_an_outline: usize,
    /// So that a wall does not end in a hook.
    is_straight: bool,
}

/// Where a brush's pieces stand.
struct Members {
    shape: GridSize,
    area: Area,
}

impl Members {
    fn of(brush: &Brush, grid: &Grid, palette: &Palette) -> Members {
        let shape = grid.shape(palette.rules.board.wraps);
        let is_piece = |cell| grid.get(cell).is_some_and(|character| palette.sides_in(brush, character).is_some());
        Members { shape, area: shape.area_where(is_piece) }
    }

    fn has(&self, cell: Cell) -> bool {
        self.shape.number(cell).is_some_and(|number| self.area[number])
    }

    fn fit(&self, cell: Cell, sides: usize) -> Fit {
        let ends = Way::STRAIGHT.into_iter().filter(|&side| sides & Autotile::bit_of(side) != 0);
        let joined = ends.clone().filter(|side| self.has(cell.offset(side.delta())));
        let is_outline = |side: &Way| {
            let flanks = [side.turned(1).delta(), side.turned(3).delta()];
            let neighbour = cell.offset(side.delta());
            flanks.into_iter().any(|flank| !self.has(cell.offset(flank)) || !self.has(neighbour.offset(flank)))
        };
        Fit {
            joined: joined.clone().count(),
            loose_ends: Reverse(ends.clone().count() - joined.clone().count()),
            along_an_outline: joined.filter(is_outline).count(),
            is_straight: ends.clone().all(|side| sides & Autotile::bit_of(side.turned(2)) != 0),
        }
    }
}

/// Looks again at the pieces that were `brushed`, and at those beside any that came or went since `before`. One changes
/// only if another suits its cell better, so that a map's own choices stay. Cells that are `fixed` never do.
pub fn rejoin(grid: &mut Grid, before: &Grid, brushed: &[Cell], fixed: impl Fn(Cell) -> bool, palette: &Palette) {
    for brush in &palette.rules.editor.brushes {
        let members = Members::of(brush, grid, palette);
        let shape = members.shape;
        let changed = &members.area ^ &Members::of(brush, before, palette).area;
        let mut doubtful = changed.clone();
        doubtful.extend(changed.ones().flat_map(|number| shape.numbers_near(shape.cell(number), AROUND)));
        doubtful.extend(brushed.iter().filter_map(|&cell| shape.number(cell)));
        for cell in doubtful.ones().map(|number| shape.cell(number)).filter(|&cell| !fixed(cell)) {
            let Some(sides) = grid.get(cell).and_then(|character| palette.sides_in(brush, character)) else { continue };
            let best = brush.pieces.iter().min_by_key(|&&(_, sides)| Reverse(members.fit(cell, sides)));
            if let Some(&(piece, _)) = best.filter(|&&(_, best)| members.fit(cell, best) > members.fit(cell, sides)) {
                grid.set(cell, piece);
            }
        }
    }
}
