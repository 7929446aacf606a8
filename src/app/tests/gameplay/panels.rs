//! The buttons of the pause menu and of the end screen.

use crate::app::testing::SETTLE_FRAMES;
use crate::app::tests::helpers::{bundled_game, centre_of, toy_game};
use crate::view::SCREENS;

const TWO_LEVELS: &str = "#@$-.#  #@-$.#";

#[test]
fn a_phone_can_do_everything_from_the_pause_menu() {
    let (_data, mut app) = bundled_game("sokoban", TWO_LEVELS);
    app.use_screen(SCREENS[0]);
    app.press("Right P");
    app.click_on("Settings");
    app.click_on("Volume");
    assert!(app.context.preferences.muted);
    app.click_on("←");
    app.click_on("How to play");
    app.click_on("Close");
    app.click_on("Resume");
    app.assert_not_shown("PAUSED");
    assert_eq!(app.tick(), 1);
    app.press("P");
    app.click_on("Restart");
    assert_eq!(app.tick(), 0);
    app.press("P");
    app.click_on("Levels");
    assert!(app.game().is_none());
    app.press("Escape");
    app.click_on("Quit");
    assert!(app.game().is_none());
}

#[test]
fn a_click_inspects_the_board_beside_the_pause_menu_but_not_under_it() {
    let map = vec![".".repeat(20); 20].join(" ");
    let (_data, mut app) = toy_game("turns", &map, "cell_variables: (gold: 0)", "fn decide(me, game) {}");
    app.press("P");
    app.click_on("PAUSED");
    app.assert_not_shown("gold = 0");
    app.click(centre_of(&app, (0, 0)));
    app.assert_shows("gold = 0");
    app.assert_not_shown("PAUSED");
}

#[test]
fn stepping_shows_no_pause_menu() {
    let (_data, mut app) = bundled_game("sokoban", TWO_LEVELS);
    app.press("Right P");
    app.assert_shows("PAUSED Resume P Restart R Levels O How to play H Settings Timeline Quit");
    app.assert_not_shown("Turn");
    app.press(",");
    app.assert_not_shown("PAUSED");
    app.assert_shows("Turn 0 , step back . step forward");
}

#[test]
fn the_end_screens_buttons_undo_and_go_to_the_next_level() {
    let (_data, mut app) = bundled_game("sokoban", TWO_LEVELS);
    app.use_screen(SCREENS[1]);
    app.press_and_settle("Right Right");
    app.click_on("Undo");
    assert_eq!(app.tick(), 1);
    app.press_and_settle("Right");
    app.click_on("Next level");
    assert_eq!(app.play().game().level(), 2);
    app.press("B P");
    app.assert_shows("PAUSED Best: 2 moves");
}

#[test]
fn a_phone_shows_the_speed_and_can_undo_a_zoom() {
    let map = vec![".".repeat(20); 20].join(" ");
    let (_data, mut app) = toy_game("real_time", &map, "", "fn decide(me, game) {}");
    app.use_screen(SCREENS[0]);
    let usual_size = app.layout().cell_size();
    app.tap("] PageUp");
    app.run(SETTLE_FRAMES);
    app.assert_shows("Speed ×2");
    assert!(app.layout().cell_size() > usual_size);
    app.click_on("Usual view");
    assert_eq!(app.layout().cell_size(), usual_size);
    app.assert_not_shown("Usual view");
}
