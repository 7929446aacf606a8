//! `run`, `check`, `test` and `list` on the bundled games.

use std::io::Read;
use std::process::Stdio;

use serde_json::json;

use crate::workspace::{GRIDLING, Ran, Workspace};

pub const GAMES: [&str; 12] = [
    "antarctic",
    "blast",
    "caves",
    "delve",
    "gems",
    "life",
    "meadow",
    "mines",
    "snake",
    "sokoban",
    "waka",
    "waka-plus",
];
/// Those of the first release, which are the larger ones.
pub const FIRST_GAMES: [&str; 5] = ["antarctic", "blast", "sokoban", "waka", "waka-plus"];
const MAZE: &str = "111111\n17p0g1\n111111";

#[test]
fn every_bundled_game_is_listed_checks_clean_and_passes_its_scenarios() {
    let workspace = Workspace::with(&[]);
    let list = workspace.run("list").quiet();
    let listed: Vec<&str> =
        list.lines().filter(|line| line.contains(": ")).filter_map(|line| line.split(':').next()).collect();
    assert_eq!(listed, GAMES);
    for game in GAMES {
        assert!(workspace.run(&format!("check {game}")).quiet().ends_with(": ok\n"));
        let least = if FIRST_GAMES.contains(&game) { 30 } else { 8 };
        assert!(workspace.run(&format!("test {game}")).quiet().lines().count() > least, "{game}");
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
    assert_eq!(workspace.run(&format!("{game} --json --trace --ticks 9")).quiet().lines().count(), 10);
    assert!(workspace.run(game).quiet().starts_with(&format!("{MAZE}\ntick 4: running\n  lives = 3\n")));
    let won = workspace.run("run waka --map map.txt --ticks 999999999999 --json").json();
    assert_eq!((&won["tick"], &won["reason"]), (&json!(9), &json!("Waka collected every fruit")));
}

#[test]
fn the_defaults_are_those_of_the_rules() {
    let list = Workspace::with(&[]).run("list").quiet();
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
        let ran = workspace
            .run("run waka --config a/config.json --json")
            .says(0, &["warning", "`livs`", "`lives`", "a/config.json:1:19"]);
        serde_json::from_str::<serde_json::Value>(&ran.out).unwrap()["vars"]["fruit"].take()
    };
    assert_eq!(fruit(), 2);
    workspace.write("a/m.txt", MAZE);
    assert_eq!(fruit(), 1);
}

