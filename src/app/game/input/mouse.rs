//! Where the mouse or a finger is, what it is over, and what it drags.

use super::context::InputContext;
use crate::app::game::draw::GameViewport;
use crate::app::input::DeviceKey;
use crate::view::PlacedBoard;
use crate::world::Cell;

/// What follows the mouse while one of its buttons is down.
#[derive(Clone, Copy)]
pub enum Dragged {
    Board,
    Log,
}

#[derive(Default)]
pub struct Mouse {
    /// `None` once the mouse has left the window, the finger has lifted, or keys have moved the cursor.
    position: Option<(i32, i32)>,
    drag: Option<(DeviceKey, Dragged)>,
    /// Whether the HUD has hidden the board under the mouse at any time since the mouse last moved. If only the present
    /// frame counted, an item that shows while a cell is hovered would flicker when it appears under the mouse.
    is_over_hud: bool,
    /// Whether the mouse is over the engine's own interface, which lies over both the HUD and the board.
    is_over_interface: bool,
    /// The cell that the mouse was over last. It stands in for a finger that has lifted.
    latest_cell: Option<Cell>,
}

impl Mouse {
    pub fn position(&self) -> Option<(i32, i32)> {
        self.position
    }

    /// The position, unless the engine's own interface hides the game there.
    pub fn position_in_game(&self) -> Option<(i32, i32)> {
        if self.is_over_interface { None } else { self.position }
    }

    /// The position, unless the HUD or the engine's own interface hides the board there.
    pub fn position_on_board(&self) -> Option<(i32, i32)> {
        if self.is_over_hud { None } else { self.position_in_game() }
    }

    /// The cell under the mouse. For a finger that is not on the board, it is the cell that was touched last.
    pub fn hovered_cell(&self, layout: &PlacedBoard, is_finger: bool) -> Option<Cell> {
        match self.position_on_board() {
            Some(point) => layout.cell_at(point),
            None if is_finger => self.latest_cell,
            None => None,
        }
    }

    /// Moves the mouse, and whatever it drags. `None` is outside the window.
    pub fn move_to(&mut self, point: Option<(i32, i32)>, context: &mut InputContext) {
        let previous = std::mem::replace(&mut self.position, point);
        if let (Some((_, dragged)), Some((x, y)), Some((new_x, new_y))) = (&self.drag, previous, point) {
            match dragged {
                Dragged::Board => context.viewport.pan((x - new_x, y - new_y), &context.layout()),
                Dragged::Log => context.viewport.drag_log(y - new_y, context.shown),
            }
        }
        self.is_over_hud = false;
        self.follow_layout(context.viewport, context.status.has_offer);
        if let Some(point) = self.position_on_board() {
            self.latest_cell = context.layout().cell_at(point);
        }
    }

    /// Finds out what the mouse is over in the latest frame. An offer takes the mouse wherever it is.
    pub fn follow_layout(&mut self, viewport: &GameViewport, has_offer: bool) {
        self.is_over_hud |= self.position.is_some_and(|point| viewport.frame().hud.hides_board_at(point));
        let is_covered =
            |point| viewport.hit_areas.hotspots.command_at(point).is_some() || viewport.hit_areas.has_panel_at(point);
        self.is_over_interface = has_offer || self.position.is_some_and(is_covered);
    }

    /// Forgets the position, because the keys have taken the cursor over.
    pub fn leave(&mut self) {
        self.position = None;
        self.forget_cell();
    }

    /// Ends the preview of the cell that was touched last.
    pub fn forget_cell(&mut self) {
        self.latest_cell = None;
    }

    /// Makes the mouse drag something until `button` is released.
    pub fn start_drag(&mut self, button: DeviceKey, dragged: Dragged) {
        self.drag = Some((button, dragged));
    }

    pub fn release(&mut self, key: &DeviceKey) {
        self.drag.take_if(|(button, _)| button == key);
    }

    pub fn release_all(&mut self) {
        self.drag = None;
    }
}
