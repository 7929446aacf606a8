//! Decodes PNG files, and cuts out the sprites that a ruleset is drawn with.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::sync::Arc;

use image::{ImageError, ImageFormat, ImageReader};
use index_vec::IndexVec;

use super::font::Font;
use super::high_resolution::HighResolutionFile;
use crate::limits;
use crate::pack::load::PackFiles;
use crate::pack::looks::{ImageId, ImageOrigin, ImageSource, Region, Transform};
use crate::pack::ruleset::Rules;
use crate::source::{Diagnostic, Named, Report, Reported};
use crate::world::PIXELS_PER_CELL;

/// One image that a look uses, with its scale.
#[derive(Clone, Debug)]
pub struct Sprite {
    pub image: Arc<Image>,
    /// How many of the image's pixels span one cell.
    pub tile_size: i32,
}

/// All the sprites of a ruleset, and its font.
#[derive(Clone, Debug)]
pub struct Images {
    sprites: IndexVec<ImageId, Sprite>,
    pub font: Font,
}

impl Images {
    pub const ICON: &str = "resources/common/icon.png";

    /// Loads every image. To save memory, it decodes one file at a time, and keeps only the frames that are used.
    pub fn load(files: &PackFiles, rules: &Rules, report: &mut Report) -> Result<Images, Reported> {
        let window = &rules.presentation.window;
        let sources = &rules.presentation.images;
        let mut by_file: BTreeMap<&str, Vec<ImageId>> = BTreeMap::new();
        for (id, source) in sources.iter_enumerated() {
            by_file.entry(&source.origin.name().name).or_default().push(id);
        }
        let mut by_file: Vec<Vec<ImageId>> = by_file.into_values().collect();
        by_file.sort();
        let mut sprites = BTreeMap::new();
        let mut decoded = PixelBudget { pixels: 0, max: limits::MAX_FILE_PIXELS_TOTAL, what: "image files" };
        let mut kept = PixelBudget { pixels: 0, max: limits::MAX_IMAGE_PIXELS_TOTAL, what: "images" };
        for ids in by_file {
            let origin = &sources[ids[0]].origin;
            let path = origin.name();
            let loaded = load_origin(files, origin, report);
            let Ok(file) = report.add_if_err(loaded) else { continue };
            report.add_if_err(decoded.add(&file, path))?;
            let default_tile_size = if window.tile_size != PIXELS_PER_CELL && files.matches_bundled(&path.name) {
                PIXELS_PER_CELL
            } else {
                window.tile_size
            };
            for id in ids {
                let Ok(image) = report.add_if_err(cut_out(&file, &sources[id])) else { continue };
                report.add_if_err(kept.add(&image, path))?;
                sprites.insert(id, Sprite { image, tile_size: sources[id].cut.tile_size.unwrap_or(default_tile_size) });
            }
        }
        let font = report.add_if_err(Font::load(files, &window.fonts))?;
        if sprites.len() < sources.len() {
            return Err(Reported);
        }
        Ok(Images { sprites: sprites.into_values().collect(), font })
    }

    pub fn get(&self, id: ImageId) -> &Sprite {
        &self.sprites[id]
    }
}

fn load_origin(files: &PackFiles, origin: &ImageOrigin, report: &mut Report) -> Result<Arc<Image>, Diagnostic> {
    match origin {
        ImageOrigin::File(path) => load_file(files, path, report).map_err(|error| error.or_span(Some(&path.span))),
        ImageOrigin::Sprite(sprite) => {
            let height = sprite.height * sprite.frame_count();
            Ok(Arc::new(Image::new(sprite.width, height, sprite.pixels.clone())))
        }
    }
}

/// Loads an image file, together with its high-resolution version if it has one.
fn load_file(files: &PackFiles, path: &Named, report: &mut Report) -> Result<Arc<Image>, Diagnostic> {
    let mut image = Image::load(files, &path.name)?;
    let Some(version) = HighResolutionFile::of(files, &path.name) else { return Ok(image) };
    let (width, height) = (image.width * version.factor, image.height * version.factor);
    // No ruleset names the large file, so a bad one does not stop the game.
    let cause = match Image::load(files, &version.path) {
        Ok(large) if (large.width, large.height) == (width, height) => {
            Arc::make_mut(&mut image).high_resolution = Some(large);
            return Ok(image);
        }
        Ok(large) => format!("it is {} by {} pixels, and should be {width} by {height}", large.width, large.height),
        Err(error) => error.message,
    };
    report.add(path.span.warning(format!("{} is not used, because {cause}", version.path)));
    Ok(image)
}

