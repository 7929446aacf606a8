//! What the menu shows beside a game: its picture and best result, its errors, and its technical details.

use std::rc::Rc;

use super::listing::GameListing;
use super::option_rows::OptionRow;
use crate::app::page::{BoardPicture, Overview, Picture, TextSection};
use crate::app::screen::AppContext;
use crate::app::widgets::ACCENT;
use crate::game::Game;
use crate::pack::{Colour, Images, Layer};
use crate::play::{GameOptions, ProgressRecord, Results};
use crate::source::{Diagnostic, Report};
use crate::view::{PanelLine, RenderAssets};

/// A game's picture, with the best result for its options. A saved game and a new game each have one, because their
/// maps, levels or settings may differ.
pub struct Preview {
    picture: Rc<BoardPicture>,
    pub record: ProgressRecord,
    pub level: usize,
}

impl Preview {
    pub fn new(game: &Game, images: &Images, context: &mut AppContext) -> Preview {
        let assets = RenderAssets::new(game.setup(), images.clone());
        let record = Results::of(&context.store, &game.setup().rules).of_game(game.setup());
        Preview {
            picture: Rc::new(BoardPicture::new(game, assets)),
            level: game.level(),
            record: context.warn_if_err(record).unwrap_or_default(),
        }
    }

    /// The picture, with the best result under it.
    pub fn overview(&self) -> Overview {
        let best = self.record.best.as_ref().map_or("No best result yet".to_owned(), |best| format!("Best: {best}"));
        let lines = vec![PanelLine::large(&best, ACCENT)];
        Overview { picture: Picture::Board(self.picture.clone()), lines, shaper: None }
    }
}

/// The picture and best result of the game that `row` would start.
pub fn game_overview(game: &GameListing, row: OptionRow) -> Overview {
    let overview = match &game.loaded {
        Some(loaded) if row == OptionRow::Continue => loaded.current_preview().overview(),
        Some(loaded) => loaded.new_game_preview.overview(),
        None => Overview::default(),
    };
    // The result would be for the last options that loaded, and not for the chosen ones.
    let lines = if game.is_broken() { Vec::new() } else { overview.lines };
    Overview { picture: overview.picture, lines, shaper: game.shaper() }
}

/// The lines that say why a game does not load, for an area of this width. There are none if it does load.
pub fn game_problems(game: &GameListing, width: i32) -> Vec<PanelLine> {
    if !game.is_broken() {
        return Vec::new();
    }
    let mut lines = vec![PanelLine::large("This does not load", Colour::ERROR), PanelLine::gap()];
    // An invalid option comes from no file, so its error is shown without a location.
    let is_in_an_option =
        |error: &Diagnostic| error.span.as_ref().is_some_and(|span| game.load_options.choices.is_in_set_value(span));
    if game.report.errors().all(is_in_an_option) {
        lines.extend(game.report.errors().map(|error| PanelLine::large(&error.message, Colour::WHITE)));
    } else {
        lines.extend(error_lines(&game.report, width));
    }
    lines
}

/// The first two errors of a report, laid out for an area of this width.
pub fn error_lines(report: &Report, width: i32) -> Vec<PanelLine> {
    report.errors().take(2).flat_map(|error| PanelLine::of_error(error, width)).collect()
}

/// The text of the Details page: the game's command line, its layers of rules and its settings.
pub fn technical_details(game: &GameListing) -> Vec<TextSection> {
    let Some(setup) = game.setup() else { return Vec::new() };
    let settings = setup.named_settings().map(|(name, value)| format!("{name} = {value}"));
    let command = GameOptions::of(&game.load_options).command(&game.load_options.ruleset, &setup.files);
    let sections = [
        ("On the command line", vec![command]),
        ("Layers of rules, lowest first", layer_labels(game)),
        ("Settings", settings.collect()),
    ];
    let with_items = sections.into_iter().filter(|(_, items)| !items.is_empty());
    with_items.map(|(heading, items)| TextSection::new(heading, items)).collect()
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
