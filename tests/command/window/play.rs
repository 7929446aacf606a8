//! Playing games in the window: drawing, keys and clicks, reloading, rewinding and saving.

use std::ops::Range;

use super::desktop::{Desktop, Window};
use super::marker::{MarkedBoard, WHOLE_BOARD, write_marker_mod};
use crate::workspace::{CommandOutput, GRIDLING, Workspace};

/// A maze in which Waka goes left along the bottom, and can turn up at the corner to reach the only fruit.
const CORNER: &str = "1111111\n1711111\n1011111\n1000p11\n1111111";
/// A maze in which a ghost comes down the corridor at Waka, with the only fruit behind it.
const CORRIDOR: &str = "111111111111\n1p0000000g71\n111111111111";
/// The rows of Waka Waka's maze, which lie between the panels that a paused game has at the top and the bottom.
const MAZE_ROWS: Range<u32> = 80..530;

/// Returns a check that a window shows these `rows` of Waka Waka's canvas as `gridling run RUN --png` draws them.
fn looks_like_png(workspace: &Workspace, run: &str, rows: Range<u32>) -> impl Fn(&Window) -> bool + use<> {
    workspace.run(&format!("run {run} --png expected.png")).succeeds();
    let expected = image::open(workspace.path("expected.png")).unwrap().into_rgb8();
    move |window| {
        let shot = window.screenshot();
        let mut pixels = expected.enumerate_pixels().filter(|(_, y, _)| rows.contains(y));
        pixels.all(|(x, y, pixel)| shot.at(x as usize, y as usize).iter().zip(pixel.0).all(|(a, b)| a.abs_diff(b) <= 1))
    }
}

fn pixel_counter(colour: [u8; 3]) -> impl Fn(&Window) -> usize {
    move |window| window.screenshot().count(|pixel| pixel == colour)
}

/// Returns a check that the end screen's border has appeared since this call, as a long line of the accent colour.
fn has_end_screen(window: &Window, accent: [u8; 3]) -> impl Fn(&Window) -> bool + use<> {
    let earlier = window.screenshot().lines_of(accent, 100);
    move |window| window.screenshot().lines_of(accent, 100).iter().any(|line| !earlier.contains(line))
}

#[test]
#[ignore = "needs Xvfb; run test.sh"]
fn waka_opens_at_448_by_576_and_space_draws_white_lines() {
    let workspace = Workspace::with(&[]);
    let desktop = Desktop::new(&workspace);
    let window = desktop.open("play waka --seed 7");
    assert_eq!(window.size(), (448, 576));
    window.send("key Home");
    window.wait_for_title("Waka Waka (paused)");
    window.wait_for("the maze as `run` draws it", looks_like_png(&workspace, "waka", MAZE_ROWS));
    let (white, without_lines) = (pixel_counter([255; 3]), pixel_counter([255; 3])(&window));
    window.send("key space");
    window.wait_for("the lines", looks_like_png(&workspace, "waka --overlay", MAZE_ROWS));
    assert!(white(&window) > without_lines + 600);

    window.send("windowsize WINDOW 1000 790");
    window.wait_for("a larger maze in the middle", |window| {
        let shot = window.screenshot();
        let lit: Vec<usize> = (0..1000).filter(|&x| shot.at(x, 200) != [0; 3]).collect();
        lit.first().zip(lit.last()).is_some_and(|(left, right)| right - left > 540 && (left + right).abs_diff(1000) < 8)
    });
    window.close();
    assert_eq!(workspace.read("err.log"), "", "a machine with no sound device must stay quiet");
}

#[test]
#[ignore = "needs Xvfb; run test.sh"]
fn waka_turns_and_the_end_screen_appears() {
    let workspace = Workspace::with(&[("corner.txt", CORNER)]);
    let desktop = Desktop::new(&workspace);
    let window = desktop.open("play waka --map corner.txt --record game.json");
    let end_screen = has_end_screen(&window, [0xff, 0xd5, 0x2e]);
    window.send("key w");
    window.wait_for_title("won");
    window.wait_for("the end screen", end_screen);
    window.close();
    let state = workspace.run("replay game.json --json").json();
    assert_eq!((&state["outcome"], &state["entities"][0]["heading"]), (&"won".into(), &"up".into()));
}

