//! A ruleset that has the name of another game: its `id` says whether it changes that game or is a separate one.

use crate::workspace::{GAMES, Workspace};

/// Returns a ruleset that has nothing in common with any bundled game, and starts with `fields`.
fn other_game(fields: &str) -> String {
    format!(
        r#"({fields} clock: "turns", board: (width: 3, height: 3), variables: (mine: 0),
            on_press: "steer", actions: {{ "go": (keys: "G") }})"#
    )
}

const SCRIPT: &str = "fn start(game) { game.mine = 1; } fn steer(game) {}";

fn write_game(workspace: &Workspace, folder: &str, name: &str, fields: &str) {
    workspace.write(&format!("{folder}/rulesets/{name}.ron"), other_game(fields));
    workspace.write(&format!("{folder}/scripts/{name}/own.rhai"), SCRIPT);
}

fn variables(workspace: &Workspace, arguments: &str) -> serde_json::Value {
    workspace.run(&format!("run {arguments} --json")).json()["vars"].take()
}

#[test]
fn a_copied_ruleset_plays_as_the_bundled_game_does() {
    let workspace = Workspace::with(&[]);
    for game in GAMES {
        let path = format!("{game}/rulesets/{game}.ron");
        assert_eq!(
            workspace.run(&format!("copy rulesets/{game}.ron --to {game}")).succeeds(),
            format!("wrote {path}\n")
        );
        assert_eq!(variables(&workspace, &format!("{game} --mod {game}")), variables(&workspace, game));
    }
}

#[test]
fn another_game_with_a_bundled_games_name_needs_an_id_and_then_shares_nothing() {
    let workspace = Workspace::with(&[]);
    for game in GAMES {
        let arguments = format!("{game} --mod {game}");
        write_game(&workspace, game, game, "");
        let expected = [&format!("{game}/rulesets/{game}.ron:1:1"), &*format!(r#"add `id: "my-{game}",`"#)];
        workspace.run(&format!("run {arguments}")).says(1, &expected);
        write_game(&workspace, game, game, r#"id: "mine","#);
        assert_eq!(variables(&workspace, &arguments), serde_json::json!({ "mine": 1 }));
    }
    workspace.run("test waka --mod waka").says(1, &["there is no scenario"]);
    write_game(&workspace, "waka", "waka", r#"id: "mine", window: (backdrop: (frames: "waka/fruit.png")),"#);
    workspace.run("check waka --mod waka").says(1, &["waka/fruit.png not found", "another game of the same name"]);
}

#[test]
fn a_ruleset_that_is_named_by_its_path_follows_the_same_rule() {
    let workspace = Workspace::with(&[("far/scripts/snake/own.rhai", SCRIPT)]);
    for path in ["far/snake.ron", "far/rulesets/snake.ron"] {
        workspace.write(path, other_game(""));
        workspace.run(&format!("run {path}")).says(1, &[&format!("{path}:1:1"), "needs an `id`"]);
        workspace.write(path, other_game(r#"id: "mine","#));
        assert_eq!(variables(&workspace, path)["mine"], 1);
    }
}

#[test]
fn a_game_keeps_its_parent_when_a_later_mod_takes_the_parents_name() {
    let workspace = Workspace::with(&[
        ("before/rulesets/early.ron", r#"(extends: "waka")"#),
        ("after/rulesets/late.ron", r#"(extends: "waka")"#),
        ("m/rulesets/waka.patch.ron", "(variables: (patched: 1))"),
        ("m/resources/waka/fruit.png", "not an image"),
    ]);
    write_game(&workspace, "m", "waka", r#"id: "mine","#);
    let mods = "--mod before --mod m --mod after";
    assert_eq!(variables(&workspace, &format!("late {mods}")), serde_json::json!({ "mine": 1, "patched": 1 }));
    assert_eq!(variables(&workspace, &format!("early {mods}")), variables(&workspace, "waka"));
    workspace.run(&format!("run waka-plus {mods} --ticks 9 --png with.png --record with.json")).succeeds();
    workspace.run("run waka-plus --ticks 9 --png without.png --record without.json").succeeds();
    assert_eq!(workspace.read("with.json"), workspace.read("without.json"));
    let [with, without] = ["with.png", "without.png"].map(|name| std::fs::read(workspace.path(name)).unwrap());
    assert!(with == without);
}

#[test]
fn a_patch_changes_the_game_that_is_in_force_where_its_mod_is_loaded() {
    let workspace = Workspace::with(&[("p/rulesets/snake.patch.ron", "(variables: (patched: 1))")]);
    write_game(&workspace, "m", "snake", r#"id: "mine","#);
    assert_eq!(variables(&workspace, "snake --mod p --mod m"), serde_json::json!({ "mine": 1 }));
    assert_eq!(variables(&workspace, "snake --mod m --mod p"), serde_json::json!({ "mine": 1, "patched": 1 }));
}

#[test]
fn a_ruleset_keeps_the_scripts_of_an_earlier_mod_unless_its_id_differs() {
    let workspace = Workspace::with(&[("upper/scripts/own/more.rhai", "fn steer(game) {}")]);
    write_game(&workspace, "lower", "own", r#"id: "one","#);
    for (fields, mine) in [("", 1), (r#"id: "one","#, 1), (r#"id: "two","#, 0)] {
        workspace.write("upper/rulesets/own.ron", other_game(fields));
        assert_eq!(variables(&workspace, "own --mod lower --mod upper")["mine"], mine, "{fields}");
    }
}

#[test]
fn an_id_is_text_and_belongs_in_no_patch() {
    for (path, text, cause) in [
        ("m/rulesets/own.ron", &*other_game("id: 7,"), "expected text in quotes"),
        ("m/rulesets/own.ron", &other_game(r#"id: "","#), "an `id` cannot be empty"),
        ("m/rulesets/own.patch.ron", r#"(id: "mine")"#, "a patch cannot have an `id`"),
    ] {
        let workspace = Workspace::with(&[]);
        write_game(&workspace, "m", "own", "");
        workspace.write(path, text);
        workspace.run("run own --mod m").says(1, &[cause, &format!("{path}:1:6")]);
    }
}

#[test]
fn each_new_game_gets_an_id_of_its_own() {
    let workspace = Workspace::with(&[]);
    let id_of = |folder: &str, options: &str| {
        workspace.run(&format!("new {folder}/own {options}")).succeeds();
        let ruleset = workspace.read(&format!("{folder}/own/rulesets/own.ron"));
        ruleset.split_once("id: \"").unwrap().1.split_once('"').unwrap().0.to_owned()
    };
    let ids = [id_of("a", ""), id_of("b", ""), id_of("c", "--from waka"), id_of("d", "--from waka")];
    assert_eq!(std::collections::BTreeSet::from(ids).len(), 4);
    assert_eq!(variables(&workspace, "own --mod a/own --mod c/own")["lives"], 3);
}

#[test]
fn a_separate_game_is_exported_without_the_game_that_it_hides() {
    let workspace = Workspace::with(&[]);
    write_game(&workspace, "m", "snake", r#"id: "mine","#);
    workspace.run("export snake --mod m --zip m.zip").says(0, &[]);
    assert_eq!(variables(&workspace, "snake --mod m.zip")["mine"], 1);
}
