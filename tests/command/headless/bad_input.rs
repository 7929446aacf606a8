//! Wrong arguments and bad input files: each gets an error that says where the problem is and what to do.

use crate::workspace::{CommandOutput, GRIDLING, Workspace};

const MAZE: &str = "11111\n1p701\n11111";

#[test]
fn a_file_or_a_title_in_place_of_a_name_gets_the_right_command() {
    let workspace = Workspace::with(&[
        ("config.json", r#"{"map": "map.txt", "lives": 2}"#),
        ("map.txt", MAZE),
        ("my levels/a.xsb", "#@$.#"),
        ("broken.json", "{"),
        ("own/rulesets/waka.patch.ron", "()"),
    ]);
    for (given, command) in [
        ("config.json", "gridling play waka --config config.json"),
        ("map.txt", "gridling play waka --map map.txt"),
        ("./map.txt", "gridling play waka --map ./map.txt"),
        ("broken.json", "gridling play GAME --config broken.json"),
        ("own", "gridling play GAME --mod own"),
        ("own/", "gridling play GAME --mod own/"),
        ("own/ --mod own", "gridling play GAME --mod own\n"),
        ("./own", "gridling play GAME --mod ./own"),
        ("penguin", "gridling play antarctic"),
        ("Penguin-Hunt", "gridling play antarctic"),
    ] {
        workspace.run(&format!("play {given}")).says(1, &[command]);
    }
}

#[test]
fn play_says_that_a_config_in_the_folder_is_not_in_use() {
    let workspace = Workspace::with(&[("config.json", r#"{"lives": 2}"#)]);
    workspace.run("play waka").says(1, &["config.json in this folder is not in use", "--config config.json"]);
    for line in ["play waka --config config.json", "play antarctic"] {
        assert!(!workspace.run(line).says(1, &["no display"]).stderr.contains("not in use"));
    }
}

#[test]
fn bad_input_is_refused_with_its_location_and_cause() {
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
        ("run waka --config noted.json", &["noted.json:1:1", "comments are not allowed"]),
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
        assert!(workspace.run(line).says(1, words).stderr.starts_with("error"), "{line}");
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
        let piped = CommandOutput::of(workspace.command(GRIDLING).args(["run", game, "--input", "-"]).stdin(input));
        let expected = expected.map(|words| words.replace("in.txt", "<stdin>"));
        piped.says(1, &expected.each_ref().map(String::as_str));
    }
}