#[test]
#[ignore = "needs Xvfb; run test.sh"]
fn the_penguin_steps_and_the_end_screen_appears() {
    let workspace = Workspace::with(&[("sea.txt", ".....\n@....\n.....\n.....\n..w.p")]);
    let desktop = Desktop::new(&workspace);
    let window = desktop.open("play antarctic --map sea.txt --record game.json");
    let end_screen = has_end_screen(&window, [0xff, 0xe7, 0x5e]);
    window.send("key --delay 500 Down Down Down");
    window.wait_for_title("lost");
    window.wait_for("the end screen", end_screen);
    window.close();
    let first_step = workspace.run("replay game.json --ticks 1 --json").json();
    assert_eq!((&first_step["entities"][0]["x"], &first_step["entities"][0]["y"]), (&0.into(), &2.into()));
}

#[test]
#[ignore = "needs Xvfb; run test.sh"]
fn a_script_is_edited_during_play_and_the_game_survives_typos() {
    const SCRIPT: &str = "mine/scripts/waka/mine.rhai";
    let loop_of_fruit = "11111111\n1077p071\n11111111";
    let workspace = Workspace::with(&[("map.txt", loop_of_fruit), (SCRIPT, "")]);
    let desktop = Desktop::new(&workspace);
    let window = desktop.open("play waka --map map.txt --mod mine --record game.json");
    window.wait_for("a score of 20", looks_like_png(&workspace, "waka --map map.txt --ticks 100", 0..48));
    let logged = |words: &'static str| window.wait_for(words, |_| workspace.read("err.log").contains(words));
    let error_pixels = pixel_counter([0xff, 0x8a, 0x80]);

    workspace.write(SCRIPT, "fn steer_waka(me, game) {\n    RIGHT +\n}");
    logged("mine.rhai:3:1");
    window.wait_for("the error on screen", |window| error_pixels(window) > 50);
    assert!(!window.title().contains("paused"));

    workspace.write(SCRIPT, "fn steer_waka(me, game) { loop {} }");
    logged("operations in one call");
    logged("in `steer_waka` at mine/scripts/waka/mine.rhai:1:4");

    // No key is ever pressed, so only the new script can take Waka to the last fruit.
    workspace.write(SCRIPT, "fn steer_waka(me, game) { RIGHT }");
    window.wait_for_title("won");
    window.wait_for("the error to clear", |window| error_pixels(window) == 0);
    window.close();
    let trace = workspace.run("replay game.json --mod mine --json --trace").succeeds();
    let scores: Vec<serde_json::Value> = trace
        .lines()
        .map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()["vars"]["score"].take())
        .collect();
    assert_eq!((&scores[0], &scores[scores.len() - 1]), (&20.into(), &30.into()));
}

#[test]
#[ignore = "needs Xvfb; run test.sh"]
fn reloading_goes_on_after_a_mods_folder_is_removed_and_made_again() {
    const SCRIPT: &str = "mine/scripts/sokoban/mine.rhai";
    let workspace = Workspace::with(&[(SCRIPT, "")]);
    let desktop = Desktop::new(&workspace);
    let window = desktop.open("play sokoban --mod mine");
    let logged = |words: &str| window.wait_for(words, |_| workspace.read("err.log").contains(words));
    std::fs::remove_dir_all(workspace.path("mine")).unwrap();
    logged("mod folder mine not found");
    for word in ["once", "twice"] {
        workspace.write(SCRIPT, format!("fn start(game) {{ print(\"{word}\"); }}"));
        logged(word);
    }
    window.close();
}

