//! Visual effects, and the end screen, which waits for them to finish.

use crate::app::app::App;
use crate::app::testing::{SETTLE_FRAMES, game};
use crate::app::tests::helpers::{bundled_game, with_setting};
use crate::pack::Colour;
use crate::testing::{Scratch, pixels, toy, variable};
use crate::world::Cell;

const READY_FRAMES: usize = 90;
const WAKAS_YELLOW: Colour = Colour::hex(0xffd52e);
/// A maze in which Waka heads left, into the ghost.
const COLLISION: &str = "111111111 1g0000p71 111111111";

fn count_pixels(app: &mut App, cell: Cell, colour: Colour) -> usize {
    app.draw();
    let rect = app.layout().rect(cell);
    let picture = app.picture();
    let is_in_cell = |index: usize| rect.contains((index as i32 % picture.width, index as i32 / picture.width));
    picture.pixels.iter().enumerate().filter(|&(index, pixel)| is_in_cell(index) && *pixel == colour.0).count()
}

#[test]
fn the_end_screen_draws_waka_where_it_died_even_after_a_jump_or_reload() {
    let data = Scratch::with(&[("rulesets/waka.patch.ron", "()")]);
    let mut app = game(&data, with_setting(data.load_options("waka"), "lives", "1"), COLLISION);
    app.tap("Left");
    app.run(READY_FRAMES + 50);
    assert!(app.play().game().is_over());
    app.assert_not_shown("GAME OVER");
    app.run(2 * SETTLE_FRAMES);
    app.assert_shows("GAME OVER");
    assert_eq!(pixels(&app.play(), "waka"), [(96, 16)]);
    let is_at_the_collision = |app: &mut App| {
        count_pixels(app, Cell::new(6, 1), WAKAS_YELLOW) == 0 && count_pixels(app, Cell::new(4, 1), WAKAS_YELLOW) > 0
    };
    assert!(is_at_the_collision(&mut app));
    app.press("Home");
    assert!(!is_at_the_collision(&mut app));
    app.press("End");
    assert!(is_at_the_collision(&mut app));
    app.press("R Z");
    assert!(is_at_the_collision(&mut app));
    data.write("rulesets/waka.patch.ron", r#"(description: "edited")"#);
    app.reload_changed_files();
    app.run(SETTLE_FRAMES);
    assert!(is_at_the_collision(&mut app));
}

#[test]
fn a_mod_without_the_freeze_hides_nobody_while_the_game_goes_on() {
    let data = Scratch::with(&[("rulesets/waka.patch.ron", r#"(events: { "hit": (freeze: 0, hold: 0) })"#)]);
    let mut app = game(&data, data.load_options("waka"), COLLISION);
    while variable(&app.play(), "lives") == "3" {
        app.run(1);
    }
    app.run(32);
    let white_pixels = count_pixels(&mut app, Cell::new(3, 1), Colour::WHITE);
    assert!(white_pixels > 0 && count_pixels(&mut app, Cell::new(4, 1), WAKAS_YELLOW) > 200);
}

#[test]
fn an_eaten_ghost_shows_its_points_until_they_fade_or_are_rewound() {
    let (_data, mut app) = bundled_game("waka-plus", "111111111111 17g00008p071 111111111111");
    while !app.draw().words().contains(" 200") {
        assert!(app.tick() < 100);
        app.run(1);
    }
    app.tap(",");
    app.assert_not_shown(" 200");
    app.tap(".");
    app.assert_shows(" 200");
    app.tap("P");
    app.run(SETTLE_FRAMES);
    app.assert_not_shown(" 200");
}

#[test]
fn turning_off_shake_and_flash_keeps_text_effects() {
    for effect in ["shake: 4", r#"flash: "red""#, r#"flash: "red", flashing: "wall""#] {
        let patch = format!(
            r#"kinds: {{ "wall": (look: (tint: "blue")) }}, on_press: "boom",
            events: {{ "boom": (effect: ({effect})), "say": (effect: (text: "ouch {{count}}")) }}"#
        );
        let script = r#"fn decide(me, game) {}
            fn boom(game) { game.emit_at("say", game.cell(1, 0)); if game.pressed("go") { game.emit("boom") } }"#;
        let data = toy("turns", "#a#", &patch, script);
        let changes_the_picture = |settings: &str| {
            data.write("settings.json", settings);
            let [with, without] = ["G", "S"].map(|key| {
                let mut app = game(&data, data.load_options("toy"), "");
                app.tap(key);
                app.run(2);
                app.assert_shows("ouch 0");
                app.picture()
            });
            with != without
        };
        assert!(changes_the_picture("{}"), "{effect}");
        assert!(!changes_the_picture(r#"{"shake_and_flash": false}"#), "{effect}");
    }
}

#[test]
fn the_best_score_is_in_the_hud_of_the_next_game() {
    let (_data, mut app) = bundled_game("waka", "111111 177p01 111111");
    app.hold("Left", 4 * SETTLE_FRAMES);
    app.assert_shows("A new best result: 20 points");
    app.tap("Enter");
    app.assert_shows("SCORE 0 BEST 20");
}
