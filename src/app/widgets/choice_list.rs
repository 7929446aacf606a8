//! A scrolling list in which one row is selected, by keys, the mouse or a finger.

use std::ops::Range;

use super::list_row::{ListRow, RowPart, RowStyle};
use super::scroll_view::ScrollView;
use crate::app::input::{InputDevice, InputEvent};
use crate::view::{DrawList, Rect};

const GROUP_GAP: i32 = 10;

/// Where a list lies and how its rows are spaced.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct ListLayout {
    pub area: Rect,
    pub rows: RowStyle,
    pub row_gap: i32,
    /// Room that scrolls with the rows, in which the list's owner can draw.
    pub space_above: i32,
    pub space_below: i32,
    /// The surface's device pixels per interface pixel. If it changes, the selected row keeps its place on the screen.
    pub scale: f64,
}

impl ListLayout {
    /// The top and bottom of each row, measured from the top of the list's content.
    fn spans_of(&self, rows: &[ListRow]) -> Vec<Range<i32>> {
        let mut top = self.space_above;
        let span_of = |row: &ListRow| {
            let start = top + if row.starts_group { GROUP_GAP } else { 0 };
            let end = start + row.lay_out(self.area, self.rows).area.height;
            top = end + self.row_gap;
            start..end
        };
        rows.iter().map(span_of).collect()
    }

    /// The height of the rows alone.
    pub fn height_of(&self, rows: &[ListRow]) -> i32 {
        self.spans_of(rows).last().map_or(0, |span| span.end - self.space_above)
    }
}

/// A list's selection and scroll position. The owner keeps the rows, and calls `arrange` before it uses the list.
#[derive(Default)]
pub struct ChoiceList {
    layout: ListLayout,
    spans: Vec<Range<i32>>,
    view: ScrollView,
    selected: usize,
    /// Whether the next `arrange` must scroll to the selected row.
    is_selection_new: bool,
    /// Where the mouse was when the wheel moved the selection away from it. A click there applies to the selected row,
    /// unless it is on a button.
    mouse_at_wheel: Option<(i32, i32)>,
}

impl ChoiceList {
    /// Lays the rows out. The selected row is brought into view if it is newly selected, if the list's width has
    /// changed, or if another change has pushed it out. A phone's browser changes a page's height as it scrolls, so
    /// that alone does not bring back a row that the player has scrolled away.
    pub fn arrange(&mut self, layout: ListLayout, rows: &[ListRow]) {
        let old_layout = std::mem::replace(&mut self.layout, layout);
        let old_area = self.area_of(self.selected);
        let was_in_view = old_area.is_some_and(|area| old_layout.area.contains(area.centre()));
        self.spans = layout.spans_of(rows);
        let rows_end = self.spans.last().map_or(layout.space_above, |span| span.end);
        self.view.arrange(layout.area, rows_end + layout.space_below);
        self.selected = self.selected.min(rows.len().saturating_sub(1));
        let Some(span) = self.spans.get(self.selected).cloned() else { return };
        if let Some(old_area) = old_area.filter(|_| layout.scale != old_layout.scale) {
            let middle = f64::from(old_area.y + old_layout.rows.height / 2) * old_layout.scale / layout.scale;
            self.view.scroll_to(span.start + layout.rows.height / 2 + layout.area.y - middle as i32);
        }
        let is_new = std::mem::take(&mut self.is_selection_new);
        let must_show = is_new || layout.area.width != old_layout.area.width;
        if must_show && self.selected == 0 {
            self.view.scroll_to(0);
        } else if is_new && self.selected + 1 == rows.len() {
            self.view.scroll_to(i32::MAX);
        }
        let has_changed = self.area_of(self.selected) != old_area || layout.area != old_layout.area;
        if must_show || was_in_view && has_changed {
            self.view.bring_into_view(span);
        }
    }

    pub fn selected(&self) -> usize {
        self.selected
    }

    pub fn select(&mut self, index: usize) {
        self.selected = index;
        self.mouse_at_wheel = None;
        self.is_selection_new = true;
    }

    /// Moves the selection, and wraps around at the ends.
    pub fn move_by(&mut self, by: i64) {
        self.select((self.selected as i64 + by).rem_euclid(self.spans.len().max(1) as i64) as usize);
    }

    /// Moves the selection by whole pages, and stops at the ends.
    pub fn turn_pages(&mut self, pages: i64) {
        let wanted = self.selected as i64 + pages * self.rows_in_view().len().saturating_sub(1).max(1) as i64;
        self.select(wanted.min(self.spans.len() as i64 - 1).max(0) as usize);
    }

