//! Draws the editor's window, and each kind of item in its panes.

use super::board_painter::{draw_board, draw_character};
use super::layout::EditorLayout;
use super::metrics::{Arrangement, CAPTION, GAP, MAX_TEXT_CHARACTERS};
use super::pane::{EditorButton, Item, Pane, Tab};
use super::review_section::{problem_colour, problem_text_area};
use super::status_line::draw_status_line;
use super::tool_icons::{ICON_SIZE, ToolIcons};
use crate::app::editor::commands::swatch_key;
use crate::app::editor::state::{EditorView, draw_swatch_picture};
use crate::app::input::InputDevice;
use crate::app::widgets::{ACCENT, BACKGROUND, ButtonState, CORNER_RADIUS, DIVIDER, KeyCap, RAISED, TextButton};
use crate::pack::{Align, Colour};
use crate::source::printable;
use crate::view::{DrawList, Projection, Rect, Surface, TextStyle};
use crate::world::PIXELS_PER_CELL;

/// The greatest width and height of a swatch's picture.
const PICTURE_SIZE: i32 = 32;
/// The thickness of the line under the open tab.
const TAB_UNDERLINE: i32 = 3;

pub fn draw_editor(
    view: EditorView,
    layout: &EditorLayout,
    icons: &ToolIcons,
    surface: Surface,
    mouse: Option<(i32, i32)>,
) -> DrawList {
    let mut list = DrawList::new(surface, BACKGROUND, &view.assets.render_assets.shaper);
    draw_board(&mut list, view);
    for &divider in &layout.dividers {
        list.fill(divider, DIVIDER);
    }
    for pane in &layout.panes {
        let mouse = mouse.filter(|&point| pane.area.contains(point));
        PanePainter { view, layout, icons, mouse }.draw(&mut list, pane);
    }
    draw_status_line(&mut list, view, layout, mouse);
    list
}

struct PanePainter<'a> {
    view: EditorView<'a>,
    layout: &'a EditorLayout,
    icons: &'a ToolIcons,
    /// The mouse's position, if it is over the pane.
    mouse: Option<(i32, i32)>,
}

