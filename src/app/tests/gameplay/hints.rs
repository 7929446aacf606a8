//! Hints, and the warning that a position can no longer be won.

use crate::app::app::App;
use crate::app::input::InputEvent;
use crate::app::testing::{SETTLE_FRAMES, device_key, game};
use crate::app::tests::helpers::{bundled_game, centre_of, has_best_result, menu_at, toy_game};
use crate::pack::Colour;
use crate::play::{LoadOptions, UnrankedReason};
use crate::testing::{Scratch, slow_platform, toy, variable};
use crate::view::DrawItem;

const ROOM: &str = "####### #-----# #-@$-.# #-----# #######";
/// A board of Gems on which moving the ruby of the top row down makes a line of five.
const GEMS: &str = "tarsp rrerr satpa eepst tpeas";
const GEMS_ACCENT: Colour = Colour::hex(0xffd166);

/// The cells inside the marks' frames of this colour, row by row.
fn framed_cells(app: &mut App, colour: Colour) -> Vec<(i32, i32)> {
    let (list, board) = (app.draw(), app.layout());
    let frames = list.items.iter().filter_map(|item| match *item {
        DrawItem::RoundedBox { rect, colour: drawn, radius: 0, border: 1.. } if drawn == colour => Some(rect),
        _ => None,
    });
    let frames: Vec<_> = frames.map(|rect| list.surface.interface().unproject(rect)).collect();
    let size = app.play().game().state().grid_size;
    let cells = (0..size.cell_count()).map(|index| size.cell_at(index));
    let framed = cells.filter(|&cell| frames.iter().any(|frame| frame.contains(board.rect(cell).centre())));
    framed.map(|cell| (cell.x, cell.y)).collect()
}

