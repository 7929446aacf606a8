//! Makes the board that a new or cleared level starts with, and keeps a level's border as it is resized.

use super::grid::CharGrid;
use super::palette::{Ink, Palette};
use super::shapes::{Mirror, outline};
use crate::pack::Rules;
use crate::view::Rect;
use crate::world::Cell;

/// Where the `editor.single` kinds start, from the middle of the board.
const SINGLE_OFFSETS: [(i32, i32); 5] = [(0, 0), (2, 0), (-2, 0), (0, -2), (0, 2)];
/// The least width and height of a border that has a cell inside it.
const MIN_BORDER_SIDE: i32 = 3;

/// A board of the ruleset's `editor.size`, with its border and one of each `editor.single` kind.
pub fn starter_grid(rules: &Rules) -> CharGrid {
    let bounds = Rect::new(0, 0, rules.editor.size.0, rules.editor.size.1);
    blank_level(bounds, bounds, &Palette::new(rules))
}

/// A blank level of the size of `grid`, with a border and a player. The border goes round the part that was drawn on,
/// because a map may keep empty rows for the HUD.
pub fn cleared_level(grid: &CharGrid, rules: &Rules) -> CharGrid {
    let drawn = grid.area_of(|character| rules.map.is_occupied(character));
    let border = if drawn.width.min(drawn.height) < MIN_BORDER_SIDE { grid.bounds() } else { drawn };
    blank_level(grid.bounds(), border, &Palette::for_level(rules, grid))
}

fn blank_level(bounds: Rect, border: Rect, palette: &Palette) -> CharGrid {
    let (rules, blank) = (palette.rules, palette.blank());
    let mut grid =
        CharGrid::filled(bounds.width.into(), bounds.height.into(), blank).unwrap_or(CharGrid::single_cell(blank));
    let mut inside = bounds;
    if let Some(character) = rules.editor.border.or(rules.map.marker()) {
        grid = with_edge_painted(&grid, border, border_ink(character, palette), palette);
        inside = border.grown(-1);
    }
    let (x, y) = inside.centre();
    let points = SINGLE_OFFSETS.into_iter().map(|(dx, dy)| (x + dx, y + dy)).filter(|&point| inside.contains(point));
    for (single, (x, y)) in rules.editor.singles.iter().zip(points) {
        let entries = rules.map.characters().filter(|&character| palette.kind_set_of(character).intersects(*single));
        if let Some(character) = entries.min_by_key(|&character| palette.kinds_of(character).len()) {
            grid = palette.painted(&grid, &[], Cell::new(x, y), Ink::Glyph(character), Mirror::default());
        }
    }
    grid
}

/// Crops or extends a level to `area`. If the ruleset's `editor.border` runs all round its edge, that moves too.
pub fn resized_level(grid: &CharGrid, area: Rect, rules: &Rules) -> Result<CharGrid, String> {
    let palette = Palette::for_level(rules, grid);
    let mut resized = grid.crop(area, palette.blank())?;
    let Some(ink) = rules.editor.border.map(|character| border_ink(character, &palette)) else { return Ok(resized) };
    let old_edge = edge_of(grid.bounds());
    let is_border = |&cell: &Cell| grid.get(cell).is_some_and(|character| border_ink(character, &palette) == ink);
    if !old_edge.iter().all(is_border) || area.width.min(area.height) < MIN_BORDER_SIDE {
        return Ok(resized);
    }
    let old_bounds = grid.bounds().moved((-area.x, -area.y));
    resized = with_edge_painted(&resized, old_bounds, Ink::Glyph(palette.blank()), &palette);
    Ok(with_edge_painted(&resized, resized.bounds(), ink, &palette))
}

/// The brush that a character is a piece of, or else the character itself.
fn border_ink(character: char, palette: &Palette) -> Ink {
    palette.brush_of(character).map_or(Ink::Glyph(character), Ink::Brush)
}

fn edge_of(area: Rect) -> Vec<Cell> {
    outline(Cell::new(area.x, area.y), Cell::new(area.right() - 1, area.bottom() - 1))
}

fn with_edge_painted(grid: &CharGrid, area: Rect, ink: Ink, palette: &Palette) -> CharGrid {
    palette.painted(grid, &edge_of(area), Cell::new(area.x, area.y), ink, Mirror::default())
}
