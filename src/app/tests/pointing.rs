//! The mouse, the cursor, and turns that are shown in stages.

use crate::app::app::App;
use crate::app::input::{DeviceKey, InputEvent};
use crate::app::testing::{A_WHILE, device_key, game};
use crate::pack::Key;
use crate::testing::{Scratch, bundled, pixels, toy, variable};
use crate::view::board_text;
use crate::world::Cell;

const FIELD: &str = "*#*#* ##### *#*#*";
/// Swapping the first two gems of the middle row makes a line of rubies.
const GEMS: &str = "ertas resta arsep";

fn point(app: &App, (x, y): (i32, i32)) -> (i32, i32) {
    app.layout().rect(Cell::new(x, y)).centre()
}

fn move_to(app: &mut App, cell: (i32, i32)) {
    app.handle(&InputEvent::MouseMove(Some(point(app, cell))));
}

fn drag(app: &mut App, button: &str, cells: &[(i32, i32)]) {
    app.handle(&InputEvent::MouseDown(device_key(button), point(app, cells[0])));
    for &cell in cells {
        move_to(app, cell);
        app.run(1);
    }
    app.handle(&InputEvent::Release(device_key(button)));
}

fn board(app: &App) -> String {
    board_text(app.play().game().world(), app.play().game().rules()).join(" ")
}

