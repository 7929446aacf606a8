//! A line of text that is being typed.

use super::style::{ACCENT, CORNER_RADIUS, RAISED};
use crate::pack::Colour;
use crate::view::{DrawList, Rect, TextStyle};

const MAX_CHARACTERS: usize = 120;
const PADDING: i32 = 12;

pub struct TextField {
    text: String,
    /// Whether the whole text is selected, so that typing replaces it.
    is_selected: bool,
}

impl TextField {
    /// A field that holds `text`, all of it selected.
    pub fn selected(text: &str) -> TextField {
        TextField { text: text.to_owned(), is_selected: !text.is_empty() }
    }

    pub fn type_in(&mut self, typed: &str) {
        for character in typed.chars().filter(|character| !character.is_control()) {
            self.delete_selection();
            if self.text.chars().count() < MAX_CHARACTERS {
                self.text.push(character);
            }
        }
    }

    /// Deletes the selection if there is one, or else the last character.
    pub fn delete_last(&mut self) {
        self.delete_selection();
        self.text.pop();
    }

    pub fn delete_selection(&mut self) {
        if std::mem::take(&mut self.is_selected) {
            self.text.clear();
        }
    }

    pub fn deselect(&mut self) {
        self.is_selected = false;
    }

    pub fn text(&self) -> &str {
        self.text.trim()
    }

    /// Draws the field with a cursor. If the text is too long, its end is shown.
    pub fn draw(&self, list: &mut DrawList, area: Rect) {
        list.fill_rounded(area, CORNER_RADIUS, RAISED);
        list.outline_rounded(area, CORNER_RADIUS, 1, Colour::MUTED);
        let (inside, style) = (area.inset(PADDING, 0), TextStyle::BODY);
        // Spaces at the end of a line have no width, so the text is measured with a letter after them.
        let width_of = |text: &str| list.shaper.width(&format!("{text}|"), style) - list.shaper.width("|", style);
        let starts: Vec<usize> = self.text.char_indices().map(|(index, _)| index).collect();
        let first_shown = starts.partition_point(|&start| width_of(&self.text[start..]) >= inside.width);
        let shown = starts.get(first_shown).map_or("", |&start| &self.text[start..]);
        let text_area = Rect { width: width_of(shown), ..inside.inset(0, (area.height - style.line_height()) / 2) };
        if self.is_selected {
            list.fill(text_area, ACCENT.faded(0.35));
        }
        list.text((text_area.x, text_area.y), style, shown);
        list.fill(Rect { x: text_area.right() + 1, width: 2, ..text_area }, ACCENT);
    }
}
