//! The window on different monitors and keyboard layouts, among other windows, and after a kill.

use super::desktop::{Desktop, Window};
use crate::workspace::{CommandOutput, GRIDLING, Workspace};

const HALL: &str = "############\n#@       $.#\n#          #\n############";

fn saved_state(workspace: &Workspace) -> serde_json::Value {
    workspace.run("replay data/saves/sokoban.json --json").json()
}

fn wait_for_size(window: &Window, size: (usize, usize)) {
    window.wait_for(&format!("the size {size:?}"), |window| window.size() == size);
}

#[test]
#[ignore = "needs Xvfb; run test.sh"]
fn the_window_suits_the_monitor_unless_the_game_fixes_its_size() {
    let workspace = Workspace::with(&[]);
    for (screen, scale, game, size) in [
        ("1920x1080", "1.5", "antarctic", (1872, 960)),
        ("1366x768", "1", "antarctic", (1280, 688)),
        ("2560x1440", "1", "sokoban", (1600, 1000)),
        ("2560x1440", "1", "waka", (448, 576)),
        ("1920x1080", "1.5", "waka", (672, 864)),
    ] {
        let desktop = Desktop::with_screen(&workspace, screen);
        let mut command = desktop.command(GRIDLING);
        command.env("WINIT_X11_SCALE_FACTOR", scale);
        let window = desktop.open_with(command, &format!("play {game}"));
        assert_eq!(window.size(), size, "{game} on {screen}");
        window.close();
    }
    assert_eq!(workspace.read("data/settings.json"), "", "a size that the player did not choose must not be stored");
}

#[test]
#[ignore = "needs Xvfb; run test.sh"]
fn the_window_keeps_its_size_from_screen_to_screen_and_remembers_the_players() {
    let workspace = Workspace::with(&[]);
    let desktop = Desktop::new(&workspace);
    let window = desktop.open("play sokoban");
    window.send("windowsize WINDOW 900 700");
    wait_for_size(&window, (900, 700));
    window.close();

    let window = desktop.open("play waka");
    assert_eq!(window.size(), (448, 576));
    // These keys open the settings over the game, then the editor, and then go back to the pause menu.
    for (keys, title) in [("Escape Up Up Up Return", "Gridling"), ("Escape e", "editor"), ("Escape", "paused")] {
        window.send(&format!("key --delay 200 {keys} sleep 0.5"));
        window.wait_for_title(title);
        assert_eq!(window.size(), (448, 576), "{title}");
    }
    window.send("key --delay 200 Down Down Return sleep 0.5");
    window.wait_for("the menu", |window| window.title() == "Gridling");
    assert_eq!(window.size(), (448, 576));
    window.close();

    let window = desktop.open("");
    window.wait_for("Waka Waka, from the menu", |window| {
        window.send("key Return sleep 1");
        window.title().contains("Waka Waka")
    });
    assert_eq!(window.size(), (900, 700), "a game that is opened from the menu must not resize the window");
    window.send("key F11");
    window.close();
    let settings: serde_json::Value = serde_json::from_str(&workspace.read("data/settings.json")).unwrap();
    assert_eq!(settings["window"], serde_json::json!({ "size": [900, 700], "fullscreen": true }));
}