#[test]
fn bad_input_is_refused_with_its_place_and_cause() {
    let workspace = Workspace::with(&[
        ("ragged.txt", "1111\n1p71\n111"),
        ("open.txt", "1111\n1p70\n1111"),
        ("plus map.txt", "11111\n1p8c1\n11111"),
        ("plus.json", r#"{"map": "plus map.txt"}"#),
        ("empty.txt", ""),
        ("cut.json", "{\"lives\": 3,\n\"speed\": }"),
        ("noted.json", "// Mine\n{}"),
        ("fast.json", "{\n  \"speed\": 3}"),
        ("keys.txt", "left\n  lfet 30"),
        ("wait.txt", "left 30"),
        ("long.txt", "99999999999999999999999"),
    ]);
    for (line, words) in [
        ("run waka --map ragged.txt", &["ragged.txt:3:3", "row 3 has 3 cells"][..]),
        ("run waka --map open.txt", &["open.txt:2:4", "border"]),
        (
            "run waka --config plus.json",
            &["plus map.txt:2:3", "character", "gridling play waka-plus --config plus.json"],
        ),
        ("run waka --map gone.txt", &["gone.txt not found"]),
        ("run waka --config cut.json", &["cut.json:2:10", "invalid JSON"]),
        ("run waka --config noted.json", &["noted.json:1:1", "cannot have comments"]),
        ("run waka --config fast.json", &["fast.json:2:12", "`speed`", "from 1 to 2"]),
        ("run waka --input keys.txt", &["keys.txt:2:3", "did you mean `left`?"]),
        ("run waka --input long.txt", &["long.txt:1:1", "limit"]),
        ("run antarctic --input wait.txt", &["wait.txt:1:6", "turn-based"]),
        ("run antarctic --set fish=1e30", &["`fish`", "from 0 to 1000000"]),
        ("run sokoban --set level=99", &["no level 99"]),
        ("run wakka", &["did you mean `waka`?"]),
        ("run waka --map empty.txt", &["no rows", "the file is empty"]),
        ("run sokoban --map keys.txt", &["no rows", "`map.legend`"]),
        ("run waka --map vaul", &["vaul not found; did you mean `vault`?"]),
        ("run waka --mod nowhere", &["nowhere not found"]),
        ("run waka --mod keys.txt", &["cannot use keys.txt", "a mod is a folder or a zip"]),
        ("play waka", &["no display", "install", "`gridling run`"]),
    ] {
        assert!(workspace.run(line).says(1, words).err.starts_with("error"), "{line}");
    }
    for line in ["run", "run waka --set lives", "run waka --ticks -1", "simulate waka --games 0", "frobnicate"] {
        workspace.run(line).says(2, &["error"]);
    }
    for (line, cause) in [
        ("run waka --seed 99999999999999999999", "this number is too large"),
        ("run waka --seed 1.5", "expected a whole number"),
        ("run waka --ticks 99999999999999999999", "expected a whole number from 0 to 1000000000000"),
        ("simulate waka --games 1 --threads 70000", "expected a whole number from 1 to 1024"),
    ] {
        workspace.run(line).says(2, &[cause]);
    }
}

#[test]
fn an_input_that_fails_while_the_game_runs_is_shown_with_its_file_line_and_word() {
    let ruleset = r#"(clock: "turns", on_press: "press", board: (width: 5, height: 5), layers: { "ground": 0 },
        actions: { "ask": (), "shrink": (), "fail": (), "dig": (keys: ["MouseLeft"]) })"#;
    let script = r#"fn press(game) {
        if game.pressed("ask") { game.offer("Which?", ["a", "b"], "chosen"); }
        if game.pressed("shrink") { game.new_board(2, 2); }
        if game.pressed("fail") { throw "it failed"; }
    }
    fn chosen(game, index) {}"#;
    let workspace = Workspace::with(&[("rulesets/toy.ron", ruleset), ("scripts/toy/rules.rhai", script)]);
    for (game, words, expected) in [
        ("sokoban", "right\ndown\n?1", ["--> in.txt:3:1", "3 | ?1", "nothing is on offer"]),
        ("sokoban", "2(rl) # ?2\n0r ?1 left", ["--> in.txt:2:4", "2 | 0r ?1 left", "in tick 5"]),
        ("waka", "30 +left\n0 ?1", ["--> in.txt:2:3", "2 | 0 ?1", "nothing is on offer"]),
        ("toy", "ask ?1\nask ?3", ["--> in.txt:2:5", "2 | ask ?3", "from ?1 to ?2, not ?3"]),
        ("toy", "ask\n\n  ask", ["--> in.txt:3:3", "3 |   ask", "not a key"]),
        ("toy", "dig@4,4 shrink\ndig@4,4", ["--> in.txt:2:1", "2 | dig@4,4", "off the board, which is 2 by 2"]),
        ("toy", "dig@1,1\n fail", ["rules.rhai:4:", "it failed", "input is `fail`, at in.txt:2:2"]),
    ] {
        workspace.write("in.txt", words);
        workspace.run(&format!("run {game} --input in.txt")).says(1, &expected);
        let input = std::fs::File::open(workspace.path("in.txt")).unwrap();
        let piped = Ran::of(workspace.command(GRIDLING).args(["run", game, "--input", "-"]).stdin(input));
        let expected = expected.map(|words| words.replace("in.txt", "<stdin>"));
        piped.says(1, &expected.each_ref().map(String::as_str));
    }
}

#[test]
fn no_command_writes_over_what_it_reads() {
    let files = [("m.txt", MAZE), ("c.json", "{}"), ("keys.txt", "left")];
    let workspace = Workspace::with(&files);
    workspace.run("run waka --record game.json").quiet();
    for line in [
        "run waka --map m.txt --record ./m.txt",
        "run waka --input keys.txt --png keys.txt",
        "play waka --config c.json --record c.json",
        "simulate waka --games 1 --config c.json --rows c.json",
        "replay game.json --gif game.json",
    ] {
        workspace.run(line).says(1, &["this command reads it"]);
    }
    assert!(files.iter().all(|(path, text)| workspace.read(path) == *text));
    workspace.run("replay game.json").quiet();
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
    let ran = Workspace::with(&[]).run("run waka --set modeLengths=[0,9] --ticks 5 --explain ghost --json").json();
    let decision = &ran["decision"];
    assert_eq!(
        (&ran["entity"]["kind"], &decision["tick"], &decision["function"]),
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
