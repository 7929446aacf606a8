//! When the window lays a frame out anew, and when it presents one.

use super::desktop::{Desktop, Window};
use super::marker::{MarkedBoard, WHOLE_BOARD, write_marker_mod};
use crate::workspace::Workspace;

/// A map of 12 by 4 cells.
const HALL: &str = "############\n#@       $.#\n#          #\n############";
const MARKED_HALL: &str = "play sokoban --map hall.txt --mod marker";

fn marked_hall() -> Workspace {
    let workspace = Workspace::with(&[("hall.txt", HALL)]);
    write_marker_mod(&workspace, "sokoban", WHOLE_BOARD);
    workspace
}

/// Waits until the hall lies across the middle of a window of this size.
fn wait_for_layout(window: &Window, (width, height): (usize, usize)) {
    MarkedBoard::wait_for(window, &format!("a layout for {width} by {height}"), |board| {
        let is_whole = board.width == 3 * board.height && board.left + board.width <= width;
        is_whole && 3 * board.width > width && (board.top..board.top + board.height).contains(&(height / 2))
    });
}

#[test]
#[ignore = "needs Xvfb; run test.sh"]
fn a_resized_window_is_laid_out_anew_and_clicks_follow_it() {
    let workspace = marked_hall();
    let desktop = Desktop::new(&workspace);
    let window = desktop.open(MARKED_HALL);
    for (size, column) in [((400, 760), 3), ((960, 500), 7)] {
        window.send(&format!("windowsize WINDOW {} {}", size.0, size.1));
        wait_for_layout(&window, size);
        MarkedBoard::click(&window, (12, 4), (column, 2), 1);
    }
    MarkedBoard::click(&window, (12, 4), (8, 1), 1);
    window.send("sleep 2 key Right");
    window.wait_for_title("won");
    window.close();
}

#[test]
#[ignore = "needs Xvfb; run test.sh"]
fn an_idle_game_presents_no_frames_but_is_shown_again_when_it_is_uncovered() {
    let workspace = marked_hall();
    let desktop = Desktop::new(&workspace);
    let window = desktop.open(&format!("{MARKED_HALL} --stats"));
    MarkedBoard::wait_for(&window, "the board", |_| true);
    window.send("windowmove WINDOW 1020 0");
    window.wait_for("the window to leave the screen", |window| MarkedBoard::in_window(window).is_none());
    window.send("windowmove WINDOW 0 0");
    wait_for_layout(&window, window.size());
    window.send("sleep 3");
    let stats: serde_json::Value = serde_json::from_str(&window.close()).unwrap();
    let [frames, presents] = ["frames", "presents"].map(|key| stats[key].as_u64().unwrap());
    // Opening, moving and focusing the window each make the system ask for a picture.
    assert!(presents <= 8 && frames > presents, "{stats}");
}

#[test]
#[ignore = "needs Xvfb; run test.sh"]
fn a_window_that_is_too_large_for_a_texture_goes_back_to_its_last_size() {
    let workspace = marked_hall();
    let desktop = Desktop::new(&workspace);
    let window = desktop.open(MARKED_HALL);
    let size = window.size();
    window.send("windowsize WINDOW 9000 400");
    window.wait_for("the earlier size", |window| window.size() == size);
    wait_for_layout(&window, size);
    window.close();
    assert_eq!(workspace.read("data/settings.json"), "");
}