/// A toy game whose `hint` function has this body. `go` counts, and wins at 2.
fn game_with_hint(body: &str) -> (Scratch, App) {
    let script = format!(
        r#"fn decide(me, game) {{}}
        fn press(game) {{ if game.pressed("go") {{ game.count += 1 }} if game.count == 2 {{ game.win("") }} }}
        fn advise(game) {{ {body} }}"#
    );
    toy_game("turns", "a", r#"on_press: "press", solver: (hint: "advise")"#, &script)
}

fn was_hinted(app: &App) -> bool {
    app.play().unranked_reason() == Some(UnrankedReason::Hinted)
}

#[test]
fn hints_lead_to_a_win_that_sets_no_best_result() {
    let (data, mut app) = bundled_game("sokoban", ROOM);
    let plain = app.picture().pixels;
    app.press("T");
    app.assert_shows("Hint: right, the first of 2 turns to a win.");
    assert!(app.tick() == 0 && app.picture().pixels != plain);
    app.press("Up");
    app.assert_not_shown("Hint:");
    app.press("T");
    app.assert_shows("Hint: down, the first of 3");
    app.press("Down Right");
    app.tap("T");
    app.assert_shows("Hint: right wins.");
    app.press_and_settle("Z Z Z Right Right");
    app.assert_shows("Hints used: no best result");
    assert!(!has_best_result(&app, &data));
    app.press("R Right Right");
    assert!(has_best_result(&app, &data));
}

#[test]
fn a_hint_is_remembered_through_a_save_and_a_reload() {
    let (data, mut app) = bundled_game("sokoban", ROOM);
    app.press("Right");
    app.run(600);
    app.press("T");
    app.leave_game();
    let mut app = menu_at(&data, "Sokoban");
    app.press("Enter Enter");
    assert!(app.tick() == 1 && was_hinted(&app));

    let edited = Scratch::with(&[]);
    let mut app = game(&data, edited.load_options("sokoban"), ROOM);
    app.press("T");
    edited.write("rulesets/sokoban.patch.ron", "(variables: (more: 0))");
    app.reload_changed_files();
    app.assert_not_shown("Hint:");
    assert!(was_hinted(&app));
}

#[test]
fn the_stuck_warning_does_not_count_as_a_hint_but_asking_for_one_does() {
    let (_data, mut app) = bundled_game("sokoban", ROOM);
    app.press("Up Right Down");
    app.assert_shows("A box is stuck for good. Undo with Z.");
    assert!(!was_hinted(&app));
    let crossed = framed_cells(&mut app, Colour::ERROR);
    app.press("T");
    app.assert_shows("There is no way to win from here.");
    assert!(!crossed.is_empty() && framed_cells(&mut app, Colour::ERROR) == crossed);
    assert!(was_hinted(&app));
    app.press("Z");
    app.assert_not_shown("Undo with");
}

#[test]
fn a_mod_that_changes_the_rules_gets_no_stuck_warning() {
    let data = Scratch::with(&[("scripts/sokoban/more.rhai", "fn end_tick(game) {}")]);
    let mut app = game(&data, data.load_options("sokoban"), ROOM);
    app.press("Up Right Down");
    app.assert_not_shown("Undo with");
    assert_eq!(framed_cells(&mut app, Colour::ERROR), []);
}

#[test]
fn stuck_boxes_are_marked_for_as_long_as_the_warning_shows() {
    let (_data, mut app) = bundled_game("sokoban", "####### #-----# #-$@$-# #-..--# #-----# #######");
    for (keys, stuck) in [("Left", &[(1, 2)][..]), ("Right Right", &[(1, 2), (5, 2)]), ("Z", &[(1, 2)])] {
        app.press(keys);
        assert_eq!(framed_cells(&mut app, Colour::ERROR), stuck, "{keys}");
        app.assert_shows("is stuck");
    }
    app.press("Z Z");
    app.assert_not_shown("is stuck");
    assert_eq!(framed_cells(&mut app, Colour::ERROR), []);
}

#[test]
fn a_hopeless_function_that_names_no_cells_gives_the_warning_without_marks() {
    let data = Scratch::with(&[("rulesets/sokoban.patch.ron", r#"(solver: (hopeless: "aid_has_stuck_box"))"#)]);
    let mut app = game(&data, data.load_options("sokoban"), ROOM);
    app.press("Up Right Down");
    app.assert_shows("is stuck for good");
    assert_eq!(framed_cells(&mut app, Colour::ERROR), []);
}

#[test]
fn gems_marks_both_gems_of_its_best_swap_before_a_frame_has_passed() {
    let (_data, mut app) = bundled_game("gems", GEMS);
    app.handle(&InputEvent::Press(device_key("T")));
    app.assert_shows("Hint: swap as marked.");
    assert_eq!(framed_cells(&mut app, GEMS_ACCENT), [(2, 0), (2, 1)]);
    assert!(was_hinted(&app));
}

#[test]
fn a_hint_that_is_asked_for_during_a_cascade_waits_for_the_board_that_it_is_about() {
    let (_data, mut app) = bundled_game("gems", GEMS);
    app.click(centre_of(&app, (2, 0)));
    app.click(centre_of(&app, (2, 1)));
    app.run(2);
    app.tap("T");
    assert_eq!(app.tick(), 1);
    app.assert_not_shown("Hint:");
    assert_eq!(framed_cells(&mut app, GEMS_ACCENT), []);
    app.run(5 * SETTLE_FRAMES);
    app.assert_shows("Hint: swap as marked.");
    assert_eq!(framed_cells(&mut app, GEMS_ACCENT).len(), 2);
}

#[test]
fn a_hint_brings_its_cells_into_a_zoomed_view() {
    let (_data, mut app) = bundled_game("gems", GEMS);
    let is_in_view =
        |app: &App| [(2, 0), (2, 1)].iter().all(|&cell| app.layout().area().contains(centre_of(app, cell)));
    app.press("PageUp PageUp PageUp");
    assert!(!is_in_view(&app));
    app.press("T");
    assert!(is_in_view(&app));
}

#[test]
fn a_hint_function_that_suggests_nothing_or_fails_costs_no_best_result() {
    for (body, notice) in
        [("", ""), (r#"throw "broken""#, "broken"), (r#"["go", "stop"]"#, "one move"), ("7", "a hint")]
    {
        let (_data, mut app) = game_with_hint(body);
        app.press("T");
        app.assert_shows("There is no hint for this position.");
        app.assert_shows(notice);
        app.press("G G");
        assert!(app.play().game().is_over() && !was_hinted(&app), "{body}");
    }
}

#[test]
fn a_hint_function_cannot_foresee_the_games_random_numbers() {
    let script = r#"fn decide(me, game) {}
        fn press(game) { if game.pressed(["go", "stop"][game.random(2)]) { game.count += 1 } }
        fn advise(game) { ["go", "stop"][game.random(2)] }"#;
    let (_data, mut app) = toy_game("turns", "a", r#"on_press: "press", solver: (hint: "advise")"#, script);
    for _ in 0..30 {
        app.tap("T");
        let key = if app.draw().words().contains("Hint: go (G).") { "G" } else { "S" };
        app.press(key);
    }
    let right_guesses: u32 = variable(&app.play(), "count").parse().unwrap();
    assert!((1..30).contains(&right_guesses));
}

#[test]
fn a_hint_function_can_only_answer_while_an_offer_is_open() {
    for (body, text) in [("answer(1)", "Hint: \"cake\"."), (r#""go""#, "There is no hint")] {
        let script = format!(
            r#"fn decide(me, game) {{}} fn pick(game, index) {{}} fn advise(game) {{ {body} }}
            fn press(game) {{ game.offer("Which?", ["tea", "cake"], "pick") }}"#
        );
        let (_data, mut app) = toy_game("turns", "a", r#"on_press: "press", solver: (hint: "advise")"#, &script);
        app.press("G T");
        app.assert_shows(text);
    }
}

#[test]
fn under_a_mod_of_the_rules_a_search_replaces_the_hint_function_unless_it_would_reveal_secrets() {
    let quick_win = "fn burst(game) { game.win(\"\") }";
    for (patch, text) in [
        ("()", "Hint: swap as marked wins."),
        ("(hidden_information: true)", "There is no hint"),
        (r#"(solver: (hint: "best_swap"))"#, "Hint: swap as marked."),
    ] {
        let data = Scratch::with(&[("scripts/gems/quick.rhai", quick_win), ("rulesets/gems.patch.ron", patch)]);
        let mut app = game(&data, data.load_options("gems"), GEMS);
        app.press("T");
        app.run(SETTLE_FRAMES);
        app.assert_shows(text);
    }
}

#[test]
fn a_long_search_leaves_the_game_playable_and_ends_with_no_hint() {
    let script = "fn decide(me, game) {} fn press(game) { game.count = game.count + 1; }";
    let data = toy("turns", "a", r#"on_press: "press""#, script);
    let mut app = game(&data, LoadOptions { platform: slow_platform(), ..data.load_options("toy") }, "");
    app.press("T");
    app.assert_shows("Looking for a hint");
    app.press("G");
    assert_eq!(app.tick(), 1);
    app.assert_not_shown("Looking for a hint");
    app.press("T");
    app.run(1_000);
    app.assert_shows("could not tell");
    assert!(!was_hinted(&app));
}

#[test]
fn a_hint_names_a_key_a_cell_or_an_option() {
    let script = r#"fn decide(me, game) {}
        fn press(game) {
            if game.count == 0 && game.pressed("stop") { game.count = 1 }
            if game.count == 1 && game.pointer?.x == 2 { game.offer("Which?", ["tea", "cake"], "pick") }
        }
        fn pick(game, index) { if index == 1 { game.win("") } }"#;
    let patch = r#"on_press: "press", actions: { "go": (keys: "MouseLeft") }"#;
    let (_data, mut app) = toy_game("turns", "a..", patch, script);
    app.press("T");
    app.assert_shows("Hint: stop (S), the first of 3");
    app.press("S T");
    app.assert_shows("Hint: go as marked");
    app.click(centre_of(&app, (2, 0)));
    app.run(10);
    app.press("T");
    app.assert_shows("Hint: \"cake\" wins.");
    app.press("Enter");
    assert!(app.play().game().is_over());
}

#[test]
fn a_script_error_in_the_search_is_reported_and_the_game_continues() {
    let script = r#"fn decide(me, game) {} fn press(game) { if game.pressed("stop") { throw "broken" } }"#;
    let (_data, mut app) = toy_game("turns", "a", r#"on_press: "press""#, script);
    app.press("T");
    app.assert_shows("No hint: a script fails further on");
    app.press("G");
    assert_eq!(app.tick(), 1);
}

#[test]
fn mines_and_real_time_games_have_no_hints() {
    for ruleset in ["mines", "waka"] {
        let (_data, mut app) = bundled_game(ruleset, "");
        app.press("T H");
        app.assert_not_shown("hint");
        assert!(!was_hinted(&app));
    }
}
