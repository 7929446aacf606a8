//! Shapes and paints phrases in a pack's own fonts.

use std::sync::{Arc, Weak};

use ab_glyph::{Font, FontVec, GlyphId, PxScale, point};
use rustc_hash::FxHashMap;
use rustybuzz::{Direction, Face, UnicodeBuffer};

use super::canvas::Canvas;
use crate::guard;
use crate::pack::{Colour, GLYPH_HEIGHT, Image, Typeface};
use crate::view::draw::{Rect, columns_of};

/// In pixels at size 1: the font's em, and its baseline below the top of the built-in letters.
const EM: f32 = 11.0;
const BASELINE: f32 = 8.5;
/// Above and below the built-in letters, for tall marks and long tails.
const HEADROOM: i32 = 4;
/// Wide characters that fill this much of their columns are spread over them all. Others may be joined, and are not.
const NEARLY_FULL: f32 = 0.85;
const MAX_KEPT_PIXELS: usize = 4_000_000;
/// What painting a glyph takes from the canvas's budget, in pixels that could have been copied in that time.
const COST_OF_A_GLYPH: i64 = 20_000;

#[derive(PartialEq, Eq, Hash)]
pub struct Phrase {
    pub text: String,
    pub is_right_to_left: bool,
    /// Of its columns, in pixels. A wider phrase is squeezed into them.
    pub width: i32,
    pub size: i32,
}

#[derive(Default)]
pub struct Outlines {
    /// By the typeface's address. The weak pointer reserves that, without keeping a font past a reload.
    painted: FxHashMap<(usize, Phrase), (Weak<FontVec>, Image)>,
    pixels: usize,
}

impl Outlines {
    pub fn draw(
        &mut self,
        typeface: &Typeface,
        phrase: Phrase,
        (x, y): (i32, i32),
        colour: Colour,
        canvas: &mut Canvas,
    ) {
        let to = Rect::new(x, y - HEADROOM * phrase.size, phrase.width, (GLYPH_HEIGHT + 2 * HEADROOM) * phrase.size);
        let area = to.width as usize * to.height as usize;
        if area == 0 || area > MAX_KEPT_PIXELS || x >= canvas.image.width {
            return;
        }
        if self.pixels > MAX_KEPT_PIXELS {
            *self = Outlines::default();
        }
        let entry = self.painted.entry((Arc::as_ptr(&typeface.0).addr(), phrase));
        let (_, image) = entry.or_insert_with_key(|(_, phrase)| {
            self.pixels += area + 256;
            canvas.budget -= COST_OF_A_GLYPH * phrase.text.chars().count() as i64;
            let mut image = Image { width: to.width, height: to.height, pixels: vec![[255, 255, 255, 0]; area] };
            // Damage that loading did not meet leaves the rest of the phrase out.
            _ = guard::catch(|| paint(typeface, phrase, &mut image));
            (Arc::downgrade(&typeface.0), image)
        });
        canvas.blit(image, Rect::new(0, 0, image.width, image.height), to, colour);
    }
}

fn paint(Typeface(font): &Typeface, phrase: &Phrase, image: &mut Image) -> Option<()> {
    let mut buffer = UnicodeBuffer::new();
    buffer.push_str(&phrase.text);
    buffer.set_direction(if phrase.is_right_to_left { Direction::RightToLeft } else { Direction::LeftToRight });
    let shaped = rustybuzz::shape(&Face::from_slice(font.as_slice(), 0)?, &[], buffer);

    let size = phrase.size as f32;
    let room = phrase.width as f32;
    // These are all pixels for one of the font's units.
    let natural = EM * size / font.units_per_em()?;
    let advance: f32 = shaped.glyph_positions().iter().map(|position| position.x_advance as f32).sum();
    let filling = room / advance.max(1.0);
    let across = natural.min(filling);
    let is_wide = phrase.text.chars().any(|character| columns_of(character) == 2);
    let spacing = if is_wide && natural >= NEARLY_FULL * filling { filling } else { across };

    let scale = PxScale { x: across * font.height_unscaled(), y: natural * font.height_unscaled() };
    let mut x = if phrase.is_right_to_left { room - advance * spacing } else { 0.0 };
    let glyphs = shaped.glyph_infos().iter().zip(shaped.glyph_positions());
    // A font's own rules can turn one letter into thousands.
    for (glyph, position) in glyphs.take(4 * phrase.text.len()) {
        let baseline = (HEADROOM as f32 + BASELINE) * size - position.y_offset as f32 * natural;
        let place = point(x + position.x_offset as f32 * across, baseline);
        x += position.x_advance as f32 * spacing;
        let glyph = GlyphId(glyph.glyph_id as u16).with_scale_and_position(scale, place);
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
                // The root makes thin strokes as strong as the built-in letters beside them.
                *opacity = opacity.saturating_add((coverage.sqrt() * 255.0) as u8);
            }
        });
    }
    Some(())
}
