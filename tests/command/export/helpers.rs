//! The game and the player that the tests of `export` use.

use crate::workspace::Workspace;

/// Files in a mod's folder that no export may include.
pub const PRIVATE_FILES: [&str; 8] = [
    ".git/config",
    "notes.txt",
    "LICENSE~",
    "rulesets/mine.ron~",
    "scripts/mine/rules.rhai.bak",
    "scripts/mine/.rules.rhai.swp",
    "resources/mine/sketch.kra",
    "resources/unused/LICENSE",
];

/// Creates the game `mine` with `gridling new`, and adds two licence files and the `PRIVATE_FILES`.
pub fn new_game() -> Workspace {
    let workspace = Workspace::with(&[]);
    workspace.run("new mine").succeeds();
    PRIVATE_FILES.iter().for_each(|path| workspace.write(&format!("mine/{path}"), "private"));
    workspace.write("mine/LICENSE", "the maker's terms");
    workspace.write("mine/resources/mine/Credits.txt", "the painter's terms");
    workspace
}

/// Writes a file that `--player` accepts, since building a real player takes minutes.
pub fn write_fake_player(workspace: &Workspace) {
    workspace.write("player.wasm", concat!("\0asm", env!("GRIDLING_STAMP")));
}