#[test]
#[ignore = "needs Xvfb; run test.sh"]
fn holding_the_rewind_key_undoes_a_lost_life() {
    let workspace = Workspace::with(&[("map.txt", CORRIDOR)]);
    let desktop = Desktop::new(&workspace);
    write_marker_mod(&workspace, "waka", "if game.lives == 1 { game.board.area }");
    let window = desktop.open("play waka --map map.txt --set lives=2 --mod marker --record game.json");
    MarkedBoard::wait_for(&window, "a lost life", |_| true);
    window.send("key p keydown z");
    window.wait_for("the life to come back", |window| MarkedBoard::in_window(window).is_none());
    window.send("keyup z");
    window.close();
    let state = workspace.run("replay game.json --mod marker --json").json();
    assert!(state["vars"]["lives"] == 2 && state["tick"].as_u64() < Some(153), "{state}");
}

#[test]
#[ignore = "needs Xvfb; run test.sh"]
fn a_closed_game_is_continued_from_the_menu_and_a_replay_can_be_watched() {
    let workspace = Workspace::with(&[("marker/resources/common/menu.txt", "sokoban")]);
    write_marker_mod(&workspace, "sokoban", "if game.moves == 1 { game.board.area }");
    let desktop = Desktop::new(&workspace);
    let window = desktop.open("play sokoban --set level=3 --mod marker --record game.json");
    window.send("key Left");
    MarkedBoard::wait_for(&window, "a step", |_| true);
    window.close();

    let window = desktop.open("--mod marker");
    window.wait_for("the saved game", |window| {
        window.send("key Return sleep 1");
        window.title().contains("Sokoban (level 3")
    });
    MarkedBoard::wait_for(&window, "the saved step", |_| true);
    window.close();

    let window = desktop.open("replay game.json --mod marker --watch");
    window.wait_for_title("paused");
    MarkedBoard::wait_for(&window, "the end of the replay", |_| true);
    window.close();
}

#[test]
#[ignore = "needs Xvfb; run test.sh"]
fn losing_the_focus_pauses_and_a_kill_leaves_a_whole_save() {
    let workspace = Workspace::with(&[]);
    let desktop = Desktop::new(&workspace);
    let window = desktop.open("play waka");
    let at_the_start = looks_like_png(&workspace, "waka", 0..48);
    window.wait_for("the first fruit", |window| !at_the_start(window));
    window.send("search --maxdepth 0 --name  windowfocus");
    window.wait_for_title("paused");
    window.wait_for("a save", |_| workspace.path("data/saves/waka.json").exists());
    CommandOutput::of(workspace.command("sh").args(["-c", &format!("kill -9 {}", window.process_id())])).succeeds();
    assert!(workspace.run("replay data/saves/waka.json --json").json()["vars"]["score"].as_u64() > Some(0));
}

#[test]
#[ignore = "needs Xvfb; run test.sh"]
fn no_graphics_driver_says_what_to_install() {
    let workspace = Workspace::with(&[]);
    let desktop = Desktop::new(&workspace);
    let hidden = ["VK_ICD_FILENAMES", "VK_DRIVER_FILES", "__EGL_VENDOR_LIBRARY_FILENAMES"]
        .map(|name| (name, workspace.path("none.json")));
    CommandOutput::of(desktop.command(GRIDLING).envs(hidden))
        .says(1, &["no graphics driver", "mesa-vulkan-drivers", "gridling run"]);
}

#[test]
#[ignore = "needs Xvfb; run test.sh"]
fn mines_is_won_with_real_clicks() {
    let workspace = Workspace::with(&[]);
    write_marker_mod(&workspace, "mines", WHOLE_BOARD);
    let planned = workspace.run("run mines --seed 2 --bot careful --record plan.json --json").json();
    assert_eq!(planned["outcome"], "won");
    let inputs =
        |file: &str| serde_json::from_str::<serde_json::Value>(&workspace.read(file)).unwrap()["inputs"].clone();

    let desktop = Desktop::new(&workspace);
    let window = desktop.open("play mines --seed 2 --mod marker --record played.json");
    let board = MarkedBoard::wait_for(&window, "the board", |board| board.width == board.height);
    window.send(&format!("mousemove {} {} click 1", board.left - 3, board.top + board.height / 2));
    for word in inputs("plan.json").as_array().unwrap().iter().flat_map(|line| line.as_str().unwrap().split(' ')) {
        let [action, x, y] = word.split(['@', ',']).collect::<Vec<_>>()[..] else { panic!("{word}") };
        let cell = (x.parse().unwrap(), y.parse().unwrap());
        MarkedBoard::click(&window, (9, 9), cell, if action == "dig" { 1 } else { 3 });
    }
    window.wait_for_title("won");
    window.close();
    assert_eq!(inputs("played.json"), inputs("plan.json"));
}

