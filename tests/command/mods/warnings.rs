//! The warnings of `check` about mods that load, but will not do what their authors meant.

use crate::workspace::Workspace;

const PATCH: &str = "a/rulesets/waka.patch.ron";

#[test]
fn check_says_where_mods_collide_or_override_nothing() {
    let workspace = Workspace::with(&[
        ("a/rulesets/waka.patch.ron", r#"(settings: { "lives": (default: 5) })"#),
        ("a/scripts/waka/a.rhai", "fn target(me, game) { me.home }"),
        ("b/rulesets/waka.patch.ron", r#"(settings: { "lives": (default: 6) }, hud: { "scor": None })"#),
        (
            "b/scripts/waka/b.rhai",
            "fn target(me, game) { me.cell }\nfn chase_targt(me, game) { me.cell }\nfn lose_life(game) {}",
        ),
        ("b/rulesets/wakka.patch.ron", "()"),
        ("b/resources/waka/friut.png", ""),
    ]);
    workspace.run("check waka --mod a --mod b").says(
        0,
        &[
            "the mod a and the mod b collide on `settings.lives.default`",
            "the mod a and the mod b collide on `target`",
            "`chase_targt` overrides nothing, and nothing calls it; did you mean `chase_target`?",
            "the one below has 2 parameters, not 1",
            "no layer below has `hud.scor`",
            "wakka.patch.ron patches nothing",
            "friut.png overrides nothing",
        ],
    );
}

#[test]
fn each_likely_mistake_in_a_mod_gives_one_warning() {
    for (game, path, text, expected) in [
        (
            "waka",
            PATCH,
            r#"(settings: { "livs": (default: 5) })"#,
            "setting `livs` overrides nothing, and nothing uses it; did you mean `lives`?",
        ),
        ("waka", PATCH, r#"(actions: { "up_left": (keys: "Q") })"#, "`board: (diagonals: true)`"),
        ("waka", PATCH, r#"(actions: { "upleft": (keys: "Q") })"#, "did you mean `up_left`?"),
        ("waka", PATCH, r#"(hud: { "log": (x: 8, log: "score") })"#, "a log shows a list"),
        ("waka", PATCH, r#"(variables: (news: []), hud: { "log": (log: "news", y: 550) })"#, "past the bottom edge"),
        ("waka", PATCH, "(variables: (scor: 5))", "did you mean `score`?"),
        ("waka", PATCH, r#"(events: { "chmop": (hold: 5) })"#, "did you mean `chomp`?"),
        ("waka", PATCH, r#"(kinds: { "fruit": (data: (pionts: 5)) })"#, "did you mean `points`?"),
        ("waka", PATCH, r#"(kinds: { "fruit": (data: (points: "5")) })"#, "quotes make this text"),
        ("waka", PATCH, r#"(actions: { "down": (keys: "Up") })"#, "Up is already a key of `up`"),
        ("waka", PATCH, r#"(hud: { "mine": (text: "Hi") })"#, "this HUD item has no place"),
        ("waka", PATCH, r#"(hud: { "score": (y: 900) })"#, "outside the window"),
        (
            "waka-plus",
            PATCH,
            r#"(map: (legend: { "s": "ghost" }))"#,
            "no effect on `waka-plus`, which sets `map.legend.s` itself",
        ),
        ("waka", "a/scripts/waka/a.rhai", "const TIE_ORDR = [];", "nothing uses it; did you mean `TIE_ORDER`?"),
        ("waka", "a/scripts/waka/a.rhai.txt", "", "a.rhai.txt is not read"),
        ("waka", "a/scripts/waka/A.RHAI", "", "A.RHAI is not read"),
        ("waka", "a/scripts/waka/ghosts/a.rhai", "", "ghosts is not read"),
        ("waka", "a/rulesets/waka.patch.ron.txt", "()", "NAME.patch.ron"),
        ("waka", "a/rulesets/waka-patch.ron", "()", "NAME.patch.ron"),
        ("waka", "a/resources/waka/confg.json", "{}", "confg.json is not read"),
        ("blast", PATCH, "()", "the mod a changes nothing in `blast`"),
    ] {
        let output = Workspace::with(&[(path, text)]).run(&format!("check {game} --mod a")).says(0, &[expected]);
        assert!(output.stdout.ends_with("ok, with 1 warning\n"), "{path} {text}:\n{}", output.stderr);
    }
}

#[test]
fn mods_collide_across_constants_configs_and_replaced_files() {
    let workspace = Workspace::with(&[
        (PATCH, r#"(settings: { "lives": (default: 5) })"#),
        (
            "a/scripts/waka/a.rhai",
            "const TIE_ORDER = WAYS; fn chase_target(me, game) { me.cell } fn scatter_target(me, game) { me.cell }",
        ),
        ("b/scripts/waka/b.rhai", "const TIE_ORDER = [UP, DOWN];"),
        ("b/resources/waka/config.json", r#"{"lives": 6}"#),
    ]);
    workspace.run("copy scripts/waka/ghost.rhai --to b").succeeds();
    let copy = "b/scripts/waka/ghost.rhai";
    workspace.write(copy, workspace.read(copy).replace("game.first(\"waka\").cell", "me.home"));
    let expected =
        ["collide on `TIE_ORDER`", "collide on `lives`", "the mod b and the mod a collide on `chase_target`"];
    let output = workspace.run("check waka --mod a --mod b").says(0, &expected);
    assert!(
        output.stdout.contains("with ghost.rhai from the mod b") && output.stdout.ends_with("3 warnings\n"),
        "{}",
        output.stderr
    );
}

#[test]
fn what_only_a_bot_or_another_game_uses_gives_no_warning() {
    let workspace = Workspace::with(&[
        (PATCH, r#"(settings: { "care": (default: 1) })"#),
        (
            "a/scripts/waka/a.rhai",
            "fn lookout(me) { UP } fn bonus() { 5 } fn end_tick(game) { if is_def_fn(\"extra\", 0) { extra(); } }",
        ),
        ("a/scripts/waka/bots/shy.rhai", "fn choose_action(me, game) { if game.settings.care > 0 { lookout(me) } }"),
        ("a/scripts/waka-plus/a.rhai", "fn start(game) { super::start(game); game.score = bonus(); }"),
    ]);
    workspace.run("check waka --mod a").succeeds();
}

#[test]
fn check_says_when_an_encoding_was_a_guess() {
    for (path, bytes, location) in [
        (PATCH, &b"// Mine\n(title: \"Caf\xe9\")"[..], "waka.patch.ron:2:13"),
        ("a/scripts/waka/a.rhai", b"// caf\xc3\xa9 \x96 mine", "a.rhai:1:"),
        ("a/scripts/waka/bots/b.rhai", b"fn choose_action(me, game) {} // \xe9", "b.rhai:1:34"),
        ("a/mod.ron", b"(description: \"\xe9\")", "mod.ron:1:16"),
    ] {
        let workspace = Workspace::with(&[("a/scripts/waka/used.rhai", "")]);
        workspace.write(path, bytes);
        workspace.run("run waka --mod a").succeeds();
        let output =
            workspace.run("check waka --mod a").says(0, &["encoding was guessed to be windows-1252", location]);
        assert!(output.stdout.ends_with("ok, with 1 warning\n"), "{path}:\n{}", output.stderr);
    }
}

#[test]
fn check_names_a_guessed_encoding_beside_the_error_that_it_may_have_caused() {
    let workspace = Workspace::with(&[]);
    workspace.write("map.txt", b"1111\n1p\xb71\n1111");
    workspace.run("check waka --map map.txt").says(1, &["does not know: `\u{b7}`", "encoding was guessed"]);
}

#[test]
fn check_lists_what_each_mod_replaces_and_warns_of_an_accidental_helper() {
    let helper = "fn is_home(who) { who.cell == who.home }
        fn end_tick(game) { if is_home(game.first(\"keeper\")) { game.pushes += 0; } }";
    let workspace = Workspace::with(&[("a/scripts/sokoban/x.rhai", helper)]);
    let output =
        workspace.run("check sokoban --mod a").says(0, &["replaces `is_home`", "private fn is_home", "x.rhai:1:4"]);
    assert!(output.stdout.contains("replaces: the mod a: is_home(who)\n"), "{}", output.stdout);

    workspace.write("a/scripts/sokoban/x.rhai", format!("private {helper}"));
    assert!(!workspace.run("check sokoban --mod a").succeeds().contains("replaces"));

    workspace.write("b/scripts/sokoban/solver_aids.rhai", "");
    let output = workspace.run("check sokoban --mod b");
    assert!(output.stdout.contains("replaces: the mod b: the whole of solver_aids.rhai\n"), "{}", output.stdout);
}

#[test]
fn a_patch_that_leaves_a_bundled_function_unused_gets_no_warning() {
    let workspace = Workspace::with(&[("m/rulesets/waka-plus.patch.ron", r#"(hud: { "tour_progress": None })"#)]);
    workspace.run("run waka-plus --mod m --ticks 1").succeeds();
    workspace.run("check waka-plus --mod m").succeeds();
}
