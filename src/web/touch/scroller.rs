//! Scrolls a menu with a finger, and lets it coast after the finger has lifted.

use crate::app::InputEvent;

/// The part of its speed that a coasting menu keeps from one frame to the next.
const SPEED_KEPT: f64 = 0.93;
/// A menu stops when it is slower than this many pixels a frame.
const MIN_SPEED: f64 = 1.0;
const MAX_SPEED: f64 = 60.0;

pub struct Scroller {
    finger_y: i32,
    /// How far the finger has scrolled since the latest frame.
    pixels_this_frame: i32,
    /// An average over the last few frames, in pixels a frame.
    speed: f64,
}

impl Scroller {
    pub fn new(finger_y: i32) -> Scroller {
        Scroller { finger_y, pixels_this_frame: 0, speed: 0.0 }
    }

    pub fn drag_to(&mut self, y: i32) -> Option<InputEvent> {
        let pixels = std::mem::replace(&mut self.finger_y, y) - y;
        self.pixels_this_frame += pixels;
        if pixels == 0 { None } else { Some(InputEvent::Scroll(pixels)) }
    }

    /// Measures the finger's speed. Call this once a frame while the finger is down.
    pub fn measure_speed(&mut self) {
        let pixels = f64::from(std::mem::take(&mut self.pixels_this_frame));
        self.speed = f64::midpoint(self.speed, pixels).clamp(-MAX_SPEED, MAX_SPEED);
    }

    /// Scrolls on for one frame after the finger has lifted. Returns `None` once the menu has stopped.
    pub fn coast(&mut self) -> Option<InputEvent> {
        self.speed *= SPEED_KEPT;
        if self.speed.abs() < MIN_SPEED { None } else { Some(InputEvent::Scroll(self.speed.round() as i32)) }
    }
}
