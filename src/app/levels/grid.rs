//! Where the cards of the level picker lie, and the parts of each card.

use std::ops::Range;

use crate::app::input::InputDevice;
use crate::app::page::MenuLayout;
use crate::app::widgets::control_height;
use crate::view::{MIN_TOUCH_TARGET, Rect};

const GAP: i32 = 10;
const PADDING: i32 = 6;
const TITLE_HEIGHT: i32 = 26;
const RESULT_HEIGHT: i32 = 20;
const STARS_HEIGHT: i32 = 26;
const MAX_CARD_WIDTH: i32 = 420;

/// A grid of equal cards. Its positions are measured from the top left of the scrolling content.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct CardGrid {
    pub columns: usize,
    count: usize,
    card_size: (i32, i32),
    /// The position of the first card. A grid that does not fill the page is centred.
    origin: (i32, i32),
    button_height: i32,
    /// This is 0 in a game without stars.
    stars_height: i32,
}

/// The parts of one card.
pub struct CardParts {
    pub picture: Rect,
    pub title: Rect,
    pub result: Rect,
    /// The line for the stars and the par.
    pub stars: Rect,
    /// The Watch and Save buttons. They are empty on a card without a replay.
    pub buttons: [Rect; 2],
}

impl CardGrid {
    /// The grid with the largest cards that all fit the page's body. If even the smallest do not, the grid scrolls.
    pub fn new(menu: &MenuLayout, count: usize, has_stars: bool) -> CardGrid {
        let stars_height = if has_stars { STARS_HEIGHT } else { 0 };
        let body = menu.body;
        let button_height =
            if menu.device == InputDevice::Touch { MIN_TOUCH_TARGET } else { control_height(menu.device) - 6 };
        let with_columns = |columns: i32| {
            let width = ((body.width + GAP) / columns - GAP).min(MAX_CARD_WIDTH);
            // The picture gives some of its height to the buttons, if the card has them.
            let picture_height = (width * 2 / 3).max(button_height + 90);
            let height = picture_height + TITLE_HEIGHT + RESULT_HEIGHT + stars_height + 2 * PADDING;
            let card_size = (width, height.min(body.height));
            CardGrid { columns: columns as usize, count, card_size, origin: (0, 0), button_height, stars_height }
        };
        let min_width = if menu.is_wide && !menu.is_low { 186 } else { 140 };
        let max_columns = ((body.width + GAP) / (min_width + GAP)).max(1);
        let largest = (1..max_columns).map(with_columns).find(|grid| grid.height() <= body.height);
        let mut grid = largest.unwrap_or_else(|| with_columns(max_columns));
        // Spare height goes to the pictures, until they are about square.
        let spare_height = (body.height - grid.height()).max(0) / count.div_ceil(grid.columns).max(1) as i32;
        grid.card_size.1 += spare_height.min(grid.card_size.0 / 4);
        let width = grid.columns.min(count) as i32 * (grid.card_size.0 + GAP) - GAP;
        let top = if menu.is_wide { (body.height - grid.height()).max(0) / 2 } else { 0 };
        CardGrid { origin: ((body.width - width) / 2, top), ..grid }
    }

    /// The distance from one row of cards to the next.
    pub fn row_height(&self) -> i32 {
        self.card_size.1 + GAP
    }

    /// The height of the content, from its top to the bottom of the last card.
    pub fn height(&self) -> i32 {
        self.card(self.count.saturating_sub(1)).bottom()
    }

    pub fn card(&self, index: usize) -> Rect {
        let (width, height) = self.card_size;
        let (column, row) = ((index % self.columns) as i32, (index / self.columns) as i32);
        Rect::new(column * (width + GAP), row * self.row_height(), width, height).moved(self.origin)
    }

    /// The indices of the cards in the rows that reach into a span of the content.
    pub fn cards_in(&self, span: Range<i32>) -> Range<usize> {
        let first_of_row = |row: i32| (row.max(0) as usize * self.columns).min(self.count);
        let row_at = |y: i32| (y - self.origin.1).div_euclid(self.row_height());
        first_of_row(row_at(span.start + GAP))..first_of_row(row_at(span.end - 1) + 1)
    }

    /// Divides a card, wherever it has scrolled to.
    pub fn parts(&self, card: Rect, has_replay: bool) -> CardParts {
        let mut picture = card.grown(-PADDING);
        let mut buttons = [Rect::default(); 2];
        if has_replay {
            let mut strip = picture.cut_bottom(self.button_height);
            let width = (strip.width - PADDING) / 2;
            buttons = [strip.cut_left(width), strip.cut_right(width)];
            picture.cut_bottom(4);
        }
        let stars = picture.cut_bottom(self.stars_height).inset(2, 0);
        let result = picture.cut_bottom(RESULT_HEIGHT).inset(2, 0);
        let title = picture.cut_bottom(TITLE_HEIGHT).inset(2, 0).moved((0, 2));
        CardParts { picture, title, result, stars, buttons }
    }
}
