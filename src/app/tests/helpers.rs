//! Helpers for several of these folders. `app/testing.rs` has the methods that drive an `App`.

use std::path::Path;

use crate::app::app::App;
use crate::app::testing::{game, menu};
use crate::pack::MapChoice;
use crate::play::{LoadOptions, Results};
use crate::testing::{Scratch, bundled, toy};
use crate::world::Cell;

/// Starts a bundled game on `map`, whose rows are separated by spaces, or on its own map if `map` is empty.
/// Also returns the new data folder, which is deleted when it is dropped.
pub fn bundled_game(ruleset: &str, map: &str) -> (Scratch, App) {
    let data = Scratch::with(&[]);
    let app = game(&data, bundled(ruleset), map);
    (data, app)
}

pub fn on_map(mut options: LoadOptions, map: &Path) -> LoadOptions {
    options.choices.map = Some(MapChoice::Path(map.to_str().unwrap().to_owned()));
    options
}

pub fn sokoban_on(map: &Path) -> LoadOptions {
    on_map(bundled("sokoban"), map)
}

pub fn has_best_result(app: &App, data: &Scratch) -> bool {
    let setup = app.play().game().setup().clone();
    Results::of(&data.store(), &setup.rules).of_game(&setup).unwrap().best().is_some()
}

/// Starts the `toy` game, whose folder also serves as the data folder.
pub fn toy_game(clock: &str, map: &str, patch: &str, script: &str) -> (Scratch, App) {
    let data = toy(clock, map, patch, script);
    let app = game(&data, data.load_options("toy"), "");
    (data, app)
}

/// Opens the menu and selects the row with this title.
pub fn menu_at(data: &Scratch, title: &str) -> App {
    let mut app = menu(data);
    app.select_row(title);
    app
}

/// The middle of the last button in the row or card with this title.
#[track_caller]
pub fn last_button_in(app: &mut App, title: &str) -> (i32, i32) {
    let point = app.position_of(title);
    let targets = app.draw().targets;
    let card = *targets.iter().find(|target| target.contains(point)).unwrap();
    targets.iter().rfind(|&&target| target.overlap(card) == target).unwrap().centre()
}

/// Presses `keys` in a game and closes it, which saves it.
pub fn play_and_close(mut app: App, keys: &str) {
    app.press(keys);
    app.close();
}

pub fn with_setting(mut options: LoadOptions, name: &str, value: &str) -> LoadOptions {
    options.choices.choose(name, value);
    options
}

/// Returns the pixel in the middle of a cell of the board.
pub fn centre_of(app: &App, (x, y): (i32, i32)) -> (i32, i32) {
    app.layout().rect(Cell::new(x, y)).centre()
}
