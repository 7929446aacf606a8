//! Measures an offer, splits it into pages, and finds where its title and options go.

use std::ops::Range;

use crate::pack::{Direction, OfferPlace, OfferStyle};
use crate::view::raster::{MIN_TOUCH_TARGET, Rect};
use crate::view::text::{Face, TextShaper, TextStyle};

/// The space between the panel and the edge of the area that it lies in.
const MARGIN: i32 = 8;
/// The space between the panel's edge and its content.
const PADDING: i32 = 12;
/// The space between buttons.
const GAP: i32 = 6;
/// The space between an option's edge and its text, across and down.
pub const OPTION_PADDING: (i32, i32) = (12, 8);
const NUMBER_GAP: i32 = 10;
/// The least width of the panel's content, and the width at which a title or a column of options wraps. A `width` in
/// the offer's style overrides both.
const USUAL_WIDTHS: (i32, i32) = (280, 560);
const MAX_ROW_WIDTH: i32 = 1000;
/// An option in a row is never narrower than the first of these. It wraps at the second if the row is short of room,
/// and at the third otherwise.
const ROW_OPTION_WIDTHS: (i32, i32, i32) = (64, 104, 240);
/// A title with more characters than this is a speech, and is set as ordinary text.
const MAX_HEADING_CHARACTERS: usize = 60;
const MIN_STAGE_WIDTH: i32 = 300;
/// An offer with several pages stays on the stage only if that is at least this high.
const MIN_PAGED_STAGE_HEIGHT: i32 = 420;
/// A page with fewer lines of options than this is worth avoiding by covering the HUD, or with smaller text.
const MIN_LINES_ON_PAGE: usize = 3;

/// The parts of the screen that decide where an offer goes, in interface pixels.
#[derive(Clone, Copy)]
pub struct OfferRoom {
    /// The visible part of the board, which the HUD lies against.
    pub board: Rect,
    /// The smallest area that holds the board and the HUD.
    pub board_and_hud: Rect,
    /// The area that the HUD leaves. The panel is sized to fit in it if possible.
    pub stage: Rect,
    /// The area that the panel may cover otherwise.
    pub screen: Rect,
    /// The cell of the entity that the view follows.
    pub subject: Option<Rect>,
}

/// The texts of an offer, ready to be shown. It has at least one option.
pub struct OfferTexts {
    pub title: String,
    pub options: Vec<String>,
    /// The index of the option that cancels the offer.
    pub way_out: Option<usize>,
}

/// The sizes of an offer's parts, for one area and one size of text.
pub struct OfferLayout {
    pub area: Rect,
    pub title_style: TextStyle,
    pub option_style: TextStyle,
    /// The width before each option's text that is kept for its number.
    pub number_width: i32,
    /// How many options lie side by side on a line.
    pub columns: usize,
    /// The indices of the options on each page. Pages do not scroll, so that pointing at an option does not move it.
    pub pages: Vec<Range<usize>>,
    header_height: i32,
    has_close_button: bool,
    line_heights: Vec<i32>,
    /// Whether a text had to be shortened, or a page holds very few options.
    is_cramped: bool,
}

impl OfferLayout {
    /// Lays an offer out on the stage, or else over the whole screen, or else there with the smallest text.
    pub fn new(texts: &OfferTexts, style: &OfferStyle, shaper: &TextShaper, room: OfferRoom) -> OfferLayout {
        let attempt = |bounds: Rect, text_size: i32| {
            let bounds = bounds.inset(MARGIN, MARGIN);
            let mut layout = OfferLayout::measure(texts, style, shaper, bounds, text_size);
            layout.area = place(layout.area, style.place, bounds, room);
            layout
        };
        let text_size = TextStyle::BODY.size + 4 * (style.size - 1);
        if room.stage.width >= MIN_STAGE_WIDTH {
            let layout = attempt(room.stage, text_size);
            if !layout.is_cramped && (layout.pages.len() == 1 || room.stage.height >= MIN_PAGED_STAGE_HEIGHT) {
                return layout;
            }
        }
        let layout = attempt(room.screen, text_size);
        if layout.is_cramped { attempt(room.screen, TextStyle::SMALL.size) } else { layout }
    }

