//! Measures and draws a HUD item that shows values in rows and columns.

use super::rich_text::{RichText, RichTextPainter};
use crate::pack::{Align, Colour};
use crate::view::raster::{DrawList, Rect};
use crate::view::text::{TextShaper, TextStyle};

/// The usual space between two cells of a row.
const CELL_GAP: i32 = 14;
/// Columns of numbers are shortened too, if those of words would otherwise be narrower than this.
const MIN_COLUMN_WIDTH: i32 = 32;

pub struct TableView {
    rows: Vec<Vec<RichText>>,
    /// Whether the first row holds the headings of the columns.
    has_headings: bool,
    /// The index of a row that stands out, such as the present game's in a score table.
    marked_row: Option<usize>,
    columns: Vec<Column>,
    gap: i32,
}

struct Column {
    /// The width of the widest cell.
    width: i32,
    /// Whether the column holds only numbers, which are aligned to the right.
    is_numeric: bool,
}

impl TableView {
    /// `is_numeric` has an entry for each column.
    pub fn new(
        rows: Vec<Vec<RichText>>,
        has_headings: bool,
        is_numeric: &[bool],
        shaper: &TextShaper,
        style: TextStyle,
    ) -> TableView {
        let column = |(index, &is_numeric): (usize, &bool)| {
            let widths = rows.iter().filter_map(|row| Some(shaper.width(row.get(index)?.as_str(), style)));
            Column { width: widths.max().unwrap_or(0), is_numeric }
        };
        let columns = is_numeric.iter().enumerate().map(column).collect();
        TableView { rows, has_headings, marked_row: None, columns, gap: CELL_GAP }
    }

    /// Widens the space between the cells to at least `gap`.
    pub fn with_min_gap(self, gap: i32) -> TableView {
        TableView { gap: self.gap.max(gap), ..self }
    }

    pub fn with_marked_row(self, marked_row: Option<usize>) -> TableView {
        TableView { marked_row, ..self }
    }

    /// The width and height at which no cell is shortened.
    pub fn size(&self, style: TextStyle) -> (i32, i32) {
        (self.total_width(|_| true) + self.gaps(), self.rows.len() as i32 * style.line_height())
    }

    pub fn draw(&self, list: &mut DrawList, mut area: Rect, style: TextStyle, accent: Colour, text: RichTextPainter) {
        let widths = self.widths_within(area.width - self.gaps());
        for (index, row) in self.rows.iter().enumerate() {
            let is_marked = self.marked_row == Some(index);
            let style = if is_marked || index == 0 && self.has_headings { style.coloured(accent) } else { style };
            let mut line = area.cut_top(style.line_height());
            if is_marked {
                list.fill({ line }.cut_bottom(1), accent);
            }
            for ((cell, &width), column) in row.iter().zip(&widths).zip(&self.columns) {
                let align = if column.is_numeric { Align::Right } else { Align::Left };
                text.label(list, line.cut_left(width), style.aligned(align), cell);
                line.cut_left(self.gap);
            }
        }
    }

    fn gaps(&self) -> i32 {
        (self.columns.len() as i32 - 1).max(0) * self.gap
    }

    fn total_width(&self, counts: impl Fn(&Column) -> bool) -> i32 {
        self.columns.iter().filter(|column| counts(column)).map(|column| column.width).sum()
    }

    /// Shares `room` out between the columns. The widest takes what is spare. If there is too little, the columns of
    /// words all get the same limit.
    fn widths_within(&self, room: i32) -> Vec<i32> {
        let limit_for = |is_limited: fn(&Column) -> bool| {
            let limited = self.columns.iter().filter(|column| is_limited(column)).map(|column| column.width);
            even_limit(limited.collect(), room - self.total_width(|column| !is_limited(column)))
        };
        let (mut for_words, mut for_numbers) = (limit_for(|column| !column.is_numeric), i32::MAX);
        if for_words < MIN_COLUMN_WIDTH || self.total_width(|column| column.is_numeric) > room {
            for_words = limit_for(|_| true);
            for_numbers = for_words;
        }
        let limited = |column: &Column| column.width.min(if column.is_numeric { for_numbers } else { for_words });
        let mut widths: Vec<i32> = self.columns.iter().map(limited).collect();
        let spare = room - widths.iter().sum::<i32>();
        if let Some(widest) = widths.iter_mut().max() {
            *widest += spare.max(0);
        }
        widths
    }
}

/// The highest limit on each of `widths` at which they add up to no more than `room`.
fn even_limit(mut widths: Vec<i32>, mut room: i32) -> i32 {
    widths.sort_unstable();
    for (index, &width) in widths.iter().enumerate() {
        let share = room.max(0) / (widths.len() - index) as i32;
        if width > share {
            return share;
        }
        room -= width;
    }
    i32::MAX
}
