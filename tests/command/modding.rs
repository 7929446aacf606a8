//! Layers, `check`, `test`, `new` and `copy`, as a modder meets them.

use crate::running::GAMES;
use crate::workspace::Workspace;

#[test]
fn a_new_pack_plays_passes_its_test_and_is_never_overwritten() {
    let workspace = Workspace::with(&[]);
    let layered = GAMES.iter().map(|game| (format!("my-{game}"), format!("--from {game}"), format!("my-{game}")));
    let others = [("blank", "", "blank"), ("tweak", "--patch sokoban", "sokoban")]
        .map(|(a, b, c)| (a.to_owned(), b.to_owned(), c.to_owned()));
    for (name, how, game) in layered.chain(others) {
        workspace.run(&format!("new {name} {how}")).quiet();
        workspace.run(&format!("check {game} --mod {name}")).quiet();
        workspace.run(&format!("test {game} --mod {name}")).quiet();
    }
    workspace.write("blank/mod.ron", "mine");
    workspace.run("new blank --from waka").says(1, &["already exists"]);
    assert_eq!(workspace.read("blank/mod.ron"), "mine");
}

#[test]
fn a_copied_file_changes_the_game_with_no_rebuild() {
    let workspace = Workspace::with(&[]);
    workspace.run("copy scripts/waka/schedule.rhai --to m").quiet();
    let path = "m/scripts/waka/schedule.rhai";
    workspace.write(path, workspace.read(path).replace("game.settings.lives", "42"));
    assert_eq!(workspace.run("run waka --mod m --json").json()["vars"]["lives"], 42);
    assert_eq!(workspace.run("run waka-plus --mod m --json").json()["vars"]["lives"], 42);
    workspace.run("copy waka --to m").says(1, &["already exists, so nothing was written"]);
    assert!(!workspace.path("m/rulesets").exists());
}

