//! Divides the window between the board and the panes. Drawing and clicking both use the result, so they cannot
//! disagree. The board's room never depends on the level or its review, so the board does not move under a stroke.

use super::header::{ButtonGroup, cut_header};
use super::metrics::{Arrangement, Metrics};
use super::pane::{Item, Pane, PaneId, Tab};
use super::pane_builder::PaneBuilder;
use super::review_section::add_review;
use super::sections::{
    add_button_groups, add_level_buttons, add_level_list, add_named_swatches, add_palette, add_panning, add_size,
    add_tools,
};
use crate::app::editor::commands::EditorCommand;
use crate::app::editor::state::EditorView;
use crate::app::input::InputDevice;
use crate::view::Rect;

const STATUS_HEIGHT: i32 = 28;
/// The widths of the left and the right column.
const COLUMN_WIDTHS: (i32, i32) = (260, 292);
const ROOMY_COLUMN_WIDTHS: (i32, i32) = (276, 324);
/// The width of the strip that folds the right column away, unless a finger must hit it.
const FOLD_STRIP_WIDTH: i32 = 22;
/// The least and the greatest width of a panel with tabs beside the board.
const SIDE_PANEL_WIDTHS: (i32, i32) = (240, 344);
/// A tab's page under the board takes at most this percentage of the window's height.
const MAX_PAGE_PERCENT: i32 = 35;
/// The review gets this percentage of the height that it shares with the list of levels.
const REVIEW_PERCENT: i32 = 45;

/// Which page the panel with tabs shows.
#[derive(Clone, Copy, Default)]
pub struct TabChoice {
    pub tab: Tab,
    /// Whether the right column, or the page of a panel under the board, is hidden to make room for the board.
    pub is_folded: bool,
}

/// Where everything lies in one frame, in interface pixels.
pub struct EditorLayout {
    pub metrics: Metrics,
    pub board: Rect,
    pub status: Rect,
    pub panes: Vec<Pane>,
    /// Lines of one pixel between the panes.
    pub dividers: Vec<Rect>,
}

impl EditorLayout {
    pub fn new(view: EditorView, bounds: Rect, device: InputDevice, choice: TabChoice) -> EditorLayout {
        let metrics = Metrics::new(bounds, device);
        let mut board = bounds;
        let (header, left_out) = cut_header(&mut board, view, metrics);
        let dividers = vec![Rect { y: board.y - 1, height: 1, ..bounds }];
        // Each step below cuts its panes off the board's room.
        let mut layout = EditorLayout { metrics, board, status: Rect::default(), panes: vec![header], dividers };
        match metrics.arrangement {
            Arrangement::Columns => {
                layout.status = layout.board.cut_bottom(STATUS_HEIGHT);
                let (left, right) = if metrics.is_roomy { ROOMY_COLUMN_WIDTHS } else { COLUMN_WIDTHS };
                layout.cut_left_column(view, left);
                if !choice.is_folded {
                    layout.cut_right_column(view, right, &left_out);
                }
                let width = if device == InputDevice::Touch { metrics.control_height } else { FOLD_STRIP_WIDTH };
                let strip = layout.board.cut_right(width);
                layout.panes.push(Pane::fixed(
                    PaneId::FoldStrip,
                    strip,
                    vec![(Rect { x: 0, y: 0, ..strip }, Item::Fold)],
                ));
            }
            Arrangement::TabsBeside => {
                let width = (bounds.width / 2).clamp(SIDE_PANEL_WIDTHS.0, SIDE_PANEL_WIDTHS.1);
                let panel = layout.board.cut_right(width);
                layout.dividers.push(layout.board.cut_right(1));
                layout.add_tabs(view, panel, choice.tab, &left_out);
                layout.status = layout.board.cut_bottom(STATUS_HEIGHT);
            }
            Arrangement::TabsBelow => {
                layout.status = layout.board.cut_bottom(STATUS_HEIGHT);
                // Every page gets the height that the tools and the palette need, so that changing tabs moves nothing.
                let max_height = bounds.height * MAX_PAGE_PERCENT / 100;
                let drawing = layout.page(view, Tab::Draw, Rect { height: max_height, ..bounds }, &left_out);
                let page_height = if choice.is_folded { 0 } else { drawing.height().min(max_height) };
                let panel = layout.board.cut_bottom(metrics.control_height + page_height);
                layout.add_tabs(view, panel, choice.tab, &left_out);
            }
        }
        layout
    }

