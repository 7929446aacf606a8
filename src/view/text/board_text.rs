//! The board in the characters of its map files.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::pack::Rules;
use crate::world::{Cell, CellVariableId, KindSet, State, World};

pub fn board_text(world: &World, rules: &Rules) -> Vec<String> {
    let grid_size = world.state().grid_size;
    let mut known = FxHashMap::default();
    let mut glyph_at = |x, y| {
        let present = world.kinds_at(Cell::new(x, y));
        *known.entry(present).or_insert_with(|| glyph(present, rules))
    };
    (0..grid_size.height).map(|y| (0..grid_size.width).map(|x| glyph_at(x, y)).collect()).collect()
}

/// A digit for each cell while all are from 0 to 9, and otherwise numbers between spaces. True is 1.
pub fn cell_variable_rows(state: &State, variable: CellVariableId) -> Vec<String> {
    let numbers = state.cell_values[variable].numbers();
    let width = numbers.iter().map(|number| number.to_string().len()).max().unwrap_or(1);
    let between = if width > 1 { " " } else { "" };
    let spell = |row: &[i32]| row.iter().map(|number| format!("{number:width$}")).collect::<Vec<_>>().join(between);
    numbers.chunks(state.grid_size.width as usize).map(spell).collect()
}

/// The character that says most about the cell's top layer. An entity with no character shows as its
/// initial, as do tiles in a game that has no legend at all.
fn glyph(present: KindSet, rules: &Rules) -> char {
    let fitting = rules.map.legend.iter().filter(|(_, kinds)| kinds.iter().all(|&kind| present.contains(kind)));
    let ranked =
        fitting.map(|(glyph, kinds)| ((kinds.iter().map(|&kind| rules.kinds[kind].layer).max(), kinds.len()), *glyph));
    let best = ranked.min_by_key(|&(rank, _)| Reverse(rank));
    let top = present
        .iter()
        .map(|kind| &rules.kinds[kind])
        .filter(|kind| !kind.is_tile() || rules.map.legend.is_empty())
        .max_by_key(|kind| kind.layer);
    let unlisted = top.filter(|kind| best.is_none_or(|((layer, _), _)| layer < Some(kind.layer)));
    unlisted.and_then(|kind| kind.name.chars().next()).or(best.map(|(_, glyph)| glyph)).unwrap_or('.')
}
