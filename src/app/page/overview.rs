//! The large picture and the text that a menu page shows beside, above or below its list.

use std::rc::Rc;
use std::sync::Arc;

use super::board_picture::{BoardPicture, BoardView};
use crate::app::input::InputEvent;
use crate::app::screen::AppContext;
use crate::app::widgets::{BACKGROUND, RAISED, ScrollView, TEXT_SCROLL_STEP};
use crate::pack::{Colour, Image};
use crate::view::{DrawList, PanelLine, Rect, TextShaper};

const CARD_RADIUS: i32 = 12;
/// The space between the edge of the card and the picture.
const PICTURE_MARGIN: i32 = 6;
const TEXT_PADDING: (i32, i32) = (16, 12);
/// A picture that would be lower than this gives its room to the text.
const MIN_PICTURE_HEIGHT: i32 = 64;
const MAX_ICON_SIDE: i32 = 256;

#[derive(Clone, Default)]
pub enum Picture {
    #[default]
    None,
    Board(Rc<BoardPicture>),
    Icon(Arc<Image>),
}

/// What a page shows besides its rows.
#[derive(Clone, Default)]
pub struct Overview {
    pub picture: Picture,
    pub lines: Vec<PanelLine>,
    /// The shaper with the fonts of the pack that the lines come from.
    pub shaper: Option<TextShaper>,
}

impl Overview {
    /// The width that the lines are wrapped to in a card of this width.
    pub fn text_width(card_width: i32) -> i32 {
        card_width - 2 * TEXT_PADDING.0
    }

    /// The height that the lines need in a card of this width, with their padding.
    pub fn text_height(&self, card_width: i32) -> i32 {
        let shaper = self.shaper.clone().unwrap_or_else(TextShaper::bundled);
        match PanelLine::measure(&self.lines, &shaper, Overview::text_width(card_width)) {
            (_, 0) => 0,
            (_, height) => height + 2 * TEXT_PADDING.1,
        }
    }
}

/// Draws an `Overview` as a card. It keeps the painted picture, and scrolls a text that is too long.
#[derive(Default)]
pub struct OverviewCard {
    board: BoardView,
    text: ScrollView,
}

impl OverviewCard {
    /// Scrolls the text for a finger, or for the mouse if that is over it. Returns whether it used the event.
    pub fn scroll(&mut self, event: &InputEvent, context: &AppContext) -> bool {
        let is_aimed_here = context.mouse.is_some_and(|point| self.text.area().contains(point));
        let is_for_list = matches!(event, InputEvent::Wheel(_)) && !is_aimed_here;
        self.text.can_scroll() && !is_for_list && self.text.handle(event, TEXT_SCROLL_STEP, context.device)
    }

    pub fn scroll_to_top(&mut self) {
        self.text.scroll_to(0);
    }

    /// Draws the card. The text gets at least `min_text_height`, so that the picture keeps its size from row to row.
    pub fn draw(
        &mut self,
        list: &mut DrawList,
        overview: &Overview,
        area: Rect,
        min_text_height: i32,
        context: &AppContext,
    ) {
        list.fill_rounded(area, CARD_RADIUS, RAISED);
        let text_height = overview.text_height(area.width);
        let picture_height = area.height - text_height.max(min_text_height);
        let mut text_area = area;
        if picture_height >= MIN_PICTURE_HEIGHT && !matches!(overview.picture, Picture::None) {
            let mut picture_area = text_area.cut_top(picture_height).grown(-PICTURE_MARGIN);
            picture_area.height += if text_area.is_empty() { 0 } else { PICTURE_MARGIN };
            self.draw_picture(list, &overview.picture, picture_area, context);
        }
        self.text.arrange(text_area.inset(TEXT_PADDING.0, TEXT_PADDING.1), text_height - 2 * TEXT_PADDING.1);
        let shaper = overview.shaper.clone().unwrap_or_else(TextShaper::bundled);
        list.with_shaper(&shaper, |list| {
            self.text.draw(list, |list, content| PanelLine::draw_in(&overview.lines, list, content));
        });
    }

    fn draw_picture(&mut self, list: &mut DrawList, picture: &Picture, area: Rect, context: &AppContext) {
        match picture {
            Picture::None => {}
            Picture::Icon(icon) => {
                list.fill_rounded(area, CARD_RADIUS - PICTURE_MARGIN, BACKGROUND.faded(0.6));
                let side = (area.width.min(area.height) * 2 / 3).min(MAX_ICON_SIDE);
                list.sprite(icon, Rect::around(area.centre(), side, side), Colour::WHITE);
            }
            Picture::Board(board) => self.board.draw(list, board, area, context),
        }
    }
}
