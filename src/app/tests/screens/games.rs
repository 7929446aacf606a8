//! Every bundled game on every screen, at its start and in the middle of play.

use crate::app::app::App;
use crate::app::testing::SETTLE_FRAMES;
use crate::app::tests::helpers::{bundled_game, centre_of};
use crate::view::SCREENS;

/// Checks a game on each screen, has `play` play it for a while, and checks it again.
fn assert_game_fits(ruleset: &str, play: impl FnOnce(&mut App)) {
    let (_data, mut app) = bundled_game(ruleset, "");
    let check_screens = |app: &mut App, moment: &str| {
        for screen in SCREENS {
            app.use_screen(screen);
            app.assert_fits(&format!("{ruleset}-{moment}"));
        }
    };
    check_screens(&mut app, "start");
    play(&mut app);
    assert!(app.tick() > 0 && !app.play().game().is_over(), "{ruleset} is not in the middle of play");
    check_screens(&mut app, "playing");
}

/// Waits for the hold at the start of a real-time game to end, and then holds a key.
fn steer(key: &'static str) -> impl FnOnce(&mut App) {
    move |app| {
        app.tap(key);
        app.run(SETTLE_FRAMES);
        app.hold(key, 10);
    }
}

#[test]
fn penguin_hunt_fits() {
    assert_game_fits("antarctic", |app| app.press("Up Up"));
}

#[test]
fn waka_waka_fits() {
    assert_game_fits("waka", steer("Left"));
}

#[test]
fn waka_waka_plus_fits() {
    assert_game_fits("waka-plus", steer("Left"));
}

#[test]
fn blast_fits() {
    assert_game_fits("blast", steer("Right"));
}

#[test]
fn caves_fits() {
    assert_game_fits("caves", steer("Right"));
}

#[test]
fn snake_fits() {
    assert_game_fits("snake", steer("Right"));
}

#[test]
fn delve_fits() {
    assert_game_fits("delve", |app| app.press("Left Up Right Down Space"));
}

#[test]
fn sokoban_fits() {
    assert_game_fits("sokoban", |app| app.press("Right Right"));
}

#[test]
fn life_fits() {
    assert_game_fits("life", |app| app.press("S N N"));
}

#[test]
fn meadow_fits() {
    assert_game_fits("meadow", |app| click_cells(app, &[(4, 4)]));
}

#[test]
fn mines_fits() {
    assert_game_fits("mines", |app| click_cells(app, &[(4, 4)]));
}

#[test]
fn gems_fits() {
    assert_game_fits("gems", |app| click_cells(app, &[(3, 3), (4, 3)]));
}

fn click_cells(app: &mut App, cells: &[(i32, i32)]) {
    for &cell in cells {
        app.click(centre_of(app, cell));
        app.run(SETTLE_FRAMES);
    }
}
