//! Boxes of text over a picture, such as end screens, help and errors, and the search for room to put them in.

use crate::pack::{Align, Colour, GLYPH_HEIGHT, GLYPH_WIDTH, LINE_HEIGHT};
use crate::source::Diagnostic;
use crate::view::raster::{DrawList, Rect, text_width, wrap};

/// The pixels between a panel's border and its text.
pub const PADDING: i32 = 10;
/// The minimum number of pixels between a panel's border and the edge of the window.
pub const MARGIN: i32 = 4;

#[derive(Clone, Debug)]
pub struct PanelLine {
    pub text: String,
    pub size: i32,
    pub colour: Colour,
    pub align: Align,
}

impl PanelLine {
    pub fn left(text: &str, colour: Colour) -> PanelLine {
        PanelLine { text: text.to_owned(), size: 1, colour, align: Align::Left }
    }

    pub fn centred(text: &str, colour: Colour) -> PanelLine {
        PanelLine { align: Align::Centre, ..PanelLine::left(text, colour) }
    }

    pub fn large(text: &str, colour: Colour) -> PanelLine {
        PanelLine { size: 2, ..PanelLine::left(text, colour) }
    }

    pub fn heading(text: &str, colour: Colour) -> PanelLine {
        PanelLine { size: 3, ..PanelLine::centred(text, colour) }
    }

    pub fn gap() -> PanelLine {
        PanelLine::left("", Colour::WHITE)
    }

    /// Lines for the first few items, indented, and a line that says how many more there are.
    pub fn listed(items: impl ExactSizeIterator<Item = String>) -> Vec<PanelLine> {
        const MAX_ITEMS: usize = 14;
        let left_out = items.len().saturating_sub(MAX_ITEMS);
        let mut texts: Vec<String> = items.take(MAX_ITEMS).collect();
        if left_out > 0 {
            texts.push(format!("and {left_out} more"));
        }
        texts.iter().map(|text| PanelLine::left(&format!(" {text}"), Colour::WHITE)).collect()
    }

    /// A diagnostic as the terminal shows it, for a window that is `width` pixels wide.
    pub fn of_error(error: &Diagnostic, width: i32) -> Vec<PanelLine> {
        let text = error.render(Panel::columns(width));
        let colours = std::iter::once(Colour::ERROR).chain(std::iter::repeat(Colour::WHITE));
        let lines = text.lines().filter(|line| line.trim() != "|");
        lines.zip(colours).map(|(line, colour)| PanelLine::left(line, colour)).collect()
    }

    /// Wraps lines to `width` pixels, and drops those that do not fit `height`.
    pub fn fit(lines: &[PanelLine], width: i32, mut height: i32) -> Vec<PanelLine> {
        let wrapped = |line: &PanelLine| {
            let text: String = line.text.chars().take(4_000).collect();
            wrap(&text, width, line.size).into_iter().map(|text| PanelLine { text, ..*line }).collect::<Vec<_>>()
        };
        let fits = |line: &PanelLine| {
            height -= line.height();
            height >= 0
        };
        lines.iter().flat_map(wrapped).take_while(fits).collect()
    }

    /// Draws as many of the lines as fit the area, with no box around them.
    pub fn draw_in(lines: &[PanelLine], list: &mut DrawList, area: Rect) {
        PanelLine::draw_all(&PanelLine::fit(lines, area.width, area.height), list, area);
    }

    fn draw_all(lines: &[PanelLine], list: &mut DrawList, area: Rect) {
        let mut y = area.y + 1;
        for line in lines {
            let x = if line.align == Align::Left { area.x } else { area.centre().0 };
            list.text((x, y), line.align, line.size, line.colour, &line.text);
            y += line.height();
        }
    }

    fn height(&self) -> i32 {
        if self.text.is_empty() { GLYPH_HEIGHT / 2 } else { LINE_HEIGHT * self.size }
    }
}

pub struct Panel {
    pub border: Colour,
    pub lines: Vec<PanelLine>,
}

impl Panel {
    pub fn new(border: Colour) -> Panel {
        Panel { border, lines: Vec::new() }
    }

    /// How many characters fit on a line of a panel in a window this wide.
    pub fn columns(width: i32) -> usize {
        ((width - 2 * (PADDING + MARGIN)) / GLYPH_WIDTH) as usize
    }

    pub fn draw_centred(&self, list: &mut DrawList) {
        self.draw(list, 0.5);
    }

    /// Draws the panel at the top or bottom of the window, or wherever else it covers least of the `subjects`.
    pub fn draw_away_from(&self, subjects: impl IntoIterator<Item = Rect>, list: &mut DrawList) {
        let subjects: Vec<Rect> = subjects.into_iter().map(|subject| subject.grown(2 * MARGIN)).collect();
        let is_low = subjects.first().is_some_and(|subject| subject.y > list.height / 2);
        let preferred = self.area_at(list, if is_low { 0.0 } else { 0.96 });
        let occupancy = OccupancyGrid::new(list.bounds(), subjects);
        let area = occupancy.find_least_occupied(preferred, list.bounds().grown(-MARGIN));
        self.draw_in(list, area.unwrap_or(preferred));
    }

