//! Exported programs: how they find their game, and what they must not reveal about the machine that built them.

use std::fs;
use std::path::{Path, PathBuf};

use memchr::memmem;

use super::helpers::new_game;
use crate::window::Desktop;
use crate::workspace::{CommandOutput, GRIDLING, Workspace};

/// Exports Sokoban as a program and returns its bytes. The home folder differs from the one at build time.
fn export_program(workspace: &Workspace) -> Vec<u8> {
    let mut command = workspace.command(GRIDLING);
    command.env("HOME", "/").env_remove("CARGO_HOME").env_remove("RUSTUP_HOME");
    CommandOutput::of(command.args(["export", "sokoban", "--program", "game.exe"])).succeeds();
    fs::read(workspace.path("game.exe")).unwrap()
}

/// Replaces the exported program's bytes, and runs it with `--data-folder`.
///
/// The bytes are written by `cp`. If this process wrote them, a child that another test starts at that moment could
/// inherit the open file, and Linux refuses to run a file that is open for writing.
#[cfg(unix)]
fn run_changed(workspace: &Workspace, bytes: &[u8]) -> CommandOutput {
    workspace.write("changed", bytes);
    CommandOutput::of(workspace.command("cp").args(["changed", "game.exe"])).succeeds();
    CommandOutput::of(workspace.command(workspace.path("game.exe")).arg("--data-folder"))
}

#[test]
fn a_program_holds_no_path_of_the_machine_that_built_it() {
    let program = export_program(&Workspace::with(&[]));
    let home = std::env::home_dir().unwrap();
    let cargo_home = option_env!("CARGO_HOME").map_or(home.join(".cargo"), PathBuf::from);
    let rustup_home = option_env!("RUSTUP_HOME").map_or(home.join(".rustup"), PathBuf::from);
    let target = Path::new(GRIDLING).parent().unwrap().to_owned();
    let mut folders = vec![cargo_home.join("registry"), rustup_home.join("toolchains"), target];
    // A very short folder path, such as `/src`, would also be found in unrelated text, so it is not searched for.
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
    let program = export_program(&workspace);
    let data_folder = run_changed(&workspace, &program).succeeds();
    workspace.run("export snake --program other").succeeds();
    let other = fs::read(workspace.path("other")).unwrap();
    for appended in [&[0; 2000][..], b"\xff\xff\xff\xff\xff\xff\xff\xffgridling-parcel1", &other] {
        assert_eq!(run_changed(&workspace, &[&program, appended].concat()).succeeds(), data_folder);
    }
    assert!(export_program(&workspace) == program);
}

#[cfg(unix)]
#[test]
fn a_program_says_that_its_game_is_missing_and_can_be_exported_over() {
    let workspace = Workspace::with(&[]);
    let program = export_program(&workspace);
    let stripped = &program[..fs::metadata(GRIDLING).unwrap().len() as usize];
    let mut damaged = program.clone();
    damaged[program.len() - 1000] ^= 1;
    for bytes in [&program[..program.len() - 1], &damaged, stripped] {
        run_changed(&workspace, bytes).says(1, &["the game is missing from this program", "download", "strip"]);
    }
    assert!(export_program(&workspace) == program);
}

#[test]
#[ignore = "needs Xvfb; run test.sh"]
fn a_program_opens_into_its_game_from_any_folder_and_keeps_its_own_saves() {
    let workspace = new_game();
    workspace.write("two.xsb", "#####\n#@$.#\n#####\n\n######\n#@ $.#\n######");
    workspace.run("export sokoban --map two.xsb --program game").succeeds();
    fs::remove_file(workspace.path("two.xsb")).unwrap();
    workspace.write("rulesets/sokoban.ron", "a stranger's broken file");
    workspace.write("resources.zip", "a stranger's broken file");
    let desktop = Desktop::new(&workspace);
    let open = || desktop.open_titled("Sokoban", desktop.command(workspace.path("game").to_str().unwrap()), "");
    let window = open();
    assert_eq!(window.title(), "Sokoban (level 1)");
    window.send("key Right");
    window.wait_for_title("won");
    window.send("key Return");
    window.wait_for_title("level 2");
    window.close();
    assert_eq!(open().title(), "Sokoban (level 2)");
    let data = CommandOutput::of(workspace.command(workspace.path("game")).arg("--data-folder")).succeeds();
    assert!(Path::new(data.trim()).join("saves").is_dir() && !workspace.path("data/saves").exists());
}
