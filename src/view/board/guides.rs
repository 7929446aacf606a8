//! Draws what helps a player to read the board: the grid, the edges that are joined, and the cues.

use std::sync::Arc;

use super::fog_of_war::Knowledge;
use crate::game::ReadOnlyScripts;
use crate::pack::{BoardLayerId, Colour};
use crate::view::draw::{DrawList, Rect};
use crate::view::scene::{DrawingScripts, Scene};
use crate::world::{Area, Cell, Way};

/// In pixels. On smaller cells, guides would only hide the board.
const SMALLEST_GUIDED_CELL: f64 = 5.0;
/// In pixels, along an edge.
const DASH: i32 = 4;
const ARROW_SPACING: i32 = 64;
const ARROW_LENGTH: i32 = 4;

impl Scene<'_> {
    pub fn draw_grid(&self, list: &mut DrawList) {
        let grid = self.game.rules().presentation.window.grid;
        let Some(colour) = grid.filter(|_| self.layout.cell >= SMALLEST_GUIDED_CELL) else { return };
        let board = self.layout.board;
        let (columns, rows) = self.layout.shown(0);
        let corner = |x: i32, y: i32| self.layout.rect_around(self.layout.unwrapped_centre((x.into(), y.into())));
        for column in columns {
            list.fill(Rect { x: corner(column, 0).x, width: 1, ..board }, colour);
        }
        for row in rows {
            list.fill(Rect { y: corner(0, row).y, height: 1, ..board }, colour);
        }
    }

    /// A view that scrolls goes on across such an edge, and so needs no mark.
    pub fn draw_joined_edges(&self, list: &mut DrawList) {
        let Some(colour) = self.game.rules().presentation.window.joined_edges else { return };
        for side in Way::STRAIGHT.into_iter().filter(|&side| self.layout.ends_at_joined_edge(side)) {
            draw_open_side(list, self.layout.board, side, colour);
        }
    }

    /// The cells of each cue.
    pub fn cue_areas<'s>(&self, scripts: &mut DrawingScripts<'s>) -> &'s [Arc<Area>] {
        if self.layout.cell < SMALLEST_GUIDED_CELL { &[] } else { scripts.run(ReadOnlyScripts::cues) }
    }

    /// Those that lie under a layer, or else over them all.
    pub fn draw_cues(
        &self,
        list: &mut DrawList,
        under: Option<BoardLayerId>,
        knowledge: &Knowledge,
        scripts: &mut DrawingScripts,
    ) {
        let cues = self.game.rules().presentation.cues.iter().zip(self.cue_areas(scripts));
        for (cue, area) in cues.filter(|(cue, _)| cue.under == under) {
            let marked: Vec<(usize, Cell)> = if self.layout.scrolls() {
                self.known_cells(knowledge).filter(|&(number, _)| area.contains(number)).collect()
            } else {
                area.ones().map(|number| (number, self.game.state().grid_size.cell(number))).collect()
            };
            for (number, cell) in marked.into_iter().filter(|&(number, _)| knowledge.shows_entities_at(number)) {
                scripts.keep_fault(self.draw_look(list, &cue.look, self.pose_of_cell(number, cell)));
            }
        }
    }
}

/// A dashed line, with arrows that point out through it.
fn draw_open_side(list: &mut DrawList, board: Rect, side: Way, colour: Colour) {
    let Rect { x, y, width, height } = board;
    let length = if matches!(side, Way::Up | Way::Down) { width } else { height };
    let stroke = |along: i32, inwards: i32, pixels: i32| match side {
        Way::Up => Rect::new(x + along, y + inwards, pixels, 1),
        Way::Down => Rect::new(x + along, y + height - 1 - inwards, pixels, 1),
        Way::Left => Rect::new(x + inwards, y + along, 1, pixels),
        _ => Rect::new(x + width - 1 - inwards, y + along, 1, pixels),
    };
    for along in (0..length).step_by(2 * DASH as usize) {
        list.fill(stroke(along, 0, DASH.min(length - along)), colour);
    }
    let arrows = (length / ARROW_SPACING).max(1);
    for middle in (0..arrows).map(|arrow| length * (2 * arrow + 1) / (2 * arrows)) {
        for row in 0..ARROW_LENGTH {
            list.fill(stroke(middle - row, row + 2, 2 * row + 1), colour);
        }
    }
}
