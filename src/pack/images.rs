//! Decodes a pack's PNG files.

use std::io::Cursor;
use std::sync::Arc;

use image::{ImageError, ImageFormat, ImageReader};
use index_vec::IndexVec;

use super::files::Files;
use super::looks::ImageId;
use super::rules::Rules;
use crate::limits;
use crate::source::{Diagnostic, Report, Reported};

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
        Image::load(&Files::bundled(), path).expect("the bundled images are tested")
    }

    pub fn load(files: &Files, path: &str) -> Result<Arc<Image>, Diagnostic> {
        let (name, bytes) = files.read_media(path)?;
        let mut reader = ImageReader::with_format(Cursor::new(bytes), ImageFormat::Png);
        let mut bounds = image::Limits::default();
        bounds.max_image_width = Some(limits::IMAGE_SIDE);
        bounds.max_image_height = Some(limits::IMAGE_SIDE);
        bounds.max_alloc = Some(32 * limits::MIB as u64);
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
}

/// All the images of a ruleset, and the font.
#[derive(Clone, Debug)]
pub struct Images {
    sprites: IndexVec<ImageId, Arc<Image>>,
    pub font: Arc<Image>,
}

impl Images {
    /// The printable ASCII characters, in 16 columns and 6 rows of 6 by 10 pixels.
    pub const FONT: &str = "resources/common/font.png";
    pub const ICON: &str = "resources/common/icon.png";

    pub fn load(files: &Files, rules: &Rules, report: &mut Report) -> Result<Images, Reported> {
        let mut sprites = IndexVec::new();
        let mut pixels = 0;
        for path in &rules.presentation.images {
            let loaded = Image::load(files, &path.name).map_err(|error| error.at(Some(&path.span)));
            let Ok(image) = report.add_if_err(loaded) else { continue };
            pixels += image.pixels.len();
            if pixels > limits::IMAGE_PIXELS_TOTAL {
                let message = format!("the images are past the limit of {} pixels in all", limits::IMAGE_PIXELS_TOTAL);
                return Err(report.add(path.span.error(message)));
            }
            sprites.push(image);
        }
        let font = report.add_if_err(Image::load(files, Images::FONT))?;
        if (font.width, font.height) != (96, 60) {
            return Err(report.add(Diagnostic::error(format!("{} must be 96 by 60 pixels", Images::FONT))));
        }
        if sprites.len() < rules.presentation.images.len() { Err(Reported) } else { Ok(Images { sprites, font }) }
    }

    pub fn get(&self, id: ImageId) -> &Arc<Image> {
        &self.sprites[id]
    }
}
