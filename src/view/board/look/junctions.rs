//! Works out where pieces of a line meet, so that walls are drawn with their T's and crosses, and blocks as outlines.

use crate::game::Game;
use crate::pack::Autotile;
use crate::world::{Cell, Way};

/// The sides that the piece of a line in `cell` is drawn to, as `Autotile` bits. `own_sides` are those of its look.
///
/// A piece also leads to each neighbour that leads to it. No line is drawn between two cells that have pieces on both
/// flanks, because it would lie inside a block.
pub fn drawn_sides(game: &Game, cell: Cell, own_sides: usize) -> usize {
    let sides_at = |cell: Cell| {
        // The walls at opposite edges of a board that wraps are seen apart, so they do not form a block.
        let size = game.state().grid_size;
        if !(0..size.width).contains(&cell.x) || !(0..size.height).contains(&cell.y) {
            return None;
        }
        let mut kinds = game.world().kinds_at(cell).iter();
        kinds.find_map(|kind| Some(game.rules().kinds[kind].look.as_ref()?.line_piece.as_ref()?.sides))
    };
    let is_drawn = |&side: &Way| {
        let (neighbour, is_own) = (cell.offset(side.delta()), own_sides & Autotile::side_bit(side) != 0);
        let Some(its_sides) = sides_at(neighbour) else { return is_own };
        let is_filled = |flank: Way| [cell, neighbour].iter().all(|end| sides_at(end.offset(flank.delta())).is_some());
        let is_linked = is_own || its_sides & Autotile::side_bit(side.turned(2)) != 0;
        is_linked && !(is_filled(side.turned(1)) && is_filled(side.turned(3)))
    };
    Way::STRAIGHT.into_iter().filter(is_drawn).map(Autotile::side_bit).sum()
}
