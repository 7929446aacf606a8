//! Paints lines of shaped text, and caches an image of each glyph at each size.

use std::any::Any;
use std::sync::{Arc, Weak};

use ab_glyph::{Font as _, GlyphId, PxScale, point};
use rustc_hash::FxHashMap;

use super::canvas::Canvas;
use super::draw_list::PlacedText;
use super::geometry::Rect;
use crate::guard;
use crate::pack::{GLYPH_HEIGHT, GLYPH_WIDTH, Glyph, Image, Typeface};
use crate::view::text::{GlyphShape, PlacedGlyph};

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
const MAX_CACHED_PIXELS: usize = 4_000_000;
/// A glyph whose em has more device pixels than this is left out.
const MAX_SIZE: f32 = 1000.0;
/// What making a pixel of a glyph's image takes from the canvas's budget, in pixels that could be copied in that time.
const PIXEL_COST: i64 = 20;

#[derive(Default)]
pub struct GlyphPainter {
    cache: FxHashMap<GlyphKey, GlyphImage>,
    cached_pixels: usize,
}

#[derive(PartialEq, Eq, Hash)]
struct GlyphKey {
    /// The address of the glyph's font, or of the image of the pixel font.
    font: usize,
    /// The id of an outline glyph, or the character of a pixel letter.
    glyph: u32,
    size_bits: u32,
    subpixel: u8,
}

struct GlyphImage {
    /// Reserves the address in the key, but keeps no font past a reload.
    _font: Weak<dyn Any + Send + Sync>,
    /// The image, and the position of its top left corner from the glyph's origin. `None` for a blank glyph.
    picture: Option<(Image, (i32, i32))>,
}

impl GlyphPainter {
    pub fn draw(&mut self, text: &PlacedText, (dx, dy): (i32, i32), canvas: &mut Canvas) {
        if text.painted_area().moved((dx, dy)).overlap(canvas.clip).is_empty() {
            return;
        }
        for glyph in &text.line.glyphs {
            let (size, x) = (glyph.size * text.scale, (text.x + dx) as f32 + glyph.x * text.scale);
            let is_in_view = (canvas.clip.x as f32 - 4.0 * size..canvas.clip.right() as f32 + size).contains(&x);
            if !is_in_view || size > MAX_SIZE || canvas.budget < 0 {
                continue;
            }
            let positions = if let GlyphShape::Outline(..) = glyph.shape { SUBPIXEL_POSITIONS } else { 1.0 };
            let x = (x * positions).round() / positions;
            let Some((image, (left, top))) = self.image_of(glyph, size, x - x.floor(), &mut canvas.budget) else {
                continue;
            };
            let whole = Rect::new(0, 0, image.width, image.height);
            let y = text.baseline + dy + (glyph.y * text.scale).round() as i32;
            canvas.blit(image, whole, whole.moved((x.floor() as i32 + left, y + top)), text.style.colour);
        }
    }

    fn image_of(
        &mut self,
        glyph: &PlacedGlyph,
        size: f32,
        shift: f32,
        budget: &mut i64,
    ) -> Option<&(Image, (i32, i32))> {
        if self.cached_pixels > MAX_CACHED_PIXELS {
            *self = GlyphPainter::default();
        }
        let (font, id): (Weak<dyn Any + Send + Sync>, u32) = match &glyph.shape {
            GlyphShape::Outline(typeface, id) => (Arc::downgrade(&typeface.0) as _, (*id).into()),
            GlyphShape::Bitmap(ascii, character) => (Arc::downgrade(ascii) as _, (*character).into()),
            GlyphShape::Icon(_) => return None,
        };
        let subpixel = (shift * SUBPIXEL_POSITIONS) as u8;
        let key = GlyphKey { font: font.as_ptr().addr(), glyph: id, size_bits: size.to_bits(), subpixel };
        let entry = self.cache.entry(key).or_insert_with(|| {
            let picture = match &glyph.shape {
                // If the font has damage that loading did not find, the glyph is left out.
                GlyphShape::Outline(typeface, id) => {
                    guard::catch(|| paint_outline(typeface, *id, size, shift)).ok().flatten()
                }
                GlyphShape::Bitmap(ascii, character) => Some(paint_pixel_letter(ascii, *character, size)),
                GlyphShape::Icon(_) => None,
            };
            let pixels = picture.as_ref().map_or(0, |(image, _)| image.pixels.len()) + 64;
            self.cached_pixels += pixels;
            *budget -= PIXEL_COST * pixels as i64;
            GlyphImage { _font: font, picture }
        });
        entry.picture.as_ref()
    }
}

fn paint_outline(Typeface(font): &Typeface, id: u16, size: f32, shift: f32) -> Option<(Image, (i32, i32))> {
    let scale = PxScale::from(size * font.height_unscaled() / font.units_per_em()?);
    let outline = font.outline_glyph(GlyphId(id).with_scale_and_position(scale, point(shift, 0.0)))?;
    let bounds = outline.px_bounds();
    let (width, height) = (bounds.width() as i32, bounds.height() as i32);
    let reach = [bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y].map(f32::abs).into_iter().fold(0.0, f32::max);
    if width < 1 || height < 1 || reach > PlacedText::MAX_GLYPH_REACH * size + 1.0 {
        return None;
    }
    let mut image = Image { width, height, pixels: vec![[255, 255, 255, 0]; (width * height) as usize] };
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
    (Image { width, height, pixels }, (0, -scaled(PIXEL_ASCENT)))
}

/// A character of the pixel font at its own size.
fn pixel_letter(ascii: &Image, character: char) -> Image {
    let height = PIXEL_ASCENT + PIXEL_DESCENT;
    let mut letter = Image { width: GLYPH_WIDTH, height, pixels: vec![[0; 4]; (GLYPH_WIDTH * height) as usize] };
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
