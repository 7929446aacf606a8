//! Everything that the engine draws over a game: key hints, panels, banners, messages and the timeline.

use crate::app::app::App;
use crate::app::input::InputDevice;
use crate::app::testing::{SETTLE_FRAMES, game};
use crate::app::tests::helpers::{bundled_game, centre_of, with_setting};
use crate::testing::{Scratch, bundled, pixels, toy};
use crate::view::SCREENS;

type Screen = (i32, i32, bool);

const WAKAS_WINDOW: Screen = (448, 576, false);
/// The smallest phone, a laptop at 200%, and the parts of a phone that a page's buttons leave.
const SMALL_SCREENS: [Screen; 4] = [(320, 568, true), (683, 384, false), (390, 430, true), (500, 390, true)];
const KEY_WORDS: [&str; 20] = [
    "Esc",
    "Enter",
    "Space",
    "Arrows",
    "Comma",
    "Ctrl",
    "Click",
    "click",
    "Wheel",
    "wheel",
    "Press",
    "key",
    "P",
    "Z",
    "R",
    "H",
    "Tab",
    "Shift",
    "F1",
    "Backspace",
];

/// A game with a HUD on three sides. The hero must walk to the ice. A script fails if the ninth turn is `stop`.
const TREE: &str = r##"
    title: "Thin Ice",
    help: ["Walk onto the ice to win.", "The bottom row is too far from the shore, and there is no way back from it."],
    kinds: {
        "wall": (look: (tint: "#46507a")),
        "ice": (look: (tint: "#9fdcff")),
        "a": (player: 1, decide: "walk", look: (frames: "common/hero.png")),
    },
    actions: {
        "left": (keys: ["Left", "PadLeft"]), "up": (keys: ["Up", "PadUp"]),
        "right": (keys: ["Right", "PadRight"]), "down": (keys: ["Down", "PadDown"]),
    },
    events: { "cheer": (hold: 600, banner: "KEEP GOING!") },
    hud: {
        "title": (side: "top", size: 2, text: "Thin Ice"),
        "steps": (side: "right", text: "Steps: {count}"),
        "stop": (side: "bottom", button: "stop"),
    },"##;
const TREE_MAP: &str = "######### #.......# #.a..~..# #.......# #.......# #########";
const TREE_SCRIPT: &str = r#"
    fn walk(me, game) {
        print(`the hero is at ${me.cell}, and has taken ${game.count} steps on the way to the ice`);
        if game.pressed("right") { RIGHT } else if game.pressed("down") { DOWN }
    }
    fn end_tick(game) {
        game.count += 1;
        let cell = game.first("a").cell;
        if game.pressed("go") { game.emit("cheer") }
        if game.pressed("stop") && game.count == 9 { game.first("a").speed_of_light }
        if cell.x == 5 && cell.y == 2 { game.win("The hero has reached the ice.") }
    }"#;
const DARK: &str = r##"window: (background: "#16202c")"##;
const LIGHT: &str = r##"window: (background: "#f4ecd8", text: "#2b2118", accent: "#7a1f1f")"##;

fn tree_game(window: &str) -> (Scratch, App) {
    let data = toy("turns", TREE_MAP, &format!("{TREE} {window}"), TREE_SCRIPT);
    let app = game(&data, data.load_options("toy"), "");
    (data, app)
}

/// Checks one frame. It must show all of `words`, and on a touch screen it must name no key.
#[track_caller]
fn check(app: &mut App, name: &str, words: &[&str]) {
    app.assert_fits(name);
    words.iter().for_each(|words| app.assert_shows(words));
    if app.context.device == InputDevice::Touch {
        assert_names_no_key(app);
    }
}

#[track_caller]
fn assert_names_no_key(app: &mut App) {
    let text = app.draw().words();
    let key = text.split(|character: char| !character.is_alphanumeric()).find(|word| KEY_WORDS.contains(word));
    assert_eq!(key, None, "{text}");
}

/// Brings up each overlay in turn, and calls `look` with its name and some words that it must show.
fn tour(window: &str, screen: Screen, look: impl Fn(&mut App, &str, &[&str])) {
    let (data, mut app) = tree_game(window);
    app.use_screen(screen);
    app.press("Right T");
    look(&mut app, "hint", &["Hint: right"]);
    app.press("P");
    look(&mut app, "pause", &["PAUSED", "Resume", "Restart", "How to play", "Settings", "Timeline", "Quit"]);
    app.press("H");
    look(&mut app, "help", &["Thin Ice", "Close", "Walk onto the ice"]);
    app.press("H F3 , .");
    app.click(centre_of(&app, (3, 2)));
    look(&mut app, "inspector", &["a #0 at (3, 2)", "walk at", "toy.rhai:", "the way to the"]);
    app.press("F3 P S S S S S S S S");
    look(&mut app, "error", &["speed_of_light", "toy.rhai:10:", "Nothing is lost"]);
    app.press("R G");
    app.context.notice.show("This level has changed since you began it. A restart plays the new version.");
    look(&mut app, "banner-and-notice", &["KEEP GOING!", "the new version."]);
    app.press_and_settle("R Right Right Right");
    look(&mut app, "ending", &["The hero has reached the ice.", "A new best result", "Play again", "Undo", "Menu"]);
    data.write("scripts/toy/toy.rhai", TREE_SCRIPT.replace("{ RIGHT }", "{ UP }"));
    app.reload_changed_files();
    app.press("C");
    look(&mut app, "comparison", &["first differ at tick 1", "from here."]);
}

