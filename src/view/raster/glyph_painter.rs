//! Turns lines of shaped text into sprites, by painting and caching an image of each glyph at each size.

use std::sync::Arc;

use ab_glyph::{Font as _, GlyphId, PxScale, point};

use super::draw_list::PlacedText;
use super::frame_cache::FrameCache;
use super::geometry::Rect;
use super::shape::{Shape, ShapeKind};
use super::sprite::Tint;
use crate::guard;
use crate::pack::{GLYPH_HEIGHT, GLYPH_WIDTH, Glyph, Image, Typeface};
use crate::view::text::GlyphShape;

/// The index, in the image of the ASCII font, of the box that stands for a missing character. It follows `~`.
const MISSING_GLYPH_INDEX: i32 = 95;
/// The rows of a pixel letter above its baseline, with room for an accent on a capital, and the rows below it.
const PIXEL_ASCENT: i32 = 10;
const PIXEL_DESCENT: i32 = 2;
/// An outline glyph is painted at this many positions within a pixel, which keeps small letters evenly spaced.
const SUBPIXEL_POSITIONS: f32 = 4.0;
/// A pixel letter is sampled this many times across each pixel, so that its strokes look equal at any scale.
const SAMPLES: i32 = 3;
/// The exponent for an outline's coverage of a pixel. It keeps thin, light strokes from fading on a dark background.
const COVERAGE_GAMMA: f32 = 0.75;
/// A glyph whose em has more device pixels than this, or whose image has more than its square, is left out.
const MAX_SIZE: f32 = 2048.0;

#[derive(Default)]
pub struct GlyphPainter {
    /// The image of each glyph, by its font or by the image of the pixel font. It is `None` for a blank glyph.
    cache: FrameCache<GlyphKey, Option<GlyphImage>>,
}

#[derive(PartialEq, Eq, Hash)]
struct GlyphKey {
    /// The id of an outline glyph, or the character of a pixel letter.
    glyph: u32,
    size_bits: u32,
    subpixel: u8,
}

/// The image of a glyph, and the position of its top left corner from the glyph's origin.
type GlyphImage = (Arc<Image>, (i32, i32));

impl GlyphPainter {
    /// Starts a frame whose different glyphs may have this many pixels together. Further ones are left out.
    pub fn begin_frame(&mut self, budget: i64) {
        self.cache.begin_frame(budget);
    }

    /// Adds a sprite to `shapes` for each glyph of `text` that shows in `clip`.
    pub fn add_shapes(&mut self, text: &PlacedText, clip: Rect, shapes: &mut Vec<Shape>) {
        if text.painted_area().overlap(clip).is_empty() {
            return;
        }
        for glyph in &text.line.glyphs {
            let (size, x) = (glyph.size * text.scale, text.x as f32 + glyph.x * text.scale);
            let reach = PlacedText::MAX_GLYPH_REACH * size + 2.0;
            if size > MAX_SIZE || !(clip.x as f32 - reach..clip.right() as f32 + reach).contains(&x) {
                continue;
            }
            let positions = if let GlyphShape::Outline(..) = glyph.shape { SUBPIXEL_POSITIONS } else { 1.0 };
            let x = (x * positions).round() / positions;
            let Some((image, (left, top))) = self.image_of(&glyph.shape, size, x - x.floor()) else { continue };
            let y = text.baseline + (glyph.y * text.scale).round() as i32;
            let rect = Rect::new(x.floor() as i32 + left, y + top, image.width, image.height);
            let kind = ShapeKind::Sprite(image.clone(), Tint::Multiply(text.style.colour));
            shapes.extend(Shape::clipped(kind, rect, clip));
        }
    }

    fn image_of(&mut self, shape: &GlyphShape, size: f32, shift: f32) -> Option<&GlyphImage> {
        let key = |glyph| GlyphKey { glyph, size_bits: size.to_bits(), subpixel: (shift * SUBPIXEL_POSITIONS) as u8 };
        let with_cost = |painted: Option<(Image, (i32, i32))>| {
            let cost = painted.as_ref().map_or(0, |(image, _)| image.pixels.len());
            (painted.map(|(image, corner)| (Arc::new(image), corner)), cost)
        };
        let cached = match shape {
            // If the font has damage that loading did not find, the glyph is left out.
            GlyphShape::Outline(typeface, id) => self.cache.get(&typeface.0, key((*id).into()), || {
                with_cost(guard::catch(|| paint_outline(typeface, *id, size, shift)).ok().flatten())
            }),
            GlyphShape::Bitmap(ascii, character) => self
                .cache
                .get(ascii, key((*character).into()), || with_cost(Some(paint_pixel_letter(ascii, *character, size)))),
            GlyphShape::Icon(_) => None,
        };
        cached?.as_ref()
    }
}

