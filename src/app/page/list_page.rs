//! The body of a menu page that has a list: the list beside its overview on a wide screen, or one column.
//!
//! With a mouse, keys or a pad, the selected row is explained beside the list. A finger cannot select a row without
//! using it, and a narrow screen has no room beside the list, so there every row carries its own explanation.

use std::ops::Range;

use super::menu_frame::{MenuFrame, MenuInput};
use super::menu_layout::MenuLayout;
use super::overview::{Overview, OverviewCard};
use crate::app::input::{InputDevice, InputEvent};
use crate::app::screen::AppContext;
use crate::app::widgets::{ChoiceList, ListLayout, ListRow, RowPart};
use crate::pack::Colour;
use crate::view::{DrawList, PanelLine, Rect, TextStyle};

/// The space between the list and an overview that is beside it. It has room for the list's scroll bar.
const COLUMN_GAP: i32 = 20;
/// The space between the list and an overview that is above or below it.
const GAP: i32 = 10;
/// The height that is kept for the text under a picture that is beside the list.
const TEXT_HEIGHT_BESIDE_LIST: i32 = 116;
/// Rows grow with the screen as long as this many fit.
const ROWS_TO_FIT: usize = 12;
/// A longer list has lower rows, down to the height at which this many fit.
const MAX_ROWS_TO_FIT: usize = 16;

/// Where a page's overview goes when there is only one column.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OverviewPlace {
    /// Each row has its own picture instead.
    InRows,
    /// Each row has its own picture instead, and carries its own explanation on a wide screen too.
    InTallRows,
    /// Above the rows, at a height that never moves them.
    Banner,
    /// Above the rows, in all the room that they leave. Beside such an overview, the few rows are centred.
    Cover,
    Below,
    /// The page has no overview, and is one centred column on every screen.
    NoOverview,
}

/// What a page shows at one moment.
#[derive(Default)]
pub struct PageContent {
    pub rows: Vec<ListRow>,
    pub overview: Overview,
    /// The heading above the selected row's explanation, when that is beside the list.
    pub selection_title: String,
}

pub struct ListPage {
    list: ChoiceList,
    place: OverviewPlace,
    card: OverviewCard,
}

impl ListPage {
    pub fn new(place: OverviewPlace) -> ListPage {
        ListPage { list: ChoiceList::default(), place, card: OverviewCard::default() }
    }

    pub fn selected(&self) -> usize {
        self.list.selected()
    }

    pub fn select(&mut self, index: usize) {
        self.list.select(index);
    }

    pub fn rows_in_view(&self) -> Range<usize> {
        self.list.rows_in_view()
    }

    /// Whether every row carries its own explanation and problems. If not, only the selected row's are shown.
    pub fn explains_in_rows(&self, context: &AppContext) -> bool {
        self.columns(&MenuLayout::new(context), 1).0.rows.is_expanded
    }

    /// The width that a row's problems are wrapped to, wherever they are shown.
    pub fn problems_width(&self, context: &AppContext) -> i32 {
        match self.columns(&MenuLayout::new(context), 1) {
            (list, Some(side)) if !list.rows.is_expanded => Overview::text_width(side.width),
            (list, _) => ListRow::problems_width(list.area.width),
        }
    }

    /// The layout of a list of `row_count` rows, and the area beside it if there are two columns.
    fn columns(&self, menu: &MenuLayout, row_count: usize) -> (ListLayout, Option<Rect>) {
        let is_touch = menu.device == InputDevice::Touch;
        // Rows come and go on an options page, and that must not move the others from under the mouse.
        let may_shrink = self.place == OverviewPlace::InRows;
        let rows_to_fit = if may_shrink { row_count.clamp(ROWS_TO_FIT, MAX_ROWS_TO_FIT) } else { ROWS_TO_FIT };
        if !menu.is_wide {
            return (menu.list(menu.body, rows_to_fit, true), None);
        }
        // A finger's drag scrolls the list, so a long text must be in the same column to be reached.
        if self.place == OverviewPlace::NoOverview || row_count == 0 || is_touch && self.place == OverviewPlace::Below {
            // A fraction of the screen stays where it is when the interface changes its size.
            let width = (menu.header.width * 3 / 5).clamp(if is_touch { 640 } else { 400 }, 1000);
            return (menu.list(menu.column(width), rows_to_fit, true), None);
        }
        let mut side = menu.body;
        let width = if is_touch { side.width * 11 / 20 } else { (side.width * 2 / 5).max(350) };
        let list = menu.list(
            side.cut_left(width),
            rows_to_fit,
            is_touch || matches!(self.place, OverviewPlace::Cover | OverviewPlace::InTallRows),
        );
        side.cut_left(COLUMN_GAP);
        (list, Some(side))
    }

