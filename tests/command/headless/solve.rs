//! `solve`, and scenarios that use the solver.

use serde_json::{Value, json};

use crate::workspace::Workspace;

const LEVELS: &str = "; No keeper\n####\n#$.#\n####\n\n; Easy\n######\n#@$ .#\n######\n\n; Cornered\n\
    ########\n#$ ... #\n#  $   #\n#  @ $ #\n#      #\n#      #\n########\n";
/// A level with too many positions for a short search: nine boxes in an open room.
const HARD: &str =
    "###########\n#...      #\n#... $ $  #\n#...$ $ $ #\n#    $ $  #\n#   $ @ $ #\n#         #\n###########\n";

#[test]
fn every_turn_based_game_is_solved_with_inputs_and_a_replay_that_win() {
    let workspace = Workspace::with(&[]);
    let games =
        ["sokoban --set level=3", "antarctic --seed 1", "mines", "gems --set moves=2 --set goal=150 --set size=5"];
    for game in games {
        let found = workspace.run(&format!("solve {game} --json --seconds 600 --record won.json")).json();
        assert_eq!(found["result"], "solved", "{game}");
        workspace.write("keys.txt", found["inputs"].as_str().unwrap());
        for again in [format!("run {game} --input keys.txt --json"), "replay won.json --json".to_owned()] {
            let state = workspace.run(&again).json();
            assert_eq!((&state["outcome"], &state["tick"]), (&json!("won"), &found["ticks"]), "{again}");
        }
    }
}

#[test]
fn any_number_of_threads_gives_the_same_answer() {
    let workspace = Workspace::with(&[]);
    let answer = |threads| {
        let mut found = workspace
            .run(&format!("solve sokoban --set level=7 --shortest --seconds 600 --json --threads {threads}"))
            .json();
        found["seconds"].take();
        found
    };
    let alone = answer(1);
    assert!(alone["shortest"] == true && alone["steps"].as_u64() > Some(5_000), "{alone}");
    assert_eq!(answer(3), alone);
}

#[test]
fn solving_a_collection_continues_past_a_level_that_is_refused() {
    let workspace = Workspace::with(&[("levels.xsb", LEVELS)]);
    let table = workspace
        .run("solve sokoban --map levels.xsb --all --record won")
        .says(1, &["level 1: this level has no keeper"])
        .stdout;
    let rows: Vec<Vec<&str>> = table.lines().map(|row| row.split_whitespace().collect()).collect();
    assert_eq!(rows[1], ["1", "error"]);
    assert_eq!([&rows[2][..3], &rows[2][5..]].concat(), ["2", "solved", "2", "Easy"]);
    assert_eq!(rows[3][..2], ["3", "unsolvable*"]);
    assert!(
        table.contains("1 of 3 levels solved") && table.contains("1 unsolvable, 1 with an error\n* relies"),
        "{table}"
    );
    assert_eq!(workspace.run("replay won/level-2.json --json").json()["outcome"], "won");
    assert_eq!(workspace.path("won").read_dir().unwrap().count(), 1);

    let lines = workspace.run("solve sokoban --map levels.xsb --all --json").stdout;
    let results: Vec<Value> =
        lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["result"].take()).collect();
    assert_eq!(results, ["error", "solved", "unsolvable"]);
    workspace.run("solve antarctic --all").says(1, &["no map, and so no levels"]);
}

