//! Text with icons in it, and how it is drawn.

use std::sync::Arc;

use crate::pack::Rules;
use crate::view::board::{LookPainter, Pose};
use crate::view::raster::{DrawList, Projection, Rect, anchor};
use crate::view::text::{ELLIPSIS, Face, GlyphShape, ICON_CHARACTER, ShapedLine, TextShaper, TextStyle};
use crate::world::{KindId, PIXELS_PER_CELL, Way};

/// The space that is added between the lines of a text with icons, since a sprite may overhang its cell.
const ICON_LINE_GAP: i32 = 5;

#[derive(Clone, Debug, Default)]
pub struct RichText {
    /// The words, with `ICON_CHARACTER` in place of each icon.
    text: String,
    icons: Vec<KindId>,
    /// Whether the icons play even the frames that their looks show only while moving.
    are_icons_moving: bool,
    icon_heading: Option<Way>,
}

impl RichText {
    pub fn plain(words: &str) -> RichText {
        let mut text = RichText::default();
        text.push_words(words);
        text
    }

    pub fn push_words(&mut self, words: &str) {
        self.text += &words.replace(ICON_CHARACTER, " ");
    }

    pub fn push_icon(&mut self, kind: KindId) {
        self.text.push(ICON_CHARACTER);
        self.icons.push(kind);
    }

    /// Makes the icons face `heading` if there is one, and play their frames for moving if `are_moving` is true.
    pub fn pose_icons(&mut self, heading: Option<Way>, are_moving: bool) {
        (self.are_icons_moving, self.icon_heading) = (are_moving, heading);
    }

    pub fn append(&mut self, other: RichText) {
        self.text += &other.text;
        self.icons.extend(other.icons);
    }

    /// The number of characters, with each icon as one.
    pub fn length(&self) -> usize {
        self.text.chars().count()
    }

    /// Replaces the end of the text with an ellipsis if it has more than `max_length` characters.
    pub fn shorten_to(&mut self, max_length: usize) {
        let mut starts = self.text.char_indices().skip(max_length.saturating_sub(1));
        if let (Some((end, _)), Some(_)) = (starts.next(), starts.next()) {
            self.text.replace_range(end.., ELLIPSIS);
            self.icons.truncate(self.text.matches(ICON_CHARACTER).count());
        }
    }

    /// The width and height of the text, if it is wrapped at `max_width`.
    pub fn size(&self, shaper: &TextShaper, style: TextStyle, max_width: Option<i32>) -> (i32, i32) {
        let block = shaper.wrap(&self.text, style, max_width);
        (block.width, block.height + (block.lines.len() as i32 - 1) * self.line_gap(style))
    }

    fn line_gap(&self, style: TextStyle) -> i32 {
        if self.has_icons() && style.face != Face::Pixel { ICON_LINE_GAP } else { 0 }
    }

    /// The text to give to a `TextShaper`.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    pub fn has_icons(&self) -> bool {
        !self.icons.is_empty()
    }
}

#[derive(Clone, Copy)]
pub struct RichTextPainter<'a> {
    pub rules: &'a Rules,
    pub looks: LookPainter<'a>,
}

impl RichTextPainter<'_> {
    /// Draws a text from the top of `area`, wrapped to its width.
    pub fn paragraph(&self, list: &mut DrawList, area: Rect, style: TextStyle, text: &RichText) {
        let block = list.shaper.wrap(text.as_str(), style, Some(area.width));
        let tops = (area.y..list.bounds().bottom()).step_by((style.line_height() + text.line_gap(style)) as usize);
        for (y, line) in tops.zip(&block.lines) {
            self.draw_line(list, (anchor(area, style.align), y), style, line, text);
        }
    }

    /// Draws a text on one line, halfway down `area`, and shortens it to fit the area's width.
    pub fn label(&self, list: &mut DrawList, area: Rect, style: TextStyle, text: &RichText) {
        let line = list.shaper.single_line(text.as_str(), style, area.width);
        let y = area.y + (area.height - style.line_height()) / 2;
        self.draw_line(list, (anchor(area, style.align), y), style, &line, text);
    }

    fn draw_line(
        &self,
        list: &mut DrawList,
        position: (i32, i32),
        style: TextStyle,
        line: &Arc<ShapedLine>,
        text: &RichText,
    ) {
        let area = Rect::new(style.align.start(position.0, line.width), position.1, line.width, style.line_height());
        for glyph in &line.glyphs {
            if let GlyphShape::Icon(index) = glyph.shape
                && let Some(&kind) = text.icons.get(index)
            {
                let height = if style.face == Face::Pixel { style.size } else { area.height };
                let x = area.x + glyph.x.round() as i32;
                self.draw_icon(list, Rect::new(x, area.y, style.icon_width(), height), style, kind, text);
            }
        }
        list.shaped_line(position, style, line);
    }

    fn draw_icon(&self, list: &mut DrawList, area: Rect, style: TextStyle, kind: KindId, text: &RichText) {
        let Some(look) = &self.rules.kinds[kind].look else { return };
        let (projection, size) = (list.projection(), f64::from(style.icon_size()));
        let pose_at = |centre, size| Pose {
            is_moving: text.are_icons_moving,
            heading: text.icon_heading,
            ..Pose::at(centre, size)
        };
        // An icon reads no variables, and so cannot fail.
        if style.face == Face::Pixel {
            _ = self.looks.draw(list, look, pose_at(area.centre(), size));
        } else {
            let area = projection.apply(area);
            let pose = pose_at(area.centre(), crisp_icon_size(size * projection.scale, area.width));
            _ = list.projected(Projection::DEVICE, |list| self.looks.draw(list, look, pose));
        }
    }
}

/// The whole multiple of a cell's art that is nearest to `size`, unless that is much smaller or does not fit in
/// `max_width`. Both are in device pixels.
fn crisp_icon_size(size: f64, max_width: i32) -> f64 {
    let art = f64::from(PIXELS_PER_CELL);
    let mut multiples = [(size / art).round(), (size / art).floor()].into_iter().map(|factor| factor * art);
    multiples.find(|multiple| (0.8 * size..=f64::from(max_width)).contains(multiple)).unwrap_or(size)
}
