//! What all menu pages share: the header and footer, the layout's rectangles, and the meaning of keys and clicks.

use std::cell::RefCell;
use std::sync::Arc;

use super::context::AppContext;
use crate::app::input::{InputEvent, KeyBindings};
use crate::app::widgets::{ACCENT, BACKGROUND, ChoiceList, Hotspots, KeyHints, ListRow, RAISED, RowPart, TextButton};
use crate::pack::{Align, Colour, Command, Image};
use crate::source::Report;
use crate::view::{DrawList, OldText, PanelLine, Rect, TextShaper, ellipsise};

const WIDTH: i32 = 800;
const HEIGHT: i32 = 600;
/// The area between the header and the footer. Most pages divide it into `LIST`, `PREVIEW` and `DETAILS`.
pub const BODY: Rect = Rect { x: 16, y: 86, width: 756, height: 476 };
pub const LIST: Rect = Rect { width: 408, ..BODY };
pub const BESIDE_LIST: Rect = Rect { x: 448, width: 336, ..BODY };
pub const PREVIEW: Rect = Rect { height: 272, ..BESIDE_LIST };
pub const DETAILS: Rect = Rect { y: 370, height: 204, ..BESIDE_LIST };
const BACK_BUTTON: Rect = Rect { x: 16, y: 16, width: 96, height: 36 };

/// What a key or a click means in the menu. Steps are negative for up and left.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MenuInput {
    Vertical(i64),
    Horizontal(i64),
    /// Scrolls by this many pages. Home and End use a number that is large enough to reach either end.
    Pages(i64),
    Accept,
    /// A click on the selected row's labelled button, such as "Options".
    RowButton,
    Back,
    Delete,
    /// A command that is not for navigation, such as Help or Mute.
    Command(Command),
}

/// Draws a menu page's header and footer, and translates its input events to `MenuInput`.
pub struct MenuFrame {
    bindings: KeyBindings,
    pub icon: Arc<Image>,
    /// An exported game's title, which the header shows instead of "GRIDLING".
    pub exported_title: Option<String>,
    /// The clickable areas of the header and footer that were drawn last.
    hotspots: RefCell<Hotspots>,
}

impl MenuFrame {
    pub fn new(context: &AppContext) -> MenuFrame {
        // The menu uses the bundled font, so that no mod can break it.
        MenuFrame {
            bindings: KeyBindings::new(None, &context.preferences),
            icon: context.icon(),
            exported_title: context.exported.as_ref().map(|bundle| bundle.label.title.clone()),
            hotspots: RefCell::default(),
        }
    }

    pub fn translate(&self, event: &InputEvent) -> Option<MenuInput> {
        let pressed = match event {
            InputEvent::MouseDown(key, point) if key.is_left_button() => return self.translate_click(*point),
            InputEvent::Press(key) | InputEvent::Repeat(key) | InputEvent::MouseDown(key, _) => key,
            _ => return None,
        };
        match (pressed.physical.as_ref().unwrap_or(&pressed.key).name(), self.bindings.command(pressed)) {
            ("Up" | "KeyW" | "PadUp", _) => Some(MenuInput::Vertical(-1)),
            ("Down" | "KeyS" | "PadDown", _) => Some(MenuInput::Vertical(1)),
            ("Left" | "KeyA" | "PadLeft", _) => Some(MenuInput::Horizontal(-1)),
            ("Right" | "KeyD" | "PadRight" | "Tab", _) => Some(MenuInput::Horizontal(1)),
            ("PageUp" | "PadL", _) => Some(MenuInput::Pages(-1)),
            ("PageDown" | "PadR", _) => Some(MenuInput::Pages(1)),
            ("Home", _) => Some(MenuInput::Pages(i32::MIN.into())),
            ("End", _) => Some(MenuInput::Pages(i32::MAX.into())),
            _ if matches!(event, InputEvent::Repeat(_)) => None,
            ("Enter" | "Space" | "PadStart", _) | (_, Some(Command::Confirm)) => Some(MenuInput::Accept),
            ("Escape" | "PadB" | "MouseRight" | "MouseBack", _) | (_, Some(Command::Menu)) => Some(MenuInput::Back),
            ("Delete" | "Backspace" | "PadX", _) => Some(MenuInput::Delete),
            (_, command) => command.map(MenuInput::Command),
        }
    }