impl PanePainter<'_> {
    fn draw(&self, list: &mut DrawList, pane: &Pane) {
        pane.scroll.draw(list, |list, _| {
            for (area, item) in pane.visible_items() {
                self.draw_item(list, area, item);
            }
        });
    }

    fn draw_item(&self, list: &mut DrawList, area: Rect, item: &Item) {
        match item {
            Item::Button(button) => {
                let style = self.layout.metrics.text.centred();
                TextButton { style, state: button.state, ..TextButton::new(area, button.label) }.draw(list, self.mouse);
            }
            Item::Tool(button) => self.draw_tool(list, area, button),
            Item::Label(text, style) => _ = list.label(area, *style, text),
            Item::Paragraph(text, style) => _ = list.paragraph(area, *style, text),
            Item::SwatchRow(index) => self.draw_named_swatch(list, area, *index),
            Item::SwatchTile(index) => {
                self.draw_choice(list, area, false);
                self.draw_swatch_picture(list, area, *index);
                // A picture almost fills its tile, so the outline goes over its corners.
                if self.is_chosen_swatch(*index) {
                    list.outline_rounded(area, CORNER_RADIUS / 2, 2, ACCENT);
                }
            }
            Item::Level(index) => self.draw_level(list, area, *index),
            Item::Problem { text, is_error, cell } => self.draw_problem(list, area, text, *is_error, cell.is_some()),
            Item::Tab(tab) => self.draw_tab(list, area, *tab),
            Item::Fold => {
                let colour = if self.is_hovered(area) { Colour::WHITE } else { Colour::MUTED };
                list.mark_target(area);
                let arrow = match (self.layout.metrics.arrangement, self.layout.is_folded()) {
                    (Arrangement::Columns, false) => "›",
                    (Arrangement::Columns, true) => "‹",
                    (_, false) => "↓",
                    (_, true) => "↑",
                };
                list.label(area, TextStyle::BODY.bold().centred().coloured(colour), arrow);
            }
        }
    }

    fn is_hovered(&self, area: Rect) -> bool {
        self.mouse.is_some_and(|point| area.contains(point))
    }

    fn draw_tool(&self, list: &mut DrawList, area: Rect, button: &EditorButton) {
        TextButton { state: button.state, ..TextButton::new(area, "") }.draw(list, self.mouse);
        let colour = match button.state {
            _ if self.is_hovered(area) => BACKGROUND,
            ButtonState::Selected => ACCENT,
            ButtonState::Normal | ButtonState::Disabled => Colour::WHITE,
        };
        let (mut inside, style) = (area.inset(0, GAP), TextStyle::SMALL.centred().coloured(colour));
        if inside.height >= ICON_SIZE + style.line_height() {
            list.label(inside.cut_bottom(style.line_height()), style, button.label);
        }
        self.icons.draw(list, button.command, inside.centre(), colour);
    }

    fn is_chosen_swatch(&self, index: usize) -> bool {
        self.view.palette.ink_at(index) == Some(self.view.canvas.ink())
    }

    /// Draws the background of one entry of a list, and returns the style for its name.
    fn draw_choice(&self, list: &mut DrawList, area: Rect, is_chosen: bool) -> TextStyle {
        list.mark_target(area);
        if is_chosen || self.is_hovered(area) {
            list.fill_rounded(area, CORNER_RADIUS, RAISED);
        }
        if is_chosen {
            list.outline_rounded(area, CORNER_RADIUS, 2, ACCENT);
        }
        self.layout.metrics.text.coloured(if is_chosen { ACCENT } else { Colour::WHITE })
    }

    fn draw_named_swatch(&self, list: &mut DrawList, mut area: Rect, index: usize) {
        let swatch = &self.view.palette.swatches()[index];
        let style = self.draw_choice(list, area, self.is_chosen_swatch(index));
        self.draw_swatch_picture(list, area.cut_left(area.height), index);
        area.cut_right(GAP);
        let mut lines = area.inset(GAP, GAP);
        let mut first_line = if swatch.about.is_empty() { lines } else { lines.cut_top(lines.height / 2) };
        if let Some(key) = swatch_key(index).map(KeyCap)
            && self.layout.metrics.device == InputDevice::Keyboard
        {
            key.draw(list, first_line.cut_right(key.width(&list.shaper)), BACKGROUND);
        }
        list.label(first_line, style, &printable(&swatch.name, MAX_TEXT_CHARACTERS));
        list.label(lines, CAPTION, &printable(&swatch.about, MAX_TEXT_CHARACTERS));
    }

    /// Draws a swatch's picture in the middle of `area`, at a whole multiple of the size of a cell's art.
    fn draw_swatch_picture(&self, list: &mut DrawList, area: Rect, index: usize) {
        let (character, interface) = (self.view.palette.swatches()[index].characters[0], list.projection());
        let max = interface.thickness(PICTURE_SIZE);
        let side = if max < PIXELS_PER_CELL { max } else { max - max % PIXELS_PER_CELL };
        let square = Rect::around(interface.apply(area).centre(), side, side);
        list.projected(Projection::DEVICE, |list| {
            draw_swatch_picture(list, square, character, self.view.assets);
            list.outline_rounded(square.grown(1), 0, 1, DIVIDER);
        });
        if self.view.palette.is_lookalike(character) {
            draw_character(list, square, character);
        }
    }

    fn draw_level(&self, list: &mut DrawList, area: Rect, index: usize) {
        let version = self.view.document.version();
        let style = self.draw_choice(list, area, index == self.view.document.level());
        let mut row = area.inset(2 * GAP, 0);
        let widest_number = "0".repeat(version.level_count().to_string().len());
        let number = row.cut_left(list.shaper.width(&widest_number, style) + GAP);
        list.label(number, style.coloured(Colour::MUTED).aligned(Align::Right), &(index + 1).to_string());
        row.cut_left(3 * GAP);
        list.label(row, style, &printable(version.title(index), MAX_TEXT_CHARACTERS));
    }

    fn draw_problem(&self, list: &mut DrawList, card: Rect, text: &str, is_error: bool, is_clickable: bool) {
        let (colour, style) = (problem_colour(is_error), self.layout.metrics.text);
        let opacity = if is_clickable && self.is_hovered(card) { 0.24 } else { 0.12 };
        list.fill_rounded(card, CORNER_RADIUS, colour.faded(opacity).over(BACKGROUND));
        list.outline_rounded(card, CORNER_RADIUS, 1, colour);
        if is_clickable {
            list.mark_target(card);
        }
        let area = problem_text_area(card);
        let height = list.shaper.wrap(text, style, Some(area.width)).height;
        list.paragraph(Rect { y: area.y + (area.height - height) / 2, ..area }, style, text);
    }

    fn draw_tab(&self, list: &mut DrawList, mut area: Rect, tab: Tab) {
        let (is_open, problems) = (self.layout.open_tab() == Some(tab), self.view.review.problems());
        let colour = match problems.first() {
            Some(worst) if tab == Tab::Review => problem_colour(worst.is_error),
            _ if is_open => ACCENT,
            _ if self.is_hovered(area) => Colour::WHITE,
            _ => Colour::MUTED,
        };
        list.mark_target(area);
        list.label(area, self.layout.metrics.text.bold().centred().coloured(colour), tab.label());
        if is_open {
            list.fill(area.cut_bottom(TAB_UNDERLINE), colour);
        }
    }
}