fn paint_outline(Typeface(font): &Typeface, id: u16, size: f32, shift: f32) -> Option<(Image, (i32, i32))> {
    let scale = PxScale::from(size * font.height_unscaled() / font.units_per_em()?);
    let outline = font.outline_glyph(GlyphId(id).with_scale_and_position(scale, point(shift, 0.0)))?;
    let bounds = outline.px_bounds();
    let (width, height) = (bounds.width() as i32, bounds.height() as i32);
    let reach = [bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y].map(f32::abs).into_iter().fold(0.0, f32::max);
    let is_too_large = bounds.width() * bounds.height() > MAX_SIZE * MAX_SIZE;
    if width < 1 || height < 1 || is_too_large || reach > PlacedText::MAX_GLYPH_REACH * size + 1.0 {
        return None;
    }
    let mut image = Image::new(width, height, vec![[255, 255, 255, 0]; (width * height) as usize]);
    outline.draw(|x, y, coverage| {
        if let Some(pixel) = image.pixels.get_mut(y as usize * width as usize + x as usize) {
            pixel[3] = (coverage.powf(COVERAGE_GAMMA) * 255.0) as u8;
        }
    });
    Some((image, (bounds.min.x as i32, bounds.min.y as i32)))
}

fn paint_pixel_letter(ascii: &Image, character: char, size: f32) -> (Image, (i32, i32)) {
    let letter = pixel_letter(ascii, character);
    let scale = size / GLYPH_HEIGHT as f32;
    let scaled = |pixels: i32| ((pixels as f32 * scale).round() as i32).max(1);
    let (width, height) = (scaled(GLYPH_WIDTH), scaled(PIXEL_ASCENT) + scaled(PIXEL_DESCENT));
    let source =
        |pixel: i32, sample: i32, from: i32, to: i32| (2 * (pixel * SAMPLES + sample) + 1) * from / (2 * SAMPLES * to);
    let average = |x: i32, y: i32| {
        let mut pixel = [255, 255, 255, 0];
        let mut opacity = 0;
        for sample in 0..SAMPLES * SAMPLES {
            let column = source(x, sample % SAMPLES, letter.width, width);
            let row = source(y, sample / SAMPLES, letter.height, height);
            let found = letter.pixels[(row * letter.width + column) as usize];
            opacity += i32::from(found[3]);
            if found[3] > 0 {
                pixel = found;
            }
        }
        pixel[3] = (opacity / (SAMPLES * SAMPLES)) as u8;
        pixel
    };
    let pixels = (0..height).flat_map(|y| (0..width).map(move |x| average(x, y))).collect();
    (Image::new(width, height, pixels), (0, -scaled(PIXEL_ASCENT)))
}

/// A character of the pixel font at its own size.
fn pixel_letter(ascii: &Image, character: char) -> Image {
    let height = PIXEL_ASCENT + PIXEL_DESCENT;
    let mut letter = Image::new(GLYPH_WIDTH, height, vec![[0; 4]; (GLYPH_WIDTH * height) as usize]);
    let mut set =
        |x: i32, y: i32, pixel| letter.pixels[((y + height - GLYPH_HEIGHT) * GLYPH_WIDTH + x) as usize] = pixel;
    let is_printable_ascii = (' '..='~').contains(&character);
    if !is_printable_ascii && let Some(glyph) = Glyph::of(character) {
        glyph.pixels().for_each(|(x, y)| set(x, y, [255; 4]));
        return letter;
    }
    let index = if is_printable_ascii { character as i32 - ' ' as i32 } else { MISSING_GLYPH_INDEX };
    let (left, top) = (index % 16 * GLYPH_WIDTH, index / 16 * GLYPH_HEIGHT);
    for y in 0..GLYPH_HEIGHT {
        for x in 0..GLYPH_WIDTH {
            set(x, y, ascii.pixels[((top + y) * ascii.width + left + x) as usize]);
        }
    }
    letter
}
