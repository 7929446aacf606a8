//! Scales and centres the app's picture in the page.

use crate::view::{DrawList, Letterbox};

/// At this density or more, a fractional scale is fine: the eye cannot see that some pixels are wider than others.
const HIGH_DENSITY: f32 = 2.0;

/// The area of the page that is available for the picture, in device pixels.
#[derive(Clone, Copy)]
pub struct Viewport {
    pub width: f32,
    pub height: f32,
    /// Device pixels per CSS pixel.
    pub density: f32,
    pub is_fullscreen: bool,
}

impl Viewport {
    /// Where the picture goes. A viewport narrower than the picture, as on a phone, crops it to `content_width`.
    pub fn fit(self, picture: &DrawList, content_width: Option<i32>) -> Letterbox {
        let is_narrow = self.width < picture.width as f32 * self.density;
        let width = if is_narrow { content_width.unwrap_or(picture.width).min(picture.width) } else { picture.width };
        let size = (self.width, self.height);
        let scale = Letterbox::scale_for((width, picture.height), size);
        let must_be_whole = scale > 1.0 && self.density < HIGH_DENSITY && !self.is_fullscreen;
        Letterbox::centred(picture, if must_be_whole { scale.floor() } else { scale }, size)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pack::{Colour, Font};

    #[test]
    fn the_scale_is_an_integer_at_low_density_and_a_phone_crops_unused_sides() {
        let picture = DrawList::new(800, 400, Colour::BLACK, &Font::bundled());
        let fit = |width, density, is_fullscreen, used| {
            let Letterbox { x, scale, .. } =
                Viewport { width, height: 2000.0, density, is_fullscreen }.fit(&picture, used);
            (x, scale)
        };
        assert_eq!(fit(1400.0, 1.0, false, Some(500)), (300.0, 1.0));
        assert_eq!(fit(1400.0, 1.0, true, None), (0.0, 1.75));
        assert_eq!(fit(1200.0, 3.0, false, None), (0.0, 1.5));
        assert_eq!(fit(1200.0, 3.0, false, Some(500)), (-200.0, 2.0));
        assert_eq!(fit(400.0, 1.0, false, None), (0.0, 0.5));
    }
}
