//! Draws what the menu shows of one game.

use super::frame::{DETAILS, PREVIEW, fault_lines};
use super::listing::GameListing;
use super::option_rows::OptionRow;
use crate::pack::{Align, Colour, Layer};
use crate::source::Diagnostic;
use crate::view::{DrawList, Line};

/// A game's preview and details, or its error. The preview is of the game that `row` would start.
pub fn draw_details(list: &mut DrawList, game: &GameListing, row: OptionRow, about: &str) {
    if game.is_broken() {
        return draw_faults(list, game);
    }
    let Some(loaded) = &game.loaded else { return };
    let preview = loaded.preview(row == OptionRow::Continue);
    preview.draw_picture(list);
    let layers = format!("Layers: {}", layer_labels(game).join("; "));
    let lines = [
        Line { size: 2, ..Line::left(about, Colour::WHITE) },
        preview.best_line(),
        Line::gap(),
        Line::left(&layers, Colour::MUTED),
    ];
    Line::draw_in(&lines, list, DETAILS);
}

fn draw_faults(list: &mut DrawList, game: &GameListing) {
    list.text(PREVIEW.centre(), Align::Centre, 2, Colour::FAULT, "This does not load");
    // A refused option has no file to point into.
    let is_of_an_option =
        |fault: &Diagnostic| fault.span.as_ref().is_some_and(|span| game.recipe.choices.is_in_set_value(span));
    let lines = if game.faults.errors().all(is_of_an_option) {
        game.faults.errors().map(|fault| Line::left(&fault.message, Colour::FAULT)).collect()
    } else {
        fault_lines(&game.faults)
    };
    Line::draw_in(&lines, list, DETAILS);
}

/// The layers of rules, and the mods that only replace files.
pub fn layer_labels(game: &GameListing) -> Vec<String> {
    let Some(setup) = game.setup() else { return Vec::new() };
    let layers = &setup.rules.layers;
    let unnamed = setup.rules.mods.iter().filter(|stamp| !layers.iter().any(|layer| layer.has_part_from(&stamp.name)));
    layers
        .iter()
        .map(Layer::label)
        .chain(unnamed.map(|stamp| format!("files from the mod {}", stamp.label())))
        .collect()
}
