//! Writing to a file that is read-only or belongs to another user.

use std::fs::Permissions;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;

use crate::workspace::{CommandOutput, GRIDLING, Workspace};

const NOBODY: u32 = 65_534;

/// Creates a workspace with the file `out.json`, and sets the permissions of both.
///
/// If the tests run as root, the command will run as `NOBODY`, and so the file belongs to another user.
fn workspace_with(folder_mode: u32, file_mode: u32) -> Workspace {
    let workspace = Workspace::with(&[("out.json", "old")]);
    std::fs::set_permissions(workspace.path(""), Permissions::from_mode(folder_mode)).unwrap();
    std::fs::set_permissions(workspace.path("out.json"), Permissions::from_mode(file_mode)).unwrap();
    workspace
}

/// Records a game to `out.json`. Root may write anything, so as root this runs a copy of the program as `NOBODY`.
fn record_as_ordinary_user(workspace: &Workspace) -> CommandOutput {
    let mut command = workspace.command(GRIDLING);
    if workspace.path("").metadata().unwrap().uid() == 0 {
        let program = workspace.path("gridling");
        if std::fs::hard_link(GRIDLING, &program).is_err() {
            // `cp` does the copying, because another test's child could inherit a file that this process has open
            // for writing. Linux would then refuse to run it.
            assert!(workspace.command("cp").arg(GRIDLING).arg(&program).status().unwrap().success());
        }
        command = workspace.command(program);
        command.uid(NOBODY).gid(NOBODY);
    }
    CommandOutput::of(command.args(["run", "sokoban", "--record", "out.json"]))
}

#[test]
fn a_file_that_the_user_may_not_write_is_refused() {
    // Only the file's group may write it, so neither its owner nor `NOBODY` can.
    let workspace = workspace_with(0o777, 0o464);
    record_as_ordinary_user(&workspace).says(1, &["cannot write out.json: you do not have permission to write it"]);
    assert_eq!(workspace.read("out.json"), "old");
}

#[test]
fn a_shared_file_keeps_its_owner() {
    for folder_mode in [0o777, 0o1777] {
        let workspace = workspace_with(folder_mode, 0o666);
        let owner_and_mode =
            || workspace.path("out.json").metadata().map(|file| (file.uid(), file.gid(), file.mode())).unwrap();
        let before = owner_and_mode();
        record_as_ordinary_user(&workspace).says(0, &[]);
        assert!(workspace.read("out.json").contains("sokoban"));
        assert_eq!(owner_and_mode(), before);
        let names = workspace.path("").read_dir().unwrap().map(|entry| entry.unwrap().file_name());
        assert_eq!(Vec::from_iter(names.filter(|name| name != "gridling")), ["out.json"]);
    }
}
