//! Pixels, and decoding them from a PNG file.

use std::io::Cursor;
use std::sync::Arc;

use image::{ImageError, ImageFormat, ImageReader};

use crate::limits;
use crate::pack::load::PackFiles;
use crate::pack::looks::{Region, Turn};
use crate::source::Diagnostic;

/// Red, green, blue and opacity for each pixel, in reading order.
#[derive(Debug, PartialEq, Eq)]
pub struct Image {
    pub width: i32,
    pub height: i32,
    pub pixels: Vec<[u8; 4]>,
}

impl Image {
    /// One of the engine's own images, which no mod can replace or break.
    pub fn bundled(path: &str) -> Arc<Image> {
        Image::load(&PackFiles::bundled(), path).expect("the bundled images are tested")
    }

    pub fn load(files: &PackFiles, path: &str) -> Result<Arc<Image>, Diagnostic> {
        let (name, bytes) = files.read_media(path)?;
        Image::decode(&name, bytes)
    }

    pub fn decode(name: &str, bytes: Vec<u8>) -> Result<Arc<Image>, Diagnostic> {
        let mut reader = ImageReader::with_format(Cursor::new(bytes), ImageFormat::Png);
        let mut bounds = image::Limits::default();
        bounds.max_image_width = Some(limits::IMAGE_SIDE);
        bounds.max_image_height = Some(limits::IMAGE_SIDE);
        // Enough for the largest image at 16 bits a channel.
        bounds.max_alloc = Some(160 * limits::MIB as u64);
        reader.limits(bounds);
        let side = limits::IMAGE_SIDE;
        let decoded = reader.decode().map_err(|error| match error {
            ImageError::Limits(_) => {
                Diagnostic::error(format!("{name} is past the image size limit of {side} by {side} pixels"))
            }
            error => Diagnostic::error(format!("{name} is not a readable PNG: {error}")),
        })?;
        let rgba = decoded.into_rgba8();
        let pixels = rgba.pixels().map(|pixel| pixel.0).collect();
        Ok(Arc::new(Image { width: rgba.width() as i32, height: rgba.height() as i32, pixels }))
    }

    pub fn whole(&self) -> Region {
        Region { x: 0, y: 0, width: self.width, height: self.height }
    }

    /// `region` lies within it.
    pub fn cut(&self, region: Region, turn: Turn) -> Image {
        let is_on_its_side = matches!(turn, Turn::Clockwise(1 | 3));
        let (width, height) =
            if is_on_its_side { (region.height, region.width) } else { (region.width, region.height) };
        let right = region.width - 1;
        let bottom = region.height - 1;
        let pixel = |x: i32, y: i32| {
            let (x, y) = match turn {
                Turn::None => (x, y),
                Turn::SwapSides => (right - x, y),
                Turn::UpsideDown => (x, bottom - y),
                Turn::Clockwise(1) => (y, bottom - x),
                Turn::Clockwise(2) => (right - x, bottom - y),
                Turn::Clockwise(_) => (right - y, x),
            };
            self.pixels[((region.y + y) * self.width + region.x + x) as usize]
        };
        let mut pixels = Vec::with_capacity((width * height) as usize);
        pixels.extend((0..height).flat_map(|y| (0..width).map(move |x| pixel(x, y))));
        Image { width, height, pixels }
    }
}
