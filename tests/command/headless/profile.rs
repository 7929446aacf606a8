//! `--profile`, `--interpret`, and what `check` reports about functions that are not compiled.

use crate::workspace::Workspace;

fn with_fish_script(script: &str) -> Workspace {
    Workspace::with(&[("m/scripts/antarctic/m.rhai", script)])
}

#[test]
fn the_profile_adds_up_all_threads_and_says_what_prevented_reuse() {
    let workspace = with_fish_script("fn decide(me, game) { game.all(\"whale\"); super::decide(me, game) }");
    let line = "simulate antarctic --mod m --set whales=0 --set seals=0 --set fish=9 --games 4 --ticks 5 --threads 2";
    let output = workspace.run(&format!("{line} --json --profile")).says(0, &["not reused when it uses `all`"]);
    let row = |function: &str| {
        let row =
            output.stderr.lines().find(|line| line.contains(function)).unwrap_or_else(|| panic!("{}", output.stderr));
        row.split_whitespace().take(2).collect::<Vec<_>>()
    };
    assert_eq!(row("decide at m/scripts/antarctic/m.rhai:1:4"), ["200", "0%"]);
    assert_eq!(row("decide at <bundled>/scripts/antarctic/animal.rhai")[0], "200");
    assert!(serde_json::from_str::<serde_json::Value>(&output.stdout).is_ok(), "{}", output.stdout);
}

#[test]
fn check_and_the_profile_name_a_function_that_is_not_compiled_and_the_cause() {
    let workspace = with_fish_script("fn preferences(kind) {\n    let own = [|| kind.prefers];\n    own[0].call()\n}");
    let checked = workspace.run("check antarctic --mod m").succeeds();
    let line =
        checked.lines().find(|line| line.starts_with("interpreted: `preferences`, because it passes a closure on"));
    assert!(line.is_some_and(|line| line.contains("m/scripts/antarctic/m.rhai:2:")), "{checked}");
    assert!(checked.ends_with("antarctic: ok\n"));
    workspace
        .run("run antarctic --mod m --bot random --ticks 1 --profile")
        .says(0, &["interpreted, because it passes a closure on"]);
}

#[test]
fn the_interpreter_plays_the_same_game() {
    let workspace = Workspace::with(&[]);
    let line = "run blast --bot rival --ticks 600 --json";
    assert_eq!(workspace.run(line).succeeds(), workspace.run(&format!("{line} --interpret")).succeeds());
}
