//! An output file never replaces a file that the command reads, another output, or a player's progress.

use crate::workspace::{CommandOutput, GRIDLING, Workspace, files_under};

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
        workspace.run("run sokoban --mod m --png m/resources/sokoban/cover.png").succeeds();
    }
}

#[test]
fn a_file_on_standard_input_is_not_written_over() {
    let workspace = Workspace::with(&[("keys.txt", "left")]);
    let mut command = workspace.command(GRIDLING);
    command.args("run sokoban --input - --record keys.txt".split(' '));
    CommandOutput::of(command.stdin(std::fs::File::open(workspace.path("keys.txt")).unwrap())).says(1, &["reads it"]);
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
fn a_file_of_the_game_that_this_run_does_not_load_is_not_written_over() {
    let files = [
        ("m/LICENSE", "terms"),
        ("m/scripts/sokoban/bots/mine.rhai", "fn choose_action(me, game) {}"),
        ("m/scripts/sokoban/tests/mine.ron", "[]"),
        ("m/resources/sokoban/levels.txt", "#####\n#@$.#\n#####"),
    ];
    let workspace = Workspace::with(&files);
    workspace.write("other.xsb", "#####\n#@$.#\n#####");
    for (path, text) in files {
        workspace.run(&format!("run sokoban --mod m --map other.xsb --png {path}")).says(1, &["reads it"]);
        assert_eq!(workspace.read(path), text);
    }
}

/// Commands that write a file. Each takes its path as one more argument.
const WRITING_COMMANDS: [&str; 13] = [
    "run sokoban --record",
    "run sokoban --png",
    "run sokoban --gif",
    "run sokoban --series",
    "replay r.json --png",
    "play sokoban --record",
    "solve sokoban --record",
    "solve sokoban --all --record",
    "simulate sokoban --games 1 --record",
    "simulate sokoban --games 1 --rows",
    "simulate sokoban --games 1 --series",
    "simulate sokoban --games 1 --sweep level=1,2 --chart",
    "export sokoban --force --program",
];

#[test]
fn no_output_is_written_among_a_players_progress() {
    let kept = ["data/saves/a.earlier/1", "data/best/a", "data/drafts/a", "data/gridling-a-1/saves/a", "other/saves/a"];
    let workspace = Workspace::with(&kept.map(|path| (path, "mine")));
    workspace.write("other/lock", "");
    workspace.run("run sokoban --record r.json").succeeds();
    for command in WRITING_COMMANDS {
        for path in kept.iter().chain(&["data/saves/new", "data/maps/new", "data/new/../best/new"]) {
            let cause = if command.contains("--all") && kept.contains(path) { "a folder" } else { "your saves" };
            workspace.run(&format!("{command} {path}")).says(1, &[cause]);
        }
    }
    workspace.run("run sokoban --record data/settings.json").says(1, &["your saves"]);
    assert!(kept.iter().all(|path| workspace.read(path) == "mine"));
    assert_eq!(files_under(&workspace.path("")).len(), kept.len() + 2);
    workspace.run("run sokoban --png data/picture.png").succeeds();
}

#[cfg(target_os = "linux")]
#[test]
fn progress_is_safe_in_the_usual_folders_and_behind_links() {
    use std::os::unix::fs::symlink;

    let kept = ["share/gridling/settings.json", "share/gridling-a-1/best/a", "data/saves/a", "synced/a"];
    let workspace = Workspace::with(&kept.map(|path| (path, "mine")));
    symlink("../synced", workspace.path("data/drafts")).unwrap();
    symlink("data/saves/a", workspace.path("link")).unwrap();
    symlink("data/saves/new", workspace.path("dangling")).unwrap();
    std::fs::hard_link(workspace.path("data/saves/a"), workspace.path("hard")).unwrap();
    for path in kept.iter().chain(&["link", "dangling", "hard"]) {
        let mut command = workspace.command(GRIDLING);
        command.env("XDG_DATA_HOME", workspace.path("share")).args(["run", "sokoban", "--series", path]);
        CommandOutput::of(&mut command).says(1, &["your saves"]);
    }
    assert!(kept.iter().all(|path| workspace.read(path) == "mine"));
    symlink("loop", workspace.path("loop")).unwrap();
    workspace.run("run sokoban --series loop").says(1, &["cannot write loop"]);
}

#[test]
fn only_an_export_replaces_an_installed_mod() {
    let workspace = Workspace::with(&[("m/rulesets/sokoban.patch.ron", "()"), ("data/mods/other/mod.ron", "mine")]);
    for _ in 0..2 {
        workspace.run("export sokoban --mod m --zip data/mods/m.zip").succeeds();
    }
    for path in ["data/mods/m.zip", "data/mods/other/mod.ron"] {
        workspace.run(&format!("run sokoban --png {path}")).says(1, &["installed mod"]);
    }
}

#[test]
fn recording_to_a_folder_does_not_overwrite_a_file_that_the_command_reads() {
    let workspace = Workspace::with(&[("seed-0.json", "{}"), ("level-1.json", "{}")]);
    workspace.run("simulate sokoban --games 1 --config seed-0.json --record .").says(1, &["reads it"]);
    workspace.run("solve sokoban --all --config level-1.json --record .").says(1, &["reads it"]);
    workspace
        .run("simulate sokoban --games 1 --config seed-0.json --record new --rows new/../seed-0.json")
        .says(1, &["reads it"]);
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

#[test]
fn no_command_writes_over_what_it_reads() {
    let files = [("m.txt", "111111\n17p0g1\n111111"), ("c.json", "{}"), ("keys.txt", "left")];
    let workspace = Workspace::with(&files);
    workspace.run("run waka --record game.json").succeeds();
    for line in [
        "run waka --map m.txt --record ./m.txt",
        "run waka --input keys.txt --png keys.txt",
        "play waka --config c.json --record c.json",
        "simulate waka --games 1 --config c.json --rows c.json",
        "replay game.json --gif game.json",
    ] {
        workspace.run(line).says(1, &["this command reads it"]);
    }
    assert!(files.iter().all(|(path, text)| workspace.read(path) == *text));
    workspace.run("replay game.json").succeeds();
}
