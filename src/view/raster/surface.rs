//! The size and density of the window, page or picture that a frame is laid out for.
//!
//! There are three kinds of pixel. A *device pixel* is a real pixel of the screen. A *logical pixel* is the system's
//! unit of size, such as a CSS pixel. An *interface pixel* is a logical pixel multiplied by the interface's scale, and
//! is the unit in which screens are laid out and the mouse's position is given.

use super::geometry::{Projection, Rect};

/// The least width and height, in interface pixels, of anything that a finger must hit.
pub const MIN_TOUCH_TARGET: i32 = 44;
/// The interface is enlarged only as far as leaves it this width and height.
const MIN_ENLARGED_SIZE: (f64, f64) = (320.0, 300.0);
/// On a surface with a shorter side than this, the interface shrinks, so that every layout can count on this much.
const MIN_SIDE: f64 = 256.0;
/// On a surface that has room for more than this width and height, the interface grows by itself.
const ROOMY_SIZE: (f64, f64) = (1280.0, 800.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Surface {
    /// The width in device pixels.
    pub width: i32,
    pub height: i32,
    /// The number of device pixels across one logical pixel.
    pub density: f64,
    /// The number of logical pixels across one interface pixel.
    interface_scale: f64,
}

impl Surface {
    /// A window or page of this size in device pixels. A large one gets a larger interface, in steps of a quarter.
    pub fn new(width: i32, height: i32, density: f64) -> Surface {
        let density = if density.is_finite() { density.clamp(0.25, 8.0) } else { 1.0 };
        let mut surface = Surface { width: width.max(1), height: height.max(1), density, interface_scale: 1.0 };
        let growth = ((surface.times_that_fit(ROOMY_SIZE) * 4.0).floor() / 4.0).max(1.0);
        surface.interface_scale = growth.min(surface.times_that_fit((MIN_SIDE, MIN_SIDE)));
        surface
    }

    /// A picture with `density` device pixels for each interface pixel. `width` and `height` are in interface pixels.
    pub fn of_picture(width: i32, height: i32, density: i32) -> Surface {
        Surface { width: width * density, height: height * density, density: density.into(), interface_scale: 1.0 }
    }

    /// Enlarges the interface by the player's setting, as far as the surface has room for it.
    pub fn enlarged(self, percent: i64) -> Surface {
        let max = self.times_that_fit(MIN_ENLARGED_SIZE).max(self.interface_scale);
        Surface { interface_scale: (self.interface_scale * percent as f64 / 100.0).min(max), ..self }
    }

    fn times_that_fit(self, (width, height): (f64, f64)) -> f64 {
        (f64::from(self.width) / width).min(f64::from(self.height) / height) / self.density
    }

    /// The number of device pixels across one interface pixel.
    pub fn scale(self) -> f64 {
        self.density * self.interface_scale
    }

    /// The projection of interface pixels onto the surface.
    pub fn interface(self) -> Projection {
        Projection { x: 0, y: 0, scale: self.scale() }
    }

    /// The whole surface, in interface pixels.
    pub fn bounds(self) -> Rect {
        let length = |pixels: i32| (f64::from(pixels) / self.scale()).round() as i32;
        Rect::new(0, 0, length(self.width), length(self.height))
    }

    pub fn device_bounds(self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    /// Converts a position in device pixels, such as the mouse's, to interface pixels.
    pub fn point_at(self, x: f64, y: f64) -> (i32, i32) {
        self.interface().point_under(x, y)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn size(surface: Surface) -> (i32, i32) {
        (surface.bounds().width, surface.bounds().height)
    }

    #[test]
    fn the_interface_grows_on_a_large_screen_and_shrinks_only_on_a_tiny_one() {
        assert_eq!(size(Surface::new(1170, 2532, 3.0)), (390, 844));
        assert_eq!(size(Surface::new(1366, 768, 1.0)), (1366, 768));
        assert_eq!(size(Surface::new(1920, 1080, 1.0)), (1536, 864));
        assert_eq!(size(Surface::new(3840, 2160, 2.0)), (1536, 864));
        assert_eq!(size(Surface::new(128, 200, 1.0)), (256, 400));
    }

    #[test]
    fn the_setting_enlarges_the_interface_as_far_as_there_is_room() {
        assert_eq!(size(Surface::new(1366, 768, 1.0).enlarged(200)), (683, 384));
        assert_eq!(size(Surface::new(390, 780, 1.0).enlarged(200)), (320, 640));
        assert_eq!(size(Surface::new(300, 300, 1.0).enlarged(200)), (300, 300));
    }
}
