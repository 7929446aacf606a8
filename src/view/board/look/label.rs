//! Draws the text of a look.

use super::look_variables::{LookOwner, LookVariables};
use super::pose::Pose;
use crate::limits;
use crate::pack::{Colour, GLYPH_HEIGHT, Label, Look};
use crate::source::{Diagnostic, printable, printable_lines};
use crate::view::raster::{DrawList, Rect};
use crate::view::text::TextStyle;

/// The most characters of a label that is fitted to its look's square.
const MAX_FITTED_CHARACTERS: usize = 16;
/// On cells of fewer pixels than this, the labels of neighbouring cells would hide each other.
const MIN_LABELLED_CELL_SIZE: f64 = 7.0;
/// Text of fewer pixels than this would be only a smudge.
const MIN_TEXT_SIZE: i32 = 4;
/// The copies of a text that form its outline lie in these directions from it.
const OUTLINE_OFFSETS: [(i32, i32); 8] = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// Draws a label in its own `text_size`, or else as large as fits the look's square. On tiny cells, a label with a
/// cell's variables becomes a dot.
pub fn draw_label(
    list: &mut DrawList,
    label: &Label,
    look: &Look,
    pose: Pose,
    variables: LookVariables,
) -> Result<(), Diagnostic> {
    let opacity = look.opacity * pose.opacity;
    let colour = label.colour.colour(|name| variables.get(name))?.faded(opacity);
    let side = pose.side(look);
    let differs_by_cell = matches!(pose.owner, LookOwner::Cell(_)) && label.has_variables();
    if differs_by_cell && pose.cell_size < MIN_LABELLED_CELL_SIZE {
        list.fill(Rect::around(pose.centre, (side + 1) / 2, (side + 1) / 2), colour);
        return Ok(());
    }
    let has_room_for_detail = list.items.len() < limits::MAX_DETAILED_FRAME_ITEMS;
    let text = label.format(|name| variables.text(name));
    let (text, style, width) = match label.layout {
        Some(layout) => {
            let size = crisp_size(pose.length(layout.size, look));
            if size < MIN_TEXT_SIZE || !has_room_for_detail {
                return Ok(());
            }
            let style = TextStyle::pixel(1).sized(size).aligned(layout.align);
            (printable_lines(&text, Label::MAX_CHARACTERS), style, layout.width.map(|width| pose.length(width, look)))
        }
        None => {
            let text = printable(&text, MAX_FITTED_CHARACTERS);
            let factor = (side / GLYPH_HEIGHT.max(list.shaper.width(&text, TextStyle::pixel(1)))).max(1);
            (text, TextStyle::pixel(factor).centred(), None)
        }
    };
    let block = list.shaper.wrap(&text, style, width);
    // The pixel font has the gap between its lines below the letters, so the last gap is not part of the text's height.
    let top = pose.centre.1 - (block.height - style.line_height() + style.size) / 2;
    let mut draw_copy = |(right, down): (i32, i32), colour: Colour| {
        for (line, row) in block.lines.iter().zip(0..) {
            let position = (pose.centre.0 + right, top + down + row * style.line_height());
            list.shaped_line(position, style.coloured(colour), line);
        }
    };
    if let Some(outline) = label.outline.filter(|_| has_room_for_detail) {
        let thickness = (style.size / GLYPH_HEIGHT).max(1);
        for (right, down) in OUTLINE_OFFSETS {
            draw_copy((right * thickness, down * thickness), outline.faded(f64::from(colour.0[3]) / 255.0));
        }
    }
    draw_copy((0, 0), colour);
    Ok(())
}

/// The nearest size at which each pixel of the pixel font is a whole number of pixels, if that is within a fifth of
/// `size`. Otherwise it is `size` itself.
fn crisp_size(size: i32) -> i32 {
    let whole = (size + GLYPH_HEIGHT / 2) / GLYPH_HEIGHT * GLYPH_HEIGHT;
    if (whole - size).abs() * 5 <= size { whole } else { size }
}
