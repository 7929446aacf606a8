//! Rows of which one is selected, by keys or by the mouse.

use super::button::Button;
use super::scroll_bar::ScrollBar;
use super::style::{ACCENT, RAISED};
use crate::app::input::InputEvent;
use crate::pack::{Align, Colour, GLYPH_WIDTH};
use crate::view::{DrawList, Rect, fitted, text_width};

const ROW_HEIGHT: i32 = 28;
const TEXT_SIZE: i32 = 2;
const COLUMN: i32 = GLYPH_WIDTH * TEXT_SIZE;
/// In columns, what a note leaves of a long name.
const SHORTEST_NAME: i32 = 12;
const ARROW_WIDTH: i32 = 24;
const GAP: i32 = 6;

#[derive(Clone, Default)]
pub struct ListRow {
    pub name: String,
    /// At the right.
    pub note: String,
    pub is_faulty: bool,
    /// It is the first of a new group.
    pub has_rule_above: bool,
    /// They show while the row is selected.
    pub buttons: RowButtons,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum RowButtons {
    #[default]
    None,
    /// Side by side, so that they stay under the mouse when the note changes its length.
    Arrows,
    Labelled(&'static str),
}

/// What was clicked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowPart {
    Body,
    /// By -1 or 1.
    Arrow(i64),
    Button,
}

impl ListRow {
    pub fn new(name: &str, note: &str) -> ListRow {
        ListRow { name: name.to_owned(), note: note.to_owned(), ..ListRow::default() }
    }

    pub fn with(self, buttons: RowButtons) -> ListRow {
        ListRow { buttons, ..self }
    }

    /// From left to right.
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

#[derive(Clone, Copy)]
pub struct ChoiceList {
    area: Rect,
    scroll: ScrollBar,
    selected: usize,
    /// Where the mouse was when the wheel took the selection from under it. A click there is for the selected row.
    wheeled_at: Option<(i32, i32)>,
}

impl ChoiceList {
    pub fn new(area: Rect) -> ChoiceList {
        ChoiceList { area, scroll: ScrollBar::beside(area, ROW_HEIGHT), selected: 0, wheeled_at: None }
    }

    pub fn selected(&self) -> usize {
        self.selected
    }

    pub fn select(&mut self, at: usize) {
        self.selected = at;
        self.wheeled_at = None;
        self.scroll.bring_into_view(at);
    }

    /// Goes round at the ends.
    pub fn move_by(&mut self, by: i64, count: usize) {
        self.select((self.selected as i64 + by).rem_euclid(count.max(1) as i64) as usize);
    }

    /// Stops at the ends.
    pub fn turn_pages(&mut self, pages: i64, count: usize) {
        let wanted = self.selected as i64 + pages * self.scroll.room as i64;
        self.select(wanted.min(count as i64 - 1).max(0) as usize);
    }

    /// Selects the row under the mouse, and says what a click has hit. The wheel scrolls, or else moves the selection.
    pub fn follow_mouse(&mut self, event: &InputEvent, mouse: Option<(i32, i32)>, rows: &[ListRow]) -> Option<RowPart> {
        let count = rows.len();
        let last = count.checked_sub(1)?;
        match event {
            InputEvent::Wheel(notches) if count <= self.scroll.room => {
                self.selected = self.selected.saturating_add_signed(-*notches as isize).min(last);
                let pointed_at = mouse.and_then(|point| self.row_at(point, count));
                let has_left_the_mouse = pointed_at.is_some_and(|at| at != self.selected);
                self.wheeled_at = if has_left_the_mouse { mouse } else { None };
            }
            _ if self.scroll.handle(event, count) => {
                let visible = self.scroll.visible(count);
                let pointed_at = mouse.and_then(|point| self.row_at(point, count));
                self.selected = pointed_at.unwrap_or(self.selected.clamp(visible.start, visible.end - 1));
            }
            InputEvent::MouseMove(Some(point)) => {
                self.wheeled_at = None;
                self.selected = self.row_at(*point, count)?;
            }
            InputEvent::MouseDown(key, point) if key.is_left_button() && self.wheeled_at == Some(*point) => {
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
        self.scroll.visible(count).find(|&at| self.rect_of(at, count).contains(point))
    }

    fn rect_of(&self, at: usize, count: usize) -> Rect {
        let y = self.area.y + (at as i32 - self.scroll.visible(count).start as i32) * ROW_HEIGHT;
        Rect { y, height: ROW_HEIGHT, ..self.area }
    }

    pub fn draw(&self, list: &mut DrawList, rows: &[ListRow], mouse: Option<(i32, i32)>) {
        for at in self.scroll.visible(rows.len()) {
            self.draw_row(list, &rows[at], at, rows.len(), mouse);
        }
        self.scroll.draw(list, rows.len());
    }

    /// An arrow marks the selected row, as well as a colour.
    pub fn draw_row(&self, list: &mut DrawList, row: &ListRow, at: usize, count: usize, mouse: Option<(i32, i32)>) {
        let rect = self.rect_of(at, count);
        let is_selected = at == self.selected;
        let y = rect.y + 5;
        if is_selected {
            list.fill(rect, RAISED);
            list.text((rect.x + GAP, y), Align::Left, TEXT_SIZE, ACCENT, ">");
        }
        if row.has_rule_above {
            list.fill(Rect { height: 1, ..rect }, Colour::MUTED.faded(0.3));
        }
        let buttons = if is_selected || row.buttons == RowButtons::Arrows { row.buttons_in(rect) } else { Vec::new() };
        let left = rect.x + 2 * COLUMN;
        let right = buttons.first().map_or(rect.x + rect.width, |(area, ..)| area.x) - GAP;
        let columns = (right - left) / COLUMN;
        let name_columns = (text_width(&row.name, TEXT_SIZE) / COLUMN).min(SHORTEST_NAME);
        let note = fitted(&row.note, columns - name_columns - 1);
        let name = fitted(&row.name, columns - text_width(&note, TEXT_SIZE) / COLUMN - i32::from(!note.is_empty()));
        list.text((left, y), Align::Left, TEXT_SIZE, if is_selected { Colour::WHITE } else { Colour::MUTED }, &name);
        list.text((right, y), Align::Right, TEXT_SIZE, if row.is_faulty { Colour::FAULT } else { ACCENT }, &note);
        for (area, label, _) in buttons.into_iter().filter(|_| is_selected) {
            Button::new(area, label).draw(list, mouse);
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
