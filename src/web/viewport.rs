//! Fits a picture into the page.

use crate::view::{DrawList, Letterbox};

/// From this density on, the eye cannot tell that some of the picture's pixels are a little wider than others.
const FINE_DENSITY: f32 = 2.0;

/// What the page has for the picture, in the device's pixels.
#[derive(Clone, Copy)]
pub struct Viewport {
    pub width: f32,
    pub height: f32,
    /// The device's pixels to one of the page's.
    pub density: f32,
    pub is_fullscreen: bool,
}

impl Viewport {
    /// A room that is narrower than the picture, as a phone's is, shows only the middle `width_in_use` of it.
    pub fn fit(self, picture: &DrawList, width_in_use: Option<i32>) -> Letterbox {
        let is_narrow = self.width < picture.width as f32 * self.density;
        let width = width_in_use.filter(|_| is_narrow).map_or(picture.width, |used| used.min(picture.width));
        let size = (self.width, self.height);
        let scale = Letterbox::scale_for((width, picture.height), size);
        let must_be_whole = scale > 1.0 && self.density < FINE_DENSITY && !self.is_fullscreen;
        Letterbox::centred(picture, if must_be_whole { scale.floor() } else { scale }, size)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pack::{Colour, Font};

    #[test]
    fn a_scale_is_whole_where_that_can_be_seen_and_a_phone_drops_unused_sides() {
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
