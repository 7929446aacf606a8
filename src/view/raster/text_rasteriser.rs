//! Paints a line of text. A character takes the same columns in every font, so no layout depends on a font.

use std::sync::{Arc, Weak};

use ab_glyph::{Font as _, FontVec, GlyphId, PxScale, point};
use rustc_hash::FxHashMap;
use rustybuzz::{Direction, Face, UnicodeBuffer};
use unicode_bidi::ParagraphBidiInfo;
use unicode_normalization::UnicodeNormalization;

use super::canvas::Canvas;
use super::geometry::Rect;
use super::text_layout::{column_count, text_width};
use crate::guard;
use crate::pack::{Colour, Font, GLYPH_HEIGHT, GLYPH_WIDTH, Glyph, Image, Typeface};

/// The index, in the image of the ASCII font, of the box that stands for a missing character. It follows `~`.
const MISSING_GLYPH_INDEX: i32 = 95;
/// The size of a font's em, in pixels at text size 1.
const EM: f32 = 11.0;
/// How many pixels a font's baseline lies below the top of the built-in letters, at text size 1.
const BASELINE: f32 = 8.5;
/// The extra pixels above and below the built-in letters, for tall marks and long tails.
const HEADROOM: i32 = 4;
/// Wide characters that fill this much of their columns are spread over them. Narrow ones may be joined, so are not.
const NEARLY_FULL: f32 = 0.85;
const MAX_CACHED_PIXELS: usize = 4_000_000;
/// What painting a glyph takes from the canvas's budget, in pixels that could have been copied in that time.
const GLYPH_COST: i64 = 20_000;

/// The top left corner of the next character in pixels of the canvas, with its size and colour.
#[derive(Clone, Copy)]
pub struct Pen {
    pub x: i32,
    pub y: i32,
    pub size: i32,
    pub colour: Colour,
}

/// A piece of text that is painted at once: a character of the built-in font, or a phrase in a pack's own font.
enum TextRun<'a> {
    Character(char),
    Phrase(&'a Typeface, String),
}

/// Text in one font and one direction, which is shaped as a whole.
#[derive(PartialEq, Eq, Hash)]
struct Phrase {
    text: String,
    is_right_to_left: bool,
    /// The width of the phrase's columns, in pixels. A wider phrase is squeezed into them.
    width: i32,
    size: i32,
}

#[derive(Default)]
pub struct TextRasteriser {
    /// Images by font address and phrase. The weak pointer reserves the address, but keeps no font past a reload.
    cache: FxHashMap<(usize, Phrase), (Weak<FontVec>, Image)>,
    cached_pixels: usize,
}

impl TextRasteriser {
    pub fn draw(&mut self, text: &str, mut pen: Pen, font: &Font, canvas: &mut Canvas) {
        if text.is_ascii() {
            text.chars().for_each(|character| draw_character(character, &mut pen, font, canvas));
            return;
        }
        let text: String = text.nfc().collect();
        let paragraph = ParagraphBidiInfo::new(&text, None);
        let (levels, ranges) = paragraph.visual_runs(0..text.len());
        for range in ranges {
            let is_right_to_left = levels[range.start].is_rtl();
            let mut runs = runs_of(&text[range], font);
            if is_right_to_left {
                runs.reverse();
            }
            for run in runs {
                match run {
                    TextRun::Character(character) => draw_character(character, &mut pen, font, canvas),
                    TextRun::Phrase(typeface, text) => {
                        let width = text_width(&text, pen.size);
                        let phrase = Phrase { text, is_right_to_left, width, size: pen.size };
                        self.draw_phrase(typeface, phrase, pen, canvas);
                        pen.x += width;
                    }
                }
            }
        }
    }

    fn draw_phrase(&mut self, typeface: &Typeface, phrase: Phrase, pen: Pen, canvas: &mut Canvas) {
        let Pen { x, y, colour, .. } = pen;
        let to = Rect::new(x, y - HEADROOM * phrase.size, phrase.width, (GLYPH_HEIGHT + 2 * HEADROOM) * phrase.size);
        let area = to.width as usize * to.height as usize;
        if area == 0 || area > MAX_CACHED_PIXELS || x >= canvas.image.width {
            return;
        }
        if self.cached_pixels > MAX_CACHED_PIXELS {
            *self = TextRasteriser::default();
        }
        let entry = self.cache.entry((Arc::as_ptr(&typeface.0).addr(), phrase));
        let (_, image) = entry.or_insert_with_key(|(_, phrase)| {
            self.cached_pixels += area + 256;
            canvas.budget -= GLYPH_COST * phrase.text.chars().count() as i64;
            let mut image = Image { width: to.width, height: to.height, pixels: vec![[255, 255, 255, 0]; area] };
            // If the font has damage that loading did not find, the rest of the phrase is left out.
            _ = guard::catch(|| paint_phrase(typeface, phrase, &mut image));
            (Arc::downgrade(&typeface.0), image)
        });
        canvas.blit(image, Rect::new(0, 0, image.width, image.height), to, colour);
    }
}