    fn translate_click(&self, point: (i32, i32)) -> Option<MenuInput> {
        let command = self.hotspots.borrow().command_at(point)?;
        Some(if command == Command::Menu { MenuInput::Back } else { MenuInput::Command(command) })
    }

    /// Translates an event on a page with a list. Returns `None` for an event that only moves the list's selection.
    pub fn navigate_list(
        &self,
        list: &mut ChoiceList,
        rows: &[ListRow],
        event: &InputEvent,
        context: &AppContext,
    ) -> Option<MenuInput> {
        let clicked = list.follow_mouse(event, context.mouse, rows).map(|part| match part {
            RowPart::Body => MenuInput::Accept,
            RowPart::Arrow(by) => MenuInput::Horizontal(by),
            RowPart::Button => MenuInput::RowButton,
        });
        match clicked.or_else(|| self.translate(event))? {
            MenuInput::Vertical(by) => list.move_by(by, rows.len()),
            MenuInput::Pages(pages) => list.turn_pages(pages, rows.len()),
            input => return Some(input),
        }
        None
    }

    /// Draws the main menu's header and footer. The caller adds the body.
    pub fn draw_main_page(&self, heading: &str, hints: &str, context: &AppContext) -> DrawList {
        let mut list = self.blank_page(context);
        list.sprite(&self.icon, Rect::new(16, 2, 64, 64), Colour::WHITE);
        match &self.exported_title {
            Some(title) => list.old_text((92, 16), Align::Left, 4, Colour::WHITE, &ellipsise(title, 28)),
            None => {
                list.old_text((92, 16), Align::Left, 4, Colour::WHITE, "GRIDLING");
                list.old_text((WIDTH - 16, 26), Align::Right, 2, ACCENT, heading);
            }
        }
        let hints = self.add_common_hints(KeyHints::default().text(hints));
        self.hotspots.replace(self.draw_footer(&mut list, hints, context.mouse));
        list
    }

    /// Draws a page's header, with a Back button and `aside` at the right, and its footer. The caller adds the body.
    pub fn draw_page(&self, heading: &str, aside: &str, hints: &str, context: &AppContext) -> DrawList {
        let mut list = self.blank_page(context);
        TextButton::new(BACK_BUTTON, "< Back").draw(&mut list, context.mouse);
        let columns = if aside.is_empty() { 36 } else { 18 };
        list.old_text((132, 20), Align::Left, 3, Colour::WHITE, &ellipsise(heading, columns));
        list.old_text((WIDTH - 16, 26), Align::Right, 2, ACCENT, aside);
        let hints = KeyHints::default().text(hints).command(&self.bindings, Command::Menu, "back");
        let mut hotspots = self.draw_footer(&mut list, self.add_common_hints(hints), context.mouse);
        hotspots.0.push((BACK_BUTTON, Command::Menu));
        self.hotspots.replace(hotspots);
        list
    }

    fn blank_page(&self, context: &AppContext) -> DrawList {
        let mut list = DrawList::new(context.surface(), BACKGROUND, &TextShaper::bundled());
        list.fill(Rect::new(0, 0, WIDTH, 68), RAISED);
        list.fill(Rect::new(0, 68, WIDTH, 2), ACCENT);
        list
    }

    fn add_common_hints(&self, hints: KeyHints) -> KeyHints {
        let hints = hints.command(&self.bindings, Command::Help, "help").command(&self.bindings, Command::Mute, "mute");
        hints.command(&self.bindings, Command::Fullscreen, "full screen")
    }

    pub fn draw_footer(&self, list: &mut DrawList, hints: KeyHints, mouse: Option<(i32, i32)>) -> Hotspots {
        list.fill(Rect::new(0, HEIGHT - 22, WIDTH, 22), RAISED);
        hints.draw(list, (WIDTH / 2, HEIGHT - 16), mouse)
    }
}

/// The first two errors of a report, laid out for the `DETAILS` area.
pub fn error_lines(report: &Report) -> Vec<PanelLine> {
    report.errors().take(2).flat_map(|error| PanelLine::of_error(error, DETAILS.width)).collect()
}
