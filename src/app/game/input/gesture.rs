//! Turns the buttons of actions that point, and the cursor's moves, into presses with cells.

use super::queue::ButtonPress;
use crate::app::input::DeviceKey;
use crate::pack::Gesture;
use crate::world::{Button, Cell, Pointer};

/// The paint stroke or drag that is under way. Starting another cancels it.
#[derive(Default)]
pub enum ActiveGesture {
    /// No stroke or drag is under way.
    #[default]
    None,
    /// A paint stroke whose key is down. `latest` is the cell that it has reached.
    Painting { key: DeviceKey, button: Button, latest: Cell },
    /// A drag whose key is down.
    Dragging { key: DeviceKey, button: Button, from: Cell },
    /// A drag whose key came up where it began. It ends with the button's next press.
    Picked { button: Button, from: Cell },
}

impl ActiveGesture {
    pub fn press(&mut self, key: DeviceKey, button: Button, gesture: Gesture, cell: Cell) -> Option<ButtonPress> {
        let pointer = match (gesture, std::mem::take(self)) {
            (Gesture::Click, _) => Some(Pointer::at(cell)),
            (Gesture::Paint, _) => {
                *self = ActiveGesture::Painting { key, button, latest: cell };
                Some(Pointer::at(cell))
            }
            (Gesture::Drag, ActiveGesture::Picked { button: picked, from }) if picked == button && from == cell => None,
            (Gesture::Drag, ActiveGesture::Picked { button: picked, from }) if picked == button => {
                Some(Pointer { from, cell })
            }
            (Gesture::Drag, _) => {
                *self = ActiveGesture::Dragging { key, button, from: cell };
                None
            }
        };
        pointer.map(|pointer| ButtonPress::at(button, pointer))
    }

    /// Returns the next part of a paint stroke, if the cursor has moved to another cell.
    pub fn extend_stroke(&mut self, cell: Cell) -> Option<ButtonPress> {
        match self {
            ActiveGesture::Painting { button, latest, .. } if *latest != cell => {
                Some(ButtonPress::at(*button, Pointer { from: std::mem::replace(latest, cell), cell }))
            }
            _ => None,
        }
    }

    pub fn release(&mut self, released: &DeviceKey, cell: Cell) -> Option<ButtonPress> {
        let (next, last_press) = match *self {
            ActiveGesture::Painting { ref key, .. } if key == released => {
                (ActiveGesture::None, self.extend_stroke(cell))
            }
            ActiveGesture::Dragging { ref key, button, from } if key == released && from == cell => {
                (ActiveGesture::Picked { button, from }, None)
            }
            ActiveGesture::Dragging { ref key, button, from } if key == released => {
                (ActiveGesture::None, Some(ButtonPress::at(button, Pointer { from, cell })))
            }
            _ => return None,
        };
        *self = next;
        last_press
    }

    pub fn is_dragging(&self) -> bool {
        matches!(self, ActiveGesture::Dragging { .. })
    }

    /// The cell where a drag began.
    pub fn start(&self) -> Option<Cell> {
        match self {
            ActiveGesture::Dragging { from, .. } | ActiveGesture::Picked { from, .. } => Some(*from),
            ActiveGesture::None | ActiveGesture::Painting { .. } => None,
        }
    }
}
