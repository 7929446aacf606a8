//! Level collections and named maps in `check`, replays and saves.

use serde_json::{Value, json};

use crate::workspace::Workspace;

const VALID_LEVEL: &str = "#####\n#@$.#\n#####\n\n";

#[test]
fn check_reports_each_broken_level_and_counts_all_levels() {
    let text = format!("#####\n#@x.#\n#####\n\n{VALID_LEVEL}#####\n# $.#\n#####\n\n{VALID_LEVEL}#####\n#@$. \n#####\n");
    let workspace = Workspace::with(&[("set.txt", &text), ("good.txt", &VALID_LEVEL.repeat(3))]);
    let expected =
        ["level 1: this map has a", "level 3: this level has no keeper", "set.txt:9:1", "level 5: this level is open"];
    for chosen in [1, 2, 3] {
        let output = workspace.run(&format!("check sokoban --map set.txt --set level={chosen}")).says(1, &expected);
        assert!(
            output.stdout.ends_with("read 5 levels\nsokoban: 2 errors, 1 warning\n"),
            "{}{}",
            output.stdout,
            output.stderr
        );
    }
    assert!(workspace.run("check sokoban --map good.txt").succeeds().ends_with("read 3 levels\nsokoban: ok\n"));
}

#[test]
fn check_starts_each_level_of_each_named_map_and_reports_a_script_error_once() {
    let workspace = Workspace::with(&[
        ("m/rulesets/sokoban.patch.ron", r#"(maps: { "more": "more.txt" })"#),
        ("m/resources/more.txt", &VALID_LEVEL.repeat(13)),
        ("m/scripts/sokoban/m.rhai", r#"fn start(game) { if game.settings.level > 11 { throw "too far"; } }"#),
    ]);
    let output = workspace.run("check sokoban --mod m").says(1, &["level 12: too far"]);
    assert!(output.stdout.ends_with("1 error, 0 warnings\n"), "{}", output.stderr);
}

#[test]
fn a_replay_holds_the_board_that_was_played_whatever_its_file_was_like() {
    let rows = "<L> #*#</L><L/><L>&#35;####</L><L>#@$.#</L><L>#####</L>";
    let slc = format!("<Levels><Level Id='A'><L>#@*#</L></Level><Level Id='B'>{rows}</Level></Levels>");
    let indented = "  #@*#\n\n   #*#\n  ---\n  #####\n  #@$.#\n  #####";
    for text in [&slc, indented] {
        let workspace = Workspace::with(&[("set", text), ("keys", "right")]);
        let played = workspace.run("run sokoban --map set --set level=2 --input keys --record r.json --json").json();
        let keeper = &played["entities"][1];
        assert_eq!((&played["outcome"], &keeper["x"], &keeper["y"]), (&json!("won"), &json!(2), &json!(3)));
        assert_eq!(workspace.run("replay r.json --json").json(), played);
    }
}

#[test]
fn a_released_save_keeps_its_board_although_its_map_is_now_parsed_differently() {
    let workspace =
        Workspace::with(&[("save.json", include_str!("../../fixtures/format-1/sokoban-indented.save.json"))]);
    let state: Value = workspace.run("replay save.json --json").json();
    assert_eq!((&state["vars"]["moves"], &state["entities"][0]["x"]), (&json!(1), &json!(4)));
}

#[test]
fn a_series_follows_the_level_that_is_being_played() {
    let ruleset = r#"(clock: "turns", carry: [], actions: { "go": () },
        layers: { "ground": 0 }, kinds: { "wall": (tile: true, layer: "ground") },
        map: (file: "a/map.txt", levels: (), legend: { "X": "wall" }))"#;
    let workspace = Workspace::with(&[
        ("rulesets/a.ron", ruleset),
        ("resources/a/map.txt", "X\n\nXX"),
        ("scripts/a/a.rhai", r#"fn end_tick(game) { game.win("done") }"#),
        ("keys.txt", "go"),
    ]);
    workspace.run("run a --input keys.txt --series s.csv --columns level").succeeds();
    assert_eq!(Vec::from_iter(workspace.read("s.csv").lines()), ["tick,level", "0,1", "1,2"]);
}

#[test]
fn check_validates_each_map_of_a_list_as_the_level_that_it_is() {
    let ruleset = r#"(clock: "turns", actions: { "go": () },
        layers: { "ground": 0 }, kinds: { "wall": (tile: true, layer: "ground") },
        map: (file: "all", legend: { "X": "wall" }), maps: { "all": ["a/1.txt", "a/2.txt", "a/2.txt"] })"#;
    let script = "fn validate(game) { if game.board.width != game.level { refuse(`bad level ${game.level}`) } }";
    let workspace = Workspace::with(&[
        ("rulesets/a.ron", ruleset),
        ("resources/a/1.txt", "X"),
        ("resources/a/2.txt", "XX"),
        ("scripts/a/a.rhai", script),
    ]);
    let output = workspace.run("check a").says(1, &["bad level 3"]);
    assert_eq!(output.stderr.matches("error:").count(), 1);
}

#[test]
fn a_map_that_no_game_starts_on_is_validated_but_neither_started_nor_offered() {
    let script = r#"fn start(game) {
            for keeper in game.benched("keeper") { keeper.place(game.cell(0, 0)); }
            game.first("keeper").place(game.cell(1, 0));
        }
        fn end_tick(game) { game.load_map("crypt", game.first("keeper")); }
        fn validate(game) { if game.board.width > 2 { refuse("too wide"); } }"#;
    let workspace = Workspace::with(&[
        ("scripts/a/a.rhai", script),
        ("resources/a/hall.txt", "K."),
        ("resources/a/crypt.txt", ".."),
        ("resources/a/crypt.mp3", ""),
    ]);
    let with_crypt = |entry: &str| {
        let ruleset = format!(
            r#"(clock: "turns", actions: {{ "go": () }}, layers: {{ "all": 0 }}, kinds: {{ "keeper": (layer: "all") }},
            map: (file: "a/hall.txt", legend: {{ "K": "keeper", ".": [] }}), maps: {{ "crypt": {entry} }})"#
        );
        workspace.write("rulesets/a.ron", ruleset);
        workspace.run("check a")
    };
    with_crypt(r#""a/crypt.txt""#).says(1, &["this happened when starting with --map crypt", "start: false"]);
    assert!(workspace.run("list").succeeds().contains("crypt"));
    let crypt = r#"(file: "a/crypt.txt", start: false)"#;
    with_crypt(crypt).succeeds();
    assert!(!workspace.run("list").succeeds().contains("crypt"));
    workspace.write("resources/a/crypt.txt", "...");
    assert_eq!(with_crypt(crypt).says(1, &["too wide"]).stderr.matches("error:").count(), 1);
    std::fs::remove_file(workspace.path("resources/a/crypt.txt")).unwrap();
    let errors = with_crypt(crypt).says(1, &["crypt.txt not found"]).stderr;
    assert!(!errors.contains("crypt.mp3`") && errors.matches("error:").count() == 1, "{errors}");
}
