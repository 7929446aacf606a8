//! How an effect's shake and flash die away, on the board and on a pack's screens.

use crate::pack::Effect;

/// The opacity at which a flash of the whole board or screen begins.
const FLASH_OPACITY: f64 = 0.6;
const MAX_SHAKE_FRAMES: u32 = 20;
/// The directions in which a shake moves the picture, for two frames each.
const SHAKE_DIRECTIONS: [(i32, i32); 6] = [(1, 0), (-1, 1), (0, -1), (1, 1), (-1, 0), (1, -1)];

/// How many pixels an effect of this age moves the picture, across and down.
pub fn shake_at(effect: &Effect, age: u32) -> (i32, i32) {
    let length = effect.lasts.clamp(1, MAX_SHAKE_FRAMES);
    let pixels = (effect.shake as u32 * length.saturating_sub(age)).div_ceil(length) as i32;
    let (dx, dy) = SHAKE_DIRECTIONS[age as usize / 2 % SHAKE_DIRECTIONS.len()];
    (dx * pixels, dy * pixels)
}

/// The opacity of a flash whose effect has got this far, from 0 to 1.
pub fn flash_opacity(progress: f64) -> f64 {
    FLASH_OPACITY * (1.0 - progress).powi(2)
}
