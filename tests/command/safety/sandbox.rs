//! A hostile or broken mod is stopped with an error that names the limit. It never causes a panic or a hang, or reads a
//! file outside its folders.
//!
//! No test here may expect the time limit in particular, because that depends on the machine's speed.
//! `src/app/tests/gameplay/modding_tools.rs` tests that limit with a fake clock.

use crate::workspace::{CommandOutput, Workspace};

fn check(workspace: &Workspace) -> CommandOutput {
    workspace.run_in_1_gib("check waka --mod m")
}

/// A script that builds a closure which captures the previous closure twice, 60 times over. A walk through all that it
/// captures would take 2^60 steps.
const DOUBLING: &str = "let f = || 1; for i in 0..60 { let g = f; let h = f; f = || [g, h]; }";

/// Creates a mod of Waka Waka whose `start` hook runs `body`. `more` is the rest of the mod's script.
fn with_start(body: &str, more: &str) -> Workspace {
    Workspace::with(&[("m/scripts/waka/m.rhai", &format!("fn start(game) {{ super::start(game); {body} }}\n{more}"))])
}

#[test]
fn a_script_past_a_limit_is_stopped_and_the_limit_named() {
    for (body, more, limit) in [
        ("loop {}", "", "operations in one call"),
        ("for i in 0..5000 { [1].map(|x| { for j in 0..5000 {} }); }", "", "operations in one call"),
        ("let a = [2, 1]; a.sort(|x, y| { loop {} });", "", "operations in one call"),
        ("let a = [2, 1]; a.dedup(|x, y| { loop {} });", "", "operations in one call"),
        ("let f = || 0; loop { let g = f; f = || g; }", "", "limit"),
        ("deep(0);", "fn deep(n) { deep(n + 1) }", "call depth limit"),
        ("ping(0);", "fn ping(n) { pong(n) } fn pong(n) { ping(n + 1) }", "in `pong`, called at"),
        ("endless();", "fn endless() { endless() }", "call depth limit"),
        ("deep(0);", "fn deep(n) { [1].map(|x| deep(n + 1)) }", "call depth limit"),
        (&format!("{}1{}", "(".repeat(5000), ")".repeat(5000)), "", "expression depth limit"),
        ("let s = \"x\"; loop { s += s; }", "", "string size limit"),
        ("let s = \"x\"; s.pad(60000, \"x\"); s.replace(\"x\", `${s}`);", "", "string size limit"),
        ("let a = [0]; loop { a += a; }", "", "array size limit"),
        ("let row = []; row.pad(60000, 0); let a = []; a.pad(60000, row);", "", "array size limit"),
        ("let a = []; a.pad(9999999999, 0);", "", "array size limit"),
        ("let m = #{}; for i in 0..9000 { m.set(`${i}`, 0); }", "", "map size limit"),
        ("let a = []; loop { a = [a]; }", "", "limit"),
        ("let a = []; for i in 0..60000 { a = [a]; } print(a); loop {}", "", "limit"),
        (
            "let big = []; big.pad(60000, game); let f = || 0; loop { let g = f; let copy = big; f = || [g, copy]; }",
            "",
            "limit",
        ),
        ("let s = \"x\"; s.pad(5000, \"x\"); game.mode = s;", "", "bytes of text in a variable"),
        ("loop { game.fill(\"ghost\", game.board.area); }", "", "limit of 250000 entities"),
        ("game.start_timer(\"again\", 0);", "fn again(game) { game.start_timer(\"again\", 0); }", "cascade limit"),
        (
            "loop { game.create(\"ghost\", game.cell(1, 1)).start_timer(\"t\", 9); }",
            "fn t(me, game) {}",
            "limit of 10000 timers",
        ),
        ("game.cell(9223372036854775807, 0).next(RIGHT);", "", "coordinate limit"),
        ("", "const SLOW = { loop {} };", "operations in one call"),
        ("eval(\"1\");", "", "`eval` is not available"),
        ("import \"../secret\" as s;", "", "`import` is not available"),
        ("try { loop {} } catch {}", "", "`try` is not available"),
        ("Fn(\"start\").curry(1);", "", "`curry` is not available"),
        ("let m = #{}; for i in 0..9000 { m[`${i}`] = 0; }", "", "map size limit"),
        (&format!("{DOUBLING} #{{ a: f }}.to_json();"), "", "`to_json` is not available"),
        (&format!("{DOUBLING} switch [f] {{ 1 => 1 }}"), "", "to switch on, found a function"),
        ("spin();", "fn spin() { let n = 0; loop { n += 1; } }", "in `spin`, called at"),
        ("sleep(100);", "", "unknown function `sleep`"),
        ("timestamp();", "", "unknown function `timestamp`"),
    ] {
        check(&with_start(body, more)).says(1, &[limit, "m.rhai:"]);
    }
}

