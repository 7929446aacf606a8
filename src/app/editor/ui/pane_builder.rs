//! Stacks a pane's items from the top down, and wraps its buttons into rows.

use super::metrics::{GAP, Metrics, PADDING, SECTION_GAP};
use super::pane::{EditorButton, Item, Pane, PaneId};
use crate::app::editor::commands::{EditorCommand, FileCommand, ScreenCommand, label_of, mirror_label};
use crate::app::editor::state::EditorView;
use crate::app::widgets::ButtonState;
use crate::edit::{CanvasCommand, Mirror, SaveLocation};
use crate::view::{Rect, TextStyle};

/// The least space on each side of a button's label.
const LABEL_PADDING: i32 = 8;

pub struct PaneBuilder<'a> {
    pub view: EditorView<'a>,
    pub metrics: Metrics,
    /// The width that items may fill, which is the pane's without its padding.
    pub width: i32,
    /// The bottom of the lowest item.
    bottom: i32,
    /// The space to leave above the next item.
    next_gap: i32,
    items: Vec<(Rect, Item)>,
}

impl<'a> PaneBuilder<'a> {
    pub fn new(view: EditorView<'a>, metrics: Metrics, pane_width: i32) -> PaneBuilder<'a> {
        let width = (pane_width - 2 * PADDING).max(1);
        PaneBuilder { view, metrics, width, bottom: 0, next_gap: SECTION_GAP, items: Vec::new() }
    }

    /// The height of a pane that shows all the items so far.
    pub fn height(&self) -> i32 {
        self.bottom + SECTION_GAP
    }

    pub fn finish(self, id: PaneId, area: Rect) -> Pane {
        Pane::scrolling(id, area, self.height(), self.items)
    }

    /// Leaves a wider space above the next item.
    pub fn end_section(&mut self) {
        self.next_gap = SECTION_GAP;
    }

    fn next_row(&mut self, height: i32) -> Rect {
        let row = Rect::new(PADDING, self.bottom + self.next_gap, self.width, height);
        (self.bottom, self.next_gap) = (row.bottom(), GAP);
        row
    }

    /// Adds an item that is as wide as the pane.
    pub fn row(&mut self, height: i32, item: Item) {
        let row = self.next_row(height);
        self.items.push((row, item));
    }

    pub fn label(&mut self, text: &str, style: TextStyle) {
        self.row(style.line_height(), Item::Label(text.to_owned(), style));
    }

    pub fn paragraph(&mut self, text: &str, style: TextStyle) {
        self.row(self.text_height(text, style, self.width), Item::Paragraph(text.to_owned(), style));
    }

    pub fn text_height(&self, text: &str, style: TextStyle, width: i32) -> i32 {
        self.view.assets.render_assets.shaper.wrap(text, style, Some(width.max(1))).height
    }

    /// Adds items that touch each other, in rows of `columns`.
    pub fn grid(&mut self, items: impl ExactSizeIterator<Item = Item>, columns: i32, row_height: i32) {
        let area = self.next_row(items.len().div_ceil(columns as usize) as i32 * row_height);
        let edge = |column: i32| area.x + area.width * column / columns;
        for (item, index) in items.zip(0..) {
            let (column, y) = (index % columns, area.y + index / columns * row_height);
            self.items.push((Rect::new(edge(column), y, edge(column + 1) - edge(column), row_height), item));
        }
    }

    /// Adds buttons with icons, in rows of `columns`.
    pub fn tools(&mut self, commands: &[EditorCommand], columns: i32, height: i32) {
        for buttons in sized_buttons(commands, self.view, self.metrics).chunks(columns as usize) {
            let mut row = self.next_row(height);
            for (&(button, _), index) in buttons.iter().zip(0..) {
                self.items.push((row.cut_left((row.width + GAP) / (columns - index) - GAP), Item::Tool(button)));
                row.cut_left(GAP);
            }
        }
    }

    /// Adds a heading with buttons to its right, or under it if they do not fit there.
    pub fn heading_with(&mut self, heading: &str, commands: &[EditorCommand]) {
        let (buttons, style) = (sized_buttons(commands, self.view, self.metrics), self.metrics.heading());
        if self.view.assets.render_assets.shaper.width(heading, style) + GAP + row_width(&buttons) > self.width {
            self.label(heading, style);
            return self.buttons(commands);
        }
        let mut row = self.next_row(self.metrics.control_height);
        self.items.extend(fill_row(row.cut_right(row_width(&buttons)), &buttons));
        self.items.push((row, Item::Label(heading.to_owned(), style)));
    }

    /// Adds the commands' buttons, in as few rows as they fit in. Each row is stretched to the pane's width.
    pub fn buttons(&mut self, commands: &[EditorCommand]) {
        let buttons = sized_buttons(commands, self.view, self.metrics);
        // The rows are filled only as far as is needed, so that the last one does not get a lone button.
        let row_count = wrap(&buttons, self.width).len();
        let narrower = (1..self.width).rev().step_by(GAP as usize);
        let limit = narrower.take_while(|&limit| wrap(&buttons, limit).len() == row_count).last();
        for buttons in wrap(&buttons, limit.unwrap_or(self.width)) {
            let row = self.next_row(self.metrics.control_height);
            self.items.extend(fill_row(row, buttons));
        }
    }
}

/// A button with the least width that shows its label.
pub type SizedButton = (EditorButton, i32);

pub fn sized_buttons(commands: &[EditorCommand], view: EditorView, metrics: Metrics) -> Vec<SizedButton> {
    let sized = |&command: &EditorCommand| {
        let usual_label = label_of(command)?;
        let label = match command {
            EditorCommand::Canvas(CanvasCommand::NextMirror) => mirror_label(view.canvas.mirror()),
            EditorCommand::AskBot if view.review.win_rate().is_some() => "Ask the next bot",
            _ => usual_label,
        };
        // The usual label is the widest, so a button does not move the others when its label changes.
        let width = view.assets.render_assets.shaper.width(usual_label, metrics.text) + 2 * LABEL_PADDING;
        Some((EditorButton { command, label, state: state_of(command, view) }, width.max(metrics.control_height)))
    };
    commands.iter().filter_map(sized).collect()
}

fn state_of(command: EditorCommand, view: EditorView) -> ButtonState {
    let (history, canvas) = (&view.document.history, view.canvas);
    let selected_if = |is_on: bool| if is_on { ButtonState::Selected } else { ButtonState::Normal };
    let enabled_if = |is_possible: bool| if is_possible { ButtonState::Normal } else { ButtonState::Disabled };
    match command {
        EditorCommand::Canvas(CanvasCommand::ChooseTool(tool)) => selected_if(tool == canvas.tool()),
        EditorCommand::Canvas(CanvasCommand::NextMirror) => selected_if(canvas.mirror() != Mirror::default()),
        EditorCommand::Canvas(CanvasCommand::Cut | CanvasCommand::Copy) => enabled_if(canvas.selection().is_some()),
        EditorCommand::File(FileCommand::Rename) => enabled_if(*view.location == SaveLocation::OwnMaps),
        EditorCommand::Undo => enabled_if(history.can_undo()),
        EditorCommand::Redo => enabled_if(history.can_redo()),
        EditorCommand::Screen(ScreenCommand::Play) | EditorCommand::AskBot => enabled_if(!view.review.has_errors()),
        _ => ButtonState::Normal,
    }
}

/// The least width of a row of buttons.
pub fn row_width(buttons: &[SizedButton]) -> i32 {
    buttons.iter().map(|(_, width)| width + GAP).sum::<i32>() - GAP
}

/// Splits buttons into rows of at most `limit` pixels. A button that is wider than that gets a row of its own.
fn wrap(mut buttons: &[SizedButton], limit: i32) -> Vec<&[SizedButton]> {
    let mut rows = Vec::new();
    while !buttons.is_empty() {
        let count = (1..=buttons.len()).rfind(|&count| row_width(&buttons[..count]) <= limit).unwrap_or(1);
        let (row, rest) = buttons.split_at(count);
        rows.push(row);
        buttons = rest;
    }
    rows
}

/// Stretches buttons across a row. They get equal widths if their labels allow that, and equal padding otherwise.
pub fn fill_row(mut row: Rect, buttons: &[SizedButton]) -> Vec<(Rect, Item)> {
    let mut items = Vec::new();
    let equal_width = (row.width + GAP) / (buttons.len() as i32).max(1) - GAP;
    let can_be_equal = buttons.iter().all(|&(_, width)| width <= equal_width);
    for (index, &(button, min_width)) in buttons.iter().enumerate() {
        let remaining = &buttons[index..];
        let count = remaining.len() as i32;
        let width = if can_be_equal {
            (row.width + GAP) / count - GAP
        } else {
            min_width + (row.width - row_width(remaining)) / count
        };
        items.push((row.cut_left(width), Item::Button(button)));
        row.cut_left(GAP);
    }
    items
}