#[test]
fn a_ruleset_can_be_named_by_its_path() {
    let workspace = Workspace::with(&[
        ("far/rulesets/rich.ron", r#"(extends: "waka", variables: (score: 500))"#),
        ("far/scripts/rich/start.rhai", "fn start(game) { super::start(game); game.score += 1; }"),
    ]);
    assert_eq!(workspace.run("run far/rulesets/rich.ron --json").json()["vars"]["score"], 501);
}

#[test]
fn two_mods_of_one_game_both_take_effect_in_order() {
    let workspace = Workspace::with(&[
        ("a/scripts/waka/mod.rhai", "const BONUS = 1; fn start(game) { super::start(game); game.lives += BONUS; }"),
        ("b/scripts/waka/mod.rhai", "fn start(game) { super::start(game); game.lives *= 10; }"),
        ("c/scripts/waka/mod.rhai", "const BONUS = 2;"),
        ("c/mod.ron", r#"(needs: "a")"#),
    ]);
    for (mods, lives) in [("--mod a --mod b", 40), ("--mod b --mod a", 31), ("--mod a --mod b --mod c", 50)] {
        assert_eq!(workspace.run(&format!("run waka {mods} --json")).json()["vars"]["lives"], lives, "{mods}");
    }
}

#[test]
fn mods_that_add_the_same_hook_work_alone_and_together() {
    let patch = r#"(kinds: { "waka": (on_enter: { "any": "enter" }) })"#;
    let script = |points: u32| {
        format!(
            "fn end_tick(game) {{ super::end_tick(game); game.lives += {points}; }}
             fn enter(me, game) {{ super::enter(me, game); game.score += {points}; }}"
        )
    };
    let workspace = Workspace::with(&[
        ("map.txt", "111111\n1700p1\n111111"),
        ("a/scripts/waka/a.rhai", &script(1)),
        ("b/scripts/waka/b.rhai", &script(100)),
        ("a/rulesets/waka.patch.ron", patch),
        ("b/rulesets/waka.patch.ron", patch),
    ]);
    for (mods, lives, score) in [("--mod a", 13, 1), ("--mod b", 1003, 100), ("--mod a --mod b", 1013, 101)] {
        workspace.run(&format!("check waka {mods}")).quiet();
        let state = workspace.run(&format!("run waka {mods} --map map.txt --ticks 10 --json")).json();
        assert_eq!((&state["vars"]["lives"], &state["vars"]["score"]), (&lives.into(), &score.into()), "{mods}");
    }
}

#[test]
fn cycles_and_missing_parents_and_needs_are_clear_errors() {
    let workspace = Workspace::with(&[
        ("m/rulesets/a.ron", r#"(extends: "b")"#),
        ("m/rulesets/b.ron", r#"(extends: "a")"#),
        ("m/rulesets/c.ron", r#"(extends: "wakka")"#),
        ("n/mod.ron", r#"(name: "needy", needs: ["m"])"#),
        ("n/rulesets/waka.patch.ron", "()"),
    ]);
    workspace.run("run a --mod m").says(1, &["cycle: a -> b -> a", "m/rulesets/b.ron:1:11"]);
    workspace.run("run c --mod m").says(1, &["the parent is missing", "did you mean `waka`?", "c.ron:1:11"]);
    workspace.run("run waka --mod n --mod m").says(1, &["`needy` needs `m`", "mod.ron:1:25"]);
    workspace.run("run waka --mod m --mod n").quiet();
}

#[test]
fn check_reports_many_faults_in_one_go() {
    let patch = r#"(titel: "x", kinds: { "ghost": (decide: "ster_ghost", look: (top: "waka/gone.png")) })"#;
    let script = "fn lose_life(me, game) { game.livse -= 1; game.emit(\"hti\"); send_evryone_home(game); } fn end_tick(me, game) {}";
    let workspace = Workspace::with(&[("m/rulesets/waka.patch.ron", patch), ("m/scripts/waka/m.rhai", script)]);
    let expected = [
        "`title`?",
        "`steer_ghost`?",
        "gone.png not found",
        "wrong number of parameters",
        "`lives`?",
        "`hit`?",
        "`send_everyone_home`?",
    ];
    assert!(workspace.run("check waka --mod m").says(1, &expected).out.contains("7 errors"));
}

#[test]
fn a_run_time_error_names_its_line_and_call_chain_and_check_meets_it() {
    let workspace = Workspace::with(&[(
        "m/scripts/waka/m.rhai",
        "// Late\nfn target(me, game) {\n    if game.tick > 40 { 1 / (game.tick - game.tick) } else { me.cell }\n}",
    )]);
    let expected = [
        "m/scripts/waka/m.rhai:3:27",
        "3 |     if game.tick > 40",
        "in `target`, called at <bundled>/scripts/waka/ghost.rhai:",
        "in `steer_ghost`",
    ];
    workspace.run("run waka --mod m --ticks 500").says(1, &expected);
    workspace.run("check waka --mod m").says(1, &["m.rhai:3:27", "trial run"]);
}

#[test]
fn an_error_in_a_games_own_script_leads_to_the_mod_that_caused_it() {
    let workspace = Workspace::with(&[
        ("m/rulesets/antarctic.patch.ron", r#"(kinds: { "whale": (data: (eats: ["seel"])) })"#),
        ("m/scripts/waka/m.rhai", "fn scatter_target(me, game) { \"north\" }"),
    ]);
    workspace
        .run("check antarctic --mod m")
        .says(1, &["did you mean `seal`?\n --> m/rulesets/antarctic.patch.ron:1:35"]);
    workspace.run("check waka --mod m").says(1, &["later layer's `scatter_target` at m/scripts/waka/m.rhai:1:4"]);
}

#[test]
fn print_and_debug_reach_standard_error() {
    let workspace = Workspace::with(&[(
        "m/scripts/waka/m.rhai",
        "fn start(game) {\n print(game.first(\"waka\").kind); debug([LEFT]); }",
    )]);
    let ran = workspace.run("run waka --mod m --json").says(0, &[]);
    assert_eq!((ran.err.as_str(), ran.out.lines().count()), ("waka\nm/scripts/waka/m.rhai:2:34: [left]\n", 1));
}

#[test]
fn a_failed_scenario_shows_the_board_and_the_difference() {
    let scenario = r#"(scenarios: { "wrong": (map: ["11111", "17p01", "11111"], input: "right 16", cells: { "waka": (1, 1) }), "idle": (input: "9") })"#;
    let workspace = Workspace::with(&[("m/scripts/waka/tests/mine.ron", scenario)]);
    workspace.run("test waka --mod m --only mine").says(1, &["expects nothing"]);
    workspace.write("m/scripts/waka/tests/mine.ron", r#"(scenarios: { "slip": (vars: (livs: 3)) })"#);
    assert!(!workspace.run("test waka --mod m --only mine").says(1, &["`lives`?"]).err.contains("expects nothing"));
    workspace.write("m/scripts/waka/tests/mine.ron", scenario.replace(r#", "idle": (input: "9")"#, ""));
    let ran = workspace
        .run("test waka --mod m --only mine:")
        .says(1, &["expected `[(1, 1)]`, found `[(3, 1)]`", "mine.ron:1:"]);
    assert!(
        ran.out.contains("FAILED mine: wrong")
            && ran.out.contains("170p1")
            && ran.out.ends_with("0 passed, 1 failed\n")
    );
}

#[test]
fn the_example_mods_check_clean_and_pass_their_scenarios() {
    let workspace = Workspace::with(&[]);
    for (game, example) in [("waka", "tunnels"), ("waka-plus", "tunnels"), ("antarctic", "floes")] {
        let folder = format!("{}/examples/mods/{example}", env!("CARGO_MANIFEST_DIR"));
        let run = |verb| {
            crate::workspace::Ran::of(
                workspace.command(crate::workspace::GRIDLING).args([verb, game, "--mod", &folder]),
            )
            .quiet()
        };
        assert!(run("check").contains(&format!("patched by the mod {example}")));
        assert!(run("test").lines().count() > workspace.run(&format!("test {game}")).quiet().lines().count());
    }
}

#[test]
fn check_lists_what_each_mod_replaces_and_warns_of_an_accidental_helper() {
    let helper = "fn is_home(who) { who.cell == who.home }
        fn end_tick(game) { if is_home(game.first(\"keeper\")) { game.pushes += 0; } }";
    let workspace = Workspace::with(&[("a/scripts/sokoban/x.rhai", helper)]);
    let ran =
        workspace.run("check sokoban --mod a").says(0, &["replaces `is_home`", "private fn is_home", "x.rhai:1:4"]);
    assert!(ran.out.contains("replaces: the mod a: is_home(who)\n"), "{}", ran.out);

    workspace.write("a/scripts/sokoban/x.rhai", format!("private {helper}"));
    assert!(!workspace.run("check sokoban --mod a").quiet().contains("replaces"));

    workspace.write("b/scripts/sokoban/solver_aids.rhai", "");
    let ran = workspace.run("check sokoban --mod b");
    assert!(ran.out.contains("replaces: the mod b: the whole of solver_aids.rhai\n"), "{}", ran.out);
}

#[test]
fn a_mods_variable_called_level_leaves_the_game_its_own_level() {
    let workspace = Workspace::with(&[("a/rulesets/caves.patch.ron", "(variables: (level: 1))")]);
    let [plain, modded] = ["", "--mod a"].map(|option| {
        let variables = &workspace.run(&format!("run caves {option} --set level=3 --ticks 1 --json")).json()["vars"];
        (variables["quota"].as_i64(), variables["time"].as_i64())
    });
    assert_eq!((plain, modded), ((Some(35), Some(100)), (Some(35), Some(100))));
}

#[test]
fn check_finds_slips_in_branches_that_never_run() {
    let workspace = Workspace::with(&[]);
    for (line, status, words) in [
        (r#"for box in game.all("box") { box.stat = 1; }"#, 1, &["no kind declares `stat`", "x.rhai:2:34"][..]),
        (r#"loop { break game.count("bx"); }"#, 1, &["did you mean `box`"]),
        (r#"print(`turn ${game.tick}\nnext`);"#, 0, &[r#"write `${"\n"}`"#, "x.rhai:2:25"]),
        (r#"print(`one\ntwo`);"#, 0, &[r#"write `${"\n"}`"#, "x.rhai:2:11"]),
        ("print(\u{201c}hello\u{201d});", 1, &["curly quote", "U+201C", "x.rhai:2:7"]),
        ("print(\"hello\u{201d});", 1, &["curly quote", "U+201D", "x.rhai:2:13"]),
        ("let a =\u{a0}1;", 1, &["no-break space", "x.rhai:2:8"]),
    ] {
        workspace
            .write("m/scripts/sokoban/x.rhai", format!("fn end_tick(game) {{ if game.moves > 500 {{\n{line}\n}} }}"));
        workspace.run("check sokoban --mod m").says(status, words);
    }
}

#[test]
fn a_patch_that_leaves_a_bundled_function_unused_gets_no_warning() {
    let workspace = Workspace::with(&[("m/rulesets/waka-plus.patch.ron", r#"(hud: { "tour_progress": None })"#)]);
    workspace.run("run waka-plus --mod m --ticks 1").quiet();
    workspace.run("check waka-plus --mod m").quiet();
}

#[test]
fn a_new_patch_does_not_try_to_replace_a_private_decision() {
    let workspace = Workspace::with(&[]);
    workspace.run("new base").quiet();
    let script = workspace.read("base/scripts/base/rules.rhai");
    assert!(script.contains("fn walk("));
    workspace.write("base/scripts/base/rules.rhai", script.replace("fn walk(", "private fn walk("));
    workspace.run("new more --patch base --mod base").quiet();
    workspace.run("check base --mod base --mod more").quiet();
}
