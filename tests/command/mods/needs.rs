//! A mod that uses another mod's names must list that mod under `needs` in its `mod.ron`.

use crate::workspace::Workspace;

const PATCH: &str = "takes/rulesets/sokoban.patch.ron";
const SCRIPT: &str = "takes/scripts/sokoban/b.rhai";

/// Creates `files` beside the mod `gives`, which declares one name of each sort for other mods to use.
fn with_giver(files: &[(&str, &str)]) -> Workspace {
    let declarations = r#"(
        variables: (coins: 0),
        settings: { "luck": (default: 1) },
        kinds: { "gem": (layer: "things", tags: "loot") },
        events: { "ding": (hold: 1) },
    )"#;
    let script = r#"const RATE = 2; fn bonus() { RATE } fn status(game) { "" }
        fn start(game) { super::start(game); status(game); game.coins = bonus() + game.settings.luck; game.emit("ding"); }"#;
    let mut all = vec![
        ("gives/rulesets/sokoban.patch.ron", declarations),
        ("gives/scripts/sokoban/a.rhai", script),
        ("gives/resources/more.txt", "#####\n#@$.#\n#####"),
    ];
    all.extend(files);
    Workspace::with(&all)
}

#[test]
fn using_a_name_from_another_mod_without_needs_gives_a_warning() {
    for (path, text, name) in [
        (SCRIPT, "fn end_tick(game) { bonus(); }", "bonus"),
        (SCRIPT, "fn end_tick(game) { game.coins += 1; }", "coins"),
        (SCRIPT, "fn end_tick(game) { RATE }", "RATE"),
        (SCRIPT, "fn end_tick(game) { game.settings.luck }", "luck"),
        (SCRIPT, r#"fn end_tick(game) { game.count(["box", "loot"]) }"#, "loot"),
        (SCRIPT, r#"fn end_tick(game) { game.emit("ding"); }"#, "ding"),
        (SCRIPT, "fn bonus() { super::bonus() + 1 }", "bonus"),
        (PATCH, r#"(map: (legend: { "g": "gem" }))"#, "gem"),
        (PATCH, r#"(kinds: { "gem": (look: (tint: "red")) })"#, "gem"),
        (PATCH, r#"(hud: { "mine": (side: "top", text: "{coins}") })"#, "coins"),
        (PATCH, r#"(hud: { "mine": (side: "top", from: "status") })"#, "status"),
        (PATCH, r#"(maps: { "more": "more.txt" })"#, "resources/more.txt"),
    ] {
        let workspace = with_giver(&[(path, text)]);
        let expected = format!("the mod takes uses `{name}` from the mod gives, without `needs`\n --> {path}:1:");
        let output = workspace.run("check sokoban --mod gives --mod takes").says(0, &[&expected]);
        assert!(output.stdout.ends_with("ok, with 1 warning\n"), "{text}:\n{}", output.stderr);
        workspace.write("takes/mod.ron", r#"(needs: "gives")"#);
        workspace.run("check sokoban --mod gives --mod takes").succeeds();
    }
}

#[test]
fn a_mod_that_also_works_without_the_other_gives_no_warning() {
    let script = r#"fn start(game) {
        super::start(game); // bonus
        let luck = #{ coins: 1 };
        print([1].map(|n| luck.coins));
        if is_def_fn("bonus", 0) { bonus(); }
        if game.tick > 0 { game.win("gem"); }
    }"#;
    let patch = r#"(description: "gem", hud: { "speed": (side: "top", text: "coins") })"#;
    with_giver(&[(SCRIPT, script), (PATCH, patch)]).run("check sokoban --mod gives --mod takes").succeeds();
}

#[test]
fn an_indirect_need_is_enough() {
    let workspace = with_giver(&[
        ("middle/mod.ron", r#"(needs: "gives")"#),
        ("middle/resources/notes.txt", ""),
        ("takes/mod.ron", r#"(needs: "middle")"#),
        (SCRIPT, "fn end_tick(game) { bonus(); }"),
    ]);
    workspace.run("check sokoban --mod gives --mod middle --mod takes").succeeds();
}