/// Splits text into runs. Letters of one font stay together with their spaces and marks, since they may be joined.
fn runs_of<'a>(text: &str, font: &'a Font) -> Vec<TextRun<'a>> {
    let mut runs = Vec::new();
    for character in text.chars() {
        let needed = font.typeface_for(character);
        let fits_any_font = character == ' ' || column_count(character) == 0;
        match (runs.last_mut(), needed) {
            (Some(TextRun::Phrase(typeface, text)), _) if fits_any_font || needed == Some(typeface) => {
                text.push(character)
            }
            (_, Some(typeface)) => runs.push(TextRun::Phrase(typeface, character.to_string())),
            (_, None) => runs.push(TextRun::Character(character)),
        }
    }
    runs
}

fn draw_character(character: char, pen: &mut Pen, font: &Font, canvas: &mut Canvas) {
    let Pen { x, y, size, colour } = *pen;
    let width = column_count(character) * GLYPH_WIDTH * size;
    pen.x += width;
    if width == 0 || x >= canvas.image.width {
        return;
    }
    let is_printable_ascii = (' '..='~').contains(&character);
    if !is_printable_ascii && let Some(glyph) = Glyph::of(character) {
        for (column, row) in glyph.pixels() {
            canvas.fill(Rect::new(x + column * size, y + row * size, size, size), colour);
        }
        return;
    }
    let index = if is_printable_ascii { character as i32 - ' ' as i32 } else { MISSING_GLYPH_INDEX };
    let from = Rect::new(index % 16 * GLYPH_WIDTH, index / 16 * GLYPH_HEIGHT, GLYPH_WIDTH, GLYPH_HEIGHT);
    canvas.blit(&font.ascii, from, Rect::new(x, y, width, GLYPH_HEIGHT * size), colour);
}

fn paint_phrase(Typeface(font): &Typeface, phrase: &Phrase, image: &mut Image) -> Option<()> {
    let mut buffer = UnicodeBuffer::new();
    buffer.push_str(&phrase.text);
    buffer.set_direction(if phrase.is_right_to_left { Direction::RightToLeft } else { Direction::LeftToRight });
    let shaped = rustybuzz::shape(&Face::from_slice(font.as_slice(), 0)?, &[], buffer);

    let size = phrase.size as f32;
    let max_width = phrase.width as f32;
    // Each scale, and the spacing, is in pixels for one unit of the font.
    let natural_scale = EM * size / font.units_per_em()?;
    let advance: f32 = shaped.glyph_positions().iter().map(|position| position.x_advance as f32).sum();
    let filling_scale = max_width / advance.max(1.0);
    let x_scale = natural_scale.min(filling_scale);
    let is_wide = phrase.text.chars().any(|character| column_count(character) == 2);
    let spacing = if is_wide && natural_scale >= NEARLY_FULL * filling_scale { filling_scale } else { x_scale };

    let scale = PxScale { x: x_scale * font.height_unscaled(), y: natural_scale * font.height_unscaled() };
    let mut x = if phrase.is_right_to_left { max_width - advance * spacing } else { 0.0 };
    let glyphs = shaped.glyph_infos().iter().zip(shaped.glyph_positions());
    // A font's own rules can turn one letter into thousands.
    for (glyph, position) in glyphs.take(4 * phrase.text.len()) {
        let baseline = (HEADROOM as f32 + BASELINE) * size - position.y_offset as f32 * natural_scale;
        let origin = point(x + position.x_offset as f32 * x_scale, baseline);
        x += position.x_advance as f32 * spacing;
        let glyph = GlyphId(glyph.glyph_id as u16).with_scale_and_position(scale, origin);
        let Some(outline) = font.outline_glyph(glyph) else { continue };
        let bounds = outline.px_bounds();
        if bounds.width().max(bounds.height()) > 4.0 * image.height as f32 {
            continue;
        }
        outline.draw(|column, row, coverage| {
            let x = bounds.min.x as i32 + column as i32;
            let y = bounds.min.y as i32 + row as i32;
            if (0..image.width).contains(&x) && (0..image.height).contains(&y) {
                let opacity = &mut image.pixels[(y * image.width + x) as usize][3];
                // The square root makes thin strokes as strong as the built-in letters beside them.
                *opacity = opacity.saturating_add((coverage.sqrt() * 255.0) as u8);
            }
        });
    }
    Some(())
}
