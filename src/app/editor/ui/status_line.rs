//! Draws the line under the board: what is at the cursor, a hint, and the verdict while the review is out of sight.

use super::layout::EditorLayout;
use super::metrics::{CAPTION, MAX_TEXT_CHARACTERS, PADDING};
use super::pane::Item;
use super::review_section::{ReviewVerdict, problem_colour};
use super::sections::{describe_swatch, swatch_characters};
use crate::app::editor::commands::{finishing_hint, hint_for, tool_hint};
use crate::app::editor::state::EditorView;
use crate::app::input::InputDevice;
use crate::app::widgets::RAISED;
use crate::edit::{MISSING_CELL, Palette};
use crate::pack::{Align, Colour};
use crate::source::printable;
use crate::view::{DrawList, TextStyle};

/// The least space between two parts of the line.
const SPACING: i32 = 20;
/// The room that is always left for the text about the cursor, so that the hint does not flicker as the mouse moves.
const MIN_CURSOR_WIDTH: i32 = 160;

pub fn draw_status_line(list: &mut DrawList, view: EditorView, layout: &EditorLayout, mouse: Option<(i32, i32)>) {
    list.fill(layout.status, RAISED);
    let mut area = layout.status.inset(PADDING, 0);
    let (cursor_text, cursor_style) = describe_cursor(view);
    let cursor_width = list.shaper.width(&cursor_text, cursor_style).max(MIN_CURSOR_WIDTH.min(area.width / 3));
    let mut extras = Vec::new();
    if let Some(hint) = urgent_hint(view, layout, mouse) {
        if cursor_width + SPACING + list.shaper.width(&hint, TextStyle::SMALL) > area.width {
            list.label(area, TextStyle::SMALL, &hint);
            return;
        }
        extras.push((hint, TextStyle::SMALL));
    } else {
        let device = layout.metrics.device;
        if !layout.shows_review() {
            let verdict = ReviewVerdict::of(view);
            extras.push((verdict.headline.to_owned(), TextStyle::SMALL.bold().coloured(verdict.colour)));
        }
        if device == InputDevice::Keyboard {
            extras.push(("H lists the keys".to_owned(), CAPTION));
        }
        extras.push((tool_hint(view.canvas.tool(), device), CAPTION));
    }
    for (text, style) in extras {
        let width = list.shaper.width(&text, style);
        if cursor_width + SPACING + width > area.width {
            break;
        }
        list.label(area.cut_right(width), style.aligned(Align::Right), &text);
        area.cut_right(SPACING);
    }
    list.label(area, cursor_style, &cursor_text);
}

/// The cursor's position and contents, and the problem there if there is one.
fn describe_cursor(view: EditorView) -> (String, TextStyle) {
    let cursor = view.canvas.cursor();
    let contents = Palette::new(view.assets.rules()).name_of(view.canvas.preview().get(cursor).unwrap_or(MISSING_CELL));
    let mut text = format!("{},{} {contents}", cursor.x, cursor.y);
    let mut colour = Colour::WHITE;
    if let Some(problem) = view.review.problems().iter().find(|problem| problem.cells.contains(&cursor)) {
        text += &format!(": {}", problem.message);
        colour = problem_colour(problem.is_error);
    }
    (printable(&text, MAX_TEXT_CHARACTERS), TextStyle::SMALL.coloured(colour))
}

/// A hint that matters more than the cursor: what the item under the mouse does, or how to finish a gesture.
fn urgent_hint(view: EditorView, layout: &EditorLayout, mouse: Option<(i32, i32)>) -> Option<String> {
    let device = layout.metrics.device;
    let hovered = mouse.and_then(|point| match *layout.item_at(point)? {
        Item::Button(button) | Item::Tool(button) => hint_for(button.command, device),
        Item::SwatchRow(index) | Item::SwatchTile(index) => {
            let swatch = &view.palette.swatches()[index];
            Some(format!("{} (in the file: {})", describe_swatch(swatch), swatch_characters(swatch)))
        }
        Item::Problem { cell: Some(_), .. } => Some("Go to this cell".to_owned()),
        Item::Fold if !layout.is_folded() => Some("Hide the panel, for a larger board".to_owned()),
        Item::Fold => Some("Show the panel".to_owned()),
        _ => None,
    });
    let is_waiting = view.canvas.needs_second_press() && view.canvas.held_by().is_none();
    if hovered.is_none() && is_waiting { Some(finishing_hint(device).to_owned()) } else { hovered }
}
