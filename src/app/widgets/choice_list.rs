//! Rows of which one is selected, scrolled to keep that one in view.

use std::ops::Range;

use crate::pack::{Align, Colour, GLYPH_WIDTH};
use crate::view::{DrawList, Rect, shortened, text_width};

pub const RAISED: Colour = Colour::hex(0x1c2336);
pub const ACCENT: Colour = Colour::hex(0x5fd69b);

const ROW_HEIGHT: i32 = 28;

#[derive(Clone)]
pub struct ListRow {
    pub name: String,
    /// Small, at the right.
    pub note: String,
    pub is_faulty: bool,
}

impl ListRow {
    pub fn new(name: &str, note: &str) -> ListRow {
        ListRow { name: name.to_owned(), note: note.to_owned(), is_faulty: false }
    }
}

#[derive(Clone, Copy)]
pub struct ChoiceList {
    area: Rect,
    pub selected: usize,
}

impl ChoiceList {
    pub fn new(area: Rect) -> ChoiceList {
        ChoiceList { area, selected: 0 }
    }

    /// Goes round at the ends.
    pub fn move_by(&mut self, by: i64, count: usize) {
        self.selected = (self.selected as i64 + by).rem_euclid(count.max(1) as i64) as usize;
    }

    #[cfg_attr(not(test), expect(dead_code, reason = "the menu takes only keys and pads"))]
    pub fn row_at(&self, point: (i32, i32), count: usize) -> Option<usize> {
        self.visible(count).find(|&at| self.rect_of(at, count).contains(point))
    }

    fn visible(&self, count: usize) -> Range<usize> {
        let room = (self.area.height / ROW_HEIGHT) as usize;
        let first = (self.selected + 2).min(count).saturating_sub(room);
        first..count.min(first + room)
    }

    fn rect_of(&self, at: usize, count: usize) -> Rect {
        let y = self.area.y + (at as i32 - self.visible(count).start as i32) * ROW_HEIGHT;
        Rect::new(self.area.x - 8, y - 4, self.area.width + 16, ROW_HEIGHT - 2)
    }

    pub fn draw(&self, list: &mut DrawList, rows: &[ListRow]) {
        let visible = self.visible(rows.len());
        for at in visible.clone() {
            self.draw_row(list, &rows[at], at, rows.len());
        }
        if visible.end < rows.len() {
            let bottom = (self.area.centre().0, self.area.y + self.area.height - 4);
            list.text(bottom, Align::Centre, 1, Colour::MUTED, "v more v");
        }
    }

    /// An arrow marks the selected row, as well as a colour.
    pub fn draw_row(&self, list: &mut DrawList, row: &ListRow, at: usize, count: usize) {
        let rect = self.rect_of(at, count);
        let y = rect.y + 4;
        if at == self.selected {
            list.fill(rect, RAISED);
            list.text((self.area.x - 2, y), Align::Left, 2, ACCENT, ">");
        }
        let room = (self.area.width - 16 - text_width(&row.note, 1) - GLYPH_WIDTH) / GLYPH_WIDTH;
        let size = if text_width(&row.name, 2) <= room * GLYPH_WIDTH { 2 } else { 1 };
        let name = shortened(&row.name, (room - 3).max(4));
        let colour = if at == self.selected { Colour::WHITE } else { Colour::MUTED };
        list.text((self.area.x + 16, y + 5 * (2 - size)), Align::Left, size, colour, &name);
        let colour = if row.is_faulty { Colour::FAULT } else { ACCENT };
        list.text((self.area.x + self.area.width, y + 5), Align::Right, 1, colour, &row.note);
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
