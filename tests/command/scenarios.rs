//! Scenarios that set and expect variables.

use crate::workspace::{Ran, Workspace};

fn run_scenario(fields: &str) -> Ran {
    let ruleset = r#"(clock: "turns", board: (width: 3, height: 2), layers: { "ground": 0 }, kinds: { "dot": (layer: "ground") },
        actions: { "go": (keys: "MouseLeft") }, on_press: "warm",
        variables: (bag: [], last: ()), cell_variables: (heat: 0))"#;
    let script = "fn warm(game) { game.pointer.heat += 1; game.bag.push(#{ way: UP }); game.last = game.pointer; }";
    let scenarios = format!("(scenarios: {{ \"it\": (\n{fields}) }})");
    let files = [("rulesets/w.ron", ruleset), ("scripts/w/w.rhai", script), ("scripts/w/tests/t.ron", &scenarios)];
    Workspace::with(&files).run("test w")
}

#[test]
fn what_is_set_is_played_on_and_can_be_expected() {
    for fields in [
        r#"set: (bag: [7]), input: "go@1,0", vars: (bag: [7, (way: "up")], last: (1, 0))"#,
        r#"set: { "heat": 2, "heat@0,1": 10 }, input: "go@1,0", vars: { "heat": ["232", [10, 2, 2]], "heat@1,0": 3 }"#,
        r#"input: "go@1,0", vars: (last: [1, 0]), then: [(set: (heat: ["..4", "..."]), vars: { "heat@1,0": 0 })]"#,
    ] {
        run_scenario(fields).quiet();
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
        let ran = run_scenario(fields).says(1, &[]);
        let said = ran.out + ran.err.as_str();
        assert!(said.contains(words) && said.contains("t.ron:2:"), "{fields}: {said}");
    }
}
