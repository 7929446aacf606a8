//! Shows the app's picture in the window, as one texture with a texel for each of the window's pixels.

use ggez::event::process_window_event;
use ggez::graphics::{self, ImageFormat};
use ggez::winit::dpi::PhysicalSize;
use ggez::winit::event::WindowEvent;
use ggez::{Context, GameResult};

use crate::pack::Image;
use crate::view::{DrawList, Framebuffer, Rect};

#[derive(Default)]
pub struct Painter {
    framebuffer: Framebuffer,
    /// The graphics card's copy of the framebuffer.
    texture: Option<graphics::Image>,
    /// The window size for which ggez has allocated its buffers.
    size: PhysicalSize<u32>,
}

impl Painter {
    /// Brings the texture up to date with `list`, and returns whether that changed it. If so, `present` must be called
    /// before the next `paint`, because the uploaded pixels are held in memory until then.
    pub fn paint(&mut self, context: &Context, list: DrawList) -> bool {
        let changed = self.framebuffer.update(list);
        let image = self.framebuffer.image();
        let (width, height) = (image.width as u32, image.height as u32);
        match &self.texture {
            Some(texture) if (texture.width(), texture.height()) == (width, height) => {
                changed.iter().for_each(|&rect| upload(context, image, rect, texture));
            }
            _ => {
                let (pixels, format) = (image.pixels.as_flattened(), ImageFormat::Rgba8UnormSrgb);
                self.texture = Some(graphics::Image::from_pixels(context, pixels, format, width, height));
            }
        }
        !changed.is_empty()
    }

    /// Shows the texture in a window of this size, for which `can_show` must hold. The window must be visible, or ggez
    /// waits for it without handling events, and so hangs.
    pub fn present(&mut self, context: &mut Context, size: PhysicalSize<u32>) -> GameResult {
        // Wayland sends no event for a size that we asked for ourselves.
        if std::mem::replace(&mut self.size, size) != size {
            let mut id = context.gfx.window().id();
            process_window_event(context, &mut id, &mut WindowEvent::Resized(size));
        }
        context.gfx.begin_frame()?;
        if let Some(texture) = &self.texture {
            // This copies the texture straight to the window. Drawing it on ggez's own frame would copy it twice.
            context.gfx.present(texture)?;
        }
        context.gfx.end_frame()
    }
}

/// The greatest width and height of a texture, and therefore of a window that can show a picture.
pub fn max_side(context: &Context) -> u32 {
    context.gfx.wgpu().device.limits().max_texture_dimension_2d
}

/// Whether a window of this size can show a picture. Windows reports a minimised window as having no size.
pub fn can_show(context: &Context, size: PhysicalSize<u32>) -> bool {
    size.width.min(size.height) > 0 && size.width.max(size.height) <= max_side(context)
}

/// Copies one rectangle of an image to the same place in a texture.
fn upload(context: &Context, image: &Image, rect: Rect, texture: &graphics::Image) {
    let [x, y, width, height] = [rect.x, rect.y, rect.width, rect.height].map(|pixels| pixels as u32);
    let target = wgpu::TexelCopyTextureInfo {
        origin: wgpu::Origin3d { x, y, z: 0 },
        ..texture.wgpu().texture().as_image_copy()
    };
    let pixels = image.pixels[(rect.y * image.width + rect.x) as usize..].as_flattened();
    let layout =
        wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(4 * image.width as u32), rows_per_image: None };
    let size = wgpu::Extent3d { width, height, depth_or_array_layers: 1 };
    context.gfx.wgpu().queue.write_texture(target, pixels, layout, size);
}
