//! Splits the `rows` of a text sprite into frames, and checks that they all have one size.

use crate::limits;
use crate::source::{Diagnostic, Node};

/// The frames of a text sprite, still as characters.
pub struct SpriteRows<'a> {
    pub width: usize,
    pub height: usize,
    /// The rows of each frame. Each is a slice of its node's text.
    pub frames: Vec<Vec<(&'a Node, &'a str)>>,
}

impl<'a> SpriteRows<'a> {
    /// Frames stand side by side with spaces between them. An empty row starts another band of frames.
    pub fn read(node: &'a Node) -> Result<SpriteRows<'a>, Diagnostic> {
        let rows: Vec<(&Node, &str)> =
            node.items().iter().map(|row| Ok((row, row.text()?))).collect::<Result<_, _>>()?;
        let mut sprite = SpriteRows { width: 0, height: 0, frames: Vec::new() };
        for band in rows.split(|(_, text)| text.trim().is_empty()).filter(|band| !band.is_empty()) {
            sprite.add_band(band)?;
        }
        if sprite.frames.is_empty() {
            return Err(node.span.error("a sprite needs at least one row of pixels, as in `rows: [\".k.\", \"kkk\"]`"));
        }
        Ok(sprite)
    }

    fn add_band(&mut self, band: &[(&'a Node, &'a str)]) -> Result<(), Diagnostic> {
        let first_frame = self.frames.len();
        if first_frame == 0 {
            self.measure(band)?;
        }
        if band.len() != self.height {
            let (row, _) = band[self.height.min(band.len() - 1)];
            let message = format!("these frames have a height of {}, but the first has {}", band.len(), self.height);
            return Err(row.span.error(message).note("all the frames of a sprite have the same size"));
        }
        let count = band[0].1.split_whitespace().count();
        for &(row, text) in band {
            let parts: Vec<&str> = text.split_whitespace().collect();
            if parts.len() != count {
                let place = parts.get(count).copied().unwrap_or(&text[text.len()..]);
                let message = format!("the first row has {}, but this one has {}", frames(count), parts.len());
                return Err(row.span_of_part(place).error(message).note("spaces split frames; `.` is transparent"));
            }
            for (index, part) in (first_frame..).zip(parts) {
                self.add_row(index, row, part)?;
            }
        }
        Ok(())
    }

    /// Takes the size of all frames from the first one.
    fn measure(&mut self, band: &[(&Node, &str)]) -> Result<(), Diagnostic> {
        let max = limits::MAX_SPRITE_SIDE_PIXELS;
        let (row, text) = band[0];
        let first = text.split_whitespace().next().unwrap_or_default();
        let too_wide = first.char_indices().nth(max).map(|(offset, _)| row.span_of_part(&first[offset..]));
        if let Some(span) = too_wide.or_else(|| band.get(max).map(|(row, _)| row.span.clone())) {
            return Err(span.error(format!("past the limit of {max} by {max} pixels for a frame of a sprite")));
        }
        self.width = first.chars().count();
        self.height = band.len();
        Ok(())
    }

    fn add_row(&mut self, frame: usize, row: &'a Node, part: &'a str) -> Result<(), Diagnostic> {
        let width = part.chars().count();
        if width != self.width {
            let end = part.char_indices().nth(self.width).map_or(part.len(), |(offset, _)| offset);
            let message = format!("this row has a width of {width}, but the sprite's first row has {}", self.width);
            return Err(row.span_of_part(&part[end..]).error(message).note("write `.` for a transparent pixel"));
        }
        if frame == limits::MAX_SPRITE_FRAMES {
            return Err(row.span_of_part(part).error(format!("past the limit of {frame} frames in a sprite")));
        }
        if frame == self.frames.len() {
            self.frames.push(Vec::new());
        }
        self.frames[frame].push((row, part));
        Ok(())
    }
}

/// A number of frames in words, such as "1 frame".
pub fn frames(count: usize) -> String {
    format!("{count} frame{}", if count == 1 { "" } else { "s" })
}
