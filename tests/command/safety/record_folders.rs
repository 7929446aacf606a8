//! With `--record`, `solve` and `simulate` remove their own stale replays, and never remove or replace any other file.

use crate::workspace::Workspace;

const SOLVABLE: &str = "#####\n#@$.#\n#####\n\n";
const UNSOLVABLE: &str = "#####\n#$@.#\n#####\n\n";
const SOLVE_ALL: &str = "solve sokoban --map l.xsb --all --record out";
const SIMULATE: &str = "simulate sokoban --ticks 2 --record out";

/// Returns the names of the files in the folder `out`, sorted and separated by spaces.
fn recorded_files(workspace: &Workspace) -> String {
    let entries = workspace.path("out").read_dir().unwrap();
    let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names.join(" ")
}

#[test]
fn a_level_that_is_now_unsolvable_or_gone_loses_its_replay() {
    let workspace = Workspace::with(&[("l.xsb", &SOLVABLE.repeat(3))]);
    workspace.run(SOLVE_ALL).succeeds();
    workspace.run(SOLVE_ALL).succeeds();
    workspace.write("l.xsb", [SOLVABLE, UNSOLVABLE].concat());
    workspace.run(SOLVE_ALL).says(0, &["removed 2 replays", "out/level-2.json"]);
    assert_eq!(recorded_files(&workspace), "level-1.json");
}

#[test]
fn one_level_without_a_solution_loses_its_earlier_solution_but_not_a_played_game() {
    let workspace = Workspace::with(&[("l.xsb", SOLVABLE)]);
    workspace.run("solve sokoban --map l.xsb --record solved.json").succeeds();
    workspace.run("run sokoban --map l.xsb --record played.json").succeeds();
    workspace.write("l.xsb", UNSOLVABLE);
    workspace.run("solve sokoban --map l.xsb --record solved.json").says(0, &["removed solved.json"]);
    workspace.run("solve sokoban --map l.xsb --record played.json").says(0, &["left as it is"]);
    assert!(!workspace.path("solved.json").exists() && workspace.path("played.json").exists());
}

#[test]
fn a_simulation_leaves_only_its_own_games() {
    let workspace = Workspace::with(&[]);
    workspace.run(&format!("{SIMULATE} --games 2 --sweep level=1,2")).succeeds();
    workspace.run(&format!("{SIMULATE} --games 3")).says(0, &["removed 4 replays"]);
    assert_eq!(recorded_files(&workspace), "seed-0.json seed-1.json seed-2.json");
    workspace.run(&format!("{SIMULATE} --games 2 --rows nowhere/r.csv")).says(1, &["nowhere/r.csv"]);
    assert_eq!(recorded_files(&workspace), "seed-0.json seed-1.json seed-2.json");
    workspace.run(&format!("{SIMULATE} --games 2 --keep 1")).says(0, &["removed 2 replays"]);
    assert_eq!(recorded_files(&workspace), "seed-1.json");
}

#[test]
fn any_other_file_in_the_way_stops_the_run_before_it_changes_anything() {
    let workspace = Workspace::with(&[("l.xsb", &SOLVABLE.repeat(2))]);
    workspace.run("run sokoban --record played.json").succeeds();
    let save = include_str!("../../fixtures/second-release/sokoban.save.json");
    let released_replay = include_str!("../../fixtures/released/replays/sokoban.json");
    let simulate = format!("{SIMULATE} --games 2");
    for (command, path) in [(SOLVE_ALL, "out/level-2.json"), (&simulate, "out/seed-1.json")] {
        workspace.run(command).succeeds();
        let names = recorded_files(&workspace);
        let edited = workspace.read(path).replacen('{', r#"{"note": "my best","#, 1);
        for text in ["my notes", "{}", save, released_replay, &workspace.read("played.json"), &edited] {
            workspace.write(path, text);
            workspace.run(command).says(1, &[path, "not a replay from an earlier"]);
            assert!(workspace.read(path) == text && recorded_files(&workspace) == names, "{text}");
        }
    }
}

#[test]
fn other_files_and_the_other_commands_replays_stay() {
    let workspace = Workspace::with(&[("l.xsb", SOLVABLE), ("out/level-7.json", "{}"), ("out/seed-7.json", "{}")]);
    workspace.run(SOLVE_ALL).succeeds();
    for copy in ["level-01.json", "level-1-best.json", "seed-8.json"] {
        workspace.write(&format!("out/{copy}"), workspace.read("out/level-1.json"));
    }
    workspace.run(&format!("{SIMULATE} --games 1")).succeeds();
    workspace.run(SOLVE_ALL).succeeds();
    let expected = "level-01.json level-1-best.json level-1.json level-7.json seed-0.json seed-7.json seed-8.json";
    assert_eq!(recorded_files(&workspace), expected);
}

#[test]
fn a_stale_replay_in_a_released_format_is_renamed() {
    let released = include_str!("../../fixtures/second-release/solved.replay.json");
    let workspace = Workspace::with(&[("l.xsb", UNSOLVABLE), ("out/level-1.json", released)]);
    workspace.run(SOLVE_ALL).says(0, &["renamed out/level-1.json to out/level-1.json.old-1"]);
    assert_eq!(recorded_files(&workspace), "level-1.json.old-1");
    assert_eq!(workspace.read("out/level-1.json.old-1"), released);
}

#[cfg(unix)]
#[test]
fn a_link_in_the_folder_is_not_written_through() {
    let workspace = Workspace::with(&[("l.xsb", SOLVABLE), ("data/saves/a.json", "mine"), ("out/notes", "")]);
    std::os::unix::fs::symlink("../data/saves/a.json", workspace.path("out/level-1.json")).unwrap();
    workspace.run(SOLVE_ALL).says(1, &["out/level-1.json"]);
    assert_eq!(workspace.read("data/saves/a.json"), "mine");
}
