//! Puts the editor's picture together, with its header and footer.

use std::path::Path;

use super::editor::Editor;
use super::keys::hint_for;
use super::layout::{FOOTER, HEADER, HEIGHT, WIDTH};
use crate::app::widgets::{ACCENT, BACKGROUND, RAISED};
use crate::edit::{GAP, Palette, Tool};
use crate::pack::{Align, Colour, Font, GLYPH_WIDTH};
use crate::view::{DrawList, fitted, text_width};

const NAME_COLUMNS: i32 = 31;

impl Editor {
    pub fn draw(&self, mouse: Option<(i32, i32)>) -> DrawList {
        let mut list = DrawList::new(WIDTH, HEIGHT, BACKGROUND, &Font::bundled());
        list.density = self.kit.render_assets.density.min(2);
        list.add_typefaces(&self.kit.render_assets.images.font.typefaces);
        list.fill(HEADER, RAISED);
        list.fill(FOOTER, RAISED);
        list.text((108, 4), Align::Left, 2, Colour::WHITE, &fitted(&self.file_name(), NAME_COLUMNS));
        let colour = if self.document.has_unsaved_work() { ACCENT } else { Colour::MUTED };
        let subtitle = format!("{}: {}", fitted(&self.kit.rules().title, NAME_COLUMNS), self.state_of_file());
        list.text((108, 26), Align::Left, 1, colour, &subtitle);
        self.palette.draw(&mut list, self.easel.ink, &self.kit, mouse);
        self.draw_board(&mut list);
        self.draw_side_panel(&mut list);
        let mut hint = None;
        for (button, deed) in self.buttons() {
            button.draw(&mut list, mouse);
            if mouse.is_some_and(|point| button.area.contains(point)) {
                hint = hint_for(deed);
            }
        }
        self.draw_footer(&mut list, &hint.unwrap_or_else(|| format!("{}  H help", self.tool_hint())));
        list
    }

    pub fn file_name(&self) -> String {
        let name = self.document.home.name();
        Path::new(&name).file_name().map_or(name.clone(), |name| name.to_string_lossy().into_owned())
    }

    fn state_of_file(&self) -> &'static str {
        if self.document.has_unsaved_work() {
            "unsaved changes"
        } else if self.document.is_new() {
            "a new file"
        } else {
            "no unsaved changes"
        }
    }

    fn draw_footer(&self, list: &mut DrawList, hint: &str) {
        let cursor = self.easel.cursor();
        let thing = Palette::new(self.kit.rules()).name_of(self.shown.get(cursor).unwrap_or(GAP));
        let mut words = format!("{},{} {thing}", cursor.x, cursor.y);
        if let Some(finding) = self.review.findings().iter().find(|finding| finding.cell == Some(cursor)) {
            words += &format!(": {}", finding.message);
        }
        let columns = (WIDTH - text_width(hint, 1)) / GLYPH_WIDTH - 6;
        list.text((8, FOOTER.y + 5), Align::Left, 1, Colour::WHITE, &fitted(&words, columns));
        list.text((WIDTH - 8, FOOTER.y + 5), Align::Right, 1, Colour::MUTED, hint);
    }

    fn tool_hint(&self) -> &'static str {
        match self.easel.tool {
            _ if self.easel.waits_for_second_end() && self.held_key.is_none() => "Click or Space finishes  Esc cancels",
            Tool::Paint | Tool::Fill => "Click or Space paints  Right-click erases",
            Tool::Erase => "Click or Space erases the top layer",
            Tool::Pick => "Click or Space picks",
            Tool::Line | Tool::Rectangle | Tool::Block => "Drag, or press Space at each end",
            Tool::Select => "Drag to select, drag again to move  Ctrl+C copies",
        }
    }
}