    /// Lays the list out for the screen. Returns its layout, and the area beside it if there are two columns.
    fn arrange(&mut self, content: &PageContent, context: &AppContext) -> (ListLayout, Option<Rect>) {
        let menu = MenuLayout::new(context);
        let (mut layout, side) = self.columns(&menu, content.rows.len());
        let Rect { width, height, .. } = layout.area;
        let free_height = || height - layout.height_of(&content.rows);
        let text_height = || content.overview.text_height(width) + GAP;
        (layout.space_above, layout.space_below) = match self.place {
            OverviewPlace::Cover | OverviewPlace::NoOverview if menu.is_wide => (free_height().max(0) / 2, 0),
            _ if side.is_some() => (0, 0),
            OverviewPlace::InRows | OverviewPlace::InTallRows | OverviewPlace::NoOverview => (0, 0),
            OverviewPlace::Banner => ((height * 2 / 5).clamp(130, 280), 0),
            OverviewPlace::Cover => (free_height().max(text_height()), 0),
            OverviewPlace::Below => (0, text_height()),
        };
        self.list.arrange(layout, &content.rows);
        (layout, side)
    }

    /// Translates an event. Returns `None` for one that only scrolls or moves the selection.
    pub fn navigate(
        &mut self,
        frame: &MenuFrame,
        content: &PageContent,
        event: &InputEvent,
        context: &AppContext,
    ) -> Option<MenuInput> {
        let (_, side) = self.arrange(content, context);
        let drags_list = matches!(event, InputEvent::Scroll(_)) && self.list.can_scroll();
        if side.is_some() && !drags_list && self.card.scroll(event, context) {
            return None;
        }
        let before = self.selected();
        let clicked = self.list.follow_pointer(event, context.mouse, context.device, &content.rows);
        let mut input = match clicked {
            Some(RowPart::Body) => Some(MenuInput::Accept),
            Some(RowPart::Arrow(by)) => Some(MenuInput::Horizontal(by)),
            Some(RowPart::Button) => Some(MenuInput::RowButton),
            None => frame.translate(event),
        };
        match input.take() {
            Some(MenuInput::Vertical(by)) => self.list.move_by(by),
            Some(MenuInput::Pages(pages)) => self.list.turn_pages(pages),
            other => input = other,
        }
        if self.selected() != before {
            self.card.scroll_to_top();
        }
        input
    }

    pub fn draw(&mut self, list: &mut DrawList, content: &PageContent, context: &AppContext) {
        let (layout, side) = self.arrange(content, context);
        match side {
            Some(side) if layout.rows.is_expanded => self.card.draw(list, &content.overview, side, 0, context),
            Some(side) => {
                let overview = with_explanation(content, self.selected(), side);
                self.card.draw(list, &overview, side, TEXT_HEIGHT_BESIDE_LIST, context);
            }
            None => {}
        }
        self.list.draw(list, &content.rows, context.mouse, |list, mut above, mut below| {
            above.cut_bottom(GAP);
            below.cut_top(GAP);
            let area = if self.place == OverviewPlace::Below { below } else { above };
            if side.is_none() && !area.is_empty() && self.place != OverviewPlace::NoOverview {
                self.card.draw(list, &content.overview, area, 0, context);
            }
        });
    }
}

/// The page's overview, with the title, explanation and problems of the selected row before its own lines.
fn with_explanation(content: &PageContent, selected: usize, side: Rect) -> Overview {
    let mut overview = content.overview.clone();
    let Some(row) = content.rows.get(selected) else { return overview };
    let is_roomy = side.width >= 500 && side.height >= 500;
    let title = PanelLine::new(&content.selection_title, TextStyle::HEADING.sized(if is_roomy { 26 } else { 18 }));
    let texts = [title, PanelLine::large(&row.about, Colour::WHITE)].into_iter().filter(|line| !line.text.is_empty());
    let mut lines: Vec<PanelLine> = texts.chain(row.problems.iter().cloned()).collect();
    lines.push(PanelLine::gap());
    overview.lines.splice(..0, lines);
    overview
}
