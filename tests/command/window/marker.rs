//! A mod that paints a game's board in one colour, so that a test can find the board in any layout.

use super::desktop::Window;
use crate::workspace::Workspace;

const COLOUR: [u8; 3] = [0xff, 0x00, 0xff];
pub const WHOLE_BOARD: &str = "game.board.area";

/// Writes the mod `marker`, which covers the cells of `ruleset` that the Rhai expression `cells` gives.
pub fn write_marker_mod(workspace: &Workspace, ruleset: &str, cells: &str) {
    let patch = r##"(cues: { "marker": (from: "marked_cells", look: (tint: "#ff00ff")) })"##;
    let script = format!("fn marked_cells(game) {{ {cells} }}");
    workspace.write(&format!("marker/rulesets/{ruleset}.patch.ron"), patch);
    workspace.write(&format!("marker/scripts/{ruleset}/marker.rhai"), script);
}

/// Where the marked cells are on the screen.
#[derive(Clone, Copy, Debug)]
pub struct MarkedBoard {
    pub left: usize,
    pub top: usize,
    pub width: usize,
    pub height: usize,
}

impl MarkedBoard {
    /// The board as the screen shows it now, if it is marked.
    pub fn in_window(window: &Window) -> Option<MarkedBoard> {
        let lines = window.screenshot().lines_of(COLOUR, 8);
        let left = lines.iter().map(|(_, columns)| columns.start).min()?;
        let right = lines.iter().map(|(_, columns)| columns.end).max()?;
        let (top, bottom) = (lines.first()?.0, lines.last()?.0 + 1);
        Some(MarkedBoard { left, top, width: right - left, height: bottom - top })
    }

    /// Waits until the window shows a marked board for which `is_wanted` holds.
    #[track_caller]
    pub fn wait_for(window: &Window, what: &str, is_wanted: impl Fn(MarkedBoard) -> bool) -> MarkedBoard {
        let mut found = None;
        window.wait_for(what, |window| {
            found = MarkedBoard::in_window(window);
            found.is_some_and(&is_wanted)
        });
        found.unwrap()
    }

    /// Waits for a whole board of this many columns and rows, and clicks one of its cells.
    #[track_caller]
    pub fn click(window: &Window, (columns, rows): (usize, usize), (x, y): (usize, usize), button: u8) {
        let board = MarkedBoard::wait_for(window, "the board", |board| board.width * rows == board.height * columns);
        let middle = |cell: usize| board.width * (2 * cell + 1) / (2 * columns);
        window.send(&format!("mousemove {} {} click {button}", board.left + middle(x), board.top + middle(y)));
    }
}
