//! Lasting variables in the commands that play without a window.

use crate::workspace::{Workspace, files_under};

const RULESET: &str = r#"(
    clock: "turns", on_press: "press", board: (width: 1, height: 1), layers: {}, kinds: {},
    variables: (coins: 0, unlocked: []), lasting: { "coins": "total", "unlocked": "set" },
    actions: { "open": (keys: "O") },
)"#;
const SCRIPT: &str = r#"fn press(game) { if "key" in game.unlocked { game.coins += 5; game.win("Open"); } }"#;
const SCENARIOS: &str = r#"(scenarios: {
    "a key opens the door": (lasting: { "unlocked": ["key"], "coins": 1 }, input: "open", vars: { "coins": 6 }),
    "the door is locked at first": (input: "open", vars: { "coins": 0 }),
})"#;

fn vault() -> Workspace {
    Workspace::with(&[
        ("m/rulesets/vault.ron", RULESET),
        ("m/scripts/vault/vault.rhai", SCRIPT),
        ("m/scripts/vault/tests/door.ron", SCENARIOS),
        ("k.txt", "open"),
    ])
}

#[test]
fn commands_start_from_the_declared_or_given_values_and_store_nothing() {
    let workspace = vault();
    let given = r#"--mod m --lasting coins=2 --lasting unlocked=["key"]"#;
    assert_eq!(workspace.run("run vault --mod m --input k.txt --json").json()["vars"]["coins"], 0);
    let played = workspace.run(&format!("run vault {given} --input k.txt --json --record r.json")).json();
    assert_eq!(played["vars"]["coins"], 7);
    assert_eq!(workspace.run("replay r.json --mod m --json").json(), played);
    workspace.write("other/rulesets/vault.patch.ron", r#"(title: "Vault")"#);
    assert_eq!(workspace.run("compare r.json --mod m --with other --json").json()["same"], true);
    workspace.run(&format!("solve vault {given} --record s.json")).succeeds();
    assert_eq!(workspace.run("replay s.json --mod m --json").json(), played);
    workspace.run("test vault --mod m").succeeds();
    assert!(files_under(&workspace.path("")).iter().all(|path| !path.to_string_lossy().contains("lasting")));
}

#[test]
fn a_wrong_start_value_is_refused() {
    let workspace = vault();
    workspace.run("run vault --mod m --lasting cions=2").says(1, &["lasting variable", "did you mean `coins`"]);
    workspace.run("run vault --mod m --lasting coins=many").says(1, &["holds only a whole number"]);
    workspace.run("export vault --mod m --lasting coins=2 --zip v.zip").says(1, &["cannot take --lasting"]);
    workspace.write("m/scripts/vault/tests/door.ron", SCENARIOS.replace(r#"["key"]"#, "3"));
    workspace.run("test vault --mod m").says(1, &["door.ron:2:", "holds only a list"]);
}
