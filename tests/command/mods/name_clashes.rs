//! Two mods that declare the same variable or setting.

use crate::workspace::Workspace;

const TIMER: &str = "(variables: (timer: 0))";

/// Creates the mods `a` and `b`, each with one patch of `game`.
fn with_patches(game: &str, first: &str, second: &str) -> Workspace {
    let [a, b] = ["a", "b"].map(|name| format!("{name}/rulesets/{game}.patch.ron"));
    Workspace::with(&[(&a, first), (&b, second)])
}

fn timer_on_kind(kind: &str) -> String {
    format!(r#"(kinds: {{ "{kind}": (variables: (timer: 0)) }})"#)
}

#[test]
fn two_mods_cannot_declare_one_new_name_unless_one_needs_the_other() {
    let (cell, setting) = ("(cell_variables: (timer: 0))", r#"(settings: { "timer": (default: 1) })"#);
    let new_kind = r#"(kinds: { "imp": (like: "chaser", variables: (timer: 0)) })"#;
    for (what, first, second) in [
        ("variable", TIMER, TIMER),
        ("cell variable", cell, cell),
        ("setting", setting, setting),
        ("entity variable", &timer_on_kind("ghost"), &timer_on_kind("ghost")),
        ("entity variable", &timer_on_kind("ghost"), &timer_on_kind("chaser")),
        ("entity variable", new_kind, &timer_on_kind("ghost")),
    ] {
        let workspace = with_patches("waka-plus", first, second);
        let [first_column, second_column] = [first, second].map(|patch| patch.find("timer").unwrap() + 1);
        let expected = [
            &format!("the mods `a` and `b` both declare the {what} `timer`"),
            &format!("--> b/rulesets/waka-plus.patch.ron:1:{second_column}"),
            &format!("`a` declares it at a/rulesets/waka-plus.patch.ron:1:{first_column}"),
            "rename it",
            r#"put `needs: ["a"]` in the mod.ron of `b`"#,
        ];
        workspace.run("run waka-plus --mod a --mod b").says(1, &expected);
        workspace.write("b/mod.ron", r#"(needs: "a")"#);
        workspace.run("run waka-plus --mod a --mod b").succeeds();
    }
}

#[test]
fn two_mods_may_change_what_the_game_declares_and_use_one_name_for_separate_things() {
    let (score, lives) = ("(variables: (score: 5))", r#"(settings: { "lives": (default: 5) })"#);
    let level = r#"(settings: { "level": (default: 2, min: 1) })"#;
    let inherited = r#"(kinds: { "fox": (variables: (range: 3)) })"#;
    for (game, first, second) in [
        ("waka", score, score),
        ("waka", lives, lives),
        ("sokoban", level, level),
        ("blast", inherited, inherited),
        ("waka", TIMER, "(cell_variables: (timer: 0))"),
        ("waka", &timer_on_kind("waka"), &timer_on_kind("ghost")),
        ("waka-plus", &timer_on_kind("chaser"), &timer_on_kind("whim")),
        ("waka", r#"(settings: { "luck": (default: 1) })"#, r#"(settings: { "luck": (max: 9) })"#),
    ] {
        with_patches(game, first, second).run(&format!("run {game} --mod a --mod b")).says(0, &[]);
    }
}

#[test]
fn two_mods_share_the_variable_of_a_mod_that_both_need() {
    let workspace = with_patches("sokoban", TIMER, "(variables: (timer: 7))");
    workspace.write("base/rulesets/sokoban.patch.ron", TIMER);
    workspace.write("a/mod.ron", r#"(needs: "base")"#);
    let command = "run sokoban --mod base --mod a --mod b --json";
    workspace.run(command).says(1, &["the mods `base` and `b` both declare"]);
    workspace.write("b/mod.ron", r#"(needs: "base")"#);
    assert_eq!(workspace.run(command).json()["vars"]["timer"], 7);
}

#[test]
fn a_mods_game_cannot_share_a_variable_with_an_unrelated_patch_of_its_parent() {
    let game = r#"(extends: "waka", variables: (timer: 0))"#;
    let workspace = Workspace::with(&[("a/rulesets/waka.patch.ron", TIMER), ("b/rulesets/big.ron", game)]);
    workspace.run("run big --mod b --mod a").says(1, &["both declare the variable `timer`"]);
    workspace.write("a/mod.ron", r#"(needs: "big")"#);
    workspace.run("run big --mod b --mod a").succeeds();
}

#[test]
fn two_mods_of_the_same_name_clash_too() {
    let [a, b] = ["a/mod/rulesets/sokoban.patch.ron", "b/mod/rulesets/sokoban.patch.ron"];
    let workspace = Workspace::with(&[(a, TIMER), (b, TIMER)]);
    workspace.run("run sokoban --mod a/mod --mod b/mod").says(1, &["both declare the variable `timer`", a, b]);
    workspace.write("b/mod/mod.ron", r#"(needs: "mod")"#);
    workspace.run("run sokoban --mod a/mod --mod b/mod").succeeds();
}

#[test]
fn a_patch_does_not_share_a_variable_by_accident_with_a_game_that_extends_the_patched_one() {
    let patch = "(variables: (fright: ()))";
    let workspace = Workspace::with(&[("m/rulesets/waka.patch.ron", patch)]);
    workspace.run("run waka --mod m --ticks 1").succeeds();
    let words = ["the mod m and the game `waka-plus` both declare", "m/rulesets/waka.patch.ron:1:", "waka-plus.ron:"];
    workspace.run("run waka-plus --mod m --ticks 1").says(1, &words);
    workspace.write("m/rulesets/waka-plus.patch.ron", patch);
    workspace.run("run waka-plus --mod m --ticks 1").succeeds();
}

#[test]
fn a_mod_that_clashes_with_a_bundled_child_of_its_game_still_checks_tests_and_exports() {
    let variable = r#"(variables: (round_number: 0), hud: { "n": (side: "top", text: "{round_number}") })"#;
    let setting = r#"(settings: { "firstRound": (default: true) }, hud: { "n": (side: "top", text: "{firstRound}") })"#;
    let kind = r#"(kinds: { "floe": (like: "fish") }, map: (legend: { "o": "floe" }))"#;
    for (game, child, patch) in
        [("waka", "waka-arcade", variable), ("waka-plus", "waka-arcade", setting), ("antarctic", "expedition", kind)]
    {
        let workspace = Workspace::with(&[(&format!("a/rulesets/{game}.patch.ron"), patch)]);
        workspace.run(&format!("check {child} --mod a")).says(1, &["error: "]);
        for command in ["check", "test", "export --zip a.zip"] {
            workspace.run(&format!("{command} {game} --mod a")).succeeds();
        }
        assert!(workspace.run("list --mod a.zip").says(0, &[]).stdout.contains(&format!("{child}: does not load")));
    }
}
