//! `run`, `list`, `check` and `test` on the bundled games, and the options of `run`.

use std::io::Read;
use std::process::Stdio;

use serde_json::json;

use crate::workspace::{GAMES, GRIDLING, LARGER_GAMES, Workspace};

const MAZE: &str = "111111\n17p0g1\n111111";

#[test]
fn every_bundled_game_is_listed_checks_clean_and_passes_its_scenarios() {
    let workspace = Workspace::with(&[]);
    let list = workspace.run("list").succeeds();
    let listed: Vec<&str> =
        list.lines().filter(|line| line.contains(": ")).filter_map(|line| line.split(':').next()).collect();
    assert_eq!(listed, GAMES);
    for game in GAMES {
        assert!(workspace.run(&format!("check {game}")).succeeds().ends_with(": ok\n"));
        let min_lines = if LARGER_GAMES.contains(&game) { 30 } else { 8 };
        assert!(workspace.run(&format!("test {game}")).succeeds().lines().count() > min_lines, "{game}");
    }
}

#[test]
fn the_state_prints_as_json_or_as_a_board() {
    let workspace = Workspace::with(&[("map.txt", MAZE), ("keys.txt", "3 # wait\nright")]);
    let game = "run waka --map map.txt --input keys.txt";
    let expected = json!({"tick": 4, "outcome": "running", "vars": {"lives": 3, "fruit": 1, "mode": "scatter", "score": 0, "phase": 0}, "entities": [
        {"id": 0, "kind": "waka", "x": 2, "y": 1, "px": 30, "py": 16, "heading": "right", "vars": {"wanted": {"way": "right"}}},
        {"id": 1, "kind": "ghost", "x": 4, "y": 1, "px": 60, "py": 16, "heading": "left"}]});
    assert_eq!(workspace.run(&format!("{game} --json")).json(), expected);
    assert_eq!(workspace.run(&format!("{game} --json --trace --ticks 9")).succeeds().lines().count(), 10);
    assert!(workspace.run(game).succeeds().starts_with(&format!("{MAZE}\ntick 4: running\n  lives = 3\n")));
    let won = workspace.run("run waka --map map.txt --ticks 999999999999 --json").json();
    assert_eq!((&won["tick"], &won["reason"]), (&json!(9), &json!("Waka collected every fruit")));
}

#[test]
fn list_shows_the_default_settings() {
    let list = Workspace::with(&[]).run("list").succeeds();
    assert!(list.contains("size=41, whales=5, seals=20, fish=500\n"));
    assert!(
        list.contains(
            "lives=3, speed=1, modeLengths=[7, 20, 7, 20, 5, 20, 5, 1000], frightenedLength=7, sodaLength=7\n"
        )
    );
}

