//! Marks the move of a hint on the board, or the cells that make the game hopeless.
//!
//! Each mark is a shape with a black edge, so that it shows on any art and does not depend on its colour.

use super::hint_finder::{Hint, HintFinder};
use crate::app::game::draw::Overlay;
use crate::game::Game;
use crate::limits;
use crate::pack::Colour;
use crate::view::{BoardLayout, DrawList, Rect};
use crate::world::{Button, Cell, Input, PIXELS_PER_CELL, Pointer, Presence, cells_between};

/// The least size of a mark's pixel, in widths of the board's thinnest line. It keeps a mark easy to find on a large
/// board.
const MIN_PIXEL_SIZE: i32 = 2;
/// How many of its pixels the arrow of a step reaches from its middle.
const STEP_ARROW_REACH: i32 = 4;
/// How many of its pixels a cross or the arrow of a drag reaches from its middle. What lies under it stays in view.
const SMALL_MARK_REACH: i32 = 3;

/// A straight line of a mark, in the mark's pixels from its middle.
type Stroke = (Cell, Cell);

/// Draws the marks that belong to the text of the hint or warning, and returns the parts of the screen that they mark.
pub fn draw_hint_marks(overlay: &mut Overlay, finder: &HintFinder, game: &Game) -> Vec<Rect> {
    let (board, accent) = (overlay.scene.board, overlay.accent());
    let cells = board.draw_on(overlay.list, |list| match (finder.hint(), finder.warned_cells()) {
        (Some(Hint::Move { input, .. }), _) => MarkPainter::new(list, board.layout, accent).mark_move(input, game),
        (_, Some(cells)) => MarkPainter::new(list, board.layout, Colour::ERROR).cross_out(cells),
        _ => Vec::new(),
    });
    cells.into_iter().map(|cell| board.rect(cell)).collect()
}

/// Draws marks in one colour, on a list that takes board pixels.
struct MarkPainter<'a> {
    list: &'a mut DrawList,
    layout: BoardLayout,
    colour: Colour,
    /// The size of one pixel of a mark. It is that of a pixel of the art, unless the cells are tiny.
    pixel: i32,
}

impl MarkPainter<'_> {
    fn new(list: &mut DrawList, layout: BoardLayout, colour: Colour) -> MarkPainter<'_> {
        let pixel = (layout.cell_size as i32 / PIXELS_PER_CELL).max(MIN_PIXEL_SIZE * layout.line_width);
        MarkPainter { list, layout, colour, pixel }
    }

    /// Marks the cells that a move leads to or points at, and returns them.
    fn mark_move(&mut self, input: Input, game: &Game) -> Vec<Cell> {
        if let Some(pointer) = input.pointer {
            self.mark_pointer(pointer);
            return vec![pointer.from, pointer.cell];
        }
        let Some(Button { player, action }) = input.held_buttons().next() else { return Vec::new() };
        let kinds = game.rules().kinds.steered_by(|other| other == player);
        let mover = game.world().entities_of(kinds, Presence::OnBoard).next();
        let (Some(mover), Some(way)) = (mover, game.rules().actions[action].way) else { return Vec::new() };
        let cell = game.state().grid_size.next(mover.cell, way);
        let (rect, (dx, dy)) = (self.layout.rect(cell), way.delta());
        self.draw_frame(rect);
        // An arrow that is larger than its cell sticks out in front, so that it does not hide the player.
        let (excess, (x, y)) = (((STEP_ARROW_REACH + 2) * self.pixel - rect.width / 2).max(0), rect.centre());
        self.draw_strokes((x + dx * excess, y + dy * excess), &arrow((dx, dy), STEP_ARROW_REACH), 2, self.colour);
        vec![cell]
    }

    /// Frames the cell of a click, or both cells of a drag. A drag's arrow lies between them, where it hides neither.
    fn mark_pointer(&mut self, Pointer { from, cell }: Pointer) {
        let [start, end] = [from, cell].map(|cell| self.layout.rect(cell));
        let both = start.union(end);
        let are_side_by_side = both.width + both.height <= 3 * start.width;
        if are_side_by_side {
            self.draw_frame(both);
        } else {
            self.draw_frame(start);
            self.draw_frame(end);
        }
        if from != cell {
            let direction = ((end.x - start.x).signum(), (end.y - start.y).signum());
            self.draw_strokes(both.centre(), &arrow(direction, SMALL_MARK_REACH), 1, Colour::WHITE);
        }
    }

    /// Draws a cross on each of the cells that are in view, and returns those.
    fn cross_out(&mut self, cells: &[Cell]) -> Vec<Cell> {
        let (layout, reach) = (self.layout, SMALL_MARK_REACH);
        let is_in_view = |&cell: &Cell| !layout.rect(cell).overlap(layout.board).is_empty();
        let shown: Vec<Cell> = cells.iter().copied().filter(is_in_view).take(limits::MAX_HOPELESS_MARKS).collect();
        let diagonals = [reach, -reach].map(|x| (Cell::new(-x, -reach), Cell::new(x, reach)));
        for &cell in &shown {
            self.draw_frame(layout.rect(cell));
            self.draw_strokes(layout.rect(cell).centre(), &diagonals, 2, Colour::WHITE);
        }
        shown
    }

    /// Draws a frame that is thicker than the cursor's, so that the two are not confused.
    fn draw_frame(&mut self, rect: Rect) {
        let line = self.layout.line_width;
        self.list.outline_rounded(rect.grown(line), 0, self.pixel + 2 * line, Colour::BLACK);
        self.list.outline_rounded(rect, 0, self.pixel, self.colour);
    }

    /// Draws strokes around a point. Their `thickness` is in pixels of the mark.
    fn draw_strokes(&mut self, (x, y): (i32, i32), strokes: &[Stroke], thickness: i32, colour: Colour) {
        let pixel = self.pixel;
        for (side, colour) in [((thickness + 2) * pixel, Colour::BLACK), (thickness * pixel, colour)] {
            for point in strokes.iter().flat_map(|&(from, to)| cells_between(from, to)) {
                self.list.fill(Rect::around((x + point.x * pixel, y + point.y * pixel), side, side), colour);
            }
        }
    }
}

/// The shaft and the two barbs of an arrow.
fn arrow((dx, dy): (i32, i32), reach: i32) -> [Stroke; 3] {
    let tip = Cell::new(dx * reach, dy * reach);
    let barb = |side: i32| Cell::new(side * dy * reach, -side * dx * reach);
    [Cell::new(-tip.x, -tip.y), barb(-1), barb(1)].map(|from| (from, tip))
}
