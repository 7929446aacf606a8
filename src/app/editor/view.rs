//! A read-only view of the editor, and the function that draws the whole window from it.

use std::path::Path;

use super::board::draw_board;
use super::buttons::buttons;
use super::camera::EditorCamera;
use super::keys::hint_for;
use super::layout::{FOOTER, HEADER, HEIGHT, WIDTH};
use super::palette_list::PaletteList;
use super::side_panel::draw_side_panel;
use crate::app::widgets::{ACCENT, BACKGROUND, RAISED, ScrollBar};
use crate::edit::{Document, EditorAssets, LevelCanvas, LevelReview, MISSING_CELL, Palette, Tool};
use crate::pack::{Align, Colour, Font, GLYPH_WIDTH};
use crate::source::Diagnostic;
use crate::view::{DrawList, fitted, text_width};

const NAME_COLUMNS: i32 = 31;

/// Read-only access to the editor's components, for drawing and for finding what is under the mouse.
#[derive(Clone, Copy)]
pub struct EditorView<'a> {
    pub assets: &'a EditorAssets,
    /// Why the latest reload of the rules failed.
    pub rules_error: Option<&'a Diagnostic>,
    pub document: &'a Document,
    pub canvas: &'a LevelCanvas,
    pub camera: &'a EditorCamera,
    pub palette: &'a PaletteList,
    pub level_scroll: &'a ScrollBar,
    pub review: &'a LevelReview,
    /// The copy that was saved in place of the map that was opened.
    pub saved_copy: Option<&'a Path>,
}

impl EditorView<'_> {
    /// Whether a map file of this game can hold many levels.
    pub fn is_collection(self) -> bool {
        self.assets.rules().map.levels.is_some()
    }
}

pub fn draw_editor(view: EditorView, mouse: Option<(i32, i32)>) -> DrawList {
    let mut list = DrawList::new(WIDTH, HEIGHT, BACKGROUND, &Font::bundled());
    list.density = view.assets.render_assets.density.min(2);
    list.add_typefaces(&view.assets.render_assets.images.font.typefaces);
    list.fill(HEADER, RAISED);
    list.fill(FOOTER, RAISED);
    list.text((108, 4), Align::Left, 2, Colour::WHITE, &fitted(&view.document.target().file_name(), NAME_COLUMNS));
    let colour = if view.document.has_unsaved_work() { ACCENT } else { Colour::MUTED };
    let subtitle = format!("{}: {}", fitted(&view.assets.rules().title, NAME_COLUMNS), file_status(view));
    list.text((108, 26), Align::Left, 1, colour, &subtitle);
    view.palette.draw(&mut list, view.canvas.ink(), view.assets, mouse);
    draw_board(view, &mut list);
    draw_side_panel(view, &mut list);
    let mut hint = None;
    for (button, command) in buttons(view) {
        button.draw(&mut list, mouse);
        if mouse.is_some_and(|point| button.area.contains(point)) {
            hint = hint_for(command);
        }
    }
    draw_footer(view, &mut list, &hint.unwrap_or_else(|| format!("{}  H help", tool_hint(view.canvas))));
    list
}

fn file_status(view: EditorView) -> &'static str {
    if view.document.has_unsaved_work() {
        "unsaved changes"
    } else if view.document.is_new() {
        "a new file"
    } else {
        "no unsaved changes"
    }
}

fn draw_footer(view: EditorView, list: &mut DrawList, hint: &str) {
    let cursor = view.canvas.cursor();
    let contents = Palette::new(view.assets.rules()).name_of(view.canvas.preview().get(cursor).unwrap_or(MISSING_CELL));
    let mut text = format!("{},{} {contents}", cursor.x, cursor.y);
    if let Some(problem) = view.review.problems().iter().find(|problem| problem.cell == Some(cursor)) {
        text += &format!(": {}", problem.message);
    }
    let columns = (WIDTH - text_width(hint, 1)) / GLYPH_WIDTH - 6;
    list.text((8, FOOTER.y + 5), Align::Left, 1, Colour::WHITE, &fitted(&text, columns));
    list.text((WIDTH - 8, FOOTER.y + 5), Align::Right, 1, Colour::MUTED, hint);
}

fn tool_hint(canvas: &LevelCanvas) -> &'static str {
    match canvas.tool() {
        _ if canvas.needs_second_press() && canvas.held_by().is_none() => "Click or Space finishes  Esc cancels",
        Tool::Paint | Tool::Fill => "Click or Space paints  Right-click erases",
        Tool::Erase => "Click or Space erases the top layer",
        Tool::Pick => "Click or Space picks",
        Tool::Line | Tool::Rectangle | Tool::Block => "Drag, or press Space at each end",
        Tool::Select => "Drag to select, drag again to move  Ctrl+C copies",
    }
}