    fn cut_left_column(&mut self, view: EditorView, width: i32) {
        let mut column = self.board.cut_left(width);
        self.dividers.push(self.board.cut_left(1));
        let mut tools = PaneBuilder::new(view, self.metrics, width);
        add_tools(&mut tools);
        self.stack(PaneId::Tools, tools.height(), tools, &mut column);
        let mut palette = PaneBuilder::new(view, self.metrics, width);
        add_named_swatches(&mut palette);
        self.panes.push(palette.finish(PaneId::Palette, column));
    }

    fn cut_right_column(&mut self, view: EditorView, width: i32, left_out: &[ButtonGroup]) {
        let mut column = self.board.cut_right(width);
        self.dividers.push(self.board.cut_right(1));
        let metrics = self.metrics;
        let filled_by = |add: fn(&mut PaneBuilder)| {
            let mut pane = PaneBuilder::new(view, metrics, width);
            add(&mut pane);
            pane
        };
        let (mut size, review) = (filled_by(add_size), filled_by(add_review));
        add_button_groups(&mut size, left_out);
        self.stack(PaneId::Size, size.height(), size, &mut column);
        if !view.is_collection() {
            return self.panes.push(review.finish(PaneId::Review, column));
        }
        let buttons = filled_by(add_level_buttons);
        self.stack(PaneId::Review, (column.height - buttons.height()) * REVIEW_PERCENT / 100, review, &mut column);
        self.stack(PaneId::LevelButtons, buttons.height(), buttons, &mut column);
        self.panes.push(filled_by(add_level_list).finish(PaneId::LevelList, column));
    }

    /// Cuts a pane of this height, and a divider, off the top of a column.
    fn stack(&mut self, id: PaneId, height: i32, content: PaneBuilder, column: &mut Rect) {
        self.panes.push(content.finish(id, column.cut_top(height)));
        self.dividers.push(column.cut_top(1));
    }

    fn add_tabs(&mut self, view: EditorView, mut panel: Rect, chosen: Tab, left_out: &[ButtonGroup]) {
        let area = panel.cut_top(self.metrics.control_height);
        let mut strip = Rect { x: 0, y: 0, ..area };
        let mut items = Vec::new();
        if self.metrics.arrangement == Arrangement::TabsBelow {
            items.push((strip.cut_right(self.metrics.control_height), Item::Fold));
        }
        let tabs: Vec<Tab> = Tab::ALL.into_iter().filter(|&tab| tab != Tab::Levels || view.is_collection()).collect();
        for (index, &tab) in tabs.iter().enumerate() {
            items.push((strip.cut_left(strip.width / (tabs.len() - index) as i32), Item::Tab(tab)));
        }
        self.panes.push(Pane::fixed(PaneId::TabStrip, area, items));
        if !panel.is_empty() {
            let tab = if tabs.contains(&chosen) { chosen } else { Tab::default() };
            self.panes.push(self.page(view, tab, panel, left_out).finish(PaneId::Page(tab), panel));
            self.dividers.push(Rect { y: area.bottom() - 1, height: 1, ..area });
        }
    }

    fn page<'a>(&self, view: EditorView<'a>, tab: Tab, area: Rect, left_out: &[ButtonGroup]) -> PaneBuilder<'a> {
        let mut page = PaneBuilder::new(view, self.metrics, area.width);
        match tab {
            Tab::Draw => {
                add_tools(&mut page);
                add_palette(&mut page, area.height);
            }
            Tab::Edit => {
                add_button_groups(&mut page, left_out);
                add_size(&mut page);
                add_panning(&mut page);
            }
            Tab::Levels => {
                add_level_buttons(&mut page);
                add_level_list(&mut page);
            }
            Tab::Review => add_review(&mut page),
        }
        page
    }

    /// The tab whose page is on screen, if any.
    pub fn open_tab(&self) -> Option<Tab> {
        self.panes.iter().find_map(|pane| if let PaneId::Page(tab) = pane.id { Some(tab) } else { None })
    }

    /// Whether the right column, or the page of the tabs, is folded away.
    pub fn is_folded(&self) -> bool {
        !self.panes.iter().any(|pane| matches!(pane.id, PaneId::Review | PaneId::Page(_)))
    }

    pub fn shows_review(&self) -> bool {
        self.panes.iter().any(|pane| matches!(pane.id, PaneId::Review | PaneId::Page(Tab::Review)))
    }

    pub fn item_at(&self, point: (i32, i32)) -> Option<&Item> {
        let pane = self.panes.iter().find(|pane| pane.area.contains(point))?;
        pane.visible_items().find(|(area, _)| area.contains(point)).map(|(_, item)| item)
    }

    /// The command that a click at a point gives. The board can be clicked too, but is not an item.
    pub fn command_at(&self, point: (i32, i32)) -> Option<EditorCommand> {
        self.item_at(point)?.command()
    }
}
