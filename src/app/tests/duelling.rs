//! Two people at one keyboard.

use crate::app::app::App;
use crate::app::testing::{A_WHILE, game};
use crate::testing::{Scratch, bundled};

fn duel(data: &Scratch) -> App {
    let mut load_options = bundled("blast");
    load_options.choices.preset = Some("duel".to_owned());
    let mut app = game(data, load_options, "1.......2");
    app.run(A_WHILE);
    app
}

fn blow_up(app: &mut App, bomb_key: &str) {
    app.run(A_WHILE);
    app.tap(bomb_key);
    app.run(3 * A_WHILE);
}

#[test]
fn stray_keys_do_nothing_until_the_game_is_paused() {
    let data = Scratch::with(&[]);
    let mut app = duel(&data);
    app.shows("FOX: Arrows, Space bomb  ROBOT: W/A/S/D, F bomb");
    let before = app.tick();
    app.press("R F2 Z X C Backspace Home End , . [ ] Enter");
    assert_eq!(app.tick(), before + 130);
    app.press("Escape");
    app.shows("PAUSED");
    app.press("R");
    assert_eq!(app.tick(), 0);
}

#[test]
fn each_round_counts_once_however_it_is_taken_back() {
    let data = Scratch::with(&[]);
    let mut app = duel(&data);
    blow_up(&mut app, "F");
    app.shows("Rounds: 1 - 0");
    app.tap("Enter");
    blow_up(&mut app, "Space");
    app.shows("Rounds: 1 - 1");
    app.press("P ,");
    app.shows("WINS 1 WINS 0");
    app.press(". R P Z");
    app.shows("WINS 1 WINS 1");
    app.press("Enter");
    app.run(A_WHILE);
    app.press("Left Escape Escape Enter Enter");
    app.shows("WINS 1 WINS 1");
}
