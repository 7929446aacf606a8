//! Where, how large and which way round a look is drawn.

use super::look_variables::LookOwner;
use crate::pack::Look;
use crate::world::{PIXELS_PER_CELL, Way};

/// Where and how a look is drawn in one frame.
#[derive(Clone, Copy)]
pub struct Pose {
    pub centre: (i32, i32),
    /// The side of a cell, in pixels.
    pub cell_size: f64,
    pub heading: Option<Way>,
    /// How far the look's images are turned, in degrees clockwise.
    pub degrees: f64,
    pub is_moving: bool,
    pub opacity: f64,
    pub owner: LookOwner,
}

impl Pose {
    pub fn at(centre: (i32, i32), cell_size: f64) -> Pose {
        Pose {
            centre,
            cell_size,
            heading: None,
            degrees: 0.0,
            is_moving: false,
            opacity: 1.0,
            owner: LookOwner::Nobody,
        }
    }

    /// Converts a length in an image, which has `tile_size` pixels to a cell, to a length on screen.
    pub fn scaled(&self, pixels: f64, tile_size: i32, look: &Look) -> i32 {
        (pixels * look.scale * self.cell_size / f64::from(tile_size)).ceil() as i32
    }

    /// Converts a length in a look's fields, of which a cell has 16, to a length on screen.
    pub fn length(&self, pixels: f64, look: &Look) -> i32 {
        self.scaled(pixels, PIXELS_PER_CELL, look)
    }

    /// The side of the look's square on screen.
    pub fn side(&self, look: &Look) -> i32 {
        self.length(PIXELS_PER_CELL.into(), look)
    }

    /// The pose, moved right and down by pixels of which a cell has 16.
    pub fn moved(self, (right, down): (f64, f64)) -> Pose {
        let on_screen = |pixels: f64| (pixels * self.cell_size / f64::from(PIXELS_PER_CELL)).round() as i32;
        Pose { centre: (self.centre.0 + on_screen(right), self.centre.1 + on_screen(down)), ..self }
    }

    /// The pose, turned so that the look's images point at this angle, in degrees clockwise from up.
    pub fn pointing(self, angle: f64, look: &Look) -> Pose {
        // With the heading of `rotate_from`, the images are drawn as they are in their files.
        let unturned = angle_of_way(look.rotate_from.unwrap_or(Way::Up));
        Pose { heading: look.rotate_from.or(self.heading), degrees: angle - unturned, ..self }
    }
}

/// The angle of a line that goes this far right and down, in degrees clockwise from up. It is 0 for no line at all.
pub fn angle_of((right, down): (f64, f64)) -> f64 {
    if (right, down) == (0.0, 0.0) { 0.0 } else { libm::atan2(right, -down).to_degrees() }
}

pub fn angle_of_way(way: Way) -> f64 {
    angle_of((way.delta().0.into(), way.delta().1.into()))
}

/// Changes to how an entity is drawn, as while it spins away.
#[derive(Clone, Copy)]
pub struct Distortion {
    /// The number of clockwise quarter turns from the entity's heading.
    pub quarter_turns: usize,
    pub scale: f64,
    pub opacity: f64,
}

impl Distortion {
    pub const NONE: Distortion = Distortion { quarter_turns: 0, scale: 1.0, opacity: 1.0 };
}