fn cut_out(file: &Arc<Image>, source: &ImageSource) -> Result<Arc<Image>, Diagnostic> {
    let region = match source.cut.frame {
        None if source.cut.transform == Transform::None => return Ok(file.clone()),
        None => file.bounds(),
        Some(frame) => frame.region(file.width, file.height).map_err(|sheet| {
            source
                .span
                .error(format!("this frame, {frame}, lies outside its sheet; {} {sheet}", source.origin.name().name))
        })?,
    };
    let image = file.cut(region, source.cut.transform);
    Ok(Arc::new(if let Some(zoom) = source.cut.zoom { image.enlarged(zoom) } else { image }))
}

struct PixelBudget {
    pixels: usize,
    max: usize,
    what: &'static str,
}

impl PixelBudget {
    fn add(&mut self, image: &Image, path: &Named) -> Result<(), Diagnostic> {
        self.pixels += image.pixels.len() + image.high_resolution.as_ref().map_or(0, |large| large.pixels.len());
        if self.pixels > self.max {
            let message = format!("the {} are past the limit of {} pixels in all", self.what, self.max);
            return Err(path.span.error(message));
        }
        Ok(())
    }
}

/// A bitmap, with red, green, blue and opacity for each pixel in reading order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    pub width: i32,
    pub height: i32,
    pub pixels: Vec<[u8; 4]>,
    /// A larger version of the image, from a file such as `bat@4x.png`. It is drawn in place of `pixels` wherever those
    /// would be enlarged.
    pub high_resolution: Option<Arc<Image>>,
}

impl Image {
    pub fn new(width: i32, height: i32, pixels: Vec<[u8; 4]>) -> Image {
        Image { width, height, pixels, high_resolution: None }
    }

    /// Loads one of the engine's own images, which no mod can replace or break.
    pub fn bundled(path: &str) -> Arc<Image> {
        Image::load(&PackFiles::bundled(), path).expect("the bundled images are tested")
    }

    pub fn load(files: &PackFiles, path: &str) -> Result<Arc<Image>, Diagnostic> {
        let (name, bytes) = files.read_media(path)?;
        Image::decode(&name, bytes)
    }

    pub fn decode(name: &str, bytes: Vec<u8>) -> Result<Arc<Image>, Diagnostic> {
        let mut reader = ImageReader::with_format(Cursor::new(bytes), ImageFormat::Png);
        let side = limits::MAX_IMAGE_SIDE_PIXELS;
        let mut bounds = image::Limits::default();
        bounds.max_image_width = Some(side);
        bounds.max_image_height = Some(side);
        // Enough for the largest image at 16 bits a channel.
        bounds.max_alloc = Some(160 * limits::MIB as u64);
        reader.limits(bounds);
        let decoded = reader.decode().map_err(|error| match error {
            ImageError::Limits(_) => format!("{name} is past the image size limit of {side} by {side} pixels"),
            error => format!("{name} is not a readable PNG: {error}"),
        });
        let rgba = decoded.map_err(Diagnostic::error)?.into_rgba8();
        let pixels = rgba.pixels().map(|pixel| pixel.0).collect();
        Ok(Arc::new(Image::new(rgba.width() as i32, rgba.height() as i32, pixels)))
    }

    pub fn bounds(&self) -> Region {
        Region { x: 0, y: 0, width: self.width, height: self.height }
    }

    fn enlarged(&self, zoom: i32) -> Image {
        let (width, height) = (self.width * zoom, self.height * zoom);
        let pixel = |index: i32| self.pixels[(index / width / zoom * self.width + index % width / zoom) as usize];
        Image::new(width, height, (0..width * height).map(pixel).collect())
    }

    /// Copies `region`, which must lie inside the image, and rotates or flips the copy.
    pub fn cut(&self, region: Region, transform: Transform) -> Image {
        let is_sideways = matches!(transform, Transform::Clockwise(1 | 3));
        let (width, height) = if is_sideways { (region.height, region.width) } else { (region.width, region.height) };
        let right = region.width - 1;
        let bottom = region.height - 1;
        let pixel = |x: i32, y: i32| {
            let (x, y) = match transform {
                Transform::None => (x, y),
                Transform::FlipHorizontal => (right - x, y),
                Transform::FlipVertical => (x, bottom - y),
                Transform::Clockwise(1) => (y, bottom - x),
                Transform::Clockwise(2) => (right - x, bottom - y),
                Transform::Clockwise(_) => (right - y, x),
            };
            self.pixels[((region.y + y) * self.width + region.x + x) as usize]
        };
        let mut pixels = Vec::with_capacity((width * height) as usize);
        pixels.extend((0..height).flat_map(|y| (0..width).map(move |x| pixel(x, y))));
        let cut_high_resolution = |image: &Arc<Image>| {
            let [x, y, width, height] =
                [region.x, region.y, region.width, region.height].map(|length| length * (image.width / self.width));
            Arc::new(image.cut(Region { x, y, width, height }, transform))
        };
        Image { width, height, pixels, high_resolution: self.high_resolution.as_ref().map(cut_high_resolution) }
    }
}