#[test]
#[ignore = "needs Xvfb; run test.sh"]
fn delve_takes_diagonals_and_answers() {
    let workspace = Workspace::with(&[("room.txt", "#####\n#@..#\n#.!.#\n#..>#\n#####")]);
    let desktop = Desktop::new(&workspace);
    let window = desktop.open("play delve --map room.txt --seed 1 --record game.json");
    window.send("key --delay 300 n f 2 f Escape n");
    window.close();
    assert_eq!(workspace.run("replay game.json --json").json()["board"]["number"], 2);
    assert!(workspace.read("game.json").contains("?2"));
}

#[test]
#[ignore = "needs Xvfb; run test.sh"]
fn the_wheel_zooms_the_board() {
    let workspace = Workspace::with(&[]);
    write_marker_mod(&workspace, "antarctic", r#"game.first("player")"#);
    let desktop = Desktop::new(&workspace);
    let window = desktop.open("play antarctic --mod marker");
    let before = MarkedBoard::wait_for(&window, "the player's cell", |cell| cell.width == cell.height);
    let middle = (before.left + before.width / 2, before.top + before.height / 2);
    window.send(&format!("mousemove {} {} click 4 click 4", middle.0, middle.1));
    MarkedBoard::wait_for(&window, "a larger cell", |cell| cell.width > before.width + 4);
    window.close();
}

#[test]
#[ignore = "needs Xvfb; run test.sh"]
fn the_mouse_alone_solves_a_level_and_goes_back_to_the_menu() {
    let workspace = Workspace::with(&[("marker/resources/sokoban/levels.txt", "#######\n#@  $.#\n#######")]);
    write_marker_mod(&workspace, "sokoban", WHOLE_BOARD);
    let desktop = Desktop::new(&workspace);
    let window = desktop.open("play sokoban --mod marker");
    for column in 2..=4 {
        MarkedBoard::click(&window, (7, 3), (column, 1), 1);
        window.send("sleep 0.3");
    }
    window.wait_for_title("won");
    window.send("click 8");
    window.wait_for("the menu", |window| window.title() == "Gridling");
    window.close();
    assert_eq!(std::fs::read_dir(workspace.path("data/best/replays")).unwrap().count(), 1);
}

#[test]
#[ignore = "needs Xvfb; run test.sh"]
fn only_fair_starts_are_played_unless_a_seed_is_given() {
    // With this many whales, many seeds lose on the first move.
    let sea = "antarctic --set size=15 --set whales=14 --set seals=0 --set fish=0";
    let workspace = Workspace::with(&[("keys.txt", "left")]);
    let is_lost = |seed: &str| {
        workspace.run(&format!("run {sea} --seed {seed} --input keys.txt --json")).json()["outcome"] == "lost"
    };
    let hopeless = (0..20).map(|seed| seed.to_string()).filter(|seed| is_lost(seed)).collect::<Vec<_>>();
    assert!(hopeless.len() >= 5);
    let desktop = Desktop::new(&workspace);
    let window = desktop.open(&format!("play {sea}"));
    // The title has the seed while the debug overlay is on.
    window.send("key space");
    window.wait_for_title("seed");
    for _ in 0..12 {
        let title = window.title();
        let seed: String = title.chars().filter(char::is_ascii_digit).collect();
        assert!(!is_lost(&seed), "{title}");
        window.send("key r");
        window.wait_for("another seed", |window| window.title() != title);
    }
    window.close();
    let window = desktop.open(&format!("play {sea} --seed {}", hopeless[0]));
    window.send("key space r Left");
    window.wait_for_title(&format!("seed {}, lost", hopeless[0]));
    window.close();
}