    /// Draws the panel, cutting off what does not fit. `position` runs from 0 at the window's top to 1 at its bottom.
    pub fn draw(&self, list: &mut DrawList, position: f64) {
        self.draw_in(list, self.area_at(list, position));
    }

    fn area_at(&self, list: &DrawList, position: f64) -> Rect {
        let (width, height) = self.size(list);
        let top = MARGIN + (f64::from(list.height - 2 * MARGIN - height) * position) as i32;
        Rect::new((list.width - width) / 2, top, width, height)
    }

    fn fitted_lines(&self, list: &DrawList) -> Vec<PanelLine> {
        let bounds = list.bounds().grown(-PADDING - MARGIN);
        PanelLine::fit(&self.lines, bounds.width, bounds.height)
    }

    /// The panel's width and height, with its border.
    pub fn size(&self, list: &DrawList) -> (i32, i32) {
        let lines = self.fitted_lines(list);
        let width = lines.iter().map(|line| text_width(&line.text, line.size)).max().unwrap_or(0);
        (width + 2 * PADDING, lines.iter().map(PanelLine::height).sum::<i32>() + 2 * PADDING)
    }

    pub fn draw_in(&self, list: &mut DrawList, area: Rect) {
        let inside = area.grown(-PADDING);
        draw_panel_frame(inside, self.border, list);
        PanelLine::draw_all(&self.fitted_lines(list), list, inside);
    }
}

pub fn draw_panel_frame(inside: Rect, border: Colour, list: &mut DrawList) {
    list.fill(inside.grown(PADDING), Colour::hex(0x0b0d16).faded(0.95));
    list.outline(inside.grown(PADDING), border);
    list.outline(inside.grown(PADDING - 2), border.faded(0.35));
}

/// The side, in pixels, of the square blocks into which the picture is divided.
const BLOCK_SIDE: i32 = 4;
/// How much more a sideways move counts than a vertical one, since a box looks better above or below than beside.
const SIDEWAYS_COST: i32 = 4;

/// The parts of a picture that must stay in view.
pub struct OccupancyGrid {
    columns: usize,
    /// A summed-area table: for each corner of a block, how many occupied blocks lie above it and to its left.
    sums: Vec<u32>,
}

impl OccupancyGrid {
    pub fn new(bounds: Rect, occupied: impl IntoIterator<Item = Rect>) -> OccupancyGrid {
        let columns = blocks_up_to(bounds.width) + 1;
        let mut sums = vec![0; columns * (blocks_up_to(bounds.height) + 1)];
        let visible = occupied.into_iter().map(|rect| rect.overlap(bounds));
        for rect in visible.filter(|rect| rect.width > 0 && rect.height > 0) {
            let (left, top, right, bottom) = block_edges(rect);
            for row in top..bottom {
                sums[(row + 1) * columns..][left + 1..=right].fill(1);
            }
        }
        for index in (columns..sums.len()).filter(|index| index % columns > 0) {
            sums[index] += sums[index - 1] + sums[index - columns] - sums[index - columns - 1];
        }
        OccupancyGrid { columns, sums }
    }

    /// The rectangle in `bounds` that is nearest to `preferred`, has its size, and covers nothing that is occupied.
    pub fn find_free(&self, preferred: Rect, bounds: Rect) -> Option<Rect> {
        self.find_least_occupied(preferred, bounds).filter(|&area| self.occupied_blocks(area) == 0)
    }

    /// Like `find_free`, but settles for the rectangle that covers least. Returns `None` if none fits `bounds`.
    pub fn find_least_occupied(&self, preferred: Rect, bounds: Rect) -> Option<Rect> {
        let starts = |wanted: i32, length: i32, first: i32, bounds_length: i32| {
            let last = first + bounds_length - length;
            (first..=last).filter(move |&start| (start - wanted) % BLOCK_SIDE == 0 || start == first || start == last)
        };
        let tops = starts(preferred.y, preferred.height, bounds.y, bounds.height);
        let lefts: Vec<i32> = starts(preferred.x, preferred.width, bounds.x, bounds.width).collect();
        if preferred.overlap(bounds) == preferred && self.occupied_blocks(preferred) == 0 {
            return Some(preferred);
        }
        let candidates = tops.flat_map(|y| lefts.iter().map(move |&x| Rect { x, y, ..preferred }));
        let distance = |area: Rect| SIDEWAYS_COST * (area.x - preferred.x).abs() + (area.y - preferred.y).abs();
        candidates.min_by_key(|&area| (self.occupied_blocks(area), distance(area)))
    }

    fn occupied_blocks(&self, rect: Rect) -> u32 {
        let (left, top, right, bottom) = block_edges(rect);
        let sum = |column: usize, row: usize| self.sums[row * self.columns + column];
        sum(right, bottom) + sum(left, top) - sum(left, bottom) - sum(right, top)
    }
}

fn blocks_up_to(pixels: i32) -> usize {
    (pixels as usize).div_ceil(BLOCK_SIDE as usize)
}

/// The left, top, right and bottom edges, counted in blocks, of a rectangle that lies within the picture.
fn block_edges(Rect { x, y, width, height }: Rect) -> (usize, usize, usize, usize) {
    ((x / BLOCK_SIDE) as usize, (y / BLOCK_SIDE) as usize, blocks_up_to(x + width), blocks_up_to(y + height))
}
