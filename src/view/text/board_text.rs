//! Writes a board as plain text, in the characters of its map files.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::pack::Rules;
use crate::world::{Cell, CellVariableId, KindSet, State, World};

pub fn board_text(world: &World, rules: &Rules) -> Vec<String> {
    let grid_size = world.state().grid_size;
    let mut cache = FxHashMap::default();
    let mut glyph_at = |x, y| {
        let kinds_here = world.kinds_at(Cell::new(x, y));
        *cache.entry(kinds_here).or_insert_with(|| glyph(kinds_here, rules))
    };
    (0..grid_size.height).map(|y| (0..grid_size.width).map(|x| glyph_at(x, y)).collect()).collect()
}

/// A cell variable as rows of text: a digit for each cell, or spaced numbers if any is not from 0 to 9. True is 1.
pub fn cell_variable_rows(state: &State, variable: CellVariableId) -> Vec<String> {
    let numbers = state.cell_values[variable].numbers();
    let width = numbers.iter().map(|number| number.to_string().len()).max().unwrap_or(1);
    let separator = if width > 1 { " " } else { "" };
    let format_row =
        |row: &[i32]| row.iter().map(|number| format!("{number:width$}")).collect::<Vec<_>>().join(separator);
    numbers.chunks(state.grid_size.width as usize).map(format_row).collect()
}

/// The legend's character that best describes a cell's top layer. An entity that is not in the legend shows as the
/// first letter of its kind, and so does a tile in a game that has no legend at all.
fn glyph(kinds_here: KindSet, rules: &Rules) -> char {
    let fitting = rules.map.legend.iter().filter(|(_, kinds)| kinds.iter().all(|&kind| kinds_here.contains(kind)));
    let ranked =
        fitting.map(|(glyph, kinds)| ((kinds.iter().map(|&kind| rules.kinds[kind].layer).max(), kinds.len()), *glyph));
    let best = ranked.min_by_key(|&(rank, _)| Reverse(rank));
    let kinds = kinds_here.iter().map(|kind| &rules.kinds[kind]);
    let top = kinds.filter(|kind| !kind.is_tile() || rules.map.legend.is_empty()).max_by_key(|kind| kind.layer);
    let without_glyph = top.filter(|kind| best.is_none_or(|((layer, _), _)| layer < Some(kind.layer)));
    without_glyph.and_then(|kind| kind.name.chars().next()).or(best.map(|(_, glyph)| glyph)).unwrap_or('.')
}
