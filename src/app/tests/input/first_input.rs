//! A real-time game waits for the player's first input, and a direction resumes a paused game.

use super::helpers::{recorded_inputs, touch};
use crate::app::app::App;
use crate::app::game::GameScreen;
use crate::app::input::InputEvent;
use crate::app::testing::{SETTLE_FRAMES, device_key, game, test_context};
use crate::app::tests::helpers::{bundled_game, centre_of, toy_game};
use crate::play::LoadOptions;
use crate::source::Report;
use crate::testing::{Scratch, bundled, toy, variable};
use crate::view::{Rasteriser, SCREENS};

const WALKER: &str = r#"on_press: "press", actions: { "left": (keys: "Left") }"#;
const LOG_PRESSES: &str = r#"fn decide(me, game) {}
    fn press(game) { game.log += if game.pressed("left") { "left " } else { "other " }; }"#;

/// Starts a game as the menu and a page do.
fn chosen(data: &Scratch, options: LoadOptions) -> App {
    let mut context = test_context(options.platform.clone(), data.store());
    let screen = GameScreen::start(&options, &mut context, &mut Report::default()).unwrap();
    App::new(context, Some(screen))
}

fn chosen_toy(patch: &str, script: &str) -> (Scratch, App) {
    let data = toy("real_time", "b..", patch, script);
    let app = chosen(&data, data.load_options("toy"));
    (data, app)
}

/// Runs enough frames for any hold to end, and returns whether they played a tick.
fn runs(app: &mut App) -> bool {
    let before = app.tick();
    app.run(SETTLE_FRAMES);
    app.tick() > before
}

fn duel_options() -> LoadOptions {
    let mut options = bundled("blast");
    options.choices.preset = Some("duel".to_owned());
    options
}

#[test]
fn a_chosen_game_waits_and_leaves_the_save_of_another_alone() {
    let data = Scratch::with(&[]);
    let mut app = chosen(&data, bundled("snake"));
    app.press_and_settle("Up");
    app.close();
    let saved = || data.store().read("saves/snake.json", 1 << 20).unwrap();
    let before = saved();

    let mut app = chosen(&data, bundled("snake"));
    app.run(1300);
    app.handle(&InputEvent::Focus(false));
    app.handle(&InputEvent::Focus(true));
    app.press("M PageUp Z R");
    assert!(!runs(&mut app) && app.tick() == 0);
    app.close();
    assert_eq!((saved(), data.store().list("saves").len()), (before, 1));
}

