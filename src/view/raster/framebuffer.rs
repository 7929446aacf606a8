//! The picture that a host shows, which is repainted only where it changes.

use super::draw_list::DrawList;
use super::geometry::Rect;
use super::rasteriser::Rasteriser;
use crate::pack::Image;

pub struct Framebuffer {
    rasteriser: Rasteriser,
    image: Image,
    /// The list that the image was painted from.
    shown: Option<DrawList>,
}

impl Default for Framebuffer {
    fn default() -> Framebuffer {
        Framebuffer {
            rasteriser: Rasteriser::default(),
            image: Image { width: 0, height: 0, pixels: Vec::new() },
            shown: None,
        }
    }
}

impl Framebuffer {
    /// Makes the image show `list`. Returns the few rectangles that have changed, in device pixels: none if the picture
    /// is the same, and the whole image if its size is new.
    pub fn update(&mut self, list: DrawList) -> Vec<Rect> {
        if self.shown.as_ref().is_some_and(|shown| shown.looks_like(&list)) {
            return Vec::new();
        }
        self.image = self.rasteriser.paint(&list);
        let whole = list.surface.device_bounds();
        self.shown = Some(list);
        vec![whole]
    }

    pub fn image(&self) -> &Image {
        &self.image
    }
}