    pub fn can_scroll(&self) -> bool {
        self.view.can_scroll()
    }

    /// The indices of the rows of which at least a part can be seen.
    pub fn rows_in_view(&self) -> Range<usize> {
        let (top, height) = (self.view.offset(), self.view.area().height);
        let first = self.spans.partition_point(|span| span.end <= top);
        first..self.spans.partition_point(|span| span.start < top + height).max(first)
    }

    /// Selects the row under the mouse or finger, and returns the part of it that was clicked, if any. The wheel
    /// scrolls the list, or moves the selection if all rows fit. A finger's drag only scrolls.
    pub fn follow_pointer(
        &mut self,
        event: &InputEvent,
        mouse: Option<(i32, i32)>,
        device: InputDevice,
        rows: &[ListRow],
    ) -> Option<RowPart> {
        let wheel_step = self.layout.rows.height + self.layout.row_gap;
        match event {
            InputEvent::Scroll(pixels) => self.view.scroll_by((*pixels).into()),
            InputEvent::Wheel(notches) if !self.can_scroll() => {
                self.selected = self.selected.saturating_add_signed(-*notches as isize).min(rows.len().checked_sub(1)?);
                let pointed_at = mouse.and_then(|point| self.row_at(point));
                let has_left_the_mouse = pointed_at.is_some_and(|index| index != self.selected);
                self.mouse_at_wheel = if has_left_the_mouse { mouse } else { None };
            }
            _ if self.view.handle(event, wheel_step, device) => {
                let in_view = self.rows_in_view();
                let nearest = self.selected.min(in_view.clone().last()?).max(in_view.start);
                self.selected = mouse.and_then(|point| self.row_at(point)).unwrap_or(nearest);
            }
            // A finger that comes down may be about to scroll, so only a whole tap selects.
            InputEvent::MouseMove(Some(point)) if device != InputDevice::Touch => {
                self.mouse_at_wheel = None;
                self.selected = self.row_at(*point)?;
            }
            InputEvent::MouseDown(key, point) if key.is_left_button() => {
                let index = self.row_at(*point)?;
                let part = rows[index].lay_out(self.area_of(index)?, self.layout.rows).part_at(*point);
                if !matches!(part, RowPart::Body) || self.mouse_at_wheel != Some(*point) {
                    self.selected = index;
                }
                return Some(part);
            }
            _ => {}
        }
        None
    }

    fn row_at(&self, point: (i32, i32)) -> Option<usize> {
        let is_hit = |area: Rect| area.overlap(self.view.area()).contains(point);
        self.rows_in_view().find(|&index| self.area_of(index).is_some_and(is_hit))
    }

    fn area_of(&self, index: usize) -> Option<Rect> {
        let (span, content) = (self.spans.get(index)?, self.view.content());
        Some(Rect { y: content.y + span.start, height: span.end - span.start, ..content })
    }

    /// Draws the list. `draw_spaces` is given the areas of the layout's `space_above` and `space_below` to draw in.
    pub fn draw(
        &self,
        list: &mut DrawList,
        rows: &[ListRow],
        mouse: Option<(i32, i32)>,
        draw_spaces: impl FnOnce(&mut DrawList, Rect, Rect),
    ) {
        let mouse = mouse.filter(|&point| self.view.area().contains(point));
        self.view.draw(list, |list, mut content| {
            draw_spaces(list, content.cut_top(self.layout.space_above), content.cut_bottom(self.layout.space_below));
            for (index, area) in self.rows_in_view().filter_map(|index| Some((index, self.area_of(index)?))) {
                rows[index].draw(list, area, self.layout.rows, index == self.selected, mouse);
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_finds_the_row_that_has_scrolled_under_it() {
        let style = RowStyle { height: 40, button_height: 32, text_size: 16, is_expanded: false };
        let layout = ListLayout { area: Rect::new(100, 100, 200, 120), rows: style, scale: 1.0, ..Default::default() };
        let rows = vec![ListRow::new("Row", ""); 9];
        let mut list = ChoiceList::default();
        let rows_at = |list: &mut ChoiceList| {
            list.arrange(layout, &rows);
            [90, 110, 200, 230].map(|y| list.row_at((150, y)))
        };
        assert_eq!(rows_at(&mut list), [None, Some(0), Some(2), None]);
        list.move_by(-1);
        assert_eq!(rows_at(&mut list), [None, Some(6), Some(8), None]);
        list.follow_pointer(&InputEvent::Scroll(-15), None, InputDevice::Touch, &rows);
        assert_eq!((rows_at(&mut list), list.selected()), ([None, Some(5), Some(8), None], 8));
    }
}
