//! The level editor in the window, driven by the mouse.

use super::desktop::{Desktop, Window};
use crate::workspace::Workspace;

/// A screen that has room for the whole window.
const SCREEN: &str = "1920x1200";
/// The colour of the line that the editor draws around the level.
const FRAME: [u8; 3] = [0x56, 0x61, 0x8a];
/// The width and height of a new level of each game, in cells.
const WAKA_SIDE: usize = 25;
const SOKOBAN_SIDE: usize = 11;

/// Where a new level is on the screen. It is found in a screenshot, so the tests do not depend on the layout.
struct NewLevel<'a> {
    window: &'a Window<'a>,
    left: usize,
    top: usize,
    side: usize,
    cells: usize,
}

impl<'a> NewLevel<'a> {
    fn find(window: &'a Window<'a>, cells: usize) -> NewLevel<'a> {
        let mut found = None;
        window.wait_for("the frame of the level", |_| {
            found = NewLevel::in_screenshot(window, cells);
            found.is_some()
        });
        found.unwrap()
    }

    /// Looks for the top side of the frame, which is the first long line of its colour.
    fn in_screenshot(window: &'a Window<'a>, cells: usize) -> Option<NewLevel<'a>> {
        let ((width, height), screenshot) = (window.size(), window.screenshot());
        (0..height).find_map(|top| {
            let columns: Vec<usize> = (0..width).filter(|&x| screenshot.at(x, top) == FRAME).collect();
            let is_line = columns.len() >= 10 * cells;
            if is_line { Some(NewLevel { window, left: columns[0], top, side: columns.len(), cells }) } else { None }
        })
    }

    fn drag(&self, button: u8, from: (usize, usize), to: (usize, usize)) {
        let middle = |cell: usize| self.side * (2 * cell + 1) / (2 * self.cells);
        let move_to = |(x, y)| format!("mousemove {} {}", self.left + middle(x), self.top + middle(y));
        self.window.send(&format!("{} mousedown {button} {} mouseup {button}", move_to(from), move_to(to)));
    }
}

#[test]
#[ignore = "needs Xvfb; run test.sh"]
fn a_maze_is_drawn_with_the_mouse_saved_and_played() {
    let workspace = Workspace::with(&[]);
    let desktop = Desktop::with_screen(&workspace, SCREEN);
    let window = desktop.open("edit waka --map maze.txt");
    let level = NewLevel::find(&window, WAKA_SIDE);
    level.drag(1, (1, 1), (2, 1));
    window.send("key 3");
    level.drag(1, (9, 12), (11, 12));
    level.drag(3, (10, 12), (10, 12));
    level.drag(1, (0, 0), (24, 24));
    window.wait_for_title("maze.txt*");
    window.send("key ctrl+z key ctrl+s");
    window.wait_for_title("maze.txt - ");
    let maze = workspace.read("maze.txt");
    let rows: Vec<&str> = maze.lines().collect();
    assert_eq!([rows[12], rows[24]], ["200000000707p000000000002", "4111111111111111111111113"], "{maze}");
    assert!(!rows[1][1..3].contains('0'), "{maze}");

    window.send("key F5");
    window.wait_for("the trial", |window| !window.title().contains("editor"));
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
    let desktop = Desktop::with_screen(&workspace, SCREEN);
    let window = desktop.open("edit sokoban --map levels.txt");
    NewLevel::find(&window, SOKOBAN_SIDE).drag(1, (1, 2), (9, 2));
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
    let desktop = Desktop::with_screen(&workspace, SCREEN);
    let window = desktop.open("edit sokoban --map levels.txt");
    NewLevel::find(&window, SOKOBAN_SIDE).drag(1, (1, 2), (9, 2));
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