#[test]
fn check_does_not_try_a_script_that_runs_out_of_memory_on_every_level() {
    let script = "fn start(game) { super::start(game); if game.level > 1 { hoard(game); } }
        fn hoard(game) {
            let big = []; big.pad(60000, game); let f = || 0; loop { let g = f; let copy = big; f = || [g, copy]; }
        }";
    let workspace = Workspace::with(&[("m/scripts/sokoban/m.rhai", script)]);
    workspace.run_in_1_gib("check sokoban --mod m").says(1, &["limit", "m.rhai:"]);
}

/// The time limit usually stops these ticks. On a fast enough machine, the limit on steps in one turn does.
#[test]
fn a_crowd_cannot_stretch_a_tick_without_end() {
    for (script, fish) in [
        (
            r#"const LONG = { let t = ""; t.pad(9000, "é"); t }; fn decide(me, game) { game.random(99); let upper = LONG.to_upper(); }"#,
            240_000,
        ),
        ("fn decide(me, game) { game.random(99); for i in 0..100 { i += 1; } }", 5_000),
    ] {
        let endless = format!("{script} fn end_tick(game) {{ game.again(); }}");
        let workspace = Workspace::with(&[("m/scripts/antarctic/m.rhai", &endless)]);
        let line = format!("run antarctic --mod m --set size=1023 --set fish={fish} --ticks 1 --bot random");
        workspace.run_in_1_gib(&line).says(1, &["past the", "limit", ".rhai:"]);
    }
}

/// The time limit usually stops this loop. On a fast enough machine, the limit on operations does.
#[test]
fn a_loop_of_one_long_expression_is_stopped() {
    let body =
        format!("let m = #{{}}; for i in 0..4000 {{ m[`${{i}}`] = 0; }} [{}];", "m.keys().len,\n".repeat(18_000));
    let in_a_loop = |body: &str| with_start(&format!("loop {{ {body} }}"), "");
    check(&in_a_loop(&body)).says(1, &["past the", "limit", "m.rhai:"]);
    check(&in_a_loop(&body.replace('\n', ""))).says(1, &["65,000 characters", "m.rhai:1:"]);
}

#[test]
fn a_short_result_that_was_cut_from_a_long_array_takes_little_memory() {
    let more = "const BIG = { let a = []; a.pad(60000, 0); a }; fn top(n) { let a = BIG; a.truncate(3); a }";
    let workspace = with_start("let all = []; for n in 0..300 { all.push(top(n)); } game.score = all.len;", more);
    workspace.run_in_1_gib("run waka --mod m --ticks 0").succeeds();
}

#[test]
fn many_threads_fit_in_1_gib() {
    assert_eq!(
        Workspace::with(&[]).run_in_1_gib("simulate antarctic --games 64 --threads 64 --ticks 2 --json").json()["games"],
        64
    );
}

#[test]
fn closures_that_hold_each_other_can_be_printed_and_dropped() {
    let cycle = "let a = []; let f = || a; a = [f]; print(a); debug(f);";
    let chain = "let f = || 0; for i in 0..40000 { let g = f; f = || g; } debug(f);";
    for body in [cycle, chain, &format!("{DOUBLING} debug(#{{ a: [f] }}); print(`${{[f]}} ${{f}}`);")] {
        assert!(check(&with_start(body, "")).says(0, &[]).stdout.ends_with("waka: ok\n"));
    }
}

#[test]
fn a_file_past_a_limit_is_refused_and_the_limit_named() {
    let mut huge_png = Vec::new();
    image::GrayImage::new(5000, 5000)
        .write_to(&mut std::io::Cursor::new(&mut huge_png), image::ImageFormat::Png)
        .unwrap();
    let many_kinds: String = (0..200).map(|number| format!("\"k{number}\": (like: \"wall\"),")).collect();
    for (path, contents, limit) in [
        ("rulesets/waka.patch.ron", format!("(help: {})", "[".repeat(100_000)).into_bytes(), "nesting limit"),
        ("rulesets/waka.patch.ron", format!("(kinds: {{ {many_kinds} }})").into_bytes(), "limit of 127"),
        ("rulesets/waka.patch.ron", vec![b' '; 300_000], "file size limit"),
        ("resources/waka/config.json", "[".repeat(100_000).into_bytes(), "nesting limit"),
        ("resources/waka/map.txt", "0".repeat(5000).into_bytes(), "board size limit"),
        ("resources/waka/map.txt", vec![b'0'; 5 << 20], "file size limit"),
        ("resources/waka/map.txt", huge_png.clone(), "not a text file"),
        ("resources/waka/fruit.png", huge_png, "image size limit"),
        (
            "resources/waka/hit.wav",
            b"RIFF\x24\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\0\0\0\0\0\0\0\0\x02\0\x10\0data\0\0\0\0".to_vec(),
            "cannot play",
        ),
    ] {
        let workspace = Workspace::with(&[]);
        workspace.write(&format!("m/{path}"), contents);
        check(&workspace).says(1, &[limit, path]);
    }
}

