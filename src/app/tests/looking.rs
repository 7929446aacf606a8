//! Zooming and panning.

use crate::app::app::App;
use crate::app::input::InputEvent;
use crate::app::testing::{device_key, game};
use crate::testing::{Scratch, bundled, toy, variable};
use crate::world::Cell;

fn middle(app: &App) -> Cell {
    app.layout().cell_at(app.layout().board.centre()).unwrap()
}

fn player(app: &App) -> Cell {
    let play = app.play();
    let kind = play.game().rules().kinds.named("player").unwrap();
    play.game().world().entity(play.game().world().slots_of(kind)[0]).cell
}

#[test]
fn a_large_sea_zooms_onto_the_player_pans_away_and_comes_back_with_a_move() {
    let data = Scratch::with(&[]);
    let mut load_options = bundled("antarctic");
    load_options.choices.choose("size", "121");
    let mut app = game(&data, load_options, "");
    let whole = app.layout();
    app.shows("PageUp zoom");
    app.press("PageUp PageUp PageUp PageUp PageUp");
    assert!(app.layout().cell >= 16.0 && middle(&app) == player(&app));
    app.shows("J/I/L/K pan  V usual view");
    app.press("L");
    assert!(middle(&app).x != player(&app).x && middle(&app).y == player(&app).y && app.tick() == 0);
    app.press("Up");
    assert_eq!(middle(&app), player(&app));
    app.press("V");
    assert_eq!(app.layout(), whole);
}

#[test]
fn clicks_find_their_cells_on_a_board_that_is_zoomed_and_dragged() {
    let patch = r#"on_press: "press", actions: { "poke": (keys: "MouseLeft") }"#;
    let script = "fn decide(me, game) {} fn press(game) { game.log = `${game.pointer}`; }";
    let scratch = toy("turns", &vec![".".repeat(108); 108].join(" "), patch, script);
    let mut app = game(&scratch, scratch.load_options("toy"), "");
    let point = app.layout().rect(Cell::new(70, 30)).centre();
    app.handle(&InputEvent::MouseMove(Some(point)));
    app.handle(&InputEvent::Wheel(4));
    assert_eq!(app.layout().cell, 16.0);
    app.handle(&InputEvent::MouseDown(device_key("MouseRight"), point));
    app.handle(&InputEvent::MouseMove(Some((point.0 - 48, point.1 + 32))));
    app.handle(&InputEvent::Release(device_key("MouseRight")));
    app.click(point);
    app.run(10);
    assert_eq!(variable(&app.play(), "log"), "(73, 28)");
    app.click((240, 5));
    app.run(10);
    assert_eq!(app.tick(), 1);
    app.hold("Left", 600);
    assert!(app.layout().board.contains(app.layout().rect(Cell::new(0, 28)).centre()));
}

#[test]
fn a_packs_own_key_wins_over_the_views() {
    let scratch = toy("turns", "a", r#"actions: { "lift": (keys: "PageUp") }"#, "fn decide(me, game) {}");
    let mut app = game(&scratch, scratch.load_options("toy"), "");
    app.press("PageUp");
    assert_eq!((app.tick(), app.layout().cell), (1, 48.0));
}

#[test]
fn a_stroke_or_a_waiting_click_ends_with_its_board() {
    for clock in ["turns", "real_time"] {
        let patch = r#"on_press: "press", actions: { "poke": (keys: "MouseLeft", pointer: "paint") }"#;
        let script = "fn decide(me, game) {} fn press(game) { if game.board.number == 1 { game.new_board(2, 1) } }";
        let scratch = toy(clock, "........", patch, script);
        let mut app = game(&scratch, scratch.load_options("toy"), "");
        let far = app.layout().rect(Cell::new(7, 0)).centre();
        app.click(far);
        app.handle(&InputEvent::MouseDown(device_key("MouseLeft"), far));
        app.run(30);
        app.handle(&InputEvent::MouseMove(Some(app.layout().rect(Cell::new(0, 0)).centre())));
        app.run(30);
        let before = app.tick();
        app.press("G");
        assert!(app.tick() > before && !app.draw().words().contains("error"), "{clock}");
        assert_eq!(app.play().game().state().grid_size.width, 2);
    }
}

#[test]
fn the_inspector_gives_away_nothing_that_is_out_of_sight() {
    let patch = r#"variables: (seen: ()), cell_variables: (gold: 0), window: (sight: (visible: "seen"))"#;
    let script = r#"fn decide(me, game) {} fn start(game) { game.seen = game.area(game.cell(0, 0)); }"#;
    let scratch = toy("turns", "a..b", patch, script);
    let mut app = game(&scratch, scratch.load_options("toy"), "");
    let opens = |app: &mut App, x: i32| {
        app.click(app.layout().rect(Cell::new(x, 0)).centre());
        app.draw().words().contains("gold = 0")
    };
    assert_eq!([3, 2, 0].map(|x| opens(&mut app, x)), [false, false, true]);
    app.press("F3");
    assert!(opens(&mut app, 3));
}
