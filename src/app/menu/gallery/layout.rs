//! Where the gallery's cards lie, and the parts of each card.

use crate::app::input::InputDevice;
use crate::app::page::MenuLayout;
use crate::app::widgets::control_height;
use crate::view::{Rect, TextStyle};

const GAP: i32 = 12;
const PADDING: i32 = 6;
const TAB_GAP: i32 = 4;
const TAB_WIDTH: i32 = 96;
const MIN_TAB_WIDTH: i32 = 68;
const OPTIONS_BUTTON_WIDTH: i32 = 84;
/// A card that is narrower than this has a square Options button, which leaves more room for the title.
const MIN_WIDTH_FOR_LABELLED_BUTTON: i32 = 216;
const MIN_LEADING_WIDTH: i32 = 240;
const MIN_PICTURE_HEIGHT: i32 = 104;

/// The areas of the cards, measured from the top left of the scrolling content.
#[derive(Default, PartialEq, Eq)]
pub struct GalleryLayout {
    pub cards: Vec<Rect>,
    leading_count: usize,
    button_height: i32,
    /// A low screen has no room for the games' descriptions.
    has_descriptions: bool,
}

/// The parts of one card. A part that the card does not have is empty.
pub struct CardParts {
    pub picture: Rect,
    /// The tabs of a family's variants, each with the variant's index on the card.
    pub tabs: Vec<(usize, Rect)>,
    pub title: Rect,
    pub options_button: Rect,
    pub description: Rect,
    pub is_leading: bool,
}

impl GalleryLayout {
    /// Lays out `count` cards for a view of the size of `body`. The first `leading_count` are larger.
    pub fn new(menu: &MenuLayout, body: Rect, count: usize, leading_count: usize) -> GalleryLayout {
        let button_height = control_height(menu.device) - if menu.device == InputDevice::Touch { 0 } else { 4 };
        let mut layout =
            GalleryLayout { cards: Vec::new(), leading_count, button_height, has_descriptions: !menu.is_low };
        let columns_of = |min_width: i32| ((body.width + GAP) / (min_width + GAP)).max(1);
        let leading_columns = if columns_of(MIN_LEADING_WIDTH) >= leading_count as i32 { leading_count } else { 1 };
        // Leading cards in one row leave room to show that more follow.
        let is_one_row = leading_columns == leading_count && !menu.is_low;
        let leading_height = if is_one_row { body.height * 3 / 5 } else { body.height - 20 };
        layout.add_cards(leading_count, leading_columns.max(1) as i32, body.width, leading_height);
        let min_width = if menu.is_wide && !menu.is_low { (body.width / 6).max(226) } else { 140 };
        layout.add_cards(count - leading_count, columns_of(min_width), body.width, body.height);
        layout
    }

    /// Adds rows of equal cards below those that are there already.
    fn add_cards(&mut self, count: usize, columns: i32, total_width: i32, max_height: i32) {
        let top = self.cards.last().map_or(0, |card| card.bottom() + GAP);
        let left_of = |column: i32| column * (total_width + GAP) / columns;
        let text_height = self.text_height(self.cards.len() < self.leading_count);
        let picture_height = (left_of(1) * 3 / 5).min(max_height - text_height).max(MIN_PICTURE_HEIGHT);
        let height = picture_height + text_height;
        self.cards.extend((0..count as i32).map(|index| {
            let (column, row) = (index % columns, index / columns);
            Rect::new(left_of(column), top + row * (height + GAP), left_of(1) - GAP, height)
        }));
    }

    fn description_height(&self, is_leading: bool) -> i32 {
        if self.has_descriptions { 2 * description_style(is_leading).line_height() } else { 0 }
    }

    /// The height of everything on a card but its picture.
    fn text_height(&self, is_leading: bool) -> i32 {
        3 * PADDING + self.button_height + self.description_height(is_leading)
    }

    pub fn height(&self) -> i32 {
        self.cards.last().map_or(0, |card| card.bottom())
    }

    /// The card in the next row above (-1) or below (1) the card at `index` that is nearest to it.
    pub fn neighbour(&self, index: usize, direction: i64) -> Option<usize> {
        let (x, y) = self.cards.get(index)?.centre();
        let rows_away = |card: &Rect| (card.centre().1 - y) * direction.signum() as i32;
        let candidates = self.cards.iter().enumerate().filter(|(_, card)| rows_away(card) > 0);
        candidates.min_by_key(|(_, card)| (rows_away(card), (card.centre().0 - x).abs())).map(|(index, _)| index)
    }

    /// Divides the card at `index`, which has scrolled to `area`. Its family has `variants` games, and shows `shown`.
    pub fn parts(&self, index: usize, area: Rect, variants: usize, shown: usize) -> CardParts {
        let is_leading = index < self.leading_count;
        let mut picture = area.grown(-PADDING);
        let description = picture.cut_bottom(self.description_height(is_leading)).inset(PADDING, 0);
        let mut title = picture.cut_bottom(self.button_height);
        picture.cut_bottom(PADDING);
        let is_labelled = area.width >= MIN_WIDTH_FOR_LABELLED_BUTTON;
        let options_button = title.cut_right(if is_labelled { OPTIONS_BUTTON_WIDTH } else { self.button_height });
        title.cut_left(PADDING);
        title.cut_right(TAB_GAP);
        let tabs = match variants {
            ..=1 => Vec::new(),
            _ if is_leading && let Some(tabs) = self.cut_tab_row(&mut picture, variants) => tabs,
            _ => self.tabs(picture, variants, shown),
        };
        CardParts { picture, tabs, title, options_button, description, is_leading }
    }

    /// Takes a row of tabs off the top of a picture, if they all fit and leave enough of it.
    fn cut_tab_row(&self, picture: &mut Rect, variants: usize) -> Option<Vec<(usize, Rect)>> {
        let step = (picture.width + TAB_GAP) / variants as i32;
        if step - TAB_GAP < MIN_TAB_WIDTH || picture.height - self.button_height - TAB_GAP < MIN_PICTURE_HEIGHT {
            return None;
        }
        let first_tab = Rect { width: step - TAB_GAP, ..picture.cut_top(self.button_height) };
        picture.cut_top(TAB_GAP);
        Some((0..variants).map(|index| (index, first_tab.moved((index as i32 * step, 0)))).collect())
    }

    /// The tabs down the left of a picture. If they do not all fit, they start at the variant that is shown.
    fn tabs(&self, picture: Rect, variants: usize, shown: usize) -> Vec<(usize, Rect)> {
        let first_tab = Rect { width: TAB_WIDTH, height: self.button_height, ..picture.grown(-PADDING) };
        let step = self.button_height + TAB_GAP;
        let count = variants.min(((picture.height - PADDING) / step) as usize);
        let first = if count == variants { 0 } else { shown };
        (0..count).map(|index| ((first + index) % variants, first_tab.moved((0, index as i32 * step)))).collect()
    }
}

pub fn description_style(is_leading: bool) -> TextStyle {
    if is_leading { TextStyle::BODY } else { TextStyle::SMALL }
}
