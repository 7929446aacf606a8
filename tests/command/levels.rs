//! Collections of levels, from the file to `check`, replays and saves.

use serde_json::{Value, json};

use crate::workspace::Workspace;

const GOOD: &str = "#####\n#@$.#\n#####\n\n";

#[test]
fn check_reports_each_faulty_level_and_counts_them_all() {
    let text = format!("#####\n#@x.#\n#####\n\n{GOOD}#####\n# $.#\n#####\n\n{GOOD}#####\n#@$. \n#####\n");
    let workspace = Workspace::with(&[("set.txt", &text), ("good.txt", &GOOD.repeat(3))]);
    let expected =
        ["level 1: this map has a", "level 3: this level has no keeper", "set.txt:9:1", "level 5: this level is open"];
    for chosen in [1, 2, 3] {
        let ran = workspace.run(&format!("check sokoban --map set.txt --set level={chosen}")).says(1, &expected);
        assert!(ran.out.ends_with("read 5 levels\nsokoban: 2 errors, 1 warning\n"), "{}{}", ran.out, ran.err);
    }
    assert!(workspace.run("check sokoban --map good.txt").quiet().ends_with("read 3 levels\nsokoban: ok\n"));
}

#[test]
fn check_starts_each_level_of_each_named_map_and_reports_a_script_fault_once() {
    let workspace = Workspace::with(&[
        ("m/rulesets/sokoban.patch.ron", r#"(maps: { "more": "more.txt" })"#),
        ("m/resources/more.txt", &GOOD.repeat(13)),
        ("m/scripts/sokoban/m.rhai", r#"fn start(game) { if game.settings.level > 11 { throw "too far"; } }"#),
    ]);
    let ran = workspace.run("check sokoban --mod m").says(1, &["level 12: too far"]);
    assert!(ran.out.ends_with("1 error, 0 warnings\n"), "{}", ran.err);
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
fn a_released_save_keeps_its_level_though_its_file_now_reads_otherwise() {
    let workspace = Workspace::with(&[("save.json", include_str!("../fixtures/format-1/sokoban-indented.save.json"))]);
    let state: Value = workspace.run("replay save.json --json").json();
    assert_eq!((&state["vars"]["moves"], &state["entities"][0]["x"]), (&json!(1), &json!(4)));
}