#[test]
fn every_overlay_fits_the_usual_screens() {
    SCREENS.into_iter().for_each(|screen| tour(DARK, screen, check));
}

#[test]
fn every_overlay_fits_the_small_screens() {
    SMALL_SCREENS.into_iter().for_each(|screen| tour(DARK, screen, check));
}

#[test]
fn every_overlay_can_be_read_in_a_pack_with_a_light_background() {
    tour(LIGHT, (800, 600, false), |app, name, words| check(app, &format!("light-{name}"), words));
}

#[test]
fn the_main_buttons_and_an_errors_location_stay_on_the_most_awkward_screens() {
    for screen in [(256, 256, false), (256, 256, true), (4000, 256, false)] {
        tour(DARK, screen, |app, name, _| {
            let list = app.draw();
            assert!(list.targets.iter().all(|target| target.overlap(list.bounds()) == *target), "{name} {screen:?}");
            match name {
                "pause" => app.assert_shows("Resume"),
                "ending" => app.assert_shows("The hero"),
                "error" => app.assert_shows("toy.rhai:10:"),
                _ => {}
            }
        });
    }
}

#[test]
fn the_overlays_fit_waka_waka_in_its_own_window_and_in_a_larger_one() {
    for screen in [WAKAS_WINDOW, SCREENS[2]] {
        let data = Scratch::with(&[]);
        let mut app = game(&data, with_setting(bundled("waka"), "lives", "2"), "");
        app.use_screen(screen);
        check(&mut app, "waka-ready", &["READY!"]);
        app.run(2 * SETTLE_FRAMES);
        app.tap("P");
        check(&mut app, "waka-pause", &["PAUSED"]);
        app.tap("H");
        check(&mut app, "waka-help", &["Close"]);
        app.tap("H ,");
        let (x, y) = pixels(&app.play(), "ghost")[0];
        app.click(centre_of(&app, ((x + 8) / 16, (y + 8) / 16)));
        check(&mut app, "waka-inspector", &["ghost #", "ghost.rhai:"]);
        app.tap("P");
        while !app.play().game().is_over() {
            app.run(SETTLE_FRAMES);
        }
        app.run(3 * SETTLE_FRAMES);
        check(&mut app, "waka-ending", &["GAME OVER", "Play again"]);
    }
}

#[test]
fn the_longest_help_fits_in_two_columns_and_in_three() {
    for screen in [(700, 600, false), SCREENS[2]] {
        let (_data, mut app) = bundled_game("delve", "");
        app.use_screen(screen);
        app.tap("H");
        app.assert_fits("long-help");
        app.tap("End");
        app.assert_fits("long-help-end");
        app.assert_shows("Seed 0");
    }
}

#[test]
fn a_touch_screen_names_no_key_in_a_warning() {
    let (_data, mut app) = bundled_game("sokoban", "####### #-----# #-@$-.# #-----# #######");
    app.use_screen(SCREENS[0]);
    app.press("Up Right Down");
    app.assert_shows("A box is stuck for good. Tap Undo");
    assert_names_no_key(&mut app);
}

#[test]
fn a_hint_and_the_stuck_warning_fit_beside_their_marks() {
    for (ruleset, keys, text) in
        [("gems", "T", "Hint"), ("sokoban", "Up Right Down", "stuck"), ("antarctic", "T", "Hint")]
    {
        let map = if ruleset == "sokoban" { "####### #-----# #-@$-.# #-----# #######" } else { "" };
        let (_data, mut app) = bundled_game(ruleset, map);
        app.press_and_settle(keys);
        for screen in SCREENS {
            app.use_screen(screen);
            app.assert_shows(text);
            app.assert_fits(&format!("hint-{ruleset}"));
        }
    }
}

#[test]
fn huge_texts_leave_the_buttons_and_an_errors_location_in_view() {
    let long = "word ".repeat(2_000);
    let patch = format!(r#"title: "{long}", help: ["{long}", ""], events: {{ "won": (banner: "{long}") }}"#);
    let script = format!(
        r#"fn decide(me, game) {{}}
        fn end_tick(game) {{ let text = "{long}"; if game.pressed("go") {{ game.win(text) }} else {{ throw text }} }}"#
    );
    let data = toy("turns", "a", &patch, &script);
    let mut app = game(&data, data.load_options("toy"), "");
    app.use_screen((320, 300, true));
    app.press("H");
    check(&mut app, "huge-help", &["Close"]);
    app.press("H S");
    check(&mut app, "huge-error", &["toy.rhai:2:", "word word"]);
    app.press_and_settle("G");
    check(&mut app, "huge-ending", &["Play again"]);
}

#[test]
fn a_restart_gives_the_board_back_the_room_that_a_long_text_took() {
    let script = r#"fn decide(me, game) {} fn end_tick(game) { for n in 0..60 { game.log += "word "; } }"#;
    let data =
        toy("turns", "a. .. .. .. .. .. .. ..", r#"hud: { "news": (side: "top", text: "News: {log}") }"#, script);
    let mut app = game(&data, data.load_options("toy"), "");
    app.use_screen((390, 400, true));
    let mut area_after = |keys| {
        app.press(keys);
        app.draw();
        app.layout().area()
    };
    let [at_first, with_text, restarted] = ["V", "G", "R"].map(&mut area_after);
    assert!(with_text != at_first && restarted == at_first, "{at_first:?} {with_text:?} {restarted:?}");
}
