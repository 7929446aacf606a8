//! Shows the app's picture in the window, as one texture.

use ggez::event::process_window_event;
use ggez::graphics::{self, Canvas, Color, DrawParam, ImageFormat, Sampler};
use ggez::winit::dpi::PhysicalSize;
use ggez::winit::event::WindowEvent;
use ggez::{Context, GameResult};

use crate::view::{DrawList, Rasteriser};

#[derive(Default)]
pub struct Painter {
    rasteriser: Rasteriser,
    /// The picture on screen, and the list that it was painted from.
    shown: Option<(graphics::Image, DrawList)>,
    /// The window size for which ggez has allocated its buffers.
    size: PhysicalSize<u32>,
}

impl Painter {
    /// Rasterises `list` into the texture, unless it is unchanged. The texture is reused while its size stays the same.
    pub fn paint(&mut self, context: &Context, list: DrawList) {
        if self.shown.as_ref().is_some_and(|(_, shown)| shown.looks_like(&list)) {
            return;
        }
        let picture = self.rasteriser.paint(&list);
        let pixels = picture.pixels.as_flattened();
        let (width, height) = (picture.width as u32, picture.height as u32);
        let image = match self.shown.take() {
            Some((image, _)) if (image.width(), image.height()) == (width, height) => {
                let layout =
                    wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(4 * width), rows_per_image: None };
                let texture = image.wgpu().texture();
                context.gfx.wgpu().queue.write_texture(texture.as_image_copy(), pixels, layout, texture.size());
                image
            }
            _ => graphics::Image::from_pixels(context, pixels, ImageFormat::Rgba8UnormSrgb, width, height),
        };
        self.shown = Some((image, list));
    }

    /// Shows the texture. The window must be visible, or ggez waits for it without handling events, and so hangs.
    pub fn present(&mut self, context: &mut Context) -> GameResult {
        let size = context.gfx.window().inner_size();
        if size.width == 0 || size.height == 0 {
            return Ok(());
        }
        // Wayland sends no event for a size that we asked for ourselves.
        if std::mem::replace(&mut self.size, size) != size {
            let mut id = context.gfx.window().id();
            process_window_event(context, &mut id, &mut WindowEvent::Resized(size));
        }
        context.gfx.begin_frame()?;
        let mut canvas = Canvas::from_frame(context, Color::BLACK);
        if let Some((image, _)) = &self.shown {
            canvas.set_sampler(Sampler::nearest_clamp());
            canvas.draw(image, DrawParam::new());
        }
        canvas.finish(context)?;
        context.gfx.end_frame()
    }
}
