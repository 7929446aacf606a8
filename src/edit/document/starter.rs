//! The board that a new level starts as.

use crate::edit::assets::EditorAssets;
use crate::edit::painting::{CharGrid, Ink, Mirror, Palette, outline};
use crate::game::Game;
use crate::pack::Rules;
use crate::source::Report;
use crate::view::board_text;
use crate::world::Cell;

const SIDE: i32 = 11;

/// A small board with one of each `editor.single` kind. If rows need a marker, it has a border of markers.
pub fn starter_grid(rules: &Rules) -> CharGrid {
    let palette = Palette::new(rules);
    let blank = palette.blank();
    let mut grid = CharGrid::filled(SIDE.into(), SIDE.into(), blank).unwrap_or_else(|_| CharGrid::single_cell(blank));
    if let Some(marker) = rules.map.marker() {
        for cell in outline(Cell::default(), Cell::new(SIDE - 1, SIDE - 1)) {
            grid.set(cell, marker);
        }
    }
    let cells = [(5, 5), (7, 5), (3, 5), (5, 3), (5, 7)].map(|(x, y)| Cell::new(x, y));
    for (single, cell) in rules.editor.singles.iter().zip(cells) {
        let entries = rules.map.legend.iter().filter(|&&(character, _)| palette.kind_set_of(character).meets(*single));
        if let Some(&(character, _)) = entries.min_by_key(|(_, kinds)| kinds.len()) {
            grid = palette.painted(&grid, &[], cell, Ink::Glyph(character), Mirror::default());
        }
    }
    grid
}

/// The board that a game without a map generates, with a blank wherever the legend has no character for a cell.
pub fn generated_grid(assets: &EditorAssets, seed: u64) -> Option<CharGrid> {
    let compiled = assets.load_options.load_with(assets.files(), assets.rules(), &mut Report::default()).ok()?;
    let game = Game::start(&compiled, seed).result.ok()?;
    let rules = assets.rules();
    let blank = Palette::new(rules).blank();
    let known = |row: &String| row.chars().map(|c| if rules.map.knows(c) { c } else { blank }).collect();
    CharGrid::from_rows(&Vec::from_iter(board_text(game.world(), rules).iter().map(known)), blank).ok()
}
