//! Turns the buttons of actions that point, and the cursor's moves, into presses with cells.

use super::controls::ButtonPress;
use crate::app::input::DeviceKey;
use crate::pack::Gesture;
use crate::world::{Button, Cell, Pointer};

/// The gesture that is under way. A new one takes its place.
#[derive(Default)]
pub enum Gesturing {
    #[default]
    Idle,
    Painting {
        key: DeviceKey,
        button: Button,
        latest: Cell,
    },
    Dragging {
        key: DeviceKey,
        button: Button,
        from: Cell,
    },
    /// A drag whose key came up where it began. It ends with the button's next press.
    Picked {
        button: Button,
        from: Cell,
    },
}

impl Gesturing {
    pub fn press(&mut self, key: DeviceKey, button: Button, gesture: Gesture, cell: Cell) -> Option<ButtonPress> {
        let pointer = match (gesture, std::mem::take(self)) {
            (Gesture::Click, _) => Some(Pointer::at(cell)),
            (Gesture::Paint, _) => {
                *self = Gesturing::Painting { key, button, latest: cell };
                Some(Pointer::at(cell))
            }
            (Gesture::Drag, Gesturing::Picked { button: picked, from }) if picked == button => {
                if from == cell {
                    None
                } else {
                    Some(Pointer { from, cell })
                }
            }
            (Gesture::Drag, _) => {
                *self = Gesturing::Dragging { key, button, from: cell };
                None
            }
        };
        pointer.map(|pointer| ButtonPress::at(button, pointer))
    }

    pub fn follow(&mut self, cell: Cell) -> Option<ButtonPress> {
        match self {
            Gesturing::Painting { button, latest, .. } if *latest != cell => {
                Some(ButtonPress::at(*button, Pointer { from: std::mem::replace(latest, cell), cell }))
            }
            _ => None,
        }
    }

    pub fn release(&mut self, released: &DeviceKey, cell: Cell) -> Option<ButtonPress> {
        let (next, last_press) = match *self {
            Gesturing::Painting { ref key, .. } if key == released => (Gesturing::Idle, self.follow(cell)),
            Gesturing::Dragging { ref key, button, from } if key == released && from == cell => {
                (Gesturing::Picked { button, from }, None)
            }
            Gesturing::Dragging { ref key, button, from } if key == released => {
                (Gesturing::Idle, Some(ButtonPress::at(button, Pointer { from, cell })))
            }
            _ => return None,
        };
        *self = next;
        last_press
    }

    pub fn is_dragging(&self) -> bool {
        matches!(self, Gesturing::Dragging { .. })
    }

    pub fn picked_cell(&self) -> Option<Cell> {
        match self {
            Gesturing::Dragging { from, .. } | Gesturing::Picked { from, .. } => Some(*from),
            Gesturing::Idle | Gesturing::Painting { .. } => None,
        }
    }
}
