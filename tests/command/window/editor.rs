//! The level editor in the window, driven by the mouse.

use super::desktop::{Desktop, Window};
use crate::workspace::Workspace;

/// Returns the xdotool command that points at a cell of a new level, which has 11 by 11 cells of 48 pixels.
fn move_to_cell(x: i32, y: i32) -> String {
    format!("mousemove {} {}", 236 + 48 * x, 126 + 48 * y)
}

fn click_palette_entry(index: i32) -> String {
    format!("mousemove 80 {} click 1", 60 + 36 * index)
}

fn drag(window: &Window, button: u8, from: (i32, i32), to: (i32, i32)) {
    window.send(&format!(
        "{} mousedown {button} {} mouseup {button}",
        move_to_cell(from.0, from.1),
        move_to_cell(to.0, to.1)
    ));
}

#[test]
#[ignore = "needs Xvfb; run test.sh"]
fn a_maze_is_drawn_with_the_mouse_saved_and_played() {
    let workspace = Workspace::with(&[]);
    let desktop = Desktop::new(&workspace);
    let window = desktop.open("edit waka --map maze.txt");
    assert_eq!(window.size(), (1000, 680));
    for (from, to) in [((1, 4), (6, 4)), ((6, 4), (6, 6)), ((6, 6), (1, 6)), ((1, 6), (1, 4))] {
        drag(&window, 1, from, to);
    }
    window.send(&click_palette_entry(9));
    drag(&window, 1, (2, 5), (4, 5));
    drag(&window, 3, (3, 5), (3, 5));
    drag(&window, 1, (0, 0), (10, 10));
    window.wait_for_title("maze.txt*");
    window.send("key ctrl+z key ctrl+s");
    window.wait_for_title("maze.txt - ");
    let blank = "00000000000\n".repeat(4);
    assert_eq!(workspace.read("maze.txt"), format!("{blank}06111150000\n02707p20000\n04111130000\n{blank}"));

    window.send("key F5");
    window.wait_for_title("seed 0");
    window.send("key Left");
    window.wait_for_title("won");
    window.send("key F5");
    window.wait_for_title("editor");
    window.close();

    let window = desktop.open("play waka --map maze.txt");
    window.send("key Left");
    window.wait_for_title("won");
    window.close();
}

#[test]
#[ignore = "needs Xvfb; run test.sh"]
fn a_stroke_survives_a_kill() {
    let workspace = Workspace::with(&[]);
    let desktop = Desktop::new(&workspace);
    let window = desktop.open("edit sokoban --map levels.txt");
    drag(&window, 1, (1, 2), (9, 2));
    let is_a_draft = |entry: std::fs::DirEntry| entry.path().extension().is_some_and(|ending| ending == "json");
    let drafts = || workspace.path("data/drafts").read_dir().into_iter().flatten().flatten();
    window.wait_for("a draft", |_| drafts().any(is_a_draft));
    workspace.command("kill").args(["-9", &window.process_id().to_string()]).status().unwrap();
    window.wait_for("the window to go", |window| window.title().is_empty());

    let window = desktop.open("edit sokoban --map levels.txt");
    window.wait_for_title("levels.txt*");
    window.send("key ctrl+s");
    window.wait_for_title("levels.txt - ");
    assert!(workspace.read("levels.txt").starts_with("###########\n#         #\n###########\n"));
    window.close();
}

#[test]
#[ignore = "needs Xvfb; run test.sh"]
fn work_that_cannot_be_stored_as_a_draft_survives_ctrl_q_and_sigterm() {
    let workspace = Workspace::with(&[("data/drafts", "a file in the folder's way")]);
    let desktop = Desktop::new(&workspace);
    let window = desktop.open("edit sokoban --map levels.txt");
    drag(&window, 1, (1, 2), (9, 2));
    window.send("key ctrl+q key ctrl+z");
    window.wait_for_title("levels.txt - ");
    window.send("key ctrl+y");
    window.wait_for_title("levels.txt*");
    workspace.command("kill").arg(window.process_id().to_string()).status().unwrap();
    window.wait_for("the window to go", |window| window.title().is_empty());
    let log = workspace.read("err.log");
    let copy = log.split_once("Your unsaved work on levels.txt is in ").unwrap().1.lines().next().unwrap();
    assert!(workspace.read(copy).starts_with("###########\n#         #\n###########\n"), "{log}");
}

#[test]
fn what_cannot_be_edited_is_refused_before_a_window_opens() {
    let workspace = Workspace::with(&[("folder/file", ""), ("broken.slc", "<SokobanLevels><Level><L>#</L>")]);
    for (line, words) in [
        ("edit sokoban --map folder", "folder"),
        ("edit sokoban --map broken.slc", "broken.slc:1"),
        ("edit sokobam", "sokoban"),
    ] {
        workspace.run(line).says(1, &[words]);
    }
}
