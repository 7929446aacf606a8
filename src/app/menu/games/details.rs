//! Why a game does not load: in one plain sentence for players, and in full on the Details page for modders.

use std::path::Path;

use super::listing::GameListing;
use crate::app::page::TextSection;
use crate::pack::{Colour, Layer, SettingId};
use crate::play::GameOptions;
use crate::source::{Diagnostic, Report, printable, show_path};
use crate::view::PanelLine;

/// The Details page lists at most this many errors.
const MAX_ERRORS: usize = 10;

/// A setting whose value stops the game from loading, with what is wrong with the value.
pub fn invalid_setting(game: &GameListing) -> Option<(SettingId, &str)> {
    let settings = &game.setup()?.rules.settings;
    game.report
        .errors()
        .find_map(|error| settings.iter_enumerated().find_map(|(id, setting)| Some((id, setting.problem_in(error)?))))
}

/// The sentence that tells a player why a game does not load. There is none if it does load.
pub fn game_problems(game: &GameListing) -> Vec<PanelLine> {
    if !game.is_broken() {
        return Vec::new();
    }
    let sentence = match (&game.loaded, invalid_setting(game)) {
        (Some(loaded), Some((id, problem))) => {
            format!("{}: {}.", loaded.setup.rules.settings[id].label, printable(problem.trim_end_matches('.'), 300))
        }
        (Some(loaded), None) if !loaded.has_choices_of(&game.load_options) => {
            "The game cannot start with these options. Details says why.".to_owned()
        }
        _ if !game.is_named_by_a_mod && !game.mod_names().is_empty() => {
            let name = mod_at_fault(game).unwrap_or_else(|| printable(&game.mod_names().join(" or "), 120));
            format!("This game does not work with the mod {name}. To play it, switch that mod off under Mods.")
        }
        _ if let Some(name) = mod_at_fault(game) => {
            format!(
                "This game cannot start, because of a mistake in the mod {name}. You can switch that off under Mods."
            )
        }
        _ => "This game cannot start, because there is a mistake in its files. Details says where.".to_owned(),
    };
    vec![PanelLine::large(&sentence, Colour::ERROR)]
}

/// Tells a player where their saves and scores have gone, if mods change a game.
pub fn note_on_mods(game: &GameListing) -> Option<String> {
    let is_changed = game.setup()?.rules.layers.iter().any(|layer| layer.mod_name.is_none() && !layer.is_patch);
    let names = printable(&game.mod_names().join(", "), 120);
    let note = format!("Saves and scores are separate while these mods are on: {names}. Your others are kept.");
    if is_changed && !names.is_empty() { Some(note) } else { None }
}

/// The name of the mod that holds the file with the game's first error, if a mod does.
fn mod_at_fault(game: &GameListing) -> Option<String> {
    let file = Path::new(&game.report.errors().next()?.span.as_ref()?.file.name);
    let folder = game.load_options.mods.iter().find(|folder| file.starts_with(show_path(folder)))?;
    Some(printable(&folder.file_name()?.to_string_lossy(), 80))
}

/// An error's cause, location, quoted source line and notes, as one paragraph.
fn describe_error(error: &Diagnostic) -> String {
    let location = error.span.iter().flat_map(|span| [span.to_string(), span.line_text().trim().to_owned()]);
    let lines = [error.message.clone()].into_iter().chain(location).chain(error.notes.iter().cloned());
    Vec::from_iter(lines.map(|line| printable(&line, 400))).join("\n")
}

/// The first two errors of a report, laid out for an area of this width.
pub fn error_lines(report: &Report, width: i32) -> Vec<PanelLine> {
    report.errors().take(2).flat_map(|error| PanelLine::of_error(error, width)).collect()
}

/// The text of the Details page: the game's errors, its command line, its layers of rules and its settings.
pub fn technical_details(game: &GameListing) -> Vec<TextSection> {
    let mut sections =
        vec![("Why it does not load", game.report.errors().take(MAX_ERRORS).map(describe_error).collect())];
    if let Some(setup) = game.setup() {
        let settings = setup.named_settings().map(|(name, value)| format!("{name} = {value}"));
        let command = GameOptions::of(&game.load_options).command(&game.load_options.ruleset, &setup.files);
        sections.extend([
            ("On the command line", vec![command]),
            ("Layers of rules, lowest first", layer_labels(game)),
            ("Settings", settings.collect()),
        ]);
    }
    let with_items = sections.into_iter().filter(|(_, items)| !items.is_empty());
    with_items.map(|(heading, items)| TextSection::new(heading, items)).collect()
}

/// A label for each layer of the game's rules, and for each mod that only replaces files.
fn layer_labels(game: &GameListing) -> Vec<String> {
    let Some(setup) = game.setup() else { return Vec::new() };
    let layers = &setup.rules.layers;
    let without_layer =
        setup.rules.mods.iter().filter(|used| !layers.iter().any(|layer| layer.has_part_from(&used.name)));
    let file_mods = without_layer.map(|used| format!("files from the mod {}", used.label()));
    layers.iter().map(Layer::label).chain(file_mods).collect()
}
