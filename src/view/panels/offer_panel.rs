//! Shows an offer (a list of options that a hook asks the player to choose from) as buttons in a box over the board.

use super::offer_layout::{OPTION_PADDING, OfferLayout, OfferRoom, OfferTexts};
use crate::pack::{Colour, Direction, WindowStyle};
use crate::source::printable_lines;
use crate::view::raster::{DrawList, Rect};
use crate::view::text::{TextShaper, TextStyle};
use crate::world::{Offer, Way};

const MAX_TITLE_CHARACTERS: usize = 1200;
const MAX_OPTION_CHARACTERS: usize = 200;
/// The options of a long offer share this many characters, since all of them are measured in every frame.
const MAX_CHARACTERS_OF_ALL_OPTIONS: usize = 16_000;
const PANEL_RADIUS: i32 = 12;
const BUTTON_RADIUS: i32 = 8;

pub struct OfferPanel {
    texts: OfferTexts,
    layout: OfferLayout,
    colours: OfferColours,
    direction: Direction,
    selected: usize,
    /// The index of the page that has the selected option.
    page: usize,
}

/// A part of an offer's panel. Each number is the index of an option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OfferPart {
    Option(usize),
    /// The close button, with the offer's way out.
    Close(usize),
    /// A button that turns the page, with the first option on the page that it leads to.
    Page(usize),
    Background,
}

/// The opaque colours of an offer's panel. Each text is made readable on its own background when it is drawn.
struct OfferColours {
    background: Colour,
    border: Colour,
    /// The colour of a short title.
    heading: Colour,
    text: Colour,
    selection: Colour,
}

impl OfferColours {
    fn of(window: &WindowStyle) -> OfferColours {
        let style = &window.offer;
        let behind = window.background.over(Colour::BLACK);
        let background = style.background.unwrap_or(window.text.faded(0.07)).over(behind);
        let text = match style.text {
            Some(text) => text.readable_on(background),
            None if window.text.contrast_on(background) >= Colour::MIN_INHERITED_CONTRAST => {
                window.text.over(background)
            }
            None if background.is_dark() => Colour::WHITE,
            None => Colour::BLACK,
        };
        let has_own_colours = style.text.is_some() || style.background.is_some();
        OfferColours {
            background,
            border: style.border.unwrap_or(window.accent).over(background),
            heading: if has_own_colours { text } else { window.accent },
            text,
            selection: style.selection.unwrap_or(window.accent).over(background),
        }
    }

    /// The fill of a button that is not selected.
    fn button(&self) -> Colour {
        self.text.faded(0.1).over(self.background)
    }

    /// The colour for text on `fill`: the panel's text or background, whichever stands out more.
    fn text_on(&self, fill: Colour) -> Colour {
        let is_inverted = self.background.contrast_on(fill) > self.text.contrast_on(fill);
        if is_inverted { self.background } else { self.text }.readable_on(fill)
    }
}

impl OfferPanel {
    pub fn new(offer: &Offer, selected: usize, window: &WindowStyle, shaper: &TextShaper, room: OfferRoom) -> Self {
        let max_length = MAX_OPTION_CHARACTERS.min(MAX_CHARACTERS_OF_ALL_OPTIONS / offer.options.len().max(1));
        let texts = OfferTexts {
            title: printable_lines(&offer.title, MAX_TITLE_CHARACTERS),
            options: offer.options.iter().map(|option| printable_lines(option, max_length)).collect(),
            way_out: offer.way_out,
        };
        let layout = OfferLayout::new(&texts, &window.offer, shaper, room);
        let selected = selected.min(texts.options.len() - 1);
        let page = layout.pages.iter().position(|page| page.contains(&selected)).unwrap_or(0);
        let colours = OfferColours::of(window);
        OfferPanel { texts, layout, colours, direction: window.offer.direction, selected, page }
    }

    pub fn area(&self) -> Rect {
        self.layout.area
    }

    pub fn selected(&self) -> usize {
        self.selected
    }

    /// What is at `point`, or `None` outside the panel.
    pub fn part_at(&self, point: (i32, i32)) -> Option<OfferPart> {
        let options = self.layout.options_on(self.page).into_iter();
        let mut parts: Vec<_> = options.map(|(index, area)| (area, OfferPart::Option(index))).collect();
        parts.extend(self.layout.close_button().zip(self.texts.way_out.map(OfferPart::Close)));
        if let Some([previous, _, next]) = self.layout.pager() {
            parts.push((previous, OfferPart::Page(self.option_pages_away(-1))));
            parts.push((next, OfferPart::Page(self.option_pages_away(1))));
        }
        parts.push((self.layout.area, OfferPart::Background));
        parts.into_iter().find(|(area, _)| area.contains(point)).map(|(_, part)| part)
    }

