//! What the menu shows beside a game: its picture and best result, its errors, and its technical details.

use std::sync::Arc;

use super::listing::GameListing;
use super::option_rows::OptionRow;
use crate::app::screen::{AppContext, BESIDE_LIST, DETAILS, PREVIEW, error_lines};
use crate::app::widgets::{ACCENT, RAISED};
use crate::game::Game;
use crate::pack::{Colour, Image, Images, Layer};
use crate::play::{GameOptions, ProgressRecord, Results};
use crate::source::Diagnostic;
use crate::view::{DrawList, PanelLine, Rasteriser, Rect, RenderAssets, Scene};

/// A game's picture, with the best result for its options. A saved game and a new game each have one, because their
/// maps, levels or settings may differ.
pub struct Preview {
    picture: Arc<Image>,
    pub record: ProgressRecord,
    pub level: usize,
}

impl Preview {
    pub fn new(game: &Game, images: &Images, context: &mut AppContext) -> Preview {
        let assets = RenderAssets::new(game.setup(), images.clone());
        let surface = assets.picture_surface(&game.rules().presentation.window);
        let (frame, _) = crate::view::FrameLayout::new(game, &assets, &crate::view::FrameRequest::new(surface));
        let (list, _) = Scene::new(game, &assets, &frame, &crate::view::Camera::default(), 1.0).draw();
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

/// Draws a game's preview and the text `about`, or its errors. The preview is of the game that `row` would start.
pub fn draw_details(list: &mut DrawList, game: &GameListing, row: OptionRow, about: &str) {
    if game.is_broken() {
        draw_errors(list, game);
    } else if let Some(loaded) = &game.loaded {
        let preview = if row == OptionRow::Continue { loaded.current_preview() } else { &loaded.new_game_preview };
        preview.draw_picture(list);
        let lines = [preview.best_line(), PanelLine::gap(), PanelLine::large(about, Colour::WHITE)];
        PanelLine::draw_in(&lines, list, DETAILS);
    }
}

fn draw_errors(list: &mut DrawList, game: &GameListing) {
    let mut lines = vec![PanelLine::large("This does not load", Colour::ERROR), PanelLine::gap()];
    // An invalid option comes from no file, so its error is shown without a location.
    let is_in_an_option =
        |error: &Diagnostic| error.span.as_ref().is_some_and(|span| game.load_options.choices.is_in_set_value(span));
    if game.report.errors().all(is_in_an_option) {
        lines.extend(game.report.errors().map(|error| PanelLine::large(&error.message, Colour::WHITE)));
    } else {
        lines.extend(error_lines(&game.report));
    }
    PanelLine::draw_in(&lines, list, BESIDE_LIST);
}

/// The text of the Details page: the game's command line, its layers of rules and its settings.
pub fn technical_details(game: &GameListing) -> Vec<PanelLine> {
    let Some(setup) = game.setup() else { return Vec::new() };
    let settings = setup.named_settings().map(|(name, value)| format!("{name} = {value}"));
    let command = GameOptions::of(&game.load_options).command(&game.load_options.ruleset, &setup.files);
    let sections = [
        ("On the command line", vec![command]),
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

/// A label for each layer of the game's rules, and for each mod that only replaces files.
pub fn layer_labels(game: &GameListing) -> Vec<String> {
    let Some(setup) = game.setup() else { return Vec::new() };
    let layers = &setup.rules.layers;
    let without_layer =
        setup.rules.mods.iter().filter(|used| !layers.iter().any(|layer| layer.has_part_from(&used.name)));
    let file_mods = without_layer.map(|used| format!("files from the mod {}", used.label()));
    layers.iter().map(Layer::label).chain(file_mods).collect()
}
