//! Zooming and panning the board.

use crate::app::app::App;
use crate::app::input::InputEvent;
use crate::app::testing::{device_key, game};
use crate::app::tests::helpers::{centre_of, toy_game, with_setting};
use crate::testing::{Scratch, bundled, variable};
use crate::world::Cell;

fn centre_cell(app: &App) -> Cell {
    app.layout().cell_at(app.layout().area().centre()).unwrap()
}

fn player_cell(app: &App) -> Cell {
    let play = app.play();
    let kind = play.game().rules().kinds.named("player").unwrap();
    play.game().world().entity(play.game().world().slots_of(kind)[0]).cell
}

#[test]
fn a_large_sea_zooms_onto_the_player_pans_away_and_comes_back_with_a_move() {
    let data = Scratch::with(&[]);
    let mut app = game(&data, with_setting(bundled("antarctic"), "size", "121"), "");
    let whole = app.layout();
    app.assert_shows("PageUp zoom");
    app.press("PageUp PageUp PageUp PageUp PageUp");
    assert!(app.layout().cell_size() >= 16.0 && centre_cell(&app) == player_cell(&app));
    app.assert_shows("I/J/K/L pan V usual view");
    app.press("L");
    let (centre, player) = (centre_cell(&app), player_cell(&app));
    assert!(centre.x != player.x && centre.y == player.y && app.tick() == 0);
    app.press("Up");
    assert_eq!(centre_cell(&app), player_cell(&app));
    app.press("V");
    assert_eq!(app.layout(), whole);
}

#[test]
fn clicks_find_their_cells_on_a_board_that_is_zoomed_and_dragged() {
    let patch =
        r#"on_press: "press", actions: { "poke": (keys: "MouseLeft") }, hud: { "t": (side: "top", text: "T") }"#;
    let script = "fn decide(me, game) {} fn press(game) { game.log = `${game.pointer}`; }";
    let (_data, mut app) = toy_game("turns", &vec![".".repeat(108); 108].join(" "), patch, script);
    app.use_screen((432, 490, false));
    let point = centre_of(&app, (70, 30));
    app.handle(&InputEvent::MouseMove(Some(point)));
    app.handle(&InputEvent::Wheel(4));
    let size = app.layout().cell_size() as i32;
    assert!(size >= 16);
    app.handle(&InputEvent::MouseDown(device_key("MouseRight"), point));
    app.handle(&InputEvent::MouseMove(Some((point.0 - 3 * size, point.1 + 2 * size))));
    app.handle(&InputEvent::Release(device_key("MouseRight")));
    app.click(point);
    app.run(10);
    assert_eq!(variable(&app.play(), "log"), "(73, 28)");
    let board = app.layout().area();
    app.click((board.x - 1, board.y - 1));
    app.run(10);
    assert_eq!(app.tick(), 1);
    app.hold("Left", 600);
    assert!(app.layout().area().contains(centre_of(&app, (0, 28))));
}

#[test]
fn a_key_that_the_game_binds_does_not_move_the_camera() {
    let (_data, mut app) = toy_game("turns", "a", r#"actions: { "lift": (keys: "PageUp") }"#, "fn decide(me, game) {}");
    let before = app.layout().cell_size();
    app.press("PageUp");
    assert_eq!((app.tick(), app.layout().cell_size()), (1, before));
}
