//! The pop-up that lists the editor's keys in a table, which has as many columns as fit and scrolls if it must.

use super::metrics::{CAPTION, DIVIDER};
use crate::app::editor::commands::{HelpSection, help_sections};
use crate::app::input::{InputDevice, InputEvent};
use crate::app::screen::{AppContext, PopUp, PopUpResponse};
use crate::app::widgets::{ACCENT, BACKGROUND, ScrollView, TEXT_SCROLL_STEP, TextButton, control_height};
use crate::view::{DrawList, Panel, Rect, TextShaper, TextStyle};

/// The least space between the pop-up and the edge of the window.
const MARGIN: i32 = 8;
const PADDING: i32 = 16;
/// The least and the greatest width of a column of keys with their descriptions.
const COLUMN_WIDTHS: (i32, i32) = (340, 380);
const MAX_COLUMNS: i32 = 3;
const COLUMN_GAP: i32 = 24;
const SECTION_GAP: i32 = 12;
const ROW_GAP: i32 = 5;
const CLOSE: &str = "Close";
const KEY: TextStyle = TextStyle::SMALL.bold();
const SECTION_HEADING: TextStyle = TextStyle::BODY.bold().coloured(ACCENT);

pub struct KeyHelp {
    device: InputDevice,
    shaper: TextShaper,
    scroll: ScrollView,
    mouse: Option<(i32, i32)>,
}

/// Wrapped texts, each with its rectangle, which is measured from the top left corner of the table.
#[derive(Default)]
struct Table {
    texts: Vec<(Rect, TextStyle, String)>,
    height: i32,
}

struct HelpLayout {
    outline: Rect,
    title: Rect,
    close: Rect,
    scroll: ScrollView,
    table: Table,
}

impl KeyHelp {
    pub fn new(device: InputDevice, shaper: &TextShaper) -> KeyHelp {
        KeyHelp { device, shaper: shaper.clone(), scroll: ScrollView::default(), mouse: None }
    }

    fn lay_out(&self, bounds: Rect) -> HelpLayout {
        let (sections, room) = (help_sections(self.device), bounds.inset(MARGIN, MARGIN));
        let span = room.width - 2 * PADDING + COLUMN_GAP;
        let columns = (span / (COLUMN_WIDTHS.0 + COLUMN_GAP)).min(MAX_COLUMNS).min(sections.len() as i32).max(1);
        let column_width = (span / columns - COLUMN_GAP).min(COLUMN_WIDTHS.1);
        let table = self.table(&sections, columns as usize, column_width);
        let header_height = control_height(self.device) + PADDING;
        let width = columns * (column_width + COLUMN_GAP) - COLUMN_GAP + 2 * PADDING;
        let outline = Rect::around(room.centre(), width, (header_height + table.height + MARGIN).min(room.height));
        let mut body = outline;
        let mut title = body.cut_top(header_height).inset(PADDING, PADDING / 2);
        let close = title.cut_right(TextButton::width_for(CLOSE, &self.shaper));
        body.cut_bottom(MARGIN);
        let mut scroll = self.scroll;
        scroll.arrange(body.inset(PADDING, 0), table.height);
        HelpLayout { outline, title, close, scroll, table }
    }

    /// Puts the sections into columns in their order, with the advice under them.
    fn table(&self, sections: &[HelpSection], columns: usize, column_width: i32) -> Table {
        let mut table = Table::default();
        for (sections, index) in sections.chunks(sections.len().div_ceil(columns)).zip(0..) {
            let mut column = Rect::new(index * (column_width + COLUMN_GAP), 0, column_width, 0);
            let keys = sections.iter().flat_map(|section| &section.rows).map(|(key, _)| self.shaper.width(key, KEY));
            let key_width = (keys.max().unwrap_or(0) + PADDING).min(column_width / 2);
            for section in sections {
                column.y += SECTION_GAP;
                column.y = self.add_text(&mut table, column, SECTION_HEADING, section.heading);
                for (key, description) in &section.rows {
                    let mut row = column;
                    let key_bottom = self.add_text(&mut table, row.cut_left(key_width), KEY, key);
                    column.y = key_bottom.max(self.add_text(&mut table, row, TextStyle::SMALL, description));
                }
            }
        }
        let width = columns as i32 * (column_width + COLUMN_GAP) - COLUMN_GAP;
        let below = Rect::new(0, table.height + SECTION_GAP, width, 0);
        self.add_text(&mut table, below, CAPTION, advice(self.device));
        table
    }