#[test]
#[ignore = "needs Xvfb; run test.sh"]
fn the_window_opens_maximised_or_in_full_screen_as_it_was_left() {
    let workspace = Workspace::with(&[("data/settings.json", r#"{"window": {"maximised": true}}"#)]);
    let desktop = Desktop::new(&workspace);
    let _manager = desktop.start_window_manager();
    let window = desktop.open("play sokoban");
    window.wait_for("the whole width, under a title bar", |window| matches!(window.size(), (1024, 700..800)));
    window.send("key F11");
    wait_for_size(&window, (1024, 800));
    window.close();
    wait_for_size(&desktop.open("play sokoban"), (1024, 800));
}

#[test]
#[ignore = "needs Xvfb; run test.sh"]
fn a_window_resized_to_the_whole_screen_is_remembered_as_full_screen() {
    let workspace = Workspace::with(&[]);
    let desktop = Desktop::new(&workspace);
    let window = desktop.open("play sokoban");
    let initial_size = window.size();
    for (size, is_fullscreen) in [((1024, 800), true), (initial_size, false)] {
        window.send(&format!("windowsize WINDOW {} {}", size.0, size.1));
        window.wait_for("the setting", |_| {
            let settings = serde_json::from_str::<serde_json::Value>(&workspace.read("data/settings.json"));
            settings.is_ok_and(|settings| settings["window"] == serde_json::json!({ "fullscreen": is_fullscreen }))
        });
    }
    window.close();
}

#[test]
#[ignore = "needs Xvfb; run test.sh"]
fn a_covered_window_draws_nothing_but_reloads_and_takes_keys() {
    const SCRIPT: &str = "mine/scripts/sokoban/mine.rhai";
    let workspace = Workspace::with(&[(SCRIPT, "")]);
    let desktop = Desktop::new(&workspace);
    let covered = desktop.open("play sokoban --mod mine");
    let _cover = desktop.open("play antarctic");
    workspace.write(SCRIPT, r#"fn overlay(game) { print("drawn"); } fn end_tick(game) { print("played"); }"#);
    let logged = |word: &str| workspace.read("err.log").contains(word);
    covered.wait_for("a reload", |_| logged("Reloaded"));
    covered.send("windowfocus --sync WINDOW key F3 Right");
    covered.wait_for("a turn", |_| logged("played"));
    assert!(!logged("drawn"));
    covered.send("windowraise WINDOW");
    covered.wait_for("a frame", |_| logged("drawn"));
    covered.close();
}

#[test]
#[ignore = "needs Xvfb; run test.sh"]
fn every_fast_press_is_played_and_control_r_does_not_restart() {
    let workspace = Workspace::with(&[("hall.txt", HALL)]);
    let desktop = Desktop::new(&workspace);
    let window = desktop.open("play sokoban --map hall.txt");
    window.send(&format!("key --delay 8 {} ctrl+r Down", ["Right Left"; 7].join(" ")));
    window.close();
    assert_eq!(saved_state(&workspace)["vars"]["moves"], 15);
}

#[test]
#[ignore = "needs Xvfb; run test.sh"]
fn a_key_that_is_held_as_the_focus_returns_does_nothing() {
    let workspace = Workspace::with(&[("hall.txt", HALL)]);
    let desktop = Desktop::new(&workspace);
    let window = desktop.open("play sokoban --map hall.txt");
    window.send("key Right sleep 0.2 search --maxdepth 0 --name  windowfocus");
    window.wait_for_title("paused");
    // The key R is held for long enough to repeat.
    window.send("keydown r windowfocus --sync WINDOW sleep 1 keyup r key Right");
    window.close();
    assert_eq!(saved_state(&workspace)["vars"]["moves"], 2);
}

#[test]
#[ignore = "needs Xvfb; run test.sh"]
fn on_a_french_keyboard_the_key_in_the_position_of_w_moves_up() {
    let workspace = Workspace::with(&[("hall.txt", HALL)]);
    let desktop = Desktop::new(&workspace);
    let window = desktop.open("play sokoban --map hall.txt");
    // The first key that xdotool sends activates xdotool's own layout, so the layout is changed after it.
    window.send("key Down");
    CommandOutput::of(desktop.command("setxkbmap").arg("fr")).succeeds();
    window.send("key d z q");
    window.close();
    let state = saved_state(&workspace);
    assert_eq!((&state["vars"]["moves"], &state["entities"][0]["y"]), (&4.into(), &1.into()));
}

#[test]
#[ignore = "needs Xvfb; run test.sh"]
fn a_setting_is_typed_in_the_keyboards_layout() {
    let ruleset = r#"(clock: "turns", board: (width: 1, height: 1), settings: { "name": (default: "") })"#;
    let workspace = Workspace::with(&[("rulesets/a.ron", ruleset), ("resources/common/menu.txt", "a")]);
    let desktop = Desktop::new(&workspace);
    let window = desktop.open("");
    window.send("key --delay 200 Tab Down Return");
    CommandOutput::of(desktop.command("setxkbmap").arg("fr")).succeeds();
    window.send("key --delay 200 shift+a eacute dead_circumflex e");
    CommandOutput::of(desktop.command("setxkbmap").arg("ru")).succeeds();
    window.send("key --delay 200 Cyrillic_zhe Return Escape");
    window.wait_for("the setting to be stored", |_| workspace.read("data/settings.json").contains("\"Aéêж\""));
    // The Russian layout has no Q, so Ctrl+Q is sent with the code of the key in that position.
    window.send("key ctrl+24");
    window.wait_for("the window to close", |window| window.title().is_empty());
    window.close();
}

#[test]
#[ignore = "needs Xvfb; run test.sh"]
fn unfinished_files_in_the_data_folder_are_deleted_at_startup() {
    let files = [
        ("data/saves/.gridling-unfinished-a1", false),
        ("data/best/.gridling-unfinished-b2", false),
        ("data/.gridling-unfinished-c3", false),
        ("data/.tmpK3xQ9z", true),
    ];
    let workspace = Workspace::with(&files.map(|(path, _)| (path, "half")));
    Desktop::new(&workspace).open("").close();
    assert_eq!(files.map(|(path, _)| (path, workspace.path(path).exists())), files);
}