#[test]
fn a_map_is_found_beside_its_config_and_then_in_the_working_directory() {
    let workspace =
        Workspace::with(&[("a/config.json", r#"{"map": "m.txt", "livs": 9}"#), ("m.txt", "11111\n1p771\n11111")]);
    let fruit = || {
        let output = workspace
            .run("run waka --config a/config.json --json")
            .says(0, &["warning", "`livs`", "`lives`", "a/config.json:1:19"]);
        serde_json::from_str::<serde_json::Value>(&output.stdout).unwrap()["vars"]["fruit"].take()
    };
    assert_eq!(fruit(), 2);
    workspace.write("a/m.txt", MAZE);
    assert_eq!(fruit(), 1);
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let workspace = Workspace::with(&[]);
    let mut command = workspace.command(GRIDLING);
    let command = command.args("run waka --set lives=1000000 --ticks 999999999 --json --trace".split(' '));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_decision_is_explained_at_any_tick() {
    let output = Workspace::with(&[]).run("run waka --set modeLengths=[0,9] --ticks 5 --explain ghost --json").json();
    let decision = &output["decision"];
    assert_eq!(
        (&output["entity"]["kind"], &decision["tick"], &decision["function"]),
        (&json!("ghost"), &json!(1), &json!("steer_ghost"))
    );
    assert!(decision["place"].as_str().unwrap().replace('\\', "/").contains("scripts/waka/ghost.rhai:"));
    assert!(
        decision["reads"].as_array().unwrap().contains(&json!({"read": "game.mode", "answer": "chase"})),
        "{decision}"
    );
}

#[test]
fn delves_bot_wins_some_games_and_loses_others() {
    let totals = Workspace::with(&[]).run("simulate delve --bot explorer --games 2 --json").json();
    assert_eq!([&totals["won"], &totals["lost"]], [1, 1]);
}

#[test]
fn the_tour_carries_score_and_lives_into_its_second_maze() {
    let workspace = Workspace::with(&[]);
    let options = "waka-plus --map tour --bot sensible --preset fast --set lives=9";
    let state = workspace.run(&format!("run {options} --ticks 17863 --record tour.json --json")).json();
    let vars = &state["vars"];
    assert_eq!([&state["board"]["level"], &vars["score"], &vars["lives"], &vars["fruit"]], [2, 2940, 7, 283]);
    assert_eq!(workspace.run("replay tour.json --json").json(), state);
}

#[test]
fn the_tour_skips_a_maze_that_a_patch_removes() {
    let patch = r#"(maps: { "vault": None })"#;
    let script = "fn end_tick(game) { game.win(`lives: ${game.lives}`); }";
    let workspace = Workspace::with(&[("m/rulesets/waka.patch.ron", patch), ("m/scripts/waka-plus/m.rhai", script)]);
    let state = workspace.run("run waka-plus --mod m --map tour --ticks 9 --record tour.json --json").json();
    assert_eq!([&state["tick"], &state["board"]["level"], &state["vars"]["lives"]], [3, 3, 3]);
    assert!(workspace.read("tour.json").contains("\"format\": 3"));
}

#[test]
fn explain_shows_the_latest_real_choice_with_the_scripts_own_steps() {
    let workspace = Workspace::with(&[]);
    let explanation = workspace.run("run waka --ticks 20 --explain ghost").succeeds();
    let (forced, real) = explanation.split_once("its latest real choice").unwrap();
    assert!(forced.contains("decided in tick 17") && !forced.contains("target"), "{explanation}");
    for step in ["decided in tick 1 ", "target → (0, 0)", "left: distance → 16.64", "up: can_step → false"] {
        assert!(real.contains(step), "{explanation}");
    }
    workspace.write("sea.txt", "@.....\n.w.p..\n......\n......");
    workspace.write("keys.txt", "up");
    let explanation = workspace.run("run antarctic --map sea.txt --input keys.txt --explain whale").succeeds();
    assert!(
        explanation.contains("may_enter(left) → true") && !explanation.contains("next to nothing"),
        "{explanation}"
    );
}

#[test]
fn print_and_debug_reach_standard_error() {
    let workspace = Workspace::with(&[(
        "m/scripts/waka/m.rhai",
        "fn start(game) {\n print(game.first(\"waka\").kind); debug([LEFT]); }",
    )]);
    let output = workspace.run("run waka --mod m --json").says(0, &[]);
    assert_eq!(
        (output.stderr.as_str(), output.stdout.lines().count()),
        ("waka\nm/scripts/waka/m.rhai:2:34: [left]\n", 1)
    );
}

#[test]
fn a_picture_has_the_size_of_the_screen_that_is_asked_for() {
    let workspace = Workspace::with(&[]);
    let size_of = |options: &str| {
        workspace.run(format!("run sokoban --png picture.png {options}").trim_end()).succeeds();
        let png = std::fs::read(workspace.path("picture.png")).unwrap();
        [16, 20].map(|start| u32::from_be_bytes(png[start..start + 4].try_into().unwrap()))
    };
    assert_eq!(size_of(""), [480, 448]);
    assert_eq!(size_of("--screen 1366x768"), [1366, 768]);
    assert_eq!(size_of("--screen 390x664@3"), [1170, 1992]);
    for screen in ["wide", "390", "0x664", "390x664@0", "99999x99999"] {
        workspace.run(&format!("run sokoban --png picture.png --screen {screen}")).says(2, &["--screen"]);
    }
}
