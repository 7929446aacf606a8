//! Output files never replace what the command reads, or each other.

use crate::workspace::{GRIDLING, Ran, Workspace, files_under};

#[test]
fn no_file_of_a_mod_that_the_run_reads_is_written_over() {
    let workspace = Workspace::with(&[
        ("m/mod.ron", r#"(name: "m")"#),
        ("m/rulesets/sokoban.patch.ron", "()"),
        ("m/scripts/sokoban/m.rhai", "// mine"),
        ("m/scripts/sokoban/bots/mine.rhai", "fn choose_action(me, game) {}"),
        ("m/resources/sokoban/config.json", "{}"),
        ("m/resources/sokoban/levels.txt", "#####\n#@$.#\n#####"),
    ]);
    for media in ["resources/sokoban/wall.png", "resources/sokoban/step.wav", "resources/common/font.png"] {
        workspace.write(&format!("m/{media}"), std::fs::read(media).unwrap());
    }
    for file in files_under(&workspace.path("m")) {
        let before = std::fs::read(&file).unwrap();
        let name = file.strip_prefix(workspace.path("")).unwrap().display().to_string();
        workspace
            .run(&format!("run sokoban --mod m --bot mine --ticks 1 --record ./{name}"))
            .says(1, &["reads it", &name]);
        assert!(std::fs::read(&file).unwrap() == before, "{name}");
    }
    for _ in 0..2 {
        workspace.run("run sokoban --mod m --png m/resources/sokoban/cover.png").quiet();
    }
}

#[test]
fn a_file_on_standard_input_is_not_written_over() {
    let workspace = Workspace::with(&[("keys.txt", "left")]);
    let mut command = workspace.command(GRIDLING);
    command.args("run sokoban --input - --record keys.txt".split(' '));
    Ran::of(command.stdin(std::fs::File::open(workspace.path("keys.txt")).unwrap())).says(1, &["reads it"]);
    assert_eq!(workspace.read("keys.txt"), "left");
}

#[test]
fn two_options_cannot_name_one_file() {
    let workspace = Workspace::with(&[("folder/old", "mine")]);
    for line in [
        "run waka --png out --gif ./out",
        "run waka --record out --png folder/../out",
        "run waka --record folder/old --gif folder/old",
        "simulate waka --games 1 --record out --rows out",
        "simulate waka --games 1 --record folder --rows folder/seed-0.json",
    ] {
        workspace.run(line).says(1, &["two options name it"]);
    }
    assert!(!workspace.path("out").exists() && workspace.read("folder/old") == "mine");
}

#[test]
fn a_players_save_is_not_written_over() {
    let workspace = Workspace::with(&[("data/saves/waka.json", "mine")]);
    workspace.run("run waka --record data/saves/waka.json").says(1, &["one of your saves"]);
    assert_eq!(workspace.read("data/saves/waka.json"), "mine");
}

#[test]
fn a_folder_of_replays_spares_a_file_that_the_command_reads() {
    let workspace = Workspace::with(&[("seed-0.json", "{}"), ("level-1.json", "{}")]);
    workspace.run("simulate sokoban --games 1 --config seed-0.json --record .").says(1, &["reads it"]);
    workspace.run("solve sokoban --all --config level-1.json --record .").says(1, &["reads it"]);
    assert_eq!([workspace.read("seed-0.json"), workspace.read("level-1.json")], ["{}", "{}"]);
    workspace.write("level-2.json", "####\n#$.#\n####\n\n#####\n#@$.#\n#####");
    workspace.write("c.json", r#"{"map": "level-2.json"}"#);
    workspace.run("solve sokoban --all --config c.json --record .").says(1, &["reads it"]);
}

#[test]
fn a_chart_that_cannot_be_written_is_refused_before_the_rows_are_begun() {
    let workspace = Workspace::with(&[("rows.csv", "mine")]);
    workspace.run("simulate waka --games 1 --sweep lives=1,2 --rows rows.csv --chart no/c.svg").says(1, &["no/c.svg"]);
    assert_eq!(workspace.read("rows.csv"), "mine");
}
