//! Errors in mods: each is reported with its cause, file, line and column.

use crate::workspace::Workspace;

/// Curly quotes and no-break spaces come with text that is pasted from a word processor or a web page.
#[test]
fn every_kind_of_ron_and_json_file_names_a_stray_character_at_its_location() {
    let ron = [("(format: 1,\n x: “a”)", "2:5", "curly quote `“`"), ("(format:\u{a0}1)", "1:9", "no-break space")];
    let json = [("{\n “lives”: 5}", "2:2", "curly quote `“`"), ("{\"lives\":\u{a0}5}", "1:10", "no-break space")];
    for (path, command) in [
        ("mine.json", "check waka --config mine.json"),
        ("m/resources/waka/config.json", "check waka --mod m"),
        ("m/mod.ron", "check waka --mod m"),
        ("m/rulesets/mine.ron", "check mine --mod m"),
        ("m/rulesets/waka.patch.ron", "check waka --mod m"),
        ("m/scripts/waka/tests/mine.ron", "test waka --mod m --only mine:"),
    ] {
        for (text, location, cause) in if path.ends_with(".ron") { ron } else { json } {
            Workspace::with(&[(path, text)]).run(command).says(1, &[cause, &format!("{path}:{location}")]);
        }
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
    workspace.run("run waka --mod m --mod n").succeeds();
}

#[test]
fn check_reports_many_errors_in_one_run() {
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
    assert!(workspace.run("check waka --mod m").says(1, &expected).stdout.contains("7 errors"));
}

#[test]
fn a_run_time_error_names_its_line_and_call_chain_and_check_finds_it() {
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
fn check_finds_mistakes_in_branches_that_never_run() {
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
