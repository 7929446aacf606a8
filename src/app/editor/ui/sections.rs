//! Fills panes with the tools, the palette, and the controls for the level's size and for a collection's levels.

use EditorCommand::{Canvas, Level, Screen};

use super::header::ButtonGroup;
use super::metrics::{GAP, MAX_TEXT_CHARACTERS};
use super::pane::Item;
use super::pane_builder::PaneBuilder;
use crate::app::editor::commands::{EditorCommand, LevelCommand, SHAPE_TOOLS, SIMPLE_TOOLS, ScreenCommand};
use crate::edit::{CanvasCommand, Swatch, Tool};
use crate::source::printable;
use crate::world::Way;

/// The least width and height of a swatch without a name.
const MIN_TILE_SIZE: i32 = 38;
const NAMED_SWATCH_HEIGHT: i32 = 44;
const MIN_NAMED_SWATCH_WIDTH: i32 = 156;
const LEVEL_ROW_HEIGHT: i32 = 28;

pub fn add_tools(pane: &mut PaneBuilder) {
    let choose = |tool: Tool| Canvas(CanvasCommand::ChooseTool(tool));
    let [outlined, filled] = SHAPE_TOOLS.map(choose);
    pane.buttons(&SIMPLE_TOOLS.map(choose));
    pane.buttons(&[outlined, filled, Canvas(CanvasCommand::NextMirror)]);
    pane.end_section();
}

/// Adds the buttons for which the header has no room.
pub fn add_button_groups(pane: &mut PaneBuilder, groups: &[ButtonGroup]) {
    pane.buttons(&groups.concat());
    pane.end_section();
}

/// Adds the swatches with their names, in as many columns as fit.
pub fn add_named_swatches(pane: &mut PaneBuilder) {
    let swatches = (0..pane.view.palette.swatches().len()).map(Item::SwatchRow);
    pane.grid(swatches, named_swatch_columns(pane), NAMED_SWATCH_HEIGHT);
}

/// Adds the swatches with their names if the pane then stays within `max_height`. Otherwise it adds their pictures, and
/// names only the chosen one.
pub fn add_palette(pane: &mut PaneBuilder, max_height: i32) {
    let (palette, size) = (pane.view.palette, MIN_TILE_SIZE.max(pane.metrics.control_height));
    let count = palette.swatches().len();
    let named_height = count.div_ceil(named_swatch_columns(pane) as usize) as i32 * NAMED_SWATCH_HEIGHT;
    if pane.height() + 2 * GAP + named_height <= max_height {
        return add_named_swatches(pane);
    }
    let chosen = palette.index_of(pane.view.canvas.ink()).map(|index| &palette.swatches()[index]);
    let name = printable(chosen.map_or("", |swatch| &swatch.name), MAX_TEXT_CHARACTERS);
    pane.label(&name, pane.metrics.heading());
    pane.grid((0..count).map(Item::SwatchTile), (pane.width / size).max(1), size);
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
