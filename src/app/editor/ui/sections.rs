//! Fills panes with the tools, the palette, and the controls for the level's size and for a collection's levels.

use std::ops::Range;

use EditorCommand::{Canvas, Level, Screen};

use super::header::ButtonGroup;
use super::metrics::{Arrangement, CAPTION, GAP, MAX_TEXT_CHARACTERS};
use super::pane::Item;
use super::pane_builder::PaneBuilder;
use crate::app::editor::commands::{EditorCommand, LevelCommand, ScreenCommand, TOOLS};
use crate::edit::{CanvasCommand, Swatch, SwatchGroup};
use crate::source::printable;
use crate::world::Way;

/// The least width and height of a swatch without a name.
const MIN_TILE_SIZE: i32 = 38;
const NAMED_SWATCH_HEIGHT: i32 = 46;
const MIN_NAMED_SWATCH_WIDTH: i32 = 180;
const NAMED_TOOL_COLUMNS: i32 = 3;
const NAMED_TOOL_HEIGHT: i32 = 52;
const LEVEL_ROW_HEIGHT: i32 = 28;

/// Adds the tools with their icons, and in a column also with their names.
pub fn add_tools(pane: &mut PaneBuilder) {
    let mut commands = TOOLS.map(|tool| Canvas(CanvasCommand::ChooseTool(tool))).to_vec();
    commands.push(Canvas(CanvasCommand::NextMirror));
    if pane.metrics.arrangement == Arrangement::Columns {
        pane.tools(&commands, NAMED_TOOL_COLUMNS, NAMED_TOOL_HEIGHT);
    } else {
        let size = pane.metrics.control_height;
        let rows = commands.len().div_ceil(((pane.width + GAP) / (size + GAP)).max(1) as usize);
        pane.tools(&commands, commands.len().div_ceil(rows) as i32, size);
    }
    pane.end_section();
}

/// Adds the buttons for which the header has no room, the one that clears the level, and the level's data if the game
/// declares any.
pub fn add_button_groups(pane: &mut PaneBuilder, groups: &[ButtonGroup]) {
    let data = Vec::from_iter(pane.view.level_data().iter().map(|(name, value)| format!("{name}: {value}")));
    let mut commands = [&groups.concat()[..], &[Canvas(CanvasCommand::Clear)]].concat();
    if data.is_empty() {
        pane.buttons(&commands);
    } else {
        commands.push(EditorCommand::AskData);
        pane.buttons(&commands);
        pane.label(&printable(&data.join(" · "), MAX_TEXT_CHARACTERS), CAPTION);
    }
    pane.end_section();
}

/// Adds the swatches with their names, in as many columns as fit. The pieces of brushes follow as pictures.
pub fn add_named_swatches(pane: &mut PaneBuilder) {
    let (named, count) = (named_swatch_count(pane), pane.view.palette.swatches().len());
    pane.grid((0..named).map(Item::SwatchRow), named_swatch_columns(pane), NAMED_SWATCH_HEIGHT);
    if named < count {
        pane.end_section();
        pane.label("Single pieces, placed as they are", CAPTION);
        add_swatch_tiles(pane, named..count);
    }
}

/// Adds the swatches with their names if the pane then stays within `max_height`. Otherwise it adds their pictures, and
/// names only the chosen one.
pub fn add_palette(pane: &mut PaneBuilder, max_height: i32) {
    let palette = pane.view.palette;
    let named_rows = named_swatch_count(pane).div_ceil(named_swatch_columns(pane) as usize) as i32;
    if pane.height() + named_rows * NAMED_SWATCH_HEIGHT <= max_height {
        return add_named_swatches(pane);
    }
    let chosen = palette.index_of(pane.view.canvas.ink()).map(|index| &palette.swatches()[index]);
    pane.label(&chosen.map(describe_swatch).unwrap_or_default(), pane.metrics.heading());
    add_swatch_tiles(pane, 0..palette.swatches().len());
}

fn add_swatch_tiles(pane: &mut PaneBuilder, indices: Range<usize>) {
    let size = MIN_TILE_SIZE.max(pane.metrics.control_height);
    pane.grid(indices.map(Item::SwatchTile), (pane.width / size).max(1), size);
}

fn named_swatch_count(pane: &PaneBuilder) -> usize {
    pane.view.palette.swatches().partition_point(|swatch| swatch.group != SwatchGroup::Piece)
}

/// A swatch's name and what it is, as in "Ghost: Hunts Waka".
pub fn describe_swatch(swatch: &Swatch) -> String {
    let separator = if swatch.about.is_empty() { "" } else { ": " };
    printable(&format!("{}{separator}{}", swatch.name, swatch.about), MAX_TEXT_CHARACTERS)
}

fn named_swatch_columns(pane: &PaneBuilder) -> i32 {
    (pane.width / MIN_NAMED_SWATCH_WIDTH).max(1)
}

/// Lists the characters that stand for a swatch in a map file.
pub fn swatch_characters(swatch: &Swatch) -> String {
    let label = |&character: &char| if character == ' ' { "space".to_owned() } else { character.to_string() };
    swatch.characters.iter().map(label).collect::<Vec<_>>().join(" ")
}

pub fn add_size(pane: &mut PaneBuilder) {
    let grid = pane.view.canvas.preview();
    pane.heading_with(&format!("Size {} × {}", grid.width(), grid.height()), &[Screen(ScreenCommand::AskSize)]);
    pane.buttons(&[Way::Left, Way::Right, Way::Up, Way::Down].map(|way| Canvas(CanvasCommand::MoveFarEdge(way))));
    pane.end_section();
}

pub fn add_panning(pane: &mut PaneBuilder) {
    pane.heading_with("Pan", &[Way::Left, Way::Up, Way::Down, Way::Right].map(EditorCommand::Pan));
    pane.end_section();
}

pub fn add_level_buttons(pane: &mut PaneBuilder) {
    let document = pane.view.document;
    let heading = format!("Level {} of {}", document.level() + 1, document.version().level_count());
    let [previous, next] = [-1, 1].map(|by| Level(LevelCommand::Step(by)));
    pane.heading_with(&heading, &[previous, next, Screen(ScreenCommand::AskLevel)]);
    pane.buttons(&[
        Level(LevelCommand::Add),
        Level(LevelCommand::Duplicate),
        Level(LevelCommand::Delete),
        Level(LevelCommand::Move(-1)),
        Level(LevelCommand::Move(1)),
        Screen(ScreenCommand::AskTitle),
    ]);
    pane.end_section();
}

pub fn add_level_list(pane: &mut PaneBuilder) {
    pane.grid((0..pane.view.document.version().level_count()).map(Item::Level), 1, LEVEL_ROW_HEIGHT);
}
