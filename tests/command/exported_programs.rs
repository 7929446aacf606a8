//! An exported program as a file: what it gives away, and what happens when its end is changed.

use std::fs;
use std::path::{Path, PathBuf};

use memchr::memmem;

use crate::workspace::{GRIDLING, Ran, Workspace};

/// Exports as a user who has another home folder than the one who built Gridling.
fn export(workspace: &Workspace) -> Vec<u8> {
    let mut command = workspace.command(GRIDLING);
    command.env("HOME", "/").env_remove("CARGO_HOME").env_remove("RUSTUP_HOME");
    Ran::of(command.args(["export", "sokoban", "--program", "game.exe"])).quiet();
    fs::read(workspace.path("game.exe")).unwrap()
}

/// Runs the program after replacing its bytes. Another process writes them, because a file that this one has open for
/// writing is inherited by other tests' children for a moment, and cannot be run until then.
#[cfg(unix)]
fn run_changed(workspace: &Workspace, bytes: &[u8]) -> Ran {
    workspace.write("changed", bytes);
    Ran::of(workspace.command("cp").args(["changed", "game.exe"])).quiet();
    Ran::of(workspace.command(workspace.path("game.exe")).arg("--data-folder"))
}

#[test]
fn a_program_holds_no_path_of_the_machine_that_built_it() {
    let program = export(&Workspace::with(&[]));
    let home = std::env::home_dir().unwrap();
    let cargo_home = option_env!("CARGO_HOME").map_or(home.join(".cargo"), PathBuf::from);
    let rustup_home = option_env!("RUSTUP_HOME").map_or(home.join(".rustup"), PathBuf::from);
    let target = Path::new(GRIDLING).parent().unwrap().to_owned();
    let mut folders = vec![cargo_home.join("registry"), rustup_home.join("toolchains"), target];
    // A shorter path, such as `/src`, occurs in unrelated text.
    let others = [home, PathBuf::from(env!("CARGO_MANIFEST_DIR"))];
    folders.extend(others.into_iter().filter(|folder| folder.ancestors().count() > 2));
    for folder in folders {
        let path = folder.join("").display().to_string();
        assert_eq!(memmem::find_iter(&program, &path).count(), 0, "{path}");
    }
}

#[cfg(unix)]
#[test]
fn a_program_finds_its_game_whatever_is_appended() {
    let workspace = Workspace::with(&[]);
    let program = export(&workspace);
    let data_folder = run_changed(&workspace, &program).quiet();
    workspace.run("export snake --program other").quiet();
    let other = fs::read(workspace.path("other")).unwrap();
    for appended in [&[0; 2000][..], b"\xff\xff\xff\xff\xff\xff\xff\xffgridling-parcel1", &other] {
        assert_eq!(run_changed(&workspace, &[&program, appended].concat()).quiet(), data_folder);
    }
    assert!(export(&workspace) == program);
}

#[cfg(unix)]
#[test]
fn a_program_says_that_its_game_is_missing_and_can_be_exported_over() {
    let workspace = Workspace::with(&[]);
    let program = export(&workspace);
    let stripped = &program[..fs::metadata(GRIDLING).unwrap().len() as usize];
    let mut damaged = program.clone();
    damaged[program.len() - 1000] ^= 1;
    for bytes in [&program[..program.len() - 1], &damaged, stripped] {
        run_changed(&workspace, bytes).says(1, &["the game is missing from this program", "download", "strip"]);
    }
    assert!(export(&workspace) == program);
}