    fn measure(texts: &OfferTexts, style: &OfferStyle, shaper: &TextShaper, bounds: Rect, size: i32) -> OfferLayout {
        let option_style = TextStyle::BODY.in_face(Face::Game).sized(size);
        let is_heading = texts.title.chars().count() <= MAX_HEADING_CHARACTERS;
        let highest_number = "8".repeat(texts.options.len().to_string().len());
        let mut layout = OfferLayout {
            area: Rect::default(),
            title_style: if is_heading { option_style.sized(size + 2).bold() } else { option_style },
            option_style,
            number_width: if style.shows_numbers {
                shaper.width(&highest_number, option_style) + NUMBER_GAP
            } else {
                0
            },
            columns: 1,
            pages: Vec::new(),
            header_height: 0,
            has_close_button: texts.way_out.is_some(),
            line_heights: Vec::new(),
            is_cramped: false,
        };
        layout.choose_width(texts, style, shaper, bounds.width);
        layout.choose_height(texts, shaper, bounds.height);
        layout
    }

    /// Sets the panel's width and the number of columns.
    fn choose_width(&mut self, texts: &OfferTexts, style: &OfferStyle, shaper: &TextShaper, max_width: i32) {
        let available = max_width.min(style.width.unwrap_or(MAX_ROW_WIDTH)) - 2 * PADDING;
        let button_width = |text: &str| shaper.width(text, self.option_style) + self.width_around_text();
        let widest = texts.options.iter().map(|option| button_width(option)).max().unwrap_or(0);
        let mut options_width = widest.min(USUAL_WIDTHS.1);
        if style.direction == Direction::Row {
            let (narrowest, narrow, widest_unwrapped) = ROW_OPTION_WIDTHS;
            let words = texts.options.iter().flat_map(|option| option.split_whitespace());
            let longest_word = words.max_by_key(|word| word.chars().count()).map_or(0, button_width);
            let least = widest.clamp(narrowest, narrow).max(longest_word.min(widest_unwrapped));
            let count = texts.options.len();
            let lines = count.div_ceil(((available + GAP) / (least + GAP)).max(1) as usize);
            self.columns = count.div_ceil(lines);
            options_width = self.columns as i32 * (widest.min(widest_unwrapped).max(least) + GAP) - GAP;
        }
        let title_width = shaper.width(&texts.title, self.title_style) + self.width_beside_title();
        let wanted = options_width.max(title_width.clamp(USUAL_WIDTHS.0, USUAL_WIDTHS.1));
        self.area.width = if style.width.is_some() { available } else { wanted.min(available) } + 2 * PADDING;
    }

    /// Sets the panel's height, and splits the options into pages. Every page gets the same height, so that the buttons
    /// that turn pages stay under the finger.
    fn choose_height(&mut self, texts: &OfferTexts, shaper: &TextShaper, max_height: i32) {
        let text_width = Some(self.option_width() - self.width_around_text());
        let height_of = |option: &String| shaper.wrap(option, self.option_style, text_width).height;
        let line_height = |line: &[String]| {
            line.iter().map(|option| height_of(option) + 2 * OPTION_PADDING.1).fold(MIN_TOUCH_TARGET, i32::max)
        };
        self.line_heights = texts.options.chunks(self.columns).map(line_height).collect();
        let all_lines: i32 = self.line_heights.iter().map(|height| height + GAP).sum();
        // The gap after the last line is not needed.
        let mut available = max_height - 2 * PADDING + GAP;

        // With no title, a close button is worth its line only if the way out may be on another page.
        self.has_close_button &= !texts.title.is_empty() || all_lines > available;
        if !texts.title.is_empty() || self.has_close_button {
            let title_width = self.inside().width - self.width_beside_title();
            let title_height = shaper.wrap(&texts.title, self.title_style, Some(title_width)).height + GAP;
            self.header_height = title_height.max(if self.has_close_button { MIN_TOUCH_TARGET } else { 0 }) + GAP;
        }
        if self.header_height + all_lines > available {
            if self.line_heights.len() > 1 {
                available -= MIN_TOUCH_TARGET + GAP;
            }
            self.limit_heights_to(available);
        }

        let page_height = self.split_into_pages(texts.options.len(), available - self.header_height);
        let pager_height = if self.pages.len() > 1 { MIN_TOUCH_TARGET + GAP } else { 0 };
        self.area.height = self.header_height + page_height + pager_height - GAP + 2 * PADDING;
        self.is_cramped |= self.pages.len() > 1 && self.pages[0].len() < MIN_LINES_ON_PAGE * self.columns;
    }

    /// Makes the header and the highest line of options fit `height` together. Each is sure of half of it.
    fn limit_heights_to(&mut self, height: i32) {
        let highest_line = self.line_heights.iter().max().map_or(0, |height| height + GAP);
        if self.header_height + highest_line > height {
            self.is_cramped = true;
            self.header_height = self.header_height.min((height - highest_line).max(height / 2));
            let max = height - self.header_height - GAP;
            self.line_heights.iter_mut().for_each(|line| *line = max.min(*line));
        }
    }

