//! `test`: scenarios that set and expect variables, and how a failed scenario is reported.

use crate::workspace::{CommandOutput, Workspace};

/// Runs `gridling test` on one scenario with these `fields`, in a small game where a click warms a cell.
fn run_scenario(fields: &str) -> CommandOutput {
    let ruleset = r#"(clock: "turns", board: (width: 3, height: 2), layers: { "ground": 0 }, kinds: { "dot": (layer: "ground") },
        actions: { "go": (keys: "MouseLeft") }, on_press: "warm",
        variables: (bag: [], last: ()), cell_variables: (heat: 0))"#;
    let script = "fn warm(game) { game.pointer.heat += 1; game.bag.push(#{ way: UP }); game.last = game.pointer; }";
    let scenarios = format!("(scenarios: {{ \"it\": (\n{fields}) }})");
    let files = [("rulesets/w.ron", ruleset), ("scripts/w/w.rhai", script), ("scripts/w/tests/t.ron", &scenarios)];
    Workspace::with(&files).run("test w")
}

#[test]
fn a_scenario_can_set_and_expect_variables() {
    for fields in [
        r#"set: (bag: [7]), input: "go@1,0", vars: (bag: [7, (way: "up")], last: (1, 0))"#,
        r#"set: { "heat": 2, "heat@0,1": 10 }, input: "go@1,0", vars: { "heat": ["232", [10, 2, 2]], "heat@1,0": 3 }"#,
        r#"input: "go@1,0", vars: (last: [1, 0]), then: [(set: (heat: ["..4", "..."]), vars: { "heat@1,0": 0 })]"#,
    ] {
        run_scenario(fields).succeeds();
    }
}

#[test]
fn a_wrong_expectation_or_setting_is_named_at_its_line() {
    for (fields, words) in [
        (r#"input: "go@1,0", vars: (bag: [(way: "down")])"#, "expected `[{way: down}]`, found `[{way: up}]`"),
        (r#"input: "go@1,0", vars: (bag: [])"#, "expected `[]`"),
        (r#"input: "go@1,0", vars: (heat: 0)"#, "heat at (1, 0) after tick 1: expected `0`, found `1`"),
        (r#"vars: (heat: ["000"])"#, "the board has 2 rows, not 1"),
        (r#"set: { "heat@3,0": 1 }, tick: 0"#, "(3, 0) is off the board"),
        (r#"set: (heat: true), tick: 0"#, "only whole numbers"),
        (r#"set: { "dot.n": 1 }, tick: 0"#, "no entity on the board has `dot.n`"),
        (r#"input: "go@3,0", tick: 1"#, "(3, 0) is off the board"),
        (r#"set: (bga: 1), tick: 0"#, "did you mean `bag`"),
    ] {
        let output = run_scenario(fields).says(1, &[]);
        let printed = output.stdout + output.stderr.as_str();
        assert!(printed.contains(words) && printed.contains("t.ron:2:"), "{fields}: {printed}");
    }
}

#[test]
fn a_failed_scenario_shows_the_board_and_the_difference() {
    let scenario = r#"(scenarios: { "wrong": (map: ["11111", "17p01", "11111"], input: "right 16", cells: { "waka": (1, 1) }), "idle": (input: "9") })"#;
    let workspace = Workspace::with(&[("m/scripts/waka/tests/mine.ron", scenario)]);
    workspace.run("test waka --mod m --only mine").says(1, &["expects nothing"]);
    workspace.write("m/scripts/waka/tests/mine.ron", r#"(scenarios: { "slip": (vars: (livs: 3)) })"#);
    assert!(!workspace.run("test waka --mod m --only mine").says(1, &["`lives`?"]).stderr.contains("expects nothing"));
    workspace.write("m/scripts/waka/tests/mine.ron", scenario.replace(r#", "idle": (input: "9")"#, ""));
    let output = workspace
        .run("test waka --mod m --only mine:")
        .says(1, &["expected `[(1, 1)]`, found `[(3, 1)]`", "mine.ron:1:"]);
    assert!(
        output.stdout.contains("FAILED mine: wrong")
            && output.stdout.contains("170p1")
            && output.stdout.ends_with("0 passed, 1 failed\n")
    );
}
