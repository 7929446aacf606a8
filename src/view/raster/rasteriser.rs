//! Turns a draw list into pixels. The window shows the same pixels, so a PNG matches it exactly.

use super::draw_list::DrawList;
use super::pixel_buffer::PixelBuffer;
use super::planner::Planner;
use super::sprite::SpritePainter;
use crate::pack::Image;

/// Paints whole pictures. Keep one for a series of them, because it caches scaled images and painted letters.
#[derive(Default)]
pub struct Rasteriser {
    planner: Planner,
    sprites: SpritePainter,
}

impl Rasteriser {
    /// A rasteriser whose budget a small list can exceed.
    #[cfg(test)]
    pub fn with_least_budget() -> Rasteriser {
        Rasteriser { planner: Planner::with_base_budget(0), ..Rasteriser::default() }
    }

    /// Paints a list into an image of its surface's size.
    pub fn paint(&mut self, list: &DrawList) -> Image {
        let area = list.surface.device_bounds();
        let mut pixels = vec![[0; 4]; area.width as usize * area.height as usize];
        let mut buffer = PixelBuffer { pixels: &mut pixels, area };
        for shape in self.planner.plan(list, &mut self.sprites) {
            shape.paint(area, &mut buffer, &mut self.sprites);
        }
        Image::new(area.width, area.height, pixels)
    }
}