    /// The first option of the page that is `step` pages on, or the selected option if there is only one page.
    pub fn option_pages_away(&self, step: i32) -> usize {
        let pages = &self.layout.pages;
        if pages.len() == 1 { self.selected } else { pages[wrapping_step(self.page, step, pages.len())].start }
    }

    /// The option that a direction key selects. In a column, left and right turn the page.
    pub fn option_towards(&self, way: Way) -> usize {
        let (count, columns) = (self.texts.options.len(), self.layout.columns);
        match way.delta() {
            (across, 0) if self.direction == Direction::Column => self.option_pages_away(across),
            (across, 0) => wrapping_step(self.selected, across, count),
            (_, down) if columns == count => wrapping_step(self.selected, down, count),
            (_, down) => {
                let line = wrapping_step(self.selected / columns, down, count.div_ceil(columns));
                (line * columns + self.selected % columns).min(count - 1)
            }
        }
    }

    pub fn draw(&self, list: &mut DrawList) {
        let (layout, colours) = (&self.layout, &self.colours);
        list.fill_rounded(layout.area.grown(3), PANEL_RADIUS + 3, Colour::BLACK.faded(0.3));
        list.fill_rounded(layout.area, PANEL_RADIUS, colours.background);
        list.outline_rounded(layout.area, PANEL_RADIUS, 2, colours.border);
        let title_colour = if layout.title_style.is_bold { colours.heading } else { colours.text };
        let title_style = layout.title_style.coloured(title_colour.readable_on(colours.background));
        draw_centred_vertically(list, layout.title_area(), title_style, &self.texts.title);
        if let Some(area) = layout.close_button() {
            self.draw_symbol_button(list, area, "×");
        }
        for (index, area) in layout.options_on(self.page) {
            self.draw_option(list, index, area);
        }
        if let Some([previous, middle, next]) = layout.pager() {
            self.draw_symbol_button(list, previous, "←");
            let counter = format!("{} of {}", self.page + 1, layout.pages.len());
            list.label(middle, TextStyle::SMALL.centred().coloured(colours.text), &counter);
            self.draw_symbol_button(list, next, "→");
        }
    }

    fn draw_option(&self, list: &mut DrawList, index: usize, area: Rect) {
        let fill = self.draw_button(list, area, index == self.selected);
        let mut style = self.layout.option_style.coloured(self.colours.text_on(fill));
        let mut inside = area.inset(OPTION_PADDING.0, 0);
        let number = inside.cut_left(self.layout.number_width);
        if !number.is_empty() {
            let faint = style.colour.faded(0.6).readable_on(fill);
            list.label(number, style.coloured(faint), &(index + 1).to_string());
        } else if self.direction == Direction::Row {
            style = style.centred();
        }
        draw_centred_vertically(list, inside, style, &self.texts.options[index]);
    }

    fn draw_symbol_button(&self, list: &mut DrawList, area: Rect, symbol: &str) {
        let fill = self.draw_button(list, area, false);
        list.label(area, TextStyle::HEADING.centred().coloured(self.colours.text_on(fill)), symbol);
    }

    /// Draws an empty button, and returns its colour.
    fn draw_button(&self, list: &mut DrawList, area: Rect, is_selected: bool) -> Colour {
        let colours = &self.colours;
        let fill = if is_selected { colours.selection } else { colours.button() };
        list.fill_rounded(area, BUTTON_RADIUS, fill);
        if is_selected {
            // The border shows the selection even if its colour is close to the panel's.
            list.outline_rounded(area, BUTTON_RADIUS, 2, fill.readable_on(colours.background));
        } else {
            list.outline_rounded(area, BUTTON_RADIUS, 1, colours.text.faded(0.2));
        }
        list.mark_target(area);
        fill
    }
}

fn draw_centred_vertically(list: &mut DrawList, mut area: Rect, style: TextStyle, text: &str) {
    let lines = list.shaper.wrap(text, style, Some(area.width)).lines.len() as i32;
    let height = lines.min(area.height / style.line_height()) * style.line_height();
    area.cut_top((area.height - height) / 2);
    list.paragraph(area, style, text);
}

/// The index that is `step` after `index` among `count` items, where the first follows the last.
fn wrapping_step(index: usize, step: i32, count: usize) -> usize {
    (index as i32 + step).rem_euclid(count as i32) as usize
}