    /// Fills `pages`, and returns the height of the highest page, with a gap after each of its lines.
    fn split_into_pages(&mut self, option_count: usize, max_height: i32) -> i32 {
        let (mut first, mut height, mut highest) = (0, 0, 0);
        for (line, line_height) in self.line_heights.iter().enumerate() {
            if line > 0 && height + line_height + GAP > max_height {
                self.pages.push(first..line * self.columns);
                (first, height) = (line * self.columns, 0);
            }
            height += line_height + GAP;
            highest = highest.max(height);
        }
        self.pages.push(first..option_count);
        highest
    }

    fn inside(&self) -> Rect {
        self.area.inset(PADDING, PADDING)
    }

    fn option_width(&self) -> i32 {
        (self.inside().width + GAP) / self.columns as i32 - GAP
    }

    fn width_around_text(&self) -> i32 {
        2 * OPTION_PADDING.0 + self.number_width
    }

    fn width_beside_title(&self) -> i32 {
        if self.has_close_button { MIN_TOUCH_TARGET + GAP } else { 0 }
    }

    pub fn title_area(&self) -> Rect {
        let header = self.inside().cut_top(self.header_height - GAP);
        Rect { width: header.width - self.width_beside_title(), ..header }
    }

    /// The button in the corner that takes the offer's way out.
    pub fn close_button(&self) -> Option<Rect> {
        let corner = self.inside().cut_top(MIN_TOUCH_TARGET).cut_right(MIN_TOUCH_TARGET);
        if self.has_close_button { Some(corner) } else { None }
    }

    /// The index and the area of each option on a page.
    pub fn options_on(&self, page: usize) -> Vec<(usize, Rect)> {
        let mut rest = self.inside();
        rest.cut_top(self.header_height);
        let mut options = Vec::new();
        for first in self.pages[page].clone().step_by(self.columns) {
            let mut line = rest.cut_top(self.line_heights[first / self.columns]);
            rest.cut_top(GAP);
            for index in (first..self.pages[page].end).take(self.columns) {
                options.push((index, line.cut_left(self.option_width())));
                line.cut_left(GAP);
            }
        }
        options
    }

    /// The areas of the button for the previous page, the page's number, and the button for the next page.
    pub fn pager(&self) -> Option<[Rect; 3]> {
        let mut middle = self.inside().cut_bottom(MIN_TOUCH_TARGET);
        let button_width = (middle.width / 4).max(MIN_TOUCH_TARGET);
        let (previous, next) = (middle.cut_left(button_width), middle.cut_right(button_width));
        if self.pages.len() > 1 { Some([previous, middle, next]) } else { None }
    }
}

/// Moves `panel` to its side of the board and the HUD if the screen has room there, and otherwise onto the board.
fn place(panel: Rect, place: OfferPlace, bounds: Rect, room: OfferRoom) -> Rect {
    let on_board = place_on_board(panel, place, bounds, room);
    let taken = room.board_and_hud.grown(MARGIN);
    let beside = match place {
        OfferPlace::Top => Rect { y: taken.y - panel.height, ..on_board },
        OfferPlace::Auto | OfferPlace::Bottom => Rect { y: taken.bottom(), ..on_board },
        OfferPlace::Left => Rect { x: taken.x - panel.width, ..on_board },
        OfferPlace::Right => Rect { x: taken.right(), ..on_board },
        OfferPlace::Centre => on_board,
    };
    if beside.overlap(room.screen.inset(MARGIN, MARGIN)) == beside { beside } else { on_board }
}

/// Moves `panel` to its place on the board. Along an axis on which the board is too small, it goes by `bounds`.
fn place_on_board(panel: Rect, place: OfferPlace, bounds: Rect, room: OfferRoom) -> Rect {
    let board = room.board.inset(MARGIN, MARGIN).overlap(bounds);
    let across = if panel.width <= board.width { board } else { bounds };
    let down = if panel.height <= board.height { board } else { bounds };
    let centred = Rect::around((across.centre().0, down.centre().1), panel.width, panel.height);
    let is_subject_low = room.subject.is_some_and(|subject| subject.y > down.centre().1);
    let placed = match place {
        OfferPlace::Top => Rect { y: down.y, ..centred },
        OfferPlace::Auto if is_subject_low => Rect { y: down.y, ..centred },
        OfferPlace::Auto | OfferPlace::Bottom => Rect { y: down.bottom() - panel.height, ..centred },
        OfferPlace::Left => Rect { x: across.x, ..centred },
        OfferPlace::Right => Rect { x: across.right() - panel.width, ..centred },
        OfferPlace::Centre => centred,
    };
    placed.kept_within(bounds)
}
