//! Making a mod and exporting it in the real window, which runs `export` in a process of its own.

use super::Desktop;
use crate::workspace::Workspace;

#[test]
#[ignore = "needs Xvfb; run test.sh"]
fn a_mod_is_made_and_exported_from_the_menu() {
    let workspace = Workspace::with(&[]);
    let desktop = Desktop::new(&workspace);
    let window = desktop.open("");
    window.send("key --delay 300 Up Return Return Return g o l d Return");
    window.wait_for_title("gold");
    // Quit is the pause menu's last button, and the fifth row of the project's page exports a zip.
    window.send("key --delay 300 Escape Up Return");
    window.wait_for("the project's page", |window| window.title() == "Gridling");
    window.send("key --delay 200 Down Down Down Down Return");
    window.wait_for("the zip", |_| workspace.path("data/exports/gold.zip").exists());
    window.close();
    workspace.run("test waka --mod data/exports/gold.zip --only starts").succeeds();
}
