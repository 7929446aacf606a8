//! Creating mods with `new` and `copy`, and how several mods combine.

use std::path::Path;

use crate::workspace::{CommandOutput, GAMES, GRIDLING, Workspace, files_under};

#[test]
fn a_new_pack_plays_passes_its_test_and_is_never_overwritten() {
    let workspace = Workspace::with(&[]);
    let layered = GAMES.iter().map(|game| (format!("my-{game}"), format!("--from {game}"), format!("my-{game}")));
    let others = [("blank", "", "blank"), ("tweak", "--patch sokoban", "sokoban")]
        .map(|(a, b, c)| (a.to_owned(), b.to_owned(), c.to_owned()));
    for (name, how, game) in layered.chain(others) {
        workspace.run(&format!("new {name} {how}")).succeeds();
        workspace.run(&format!("check {game} --mod {name}")).succeeds();
        workspace.run(&format!("test {game} --mod {name}")).succeeds();
    }
    workspace.write("blank/mod.ron", "mine");
    workspace.run("new blank --from waka").says(1, &["already exists"]);
    assert_eq!(workspace.read("blank/mod.ron"), "mine");
}

#[test]
fn the_tint_that_a_new_pack_suggests_shows_on_the_first_board() {
    let workspace = Workspace::with(&[]);
    for game in ["waka", "waka-plus", "waka-arcade", "antarctic", "expedition", "sokoban", "snake", "blast"] {
        let (name, path) = (format!("my-{game}"), format!("my-{game}/rulesets/my-{game}.ron"));
        workspace.run(&format!("new {name} --from {game}")).succeeds();
        let picture = |file: &str| {
            workspace.run(&format!("run {name} --mod {name} --ticks 0 --png {file}")).succeeds();
            std::fs::read(workspace.path(file)).unwrap()
        };
        let before = picture("before.png");
        workspace.write(&path, workspace.read(&path).replace("// kinds:", "kinds:"));
        assert!(picture("after.png") != before, "{game}");
    }
}

#[test]
fn the_random_moves_that_a_new_pack_suggests_leave_the_ghost_house_working() {
    let workspace = Workspace::with(&[]);
    workspace.run("new wander --patch waka-arcade").succeeds();
    let path = "wander/scripts/waka-arcade/wander-patch.rhai";
    let script = workspace.read(path);
    assert!(script.contains("each ghost takes") && script.contains("body with: game.pick(ways)"), "{script}");
    workspace.write(path, script.replace("super::choose_way(me, ways, game)", "game.pick(ways)"));
    workspace.run("test waka-arcade --mod wander --only house").succeeds();
}

#[test]
fn a_new_game_has_its_own_name_on_the_title_and_says_whom_its_function_steers() {
    let workspace = Workspace::with(&[]);
    for (game, removed) in [("waka-arcade", "edition"), ("expedition", "family")] {
        workspace.run(&format!("new my-{game} --from {game}")).succeeds();
        let ruleset = workspace.read(&format!("my-{game}/rulesets/my-{game}.ron"));
        let title = ruleset.lines().find_map(|line| line.trim().strip_prefix("title: ")?.strip_suffix(',')).unwrap();
        assert!(ruleset.contains(&format!(r#""name": (text: {title}), "{removed}": None"#)), "{ruleset}");
    }
    let script = workspace.read("my-expedition/scripts/my-expedition/rules.rhai");
    assert!(["whale", "seal", "penguin", "fish"].iter().all(|kind| script.lines().nth(3).unwrap().contains(kind)));
    assert!(workspace.run("check my-expedition --mod my-expedition").succeeds().contains("nothing needs fixing"));
}

#[test]
fn a_copied_file_changes_the_game_with_no_rebuild() {
    let workspace = Workspace::with(&[]);
    workspace.run("copy scripts/waka/schedule.rhai --to m").succeeds();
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
        workspace.run(&format!("check waka {mods}")).succeeds();
        let state = workspace.run(&format!("run waka {mods} --map map.txt --ticks 10 --json")).json();
        assert_eq!((&state["vars"]["lives"], &state["vars"]["score"]), (&lives.into(), &score.into()), "{mods}");
    }
}

#[test]
fn the_example_mods_check_clean_and_pass_their_scenarios() {
    let workspace = Workspace::with(&[]);
    for (game, example) in [("waka", "tunnels"), ("waka-plus", "tunnels"), ("antarctic", "floes")] {
        let folder = format!("{}/examples/mods/{example}", env!("CARGO_MANIFEST_DIR"));
        let run = |verb| CommandOutput::of(workspace.command(GRIDLING).args([verb, game, "--mod", &folder])).succeeds();
        assert!(run("check").contains(&format!("patched by the mod {example}")));
        assert!(run("test").lines().count() > workspace.run(&format!("test {game}")).succeeds().lines().count());
    }
}

#[test]
fn the_example_game_is_short_text_that_checks_clean_and_that_its_bot_wins() {
    let folder = format!("{}/examples/mods/towers", env!("CARGO_MANIFEST_DIR"));
    let texts = files_under(Path::new(&folder)).into_iter().map(|file| std::fs::read_to_string(file).unwrap());
    assert!(texts.map(|text| text.lines().count()).sum::<usize>() < 250);
    let workspace = Workspace::with(&[]);
    let run = |arguments: &str| {
        CommandOutput::of(workspace.command(GRIDLING).args(arguments.split(' ')).args(["--mod", &folder])).succeeds()
    };
    assert!(run("check towers").ends_with("towers: ok\n"));
    assert!(run("test towers").contains("6 passed, 0 failed"));
    for level in 1..=3 {
        let state = run(&format!("run towers --set level={level} --bot builder --ticks 20000 --json"));
        assert!(state.contains(r#""outcome":"won""#), "level {level}: {state}");
    }
}

#[test]
fn a_mods_variable_called_level_does_not_hide_the_games_level() {
    let workspace = Workspace::with(&[("a/rulesets/caves.patch.ron", "(variables: (level: 1))")]);
    let [plain, modded] = ["", "--mod a"].map(|option| {
        let variables = &workspace.run(&format!("run caves {option} --set level=3 --ticks 1 --json")).json()["vars"];
        (variables["quota"].as_i64(), variables["time"].as_i64())
    });
    assert_eq!((plain, modded), ((Some(35), Some(100)), (Some(35), Some(100))));
}

#[test]
fn a_new_patch_does_not_try_to_replace_a_private_decision() {
    let workspace = Workspace::with(&[]);
    workspace.run("new base").succeeds();
    let script = workspace.read("base/scripts/base/rules.rhai");
    assert!(script.contains("fn walk("));
    workspace.write("base/scripts/base/rules.rhai", script.replace("fn walk(", "private fn walk("));
    workspace.run("new more --patch base --mod base").succeeds();
    workspace.run("check base --mod base --mod more").succeeds();
}