fn recorded(app: &App) -> String {
    let play = app.play();
    let recording: serde_json::Value = serde_json::from_str(&play.recording().to_text().unwrap()).unwrap();
    recording["inputs"].as_array().unwrap().iter().map(|line| line.as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_click_is_one_turn_however_long_it_lasts_and_none_off_the_board() {
    let data = Scratch::with(&[]);
    let mut app = game(&data, bundled("mines"), FIELD);
    drag(&mut app, "MouseRight", &[(0, 0); A_WHILE]);
    drag(&mut app, "MouseLeft", &[(1, 0), (2, 0)]);
    drag(&mut app, "MouseLeft", &[(-1, 0)]);
    app.run(A_WHILE);
    assert_eq!(recorded(&app), "flag@0,0 dig@1,0");
}

#[test]
fn hovering_is_drawn_but_is_no_input() {
    let data = Scratch::with(&[]);
    let mut app = game(&data, bundled("mines"), FIELD);
    app.handle(&InputEvent::MouseMove(None));
    let plain = app.draw();
    move_to(&mut app, (1, 1));
    let first = app.draw();
    move_to(&mut app, (2, 1));
    assert!(first != plain && app.draw() != first);
    app.run(A_WHILE);
    assert_eq!(app.tick(), 0);
}

#[test]
fn keys_and_a_pad_play_a_pointer_game_through_the_cursor() {
    for keys in ["Up F Left Space", "I F J Space", "PadUp PadB PadLeft PadA"] {
        let data = Scratch::with(&[]);
        let mut app = game(&data, bundled("mines"), FIELD);
        app.press(keys);
        assert_eq!(board(&app), "*.F#* ##### *#*#*", "{keys}");
        app.hold("Right", A_WHILE);
        app.press("Left Space");
        assert_eq!(board(&app), "*.F.* ##### *#*#*");
    }
}

#[test]
fn a_drag_may_be_one_sweep_or_two_presses() {
    let data = Scratch::with(&[]);
    let by_sweeping = |app: &mut App| drag(app, "MouseLeft", &[(0, 1), (1, 1)]);
    let by_clicking = |app: &mut App| {
        for cell in [(3, 0), (3, 0), (0, 1), (-1, 0), (1, 1)] {
            app.click(point(app, cell));
        }
    };
    let by_keys = |app: &mut App| app.press("Left Left Space Right Space");
    for gesture in [by_sweeping, by_clicking, by_keys] {
        let mut app = game(&data, bundled("gems"), GEMS);
        gesture(&mut app);
        app.run(A_WHILE);
        assert_eq!(recorded(&app), "swap@0,1..1,1");
    }
}

#[test]
fn painting_leaves_no_gaps_and_stays_on_the_board() {
    let data = Scratch::with(&[]);
    let mut app = game(&data, bundled("life"), "..... ..... .....");
    drag(&mut app, "MouseLeft", &[(0, 0), (9, 0), (4, 2)]);
    move_to(&mut app, (0, 2));
    app.run(A_WHILE);
    assert_eq!(board(&app), "OOOOO ....O ....O");
}

#[test]
fn in_a_pause_a_click_inspects_the_cell() {
    let data = Scratch::with(&[]);
    let mut app = game(&data, bundled("mines"), FIELD);
    app.press("P");
    app.click(point(&app, (1, 1)));
    app.run(A_WHILE);
    app.shows("cell (1, 1): cover near = 4");
    assert_eq!(app.tick(), 0);
}

#[test]
fn stages_are_shown_one_by_one_and_undone_together() {
    let script = r#"fn decide(me, game) { RIGHT }
        fn end_tick(game) { game.count += 1; if game.count < 3 { game.again(); } else { game.win("Done"); } }"#;
    let scratch = toy("turns", "a....", r#"hud: { "count": (text: "{count}") }"#, script);
    let data = Scratch::with(&[]);
    let mut app = game(&data, scratch.load_options("toy"), "");
    app.tap("G");
    let mut seen = Vec::new();
    for _ in 0..A_WHILE {
        app.run(1);
        let words = app.draw().words();
        seen.push(format!("{}{}", &words[..1], if words.contains("Done") { " Done" } else { "" }));
    }
    seen.dedup();
    assert_eq!(seen, ["1", "2", "3", "3 Done"]);
    app.press("Z");
    assert_eq!((app.tick(), pixels(&app.play(), "a")), (0, vec![(0, 0)]));

    app.tap("G");
    app.run(2);
    app.tap("Z");
    app.run(1);
    assert!(app.draw().words().starts_with('0'));
}

#[test]
fn a_reload_in_the_middle_of_a_turn_shows_its_end() {
    let script =
        "fn decide(me, game) { RIGHT } fn end_tick(game) { game.count += 1; if game.count < 9 { game.again(); } }";
    let scratch = toy("turns", "a..", r#"kinds: { "a": (look: (frames: "gems/ruby.png")) }"#, script);
    let data = Scratch::with(&[]);
    let mut app = game(&data, scratch.load_options("toy"), "");
    app.press("G");
    scratch.write("rulesets/toy.patch.ron", r#"(hud: { "count": (text: "{count}") })"#);
    app.notice_changed_files();
    assert!(app.draw().words().starts_with('9'));
}

#[test]
fn a_real_time_tick_can_take_several_frames() {
    let scratch = toy("real_time", "b", "window: (frames_per_tick: 5)", "fn decide(me, game) {}");
    let data = Scratch::with(&[]);
    let mut app = game(&data, scratch.load_options("toy"), "");
    app.run(50);
    assert_eq!(app.tick(), 10);
}

#[test]
fn a_keypad_key_is_its_character_unless_it_is_bound_itself() {
    let patch = r#"actions: { "go": (keys: ["4", "6"]), "stop": (keys: "Numpad4") }, on_press: "note""#;
    let script =
        r#"fn decide(me, game) {} fn note(game) { game.log += if game.pressed("go") { "go " } else { "stop " }; }"#;
    let scratch = toy("turns", "b", patch, script);
    let data = Scratch::with(&[]);
    let mut app = game(&data, scratch.load_options("toy"), "");
    for digit in ["4", "6"] {
        let key = DeviceKey { place: Key::named(&format!("Numpad{digit}")).ok(), ..device_key(digit) };
        app.handle(&InputEvent::Press(key.clone()));
        app.handle(&InputEvent::Release(key));
    }
    app.press("4");
    app.run(A_WHILE);
    assert_eq!(variable(&app.play(), "log"), "stop go go ");
}