#[test]
fn the_first_input_is_the_first_move_whether_or_not_the_start_hold_has_ended() {
    for frames in [0, 200] {
        let (_data, mut app) = chosen_toy(&format!(r#"{WALKER}, events: {{ "start": (hold: 60) }}"#), LOG_PRESSES);
        app.run(frames);
        app.tap("Left");
        app.run(if frames == 0 { 61 } else { 1 });
        assert_eq!((app.tick(), variable(&app.play(), "log")), (1, "left ".to_owned()));
    }
}

#[test]
fn any_action_a_tap_a_button_confirm_or_pause_starts_the_game() {
    let starts: [fn(&mut App); 6] = [
        |app| app.tap("G"),
        |app| app.tap("Enter"),
        |app| app.tap("PadA"),
        |app| app.tap("P"),
        |app| touch(app, centre_of(app, (1, 0))),
        |app| app.click_on("Stop"),
    ];
    for (index, start) in starts.into_iter().enumerate() {
        let (_data, mut app) = chosen_toy(r#"hud: { "stop": (side: "top", button: "stop") }"#, LOG_PRESSES);
        assert!(!runs(&mut app));
        start(&mut app);
        assert!(runs(&mut app), "{index}");
    }
}

#[test]
fn the_click_that_starts_a_game_with_a_pointer_counts() {
    let (_data, mut app) = chosen_toy(r#"actions: { "poke": (keys: "MouseLeft") }"#, LOG_PRESSES);
    app.click(centre_of(&app, (2, 0)));
    app.run(1);
    assert!(recorded_inputs(&app).contains("poke@2,0"));
}

#[test]
fn a_first_press_of_a_selected_action_starts_the_game_and_does_not_switch_it_off() {
    let starts: [fn(&mut App); 2] = [|app| app.tap("Space"), |app| app.click_on("Auto")];
    for press_auto in starts {
        let data = Scratch::with(&[]);
        let mut app = chosen(&data, bundled("life"));
        app.assert_shows("AUTO");
        for expected in ["true", "false"] {
            press_auto(&mut app);
            assert!(runs(&mut app));
            assert_eq!(variable(&app.play(), "running"), expected);
        }
    }
}

#[test]
fn an_opening_offer_and_a_bot_need_no_first_input() {
    let script = r#"fn decide(me, game) {} fn start(game) { game.offer("", ["Easy"], "pick"); } fn pick(game, n) {}"#;
    let (_data, mut app) = chosen_toy("", script);
    app.click_on("Easy");
    assert!(app.tick() > 1);

    let data = Scratch::with(&[]);
    assert!(runs(&mut chosen(&data, LoadOptions { bot: Some("sensible".to_owned()), ..bundled("waka") })));
}

#[test]
fn a_chosen_game_waits_again_after_a_restart_and_after_a_loss() {
    let data = Scratch::with(&[]);
    let mut app = chosen(&data, bundled("snake"));
    app.press("Up R");
    assert!(!runs(&mut app) && app.tick() == 0);
    app.press("Up");
    app.run(1300);
    app.click_on("Play again");
    assert!(!runs(&mut app) && app.tick() == 0);
    app.press("Up");
    assert!(runs(&mut app));
}

#[test]
fn a_restart_that_waits_can_be_undone() {
    let data = Scratch::with(&[]);
    let mut app = chosen(&data, bundled("waka"));
    app.press("Left");
    app.run(400);
    let tick = app.tick();
    app.press("R Z");
    assert!(tick > 0 && app.tick() == tick);
    app.press("P");
    assert!(runs(&mut app));
}

#[test]
fn after_the_play_command_another_level_waits_but_a_restart_does_not() {
    let (_data, mut app) = bundled_game("caves", "");
    assert!(runs(&mut app));
    app.press("N");
    assert!(!runs(&mut app) && app.play().game().level() == 2);
    app.press("Left R");
    assert!(runs(&mut app));
}

#[test]
fn the_next_round_of_a_duel_starts_by_itself() {
    let data = Scratch::with(&[]);
    let mut app = chosen(&data, duel_options());
    app.press_and_settle("Left");
    app.press("P R");
    assert!(app.tick() == 0 && runs(&mut app));
}

#[test]
fn a_game_that_waits_goes_on_waiting_after_the_pause_menu() {
    for options in [bundled("snake"), duel_options()] {
        let data = Scratch::with(&[]);
        let mut app = chosen(&data, options);
        app.tap("Escape");
        app.assert_shows("PAUSED");
        app.tap("Enter");
        app.assert_shows("to start");
    }
}

#[test]
fn the_pause_menu_of_a_duel_ignores_the_players_keys_at_first() {
    let data = Scratch::with(&[]);
    let mut app = game(&data, duel_options(), "1.......2");
    app.tap("PadStart PadUp PadA");
    app.assert_shows("PAUSED");
    app.run(30);
    app.tap("PadUp PadA");
    assert!(app.game().is_none());
}

#[test]
fn on_a_touch_screen_a_direction_resumes_a_paused_game_and_counts_but_another_action_does_not_resume_it() {
    for clock in ["turns", "real_time"] {
        let (_data, mut app) = toy_game(clock, "b", WALKER, LOG_PRESSES);
        app.use_screen(SCREENS[0]);
        app.press("P G");
        assert_eq!(app.tick(), 0);
        app.press("Left");
        assert_eq!(variable(&app.play(), "log"), "left ", "{clock}");
        assert!(!app.title().contains("paused"));
    }
}

#[test]
fn a_direction_can_be_held_while_stepping() {
    let (_data, mut app) = toy_game("real_time", "b", WALKER, LOG_PRESSES);
    app.press("P .");
    app.handle(&InputEvent::Press(device_key("Left")));
    assert!(!runs(&mut app));
    app.press(".");
    assert_eq!((app.tick(), variable(&app.play(), "log")), (2, "left ".to_owned()));
}

#[test]
fn a_direction_resumes_neither_a_duel_nor_a_game_that_has_failed() {
    let data = Scratch::with(&[]);
    let mut app = game(&data, duel_options(), "1.......2");
    app.use_screen(SCREENS[0]);
    app.press("P Left W");
    assert!(!runs(&mut app));

    let script = r#"fn decide(me, game) {} fn press(game) { if game.pressed("go") { throw "broken"; } }"#;
    let (_data, mut app) = toy_game("real_time", "b", WALKER, script);
    app.use_screen(SCREENS[0]);
    app.press("G");
    app.handle(&InputEvent::Focus(false));
    app.press("Left");
    assert!(!runs(&mut app) && app.title().contains("error"));
}

#[test]
fn a_direction_ends_a_quiet_pause_only_on_a_touch_screen() {
    for is_touch in [false, true] {
        let (_data, mut app) = toy_game("real_time", "b..", WALKER, LOG_PRESSES);
        app.use_screen((390, 664, is_touch));
        app.press(". Left");
        assert_eq!(runs(&mut app), is_touch);
    }
}

#[test]
fn the_start_prompt_and_the_pause_menu_leave_a_rare_tile_in_view() {
    for tile_row in 0..20 {
        let row = |y| format!("..........{}..........", if y == tile_row { "#" } else { "." });
        let map = (0..20).map(row).collect::<Vec<_>>().join(" ");
        let data = toy("real_time", &map, r#"kinds: { "wall": (look: (tint: "red")) }"#, "fn decide(me, game) {}");
        let mut app = chosen(&data, data.load_options("toy"));
        app.use_screen(SCREENS[2]);
        for text in ["to start", "PAUSED"] {
            app.assert_shows(text);
            let (x, y) = centre_of(&app, (10, tile_row));
            let image = Rasteriser::default().paint(&app.draw());
            let [red, green, ..] = image.pixels[(y * image.width + x) as usize];
            assert!(red > 100 && green == 0, "{text} covers row {tile_row}");
            app.press("G P");
        }
    }
}

#[test]
fn the_key_hints_say_that_the_pause_key_starts_a_waiting_game() {
    for options in [bundled("snake"), duel_options()] {
        let data = Scratch::with(&[]);
        let mut app = chosen(&data, options);
        app.use_screen(SCREENS[2]);
        app.assert_shows("P start");
        app.press("P");
        app.assert_shows("P pause");
    }
}

#[test]
fn the_start_prompt_fits_every_screen() {
    let data = Scratch::with(&[]);
    let mut app = chosen(&data, bundled("snake"));
    for screen in SCREENS.into_iter().chain([(320, 568, true), (683, 384, false)]) {
        app.use_screen(screen);
        app.assert_shows(if screen.2 { "Swipe or tap to start" } else { "Press an arrow key to start" });
        app.assert_fits("start-prompt");
    }
}
