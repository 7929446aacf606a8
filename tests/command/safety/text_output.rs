//! A pack's text is escaped and limited on its way to the terminal, a CSV file or the HUD.

use crate::workspace::Workspace;

#[test]
fn no_command_lets_a_control_character_reach_the_terminal() {
    let with_codes = |text: &str| text.replace('~', r"\u{1b}[2J\u{7}\u{9b}\u{7f}\r");
    let patch = r#"(
        title: "~", description: "~", variables: (note: "~"), settings: { "word": (default: "~") },
        presets: { "~": () }, kinds: { "\u{1b}": (layer: "things"), "keeper": (variables: (name: "~")) },
    )"#;
    let script = "// \u{1b}[2J\u{9b}\nfn start(game) { game.create(\"\\x1b\", game.cell(0, 0)); print(game.note); }
        fn steer_keeper(me, game) { game.note; act(\"say\", me.name) }
        fn say(me, game, text) { game.note = game.settings.word + 1; game.lose(text); }
        fn unused() { nope() } // \u{1b}[2J\u{9b}";
    let workspace = Workspace::with(&[
        ("m/mod.ron", &with_codes(r#"(name: "~", version: "~")"#)),
        ("m/rulesets/sokoban.patch.ron", &with_codes(patch)),
        ("m/scripts/sokoban/z.rhai", script),
        ("m/scripts/sokoban/tests/z.ron", &with_codes(r#"(scenarios: { "mine ~": (input: "left", outcome: "won") })"#)),
        ("other/rulesets/sokoban.patch.ron", &with_codes(r#"(variables: (other_note: "other ~"))"#)),
        ("keys", "left"),
    ]);
    for line in [
        "run sokoban --mod m --input keys --explain keeper --trace --record r.json",
        "run sokoban --mod m --input keys --explain keeper --json",
        "replay r.json --mod m",
        "compare r.json --mod m --with other",
        "compare r.json --mod m --with other --json",
        "check sokoban --mod m",
        "test sokoban --mod m --only mine",
        "list --mod m",
        "simulate sokoban --mod m --games 1",
        "simulate sokoban --mod m --games 1 --json",
    ] {
        let output = workspace.run(line);
        let shown = format!("{}{}", output.stdout, output.stderr);
        assert!(shown.contains("[2J") && !output.stdout.is_empty(), "{line}: {shown}");
        assert!(!shown.contains(|c: char| c.is_control() && c != '\n'), "{line}: {shown:?}");
    }
    let explained = workspace.run("run sokoban --mod m --input keys --explain keeper").stdout;
    assert!(explained.contains(r"\u001b[2J\u0007\u009b\u007f\u000d"), "{explained}");
    let state: serde_json::Value = serde_json::from_str(&workspace.run("run sokoban --mod m --json").stdout).unwrap();
    assert_eq!(state["vars"]["note"], "\u{1b}[2J\u{7}\u{9b}\u{7f}\r");
}

#[test]
fn no_csv_cell_runs_as_a_formula_and_numbers_stay_numbers() {
    let patch =
        r#"(variables: (a: "=1+1", b: " @x", c: "\t1", d: "+1", e: -3, f: "a-b"), settings: { "s": (default: "") })"#;
    let workspace = Workspace::with(&[
        ("m/rulesets/sokoban.patch.ron", patch),
        ("m/scripts/sokoban/z.rhai", r#"fn start(game) { game.lose("-3 lives, +2 gems"); }"#),
    ]);
    workspace.run("simulate sokoban --mod m --games 1 --sweep s==x --rows x.csv").succeeds();
    let expected = "0,lost,\"'-3 lives, +2 gems\",0,0,'=x,0,0,'=1+1,' @x,'\t1,'+1,-3,a-b";
    assert_eq!(workspace.read("x.csv").lines().nth(1), Some(expected));
}

#[test]
fn the_limit_on_printed_lines_applies_to_each_tick_separately() {
    let script = "fn end_tick(game) { for line in 0..if game.tick == 3 { 1200 } else { 600 } { print(game.tick); } }";
    let workspace = Workspace::with(&[
        ("m/scripts/waka/p.rhai", script),
        ("m/scripts/waka/tests/p.ron", r#"(scenarios: { "chatty": (input: "4", tick: 4) })"#),
    ]);
    let cap = "(past the limit of 1000 lines a tick)\n".to_owned();
    let game = ["1\n".repeat(600), "2\n".repeat(600), "3\n".repeat(1000), cap, "4\n".repeat(600)].concat();
    assert!(workspace.run("run waka --mod m --ticks 4").stderr == game);
    assert!(workspace.run("test waka --mod m --only chatty").stderr == game);
    assert!(workspace.run("simulate waka --mod m --games 3 --threads 2 --ticks 4").stderr == game.repeat(3));
}

#[test]
fn the_hud_shows_braces_and_any_stored_text() {
    let picture = |item: &str| {
        let patch =
            format!(r#"(variables: (note: "a {{3}} }}}}"), hud: {{ "title": None, "mine": (y: 22, {item}) }})"#);
        let script = "fn escaped(game) { escape_braces(game.note) }";
        let workspace =
            Workspace::with(&[("m/rulesets/sokoban.patch.ron", &patch), ("m/scripts/sokoban/z.rhai", script)]);
        workspace.run("run sokoban --mod m --png x.png").says(0, &[]);
        std::fs::read(workspace.path("x.png")).unwrap()
    };
    let stored = picture(r#"text: "{note}""#);
    assert!(stored == picture(r#"text: "a {{3}} }}""#) && stored == picture(r#"from: "escaped""#));
    assert!(stored != picture(r#"text: "a 3 }}""#));
}

#[test]
fn a_stray_brace_is_explained_and_no_bot_is_blamed() {
    let workspace = Workspace::with(&[
        ("m/rulesets/sokoban.patch.ron", r#"(hud: { "mine": (from: "line") })"#),
        ("m/scripts/sokoban/z.rhai", r#"fn line(game) { "You have {3} coins" }"#),
    ]);
    let output =
        workspace.run("check sokoban --mod m").says(1, &["`{3}` is read as a placeholder", "`{{`", "z.rhai:1:4"]);
    assert!(!output.stderr.contains("bot"), "{}", output.stderr);
}