#[test]
fn named_maps_and_fonts_have_limits_on_their_total_size() {
    let maps: String = (0..250).map(|number| format!(r#""m{number}": "big.txt", "#)).collect();
    let workspace = Workspace::with(&[
        ("m/rulesets/sokoban.patch.ron", &format!("(maps: {{ {maps} }})")),
        ("m/scripts/sokoban/m.rhai", "fn end_tick(game) { game.load_map(`m${game.tick}`); }"),
        ("m/resources/big.txt", &format!("#####\n#@$.#\n#####\n\n; {}", "x".repeat(4_000_000))),
        ("keys.txt", &"left ".repeat(200)),
    ]);
    workspace.run_in_1_gib("run sokoban --mod m --input keys.txt").says(1, &["past the limit of 32 MiB"]);

    workspace.write("m/rulesets/waka.patch.ron", r#"(window: (font: ["big.ttf", "big.ttf"]))"#);
    workspace.write("m/resources/big.ttf", [dejavu::sans::regular(), &vec![0; 33 << 20]].concat());
    check(&workspace).says(1, &["the fonts are past the limit of 64 MiB in all", "waka.patch.ron:1:"]);
}

#[test]
fn no_path_leads_out_of_the_pack() {
    let secret = ("secret.txt", "1111\n1p71\n1111");
    for escaping_path in
        ["../../secret.txt", "waka/../../../secret.txt", r"..\\..\\secret.txt", "/secret.txt", "C:/secret.txt"]
    {
        for (path, text) in [
            ("m/rulesets/waka.patch.ron", format!(r#"(map: (file: "{escaping_path}"))"#)),
            ("m/rulesets/waka.patch.ron", format!(r#"(kinds: {{ "fruit": (look: (frames: "{escaping_path}")) }})"#)),
            ("m/resources/waka/config.json", format!(r#"{{"map": "{escaping_path}"}}"#)),
        ] {
            check(&Workspace::with(&[secret, (path, &text)])).says(1, &["leads outside the pack's folders"]);
        }
    }
}

#[cfg(unix)]
#[test]
fn no_symbolic_link_leads_out_of_the_pack() {
    for (link, target) in [
        ("m/resources/waka/map.txt", "outside/map.txt"),
        ("m/resources/waka", "outside"),
        ("m/scripts/waka/m.rhai", "outside/map.txt"),
    ] {
        let workspace = Workspace::with(&[("outside/map.txt", "1111\n1p71\n1111")]);
        std::fs::create_dir_all(workspace.path(link).parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(workspace.path(target), workspace.path(link)).unwrap();
        assert!(!check(&workspace).says(1, &["symbolic link leads outside"]).stderr.contains("1p71"));
    }
}

#[test]
fn a_script_that_takes_too_much_memory_fails_its_own_game_and_no_other_threads() {
    let script = "fn start(game) {
        if game.random(2) == 0 { let big = []; big.pad(60000, 1); let f = || 0; loop { let g = f; let copy = big; f = || [g, copy]; } }
        super::start(game);
    }";
    let workspace = Workspace::with(&[("m/scripts/antarctic/m.rhai", script)]);
    let outcomes = |threads: u8| {
        let line = format!("simulate antarctic --mod m --games 6 --ticks 5 --rows r.csv --threads {threads}");
        workspace.run_in_1_gib(&line).says(1, &["limit"]);
        workspace.read("r.csv").lines().map(|row| row.split(',').nth(1).unwrap().to_owned()).collect::<Vec<_>>()
    };
    let alone = outcomes(1);
    assert!((1..6).contains(&alone.iter().filter(|outcome| *outcome == "error").count()), "{alone:?}");
    assert_eq!(outcomes(3), alone);
}

#[test]
fn one_thread_of_simulate_has_the_same_memory_limit_as_run() {
    // Each copy of `big` takes about 0.9 MiB, so 220 of them exceed the limit of 128 MiB.
    let script = "fn start(game) {
        let big = []; big.pad(60000, 1); let f = || 0;
        for i in 0..220 { let g = f; let copy = big; f = || [g, copy]; }
        super::start(game);
    }";
    let workspace = Workspace::with(&[("m/scripts/antarctic/m.rhai", script)]);
    for command in ["run", "simulate --games 1 --threads 1"] {
        workspace.run(&format!("{command} antarctic --mod m --ticks 1")).says(1, &["past the memory limit"]);
    }
}