#[test]
fn all_levels_are_refused_for_a_wrong_setting_as_one_level_is() {
    let workspace = Workspace::with(&[
        ("levels.xsb", "#####\n#@$.#\n#####\n\n######\n#@ $.#\n######\n"),
        ("m/rulesets/sokoban.patch.ron", r#"(settings: { "limit": (default: 100, min: 1, max: 1000) })"#),
        ("wrong.json", r#"{ "limit": 0, "level": "x" }"#),
    ]);
    let game = "solve sokoban --mod m --map levels.xsb";
    for (line, status) in [
        (format!("{game} --set limit=x"), 1),
        (format!("{game} --set limit=1001"), 1),
        (format!("{game} --set level=3"), 1),
        (format!("{game} --config wrong.json"), 1),
        (format!("{game} --preset none"), 1),
        (format!("{game} --set limt=5"), 0),
        ("solve antarctic --set size=x".to_owned(), 1),
    ] {
        let one = workspace.run(&line).says(status, &[if status == 0 { "warning" } else { "error" }]);
        let all = workspace.run(&format!("{line} --all")).says(status, &[]);
        assert_eq!((all.stderr, all.stdout.is_empty()), (one.stderr, one.stdout.is_empty()), "{line}");
    }
}

#[test]
fn a_heuristic_that_hides_a_solution_is_reported() {
    let workspace = Workspace::with(&[
        ("levels.xsb", "######\n#@$ .#\n######\n"),
        ("m/rulesets/sokoban.patch.ron", r#"(solver: (hopeless: "is_lost"))"#),
        ("m/scripts/sokoban/lost.rhai", "fn is_lost(game, survey) { true }"),
        (
            "m/scripts/sokoban/tests/mine.ron",
            r########"(scenarios: { "a": (map: ["#####", "#@$.#", "#####"], solvable: true) })"########,
        ),
    ]);
    for option in ["", "--all"] {
        let output = workspace.run(&format!("solve sokoban --mod m --map levels.xsb {option}"));
        assert!(output.says(0, &["hopeless) is wrong"]).stdout.contains("solved in"));
    }
    workspace
        .run("test sokoban --mod m --only mine")
        .says(1, &["hopeless) is wrong", "mine.ron:1:", "this wins: right"]);
}

#[test]
fn check_finds_the_mistakes_in_a_hint_function() {
    let patch = |fields: &str| format!("(solver: ({fields}))");
    for (fields, script, status, words) in [
        (r#"hint: "advice""#, "fn advise(game) {}", 1, &["advice", "gems.patch.ron:1:17"][..]),
        (r#"hint: "advise""#, "fn advise(me, game) {}", 1, &["advise", "(game)"]),
        (r#"hint: "advise""#, r#"fn advise(game) { "swap" }"#, 1, &["needs a cell", "advise.rhai:1:"]),
        (r#"hint: "advise""#, "fn advise(game) { game.score = 1; }", 1, &["advise.rhai:1:"]),
        (r#"hint: "advise", hints: false"#, "fn advise(game) {}", 0, &["never called, because `hints` is false"]),
    ] {
        let patch = patch(fields);
        let workspace =
            Workspace::with(&[("m/rulesets/gems.patch.ron", &patch), ("m/scripts/gems/advise.rhai", script)]);
        workspace.run("check gems --mod m").says(status, words);
    }
}

#[test]
fn a_par_that_no_win_can_meet_is_pointed_out() {
    let workspace = Workspace::with(&[(
        "m/rulesets/sokoban.patch.ron",
        r#"(map: (data: (par: 0)), best: (lowest: None, par: "par"))"#,
    )]);
    let run = |command: &str, par: i32| {
        workspace.write("room.txt", format!("; par: {par}\n######\n#@$-.#\n######\n"));
        workspace.run(&format!("{command} sokoban --mod m --map room.txt"))
    };
    run("check", -3).says(0, &["no win can meet a par below 0", "room.txt:1:8"]);
    assert!(run("solve --shortest", 1).succeeds().contains("the level's par of 1 is lower"));
    assert!(!run("solve --shortest", 2).succeeds().contains("par"));
}

#[test]
fn check_says_when_a_mod_has_outdated_the_hint_function() {
    let workspace = Workspace::with(&[("m/rulesets/gems.patch.ron", "(solver: (hints: false))")]);
    assert!(!workspace.run("check gems --mod m").succeeds().contains("hint"));
    workspace.write("m/scripts/gems/more.rhai", "fn end_tick(game) {}");
    assert!(workspace.run("check gems --mod m").succeeds().contains("its `hint` was written for other rules"));
}

#[test]
fn a_scenario_fails_on_another_hint_or_other_hopeless_cells() {
    let scenario = |fields: &str| format!(r#"(scenarios: {{ "a": ({fields}) }})"#);
    for (ruleset, fields, words) in [
        ("gems", r#"map: ["tasp", "eers", "rrtp", "sepa"], hint: """#, "hint after tick 0: expected ``, found `swap@"),
        ("sokoban", "hopeless: (1, 1)", "expected `[(1, 1)]`, found `false`"),
        ("sokoban", r#"hint: "left""#, "names no `hint` function"),
    ] {
        let workspace = Workspace::with(&[(&format!("m/scripts/{ruleset}/tests/mine.ron"), &scenario(fields))]);
        workspace.run(&format!("test {ruleset} --mod m --only mine")).says(1, &[words, "mine.ron:1:"]);
    }
}

#[test]
fn giving_up_and_unsolvable_are_answers_and_not_failures() {
    let workspace = Workspace::with(&[("hard.xsb", HARD), ("levels.xsb", LEVELS)]);
    for (option, limit) in [("--seconds 0", "time"), ("--memory 1 --seconds 600", "memory")] {
        let found = workspace.run(&format!("solve sokoban --map hard.xsb --shortest --json {option}")).json();
        assert_eq!((&found["result"], &found["limit"], found.get("inputs")), (&json!("gave_up"), &json!(limit), None));
    }
    let lost = workspace.run("solve antarctic --seed 94 --json").json();
    assert_eq!((&lost["result"], &lost["relied_on"]), (&json!("unsolvable"), &json!([])));
    let cornered = "solve sokoban --map levels.xsb --set level=3";
    assert!(
        workspace.run(cornered).succeeds().contains("relies on the pack's own pruning (interchangeable, hopeless)")
    );
    assert!(!workspace.run(&format!("{cornered} --unaided")).succeeds().contains("relies"));
    workspace.run(&format!("{cornered} --record none.json")).says(0, &["no replay was written"]);
    assert!(!workspace.path("none.json").exists());
}

#[test]
fn a_scripts_error_is_reported_with_inputs_that_reach_it() {
    let script = r#"fn end_tick(game) { if game.pushes == 1 && game.first("keeper").cell.x == 1 { [][3] } }"#;
    let workspace =
        Workspace::with(&[("bug/scripts/sokoban/bug.rhai", script), ("room.xsb", "########\n#@$   .#\n########")]);
    let game = "sokoban --mod bug --map room.xsb";
    let failed = workspace
        .run(&format!("solve {game} --shortest --json"))
        .says(1, &["bug.rhai:1:", "with the inputs: right left"]);
    let found: Value = serde_json::from_str(&failed.stdout).unwrap();
    workspace.write("keys.txt", found["inputs"].as_str().unwrap());
    workspace.run(&format!("run {game} --input keys.txt")).says(1, &[found["error"].as_str().unwrap()]);
}

#[test]
fn real_time_games_and_bad_options_are_refused() {
    let workspace = Workspace::with(&[("levels.xsb", LEVELS)]);
    for line in ["solve waka", "solve waka --all"] {
        workspace.run(line).says(1, &["`waka` runs in real time"]);
    }
    workspace
        .run("solve sokoban --set level=10 --shortest --seconds 600 --record none/won.json")
        .says(1, &["its folder does not exist"]);
    workspace.run("solve sokoban --all --record levels.xsb").says(1, &["names a folder"]);
    workspace.run("solve sokoban --seconds NaN").says(2, &["such as 0.5"]);
    workspace
        .run("solve sokoban --map levels.xsb --set level=2 --record levels.xsb")
        .says(1, &["this command reads it"]);
}

#[test]
fn a_scenario_can_expect_a_solution_or_its_length() {
    let scenarios = r#########"(scenarios: {
        "right": (map: ["######", "#@$ .#", "######"], solvable: true, shortest: 2, then: [(input: "right", shortest: 1)]),
        "too short": (map: ["######", "#@$ .#", "######"], shortest: 1),
        "without help": (map: ["######", "#@$ .#", "######"], solvable: true, unaided: true),
        "stuck": (map: ["########", "#$ ... #", "#  $   #", "#  @ $ #", "#      #", "#      #", "########"], solvable: true),
    })"#########;
    let workspace = Workspace::with(&[
        ("m/scripts/sokoban/tests/mine.ron", scenarios),
        ("m/scripts/waka/tests/mine.ron", r#"(scenarios: { "a": (solvable: true) })"#),
    ]);
    let words = [
        "this wins: right right",
        "`unaided: true` turns that off",
        "shortest solution after tick 0: expected `1`, found `2`",
        "solvable after tick 0: expected `true`, found `false`",
    ];
    assert!(workspace.run("test sokoban --mod m --only mine").says(1, &words).stdout.contains("2 passed, 2 failed"));
    workspace.run("test waka --mod m --only mine").says(1, &["runs in real time", "mine.ron:1:"]);
}
