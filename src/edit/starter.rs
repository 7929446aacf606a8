//! The board that a new level starts as.

use super::grid::Grid;
use super::kit::EditorAssets;
use super::palette::{Ink, Palette};
use super::shapes::{Mirror, outline};
use crate::game::Game;
use crate::pack::Rules;
use crate::source::Report;
use crate::view::board_text;
use crate::world::Cell;

const SIDE: i32 = 11;

/// Small, with one of each kind that a map has one of. Rows that need a marker get it as a border.
pub fn starter(rules: &Rules) -> Grid {
    let palette = Palette::new(rules);
    let blank = palette.blank();
    let mut grid = Grid::filled(SIDE.into(), SIDE.into(), blank).unwrap_or_else(|_| Grid::of_one(blank));
    if let Some(marker) = rules.map.marker() {
        for cell in outline(Cell::default(), Cell::new(SIDE - 1, SIDE - 1)) {
            grid.set(cell, marker);
        }
    }
    let places = [(5, 5), (7, 5), (3, 5), (5, 3), (5, 7)].map(|(x, y)| Cell::new(x, y));
    for (single, cell) in rules.editor.singles.iter().zip(places) {
        let entries = rules.map.legend.iter().filter(|&&(character, _)| palette.set_of(character).meets(*single));
        if let Some(&(character, _)) = entries.min_by_key(|(_, kinds)| kinds.len()) {
            grid = palette.painted(&grid, &[], cell, Ink::Glyph(character), Mirror::default());
        }
    }
    grid
}

/// For a game without a map: the board that it makes for itself, as far as the legend can spell it.
pub fn dealt_board(kit: &EditorAssets, seed: u64) -> Option<Grid> {
    let compiled = kit.load_options.load_with(kit.files(), kit.rules(), &mut Report::default()).ok()?;
    let game = Game::start(&compiled, seed).result.ok()?;
    let palette = Palette::new(kit.rules());
    let blank = palette.blank();
    let known = |row: &String| row.chars().map(|it| if palette.knows(it) { it } else { blank }).collect();
    Grid::of_rows(&Vec::from_iter(board_text(game.world(), kit.rules()).iter().map(known)), blank).ok()
}
