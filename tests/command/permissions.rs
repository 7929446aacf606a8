//! What an ordinary user's command does to files that are not simply their own.

use std::fs::Permissions;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;

use crate::workspace::{GRIDLING, Ran, Workspace};

const NOBODY: u32 = 65_534;

/// A folder in which anyone may write, with the file `out.json`. If the tests run as root, that is another user's file.
fn workspace_with(folder_mode: u32, file_mode: u32) -> Workspace {
    let workspace = Workspace::with(&[("out.json", "old")]);
    std::fs::set_permissions(workspace.path(""), Permissions::from_mode(folder_mode)).unwrap();
    std::fs::set_permissions(workspace.path("out.json"), Permissions::from_mode(file_mode)).unwrap();
    workspace
}

/// Root may write anything, so it runs the command as another user, from a place that this user can reach.
fn record_as_ordinary_user(workspace: &Workspace) -> Ran {
    let mut command = workspace.command(GRIDLING);
    if workspace.path("").metadata().unwrap().uid() == 0 {
        let program = workspace.path("gridling");
        if std::fs::hard_link(GRIDLING, &program).is_err() {
            // A file that this process had open for writing could still be open in a child of another test.
            assert!(workspace.command("cp").arg(GRIDLING).arg(&program).status().unwrap().success());
        }
        command = workspace.command(program);
        command.uid(NOBODY).gid(NOBODY);
    }
    Ran::of(command.args(["run", "sokoban", "--record", "out.json"]))
}

#[test]
fn a_file_that_the_user_may_not_write_is_refused() {
    // Only the file's group may write it, which helps neither its owner nor a stranger.
    let workspace = workspace_with(0o777, 0o464);
    record_as_ordinary_user(&workspace).says(1, &["cannot write out.json: you do not have permission to write it"]);
    assert_eq!(workspace.read("out.json"), "old");
}

#[test]
fn a_shared_file_keeps_its_owner() {
    for folder_mode in [0o777, 0o1777] {
        let workspace = workspace_with(folder_mode, 0o666);
        let rights = || workspace.path("out.json").metadata().map(|it| (it.uid(), it.gid(), it.mode())).unwrap();
        let before = rights();
        record_as_ordinary_user(&workspace).says(0, &[]);
        assert!(workspace.read("out.json").contains("sokoban"));
        assert_eq!(rights(), before);
        let names = workspace.path("").read_dir().unwrap().map(|entry| entry.unwrap().file_name());
        assert_eq!(Vec::from_iter(names.filter(|name| name != "gridling")), ["out.json"]);
    }
}
