//! Mods, replays and saves from an earlier release still work. Never regenerate `tests/fixtures/released/`.

use std::path::Path;

use crate::workspace::{Workspace, files_under};

const MODS: [&str; 6] = ["boulder", "campaign", "hunger", "moody", "own-names", "wolves"];

/// Creates a workspace with a copy of `tests/fixtures/released/`.
fn released_files() -> Workspace {
    let workspace = Workspace::with(&[]);
    let fixtures = Path::new("tests/fixtures/released");
    for file in files_under(fixtures) {
        workspace.write(file.strip_prefix(fixtures).unwrap().to_str().unwrap(), std::fs::read(&file).unwrap());
    }
    workspace
}

/// Asserts that a replay or save plays to its last tick with no warning, and so with the state hashes that it records.
fn assert_plays_to_its_end(workspace: &Workspace, file: &str, options: &str) {
    let recording: serde_json::Value = serde_json::from_str(&workspace.read(file)).unwrap();
    let last_check = recording["checks"].as_array().unwrap().last().unwrap();
    let state = workspace.run(&format!("replay {file} {options} --json")).json();
    assert_eq!(state["tick"], last_check[0], "{file}");
}

#[test]
fn released_replays_and_saves_of_the_bundled_games_play_the_same() {
    let workspace = released_files();
    for game in ["antarctic", "blast", "sokoban", "waka", "waka-plus"] {
        assert_plays_to_its_end(&workspace, &format!("replays/{game}.json"), "");
        assert_plays_to_its_end(&workspace, &format!("data/saves/{game}.json"), "");
    }
}

#[test]
fn released_mods_pass_check_and_play_their_replays_the_same() {
    let workspace = released_files();
    for name in MODS {
        workspace.run(&format!("check {name} --mod mods/{name}")).says(0, &[]);
        assert_plays_to_its_end(&workspace, &format!("replays/{name}.json"), &format!("--mod mods/{name}"));
    }
}

#[test]
fn a_released_mod_with_a_bundled_games_name_is_told_to_add_an_id_and_then_plays_the_same() {
    let workspace = released_files();
    for (name, ticks) in [("life", 120), ("snake", 900)] {
        let path = format!("mods/{name}/rulesets/{name}.ron");
        let replay = format!("replay replays/{name}.json --mod mods/{name} --json");
        let step = format!(r#"id: "my-{name}","#);
        workspace.run(&replay).says(1, &[&format!("{path}:1:1"), &format!("add `{step}`")]);
        workspace.write(&path, workspace.read(&path).replacen('(', &format!("({step}"), 1));
        workspace.run(&format!("check {name} --mod mods/{name}")).says(0, &[]);
        let state: serde_json::Value = serde_json::from_str(&workspace.run(&replay).says(0, &[]).stdout).unwrap();
        assert_eq!(state["tick"], ticks);
    }
}

#[test]
fn bundled_visual_effects_do_not_break_a_mod_that_removes_or_reuses_their_names() {
    let monsters = r#"(kinds: { "ghost": None, "ogre": (layer: "actors") }, map: (legend: { "g": "ogre" }))"#;
    let waka = r#"(kinds: { "waka": (on_contact: { "ghost": None }) })"#;
    let layers = ["player", "whale", "seal", "penguin", "fish"].map(|kind| format!(r#""{kind}": (layer: "sea")"#));
    let layers = format!(r#"(layers: {{ "animals": None, "sea": 1 }}, kinds: {{ {} }})"#, layers.join(", "));
    let workspace = Workspace::with(&[
        ("a/rulesets/waka.patch.ron", monsters),
        ("b/rulesets/waka.patch.ron", waka),
        ("a/rulesets/antarctic.patch.ron", &layers),
        ("a/scripts/antarctic/own.rhai", "fn emit(game, name, times) {} fn steps_to_the_chick(game) { \"far\" }"),
        ("sea.txt", "@s.\n...\n..p"),
        ("keys.txt", "right"),
    ]);
    workspace.run("run waka --mod a --mod b --ticks 5 --png a.png").says(0, &[]);
    let lost = workspace.run("run antarctic --mod a --map sea.txt --input keys.txt --png b.png --json").says(0, &[]);
    assert!(lost.stdout.contains("swam into a seal"));
}

#[test]
fn penguin_hunts_aids_work_in_a_mod_that_removes_its_penguins_or_renames_its_helpers() {
    let animal = include_str!("../../../scripts/antarctic/animal.rhai").replace("hunters_of", "enemies_of");
    let workspace = Workspace::with(&[("m/scripts/antarctic/animal.rhai", &animal)]);
    workspace.run("run antarctic --mod m --png a.png").says(0, &[]);
    for (kind, other) in [("penguin", "player"), ("player", "penguin")] {
        let patch = format!(
            r#"(
                kinds: {{ "{kind}": None, "whale": (data: (eats: ["seal"])) }},
                map: (legend: {{ "p": [], "@": [] }}),
            )"#
        );
        let script = format!(
            r#"fn validate(game) {{}}
            fn animals_left(game) {{}}
            fn place_penguins(game) {{ game.create("{other}", game.cell(3, 3)); }}
            fn start(game) {{ super::start(game); print(aid_start_is_clear(game)); }}"#
        );
        workspace.write("m/rulesets/antarctic.patch.ron", patch);
        workspace.write("m/scripts/antarctic/own.rhai", script);
        workspace.run("run antarctic --mod m --png a.png").says(0, &[]);
    }
}