    /// Adds a text that is wrapped to the width of `area`, from its top. Returns where the next row starts.
    fn add_text(&self, table: &mut Table, area: Rect, style: TextStyle, text: &str) -> i32 {
        let area = Rect { height: self.shaper.wrap(text, style, Some(area.width.max(1))).height, ..area };
        table.texts.push((area, style, text.to_owned()));
        table.height = table.height.max(area.bottom() + ROW_GAP);
        area.bottom() + ROW_GAP
    }
}

fn advice(device: InputDevice) -> &'static str {
    match device {
        InputDevice::Keyboard => {
            "Hold Space to paint as you move. A line, rectangle or selection takes a press at each end."
        }
        InputDevice::Pad => "Hold A to paint as you move. A line, rectangle or selection takes a press at each end.",
        InputDevice::Touch => "The tools draw with what you have chosen in the palette.",
    }
}

/// Returns whether the key is one that scrolls.
fn scroll_for_key(scroll: &mut ScrollView, key_name: &str) -> bool {
    match key_name {
        "Up" | "PadUp" => scroll.scroll_by((-TEXT_SCROLL_STEP).into()),
        "Down" | "PadDown" => scroll.scroll_by(TEXT_SCROLL_STEP.into()),
        "PageUp" => scroll.turn_pages(-1),
        "PageDown" => scroll.turn_pages(1),
        "Home" => scroll.scroll_to(0),
        "End" => scroll.scroll_to(scroll.content().height),
        _ => return false,
    }
    true
}

impl PopUp for KeyHelp {
    /// Any key or click that does not scroll the table closes the pop-up.
    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> PopUpResponse {
        self.mouse = context.mouse;
        self.scroll = self.lay_out(context.surface().bounds()).scroll;
        if self.scroll.handle(event, TEXT_SCROLL_STEP, context.device) {
            return PopUpResponse::Stay;
        }
        match event {
            InputEvent::Press(key) | InputEvent::Repeat(key) if scroll_for_key(&mut self.scroll, key.key.name()) => {
                PopUpResponse::Stay
            }
            InputEvent::Press(_) | InputEvent::MouseDown(..) => PopUpResponse::Close,
            // The editor needs these to keep track of held keys.
            InputEvent::Release(_) | InputEvent::Focus(_) => PopUpResponse::Pass,
            _ => PopUpResponse::Stay,
        }
    }

    fn draw(&self, list: &mut DrawList) {
        let HelpLayout { outline, title, close, scroll, table } = self.lay_out(list.bounds());
        list.fill(list.bounds(), BACKGROUND.faded(0.75));
        Panel::draw_frame(list, outline, ACCENT);
        let heading = if self.device == InputDevice::Keyboard { "The editor's keys" } else { "How to edit" };
        list.label(title, TextStyle::HEADING, heading);
        TextButton::new(close, CLOSE).draw(list, self.mouse);
        list.fill(Rect { y: scroll.area().y - 1, height: 1, ..scroll.area() }, DIVIDER);
        scroll.draw(list, |list, content| {
            for (area, style, text) in &table.texts {
                let area = area.moved((content.x, content.y));
                if !area.overlap(scroll.area()).is_empty() {
                    list.paragraph(area, *style, text);
                }
            }
        });
    }
}
