//! Gathers the turning of a wheel, or the scrolling of a touchpad, into whole notches.

use super::event::InputEvent;

/// In one event.
const MAX_NOTCHES: f64 = 8.0;

#[derive(Default)]
pub struct Wheel {
    /// The part of a notch that it has turned since its last whole one.
    rest: f64,
}

impl Wheel {
    pub fn turn(&mut self, notches: f64) -> Option<InputEvent> {
        self.rest += notches;
        let whole = self.rest.trunc();
        self.rest -= whole;
        if whole == 0.0 { None } else { Some(InputEvent::Wheel(whole.clamp(-MAX_NOTCHES, MAX_NOTCHES) as i32)) }
    }
}
