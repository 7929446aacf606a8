//! A scrolling list in which one row is selected, by keys or by the mouse.

use super::button::TextButton;
use super::scroll_bar::ScrollBar;
use super::style::{ACCENT, RAISED};
use crate::app::input::InputEvent;
use crate::pack::{Align, Colour, GLYPH_WIDTH};
use crate::view::{DrawList, OldText, Rect, ellipsise, text_width};

const ROW_HEIGHT: i32 = 28;
const TEXT_SIZE: i32 = 2;
const COLUMN_WIDTH: i32 = GLYPH_WIDTH * TEXT_SIZE;
/// A long note never shortens a row's name to fewer characters than this.
const MIN_NAME_COLUMNS: i32 = 12;
const ARROW_WIDTH: i32 = 24;
const GAP: i32 = 6;

#[derive(Clone, Default)]
pub struct ListRow {
    pub name: String,
    /// The text at the right of the row, such as a setting's value.
    pub note: String,
    pub has_error: bool,
    /// Whether to draw a line above the row, to start a new group.
    pub starts_group: bool,
    /// The buttons that appear while the row is selected.
    pub buttons: RowButtons,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum RowButtons {
    #[default]
    None,
    /// `<` and `>`. They are side by side, so that they stay under the mouse when the note's length changes.
    Arrows,
    Labelled(&'static str),
}

/// The part of a row that was clicked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowPart {
    Body,
    /// -1 for `<`, or 1 for `>`.
    Arrow(i64),
    Button,
}

impl ListRow {
    pub fn new(name: &str, note: &str) -> ListRow {
        ListRow { name: name.to_owned(), note: note.to_owned(), ..ListRow::default() }
    }

    pub fn with_buttons(self, buttons: RowButtons) -> ListRow {
        ListRow { buttons, ..self }
    }

    /// The area, label and meaning of each of the row's buttons, from left to right.
    fn buttons_in(&self, row: Rect) -> Vec<(Rect, &'static str, RowPart)> {
        let at_end =
            |width: i32, after: i32| Rect::new(row.x + row.width - after - width - 2, row.y + 2, width, row.height - 4);
        match self.buttons {
            RowButtons::None => Vec::new(),
            RowButtons::Arrows => vec![
                (at_end(ARROW_WIDTH, ARROW_WIDTH + 2), "<", RowPart::Arrow(-1)),
                (at_end(ARROW_WIDTH, 0), ">", RowPart::Arrow(1)),
            ],
            RowButtons::Labelled(label) => {
                vec![(at_end(text_width(label, TEXT_SIZE) + 2 * GAP, 0), label, RowPart::Button)]
            }
        }
    }
}

/// A list's selection and scroll position. The owner passes in the rows on each call.
#[derive(Clone, Copy)]
pub struct ChoiceList {
    area: Rect,
    scroll: ScrollBar,
    selected: usize,
    /// Where the mouse was when the wheel moved the selection away from it. A click there applies to the selected row.
    mouse_at_wheel: Option<(i32, i32)>,
}

impl ChoiceList {
    pub fn new(area: Rect) -> ChoiceList {
        ChoiceList { area, scroll: ScrollBar::beside(area, ROW_HEIGHT), selected: 0, mouse_at_wheel: None }
    }

    pub fn selected(&self) -> usize {
        self.selected
    }

    pub fn select(&mut self, index: usize) {
        self.selected = index;
        self.mouse_at_wheel = None;
        self.scroll.bring_into_view(index);
    }

    /// Moves the selection in a list of `count` rows, and wraps around at the ends.
    pub fn move_by(&mut self, by: i64, count: usize) {
        self.select((self.selected as i64 + by).rem_euclid(count.max(1) as i64) as usize);
    }

    /// Moves the selection by whole pages in a list of `count` rows, and stops at the ends.
    pub fn turn_pages(&mut self, pages: i64, count: usize) {
        let wanted = self.selected as i64 + pages * self.scroll.page_rows as i64;
        self.select(wanted.min(count as i64 - 1).max(0) as usize);
    }

