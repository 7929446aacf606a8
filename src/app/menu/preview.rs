//! What the menu shows of a game before it is played.

use std::sync::Arc;

use super::listing::GameListing;
use super::option_rows::OptionRow;
use crate::app::screen::{AppContext, BESIDE_LIST, DETAILS, PREVIEW, fault_lines};
use crate::app::widgets::{ACCENT, RAISED};
use crate::game::Game;
use crate::pack::{Colour, Image, Images, Layer};
use crate::play::{GameOptions, Record, Results};
use crate::source::Diagnostic;
use crate::view::{DrawList, PanelLine, Rasteriser, Rect, RenderAssets, Scene};

/// The two go together, since a saved game may have another map, level or settings than a new one.
pub struct Preview {
    picture: Arc<Image>,
    pub record: Record,
    pub level: usize,
}

impl Preview {
    pub fn of(game: &Game, images: &Images, context: &mut AppContext) -> Preview {
        let (list, _) = Scene::still(game, &RenderAssets::new(game.setup(), images.clone())).draw();
        let record = Results::of(&context.store, &game.setup().rules).of_game(game.setup());
        Preview {
            picture: Arc::new(Rasteriser::default().paint(&list)),
            level: game.level(),
            record: context.warn_if_err(record).unwrap_or_default(),
        }
    }

    pub fn draw_picture(&self, list: &mut DrawList) {
        let width = f64::from(self.picture.width);
        let height = f64::from(self.picture.height);
        let scale = (f64::from(PREVIEW.width) / width).min(f64::from(PREVIEW.height) / height).min(1.0);
        let frame = Rect::around(PREVIEW.centre(), (width * scale) as i32, (height * scale) as i32);
        list.fill(frame.grown(3), RAISED);
        list.sprite(&self.picture, frame, Colour::WHITE);
    }

    pub fn best_line(&self) -> PanelLine {
        let best = self.record.best.as_ref().map_or("No best result yet".to_owned(), |best| format!("Best: {best}"));
        PanelLine::large(&best, ACCENT)
    }
}

/// A game's preview and details, or its error. The preview is of the game that `row` would start.
pub fn draw_details(list: &mut DrawList, game: &GameListing, row: OptionRow, about: &str) {
    if game.is_broken() {
        return draw_faults(list, game);
    }
    let Some(loaded) = &game.loaded else { return };
    let preview = loaded.preview(row == OptionRow::Continue);
    preview.draw_picture(list);
    let lines = [preview.best_line(), PanelLine::gap(), PanelLine::large(about, Colour::WHITE)];
    PanelLine::draw_in(&lines, list, DETAILS);
}

fn draw_faults(list: &mut DrawList, game: &GameListing) {
    let mut lines = vec![PanelLine::large("This does not load", Colour::FAULT), PanelLine::gap()];
    // A refused option has no file to point into.
    let is_of_an_option =
        |fault: &Diagnostic| fault.span.as_ref().is_some_and(|span| game.load_options.choices.is_in_set_value(span));
    if game.faults.errors().all(is_of_an_option) {
        lines.extend(game.faults.errors().map(|fault| PanelLine::large(&fault.message, Colour::WHITE)));
    } else {
        lines.extend(fault_lines(&game.faults));
    }
    PanelLine::draw_in(&lines, list, BESIDE_LIST);
}

/// What a modder or a user of the command line wants to know of a game.
pub fn technical_details(game: &GameListing) -> Vec<PanelLine> {
    let Some(setup) = game.setup() else { return Vec::new() };
    let settings = setup.named_settings().map(|(name, value)| format!("{name} = {value}"));
    let sections = [
        (
            "On the command line",
            vec![GameOptions::of(&game.load_options).command(&game.load_options.ruleset, &setup.files)],
        ),
        ("Layers of rules, lowest first", layer_labels(game)),
        ("Settings", settings.collect()),
    ];
    let mut lines = Vec::new();
    for (heading, items) in sections.into_iter().filter(|(_, items)| !items.is_empty()) {
        lines.push(PanelLine::large(heading, ACCENT));
        lines.extend(items.iter().map(|item| PanelLine::large(item, Colour::WHITE)));
        lines.push(PanelLine::gap());
    }
    lines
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
