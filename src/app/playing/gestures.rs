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
    /// It ends where the key comes up. If that is where it began, it ends with the button's next press.
    Dragging {
        key: DeviceKey,
        button: Button,
        from: Cell,
    },
}

impl Gesturing {
    pub fn press(&mut self, key: DeviceKey, button: Button, gesture: Gesture, cell: Cell) -> Option<ButtonPress> {
        let pointer =
            match (gesture, std::mem::take(self)) {
                (Gesture::Click, _) => Some(Pointer::at(cell)),
                (Gesture::Paint, _) => {
                    *self = Gesturing::Painting { key, button, latest: cell };
                    Some(Pointer::at(cell))
                }
                (Gesture::Drag, Gesturing::Dragging { button: dragged, from, .. }) if dragged == button => {
                    if from == cell { None } else { Some(Pointer { from, cell }) }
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
        let last_press = match self {
            Gesturing::Painting { key, .. } if key == released => self.follow(cell),
            Gesturing::Dragging { key, button, from } if key == released && *from != cell => {
                Some(ButtonPress::at(*button, Pointer { from: *from, cell }))
            }
            _ => return None,
        };
        *self = Gesturing::Idle;
        last_press
    }

    pub fn picked_cell(&self) -> Option<Cell> {
        if let Gesturing::Dragging { from, .. } = self { Some(*from) } else { None }
    }
}