    /// Selects the row under the mouse, and returns the part of it that was clicked, if any. The wheel scrolls the
    /// list, or moves the selection if all rows fit.
    pub fn follow_mouse(&mut self, event: &InputEvent, mouse: Option<(i32, i32)>, rows: &[ListRow]) -> Option<RowPart> {
        let count = rows.len();
        let last = count.checked_sub(1)?;
        match event {
            InputEvent::Wheel(notches) if count <= self.scroll.page_rows => {
                self.selected = self.selected.saturating_add_signed(-*notches as isize).min(last);
                let pointed_at = mouse.and_then(|point| self.row_at(point, count));
                let has_left_the_mouse = pointed_at.is_some_and(|index| index != self.selected);
                self.mouse_at_wheel = if has_left_the_mouse { mouse } else { None };
            }
            _ if self.scroll.handle(event, count) => {
                let visible = self.scroll.visible(count);
                let pointed_at = mouse.and_then(|point| self.row_at(point, count));
                self.selected = pointed_at.unwrap_or(self.selected.clamp(visible.start, visible.end - 1));
            }
            InputEvent::MouseMove(Some(point)) => {
                self.mouse_at_wheel = None;
                self.selected = self.row_at(*point, count)?;
            }
            InputEvent::MouseDown(key, point) if key.is_left_button() && self.mouse_at_wheel == Some(*point) => {
                return Some(RowPart::Body);
            }
            InputEvent::MouseDown(key, point) if key.is_left_button() => {
                self.selected = self.row_at(*point, count)?;
                let buttons = rows[self.selected].buttons_in(self.rect_of(self.selected, count));
                let hit = buttons.into_iter().find(|(area, ..)| area.grown(2).contains(*point));
                return Some(hit.map_or(RowPart::Body, |(.., part)| part));
            }
            _ => {}
        }
        None
    }

    fn row_at(&self, point: (i32, i32), count: usize) -> Option<usize> {
        self.scroll.visible(count).find(|&index| self.rect_of(index, count).contains(point))
    }

    fn rect_of(&self, index: usize, count: usize) -> Rect {
        let y = self.area.y + (index as i32 - self.scroll.visible(count).start as i32) * ROW_HEIGHT;
        Rect { y, height: ROW_HEIGHT, ..self.area }
    }

    pub fn draw(&self, list: &mut DrawList, rows: &[ListRow], mouse: Option<(i32, i32)>) {
        for index in self.scroll.visible(rows.len()) {
            self.draw_row(list, &rows[index], index, rows.len(), mouse);
        }
        self.scroll.draw(list, rows.len());
    }

    /// Draws one of `count` rows. The selected row has an arrow, so that colour is not its only mark.
    pub fn draw_row(&self, list: &mut DrawList, row: &ListRow, index: usize, count: usize, mouse: Option<(i32, i32)>) {
        let rect = self.rect_of(index, count);
        let is_selected = index == self.selected;
        let y = rect.y + 5;
        if is_selected {
            list.fill(rect, RAISED);
            list.old_text((rect.x + GAP, y), Align::Left, TEXT_SIZE, ACCENT, ">");
        }
        if row.starts_group {
            list.fill(Rect { height: 1, ..rect }, Colour::MUTED.faded(0.3));
        }
        let buttons = if is_selected || row.buttons == RowButtons::Arrows { row.buttons_in(rect) } else { Vec::new() };
        let left = rect.x + 2 * COLUMN_WIDTH;
        let right = buttons.first().map_or(rect.x + rect.width, |(area, ..)| area.x) - GAP;
        let columns = (right - left) / COLUMN_WIDTH;
        let name_columns = (text_width(&row.name, TEXT_SIZE) / COLUMN_WIDTH).min(MIN_NAME_COLUMNS);
        let note = ellipsise(&row.note, columns - name_columns - 1);
        let note_columns = if note.is_empty() { 0 } else { text_width(&note, TEXT_SIZE) / COLUMN_WIDTH + 1 };
        let name = ellipsise(&row.name, columns - note_columns);
        list.old_text(
            (left, y),
            Align::Left,
            TEXT_SIZE,
            if is_selected { Colour::WHITE } else { Colour::MUTED },
            &name,
        );
        list.old_text((right, y), Align::Right, TEXT_SIZE, if row.has_error { Colour::ERROR } else { ACCENT }, &note);
        if is_selected {
            for (area, label, _) in buttons {
                TextButton::new(area, label).draw(list, mouse);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_finds_the_row_that_has_scrolled_under_it() {
        let mut list = ChoiceList::new(Rect::new(100, 100, 200, 3 * ROW_HEIGHT));
        let rows_at = |list: &ChoiceList| [90, 110, 166, 194].map(|y| list.row_at((150, y), 9));
        assert_eq!(rows_at(&list), [None, Some(0), Some(2), None]);
        list.move_by(-1, 9);
        assert_eq!(rows_at(&list), [None, Some(6), Some(8), None]);
    }
}
