//! Paints a line of text. Every character has its columns, whichever font draws it, so no layout depends on a font.

use unicode_bidi::ParagraphBidiInfo;
use unicode_normalization::UnicodeNormalization;

use super::canvas::Canvas;
use super::phrase_rasteriser::{Outlines, Phrase};
use crate::pack::{Colour, Font, GLYPH_HEIGHT, GLYPH_WIDTH, Glyph, Typeface};
use crate::view::draw::{Rect, columns_of, text_width};

/// In the ASCII image, after `~`.
const BOX: i32 = 95;

/// Where the next character's top left goes, in pixels of the canvas.
#[derive(Clone, Copy)]
pub struct Pen {
    pub x: i32,
    pub y: i32,
    pub size: i32,
    pub colour: Colour,
}

#[derive(Default)]
pub struct Lettering {
    outlines: Outlines,
}

/// What is drawn in one go.
enum Run<'a> {
    Character(char),
    Phrase(&'a Typeface, String),
}

impl Lettering {
    pub fn draw(&mut self, text: &str, mut pen: Pen, font: &Font, canvas: &mut Canvas) {
        if text.is_ascii() {
            return text.chars().for_each(|character| draw_character(character, &mut pen, font, canvas));
        }
        let text: String = text.nfc().collect();
        let paragraph = ParagraphBidiInfo::new(&text, None);
        let (levels, stretches) = paragraph.visual_runs(0..text.len());
        for stretch in stretches {
            let is_right_to_left = levels[stretch.start].is_rtl();
            let mut runs = runs_of(&text[stretch], font);
            if is_right_to_left {
                runs.reverse();
            }
            for run in runs {
                match run {
                    Run::Character(character) => draw_character(character, &mut pen, font, canvas),
                    Run::Phrase(typeface, text) => {
                        let width = text_width(&text, pen.size);
                        let phrase = Phrase { text, is_right_to_left, width, size: pen.size };
                        self.outlines.draw(typeface, phrase, (pen.x, pen.y), pen.colour, canvas);
                        pen.x += width;
                    }
                }
            }
        }
    }
}

/// Letters of one typeface stay together with their spaces and marks, since many scripts join them.
fn runs_of<'a>(text: &str, font: &'a Font) -> Vec<Run<'a>> {
    let mut runs = Vec::new();
    for character in text.chars() {
        let own = font.typeface_for(character);
        let fits_any = character == ' ' || columns_of(character) == 0;
        match (runs.last_mut(), own) {
            (Some(Run::Phrase(typeface, text)), _) if fits_any || own == Some(typeface) => text.push(character),
            (_, Some(typeface)) => runs.push(Run::Phrase(typeface, character.to_string())),
            (_, None) => runs.push(Run::Character(character)),
        }
    }
    runs
}

fn draw_character(character: char, pen: &mut Pen, font: &Font, canvas: &mut Canvas) {
    let Pen { x, y, size, colour } = *pen;
    let width = columns_of(character) * GLYPH_WIDTH * size;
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
    let place = if is_printable_ascii { character as i32 - ' ' as i32 } else { BOX };
    let from = Rect::new(place % 16 * GLYPH_WIDTH, place / 16 * GLYPH_HEIGHT, GLYPH_WIDTH, GLYPH_HEIGHT);
    canvas.blit(&font.ascii, from, Rect::new(x, y, width, GLYPH_HEIGHT * size), colour);
}
