//! What every page of the menu has: its header and footer, its areas, and the meaning of keys and clicks.

use std::cell::RefCell;
use std::sync::Arc;

use super::context::AppContext;
use crate::app::input::{Bindings, InputEvent};
use crate::app::widgets::{ACCENT, BACKGROUND, Button, ChoiceList, Hotspots, KeyHints, ListRow, RAISED, RowPart};
use crate::pack::{Align, Colour, Command, Font, Image};
use crate::source::Report;
use crate::view::{DrawList, PanelLine, Rect, fitted};

const WIDTH: i32 = 800;
const HEIGHT: i32 = 600;
/// All that lies between the header and the footer.
pub const BODY: Rect = Rect { x: 16, y: 86, width: 756, height: 476 };
pub const LIST: Rect = Rect { width: 408, ..BODY };
pub const BESIDE_LIST: Rect = Rect { x: 448, width: 336, ..BODY };
pub const PREVIEW: Rect = Rect { height: 272, ..BESIDE_LIST };
pub const DETAILS: Rect = Rect { y: 370, height: 204, ..BESIDE_LIST };
const BACK_BUTTON: Rect = Rect { x: 16, y: 16, width: 96, height: 36 };

/// What a key or a click means in the menu.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MenuKey {
    Vertical(i64),
    Horizontal(i64),
    /// By so many pages. Home and End go by more than there are.
    Pages(i64),
    Accept,
    /// A click on the selected row's button.
    Button,
    Back,
    Delete,
    Other(Command),
}

pub struct MenuFrame {
    bindings: Bindings,
    font: Font,
    pub icon: Arc<Image>,
    /// Stands in for Gridling's own name.
    pub exported_title: Option<String>,
    /// Of the footer that was drawn last.
    hotspots: RefCell<Hotspots>,
}

impl MenuFrame {
    pub fn new(context: &AppContext) -> MenuFrame {
        // The menu uses the bundled art, so that no mod can take it down.
        MenuFrame {
            bindings: Bindings::new(None, &context.preferences),
            font: Font::bundled(),
            icon: context.icon(),
            exported_title: context.exported.as_ref().map(|bundle| bundle.label.title.clone()),
            hotspots: RefCell::default(),
        }
    }

    pub fn meaning_of(&self, event: &InputEvent) -> Option<MenuKey> {
        let pressed = match event {
            InputEvent::MouseDown(key, point) if key.is_left_button() => return self.meaning_of_click(*point),
            InputEvent::Press(key) | InputEvent::Repeat(key) | InputEvent::MouseDown(key, _) => key,
            _ => return None,
        };
        match (pressed.place.as_ref().unwrap_or(&pressed.key).name(), self.bindings.command(pressed)) {
            ("Up" | "KeyW" | "PadUp", _) => Some(MenuKey::Vertical(-1)),
            ("Down" | "KeyS" | "PadDown", _) => Some(MenuKey::Vertical(1)),
            ("Left" | "KeyA" | "PadLeft", _) => Some(MenuKey::Horizontal(-1)),
            ("Right" | "KeyD" | "PadRight" | "Tab", _) => Some(MenuKey::Horizontal(1)),
            ("PageUp" | "PadL", _) => Some(MenuKey::Pages(-1)),
            ("PageDown" | "PadR", _) => Some(MenuKey::Pages(1)),
            ("Home", _) => Some(MenuKey::Pages(i32::MIN.into())),
            ("End", _) => Some(MenuKey::Pages(i32::MAX.into())),
            _ if matches!(event, InputEvent::Repeat(_)) => None,
            ("Enter" | "Space" | "PadStart", _) | (_, Some(Command::Confirm)) => Some(MenuKey::Accept),
            ("Escape" | "PadB" | "MouseRight" | "MouseBack", _) | (_, Some(Command::Menu)) => Some(MenuKey::Back),
            ("Delete" | "Backspace" | "PadX", _) => Some(MenuKey::Delete),
            (_, command) => command.map(MenuKey::Other),
        }
    }

    fn meaning_of_click(&self, point: (i32, i32)) -> Option<MenuKey> {
        let command = self.hotspots.borrow().command_at(point)?;
        Some(if command == Command::Menu { MenuKey::Back } else { MenuKey::Other(command) })
    }

    /// The same on a page with a list, whose selection this moves. What only moves it has no further meaning.
    pub fn meaning_in(
        &self,
        list: &mut ChoiceList,
        rows: &[ListRow],
        event: &InputEvent,
        context: &AppContext,
    ) -> Option<MenuKey> {
        let clicked = list.follow_mouse(event, context.mouse, rows).map(|part| match part {
            RowPart::Body => MenuKey::Accept,
            RowPart::Arrow(by) => MenuKey::Horizontal(by),
            RowPart::Button => MenuKey::Button,
        });
        match clicked.or_else(|| self.meaning_of(event))? {
            MenuKey::Vertical(by) => list.move_by(by, rows.len()),
            MenuKey::Pages(pages) => list.turn_pages(pages, rows.len()),
            key => return Some(key),
        }
        None
    }

    /// The first page, with nothing between its header and its footer.
    pub fn first_page(&self, heading: &str, hints: &str, context: &AppContext) -> DrawList {
        let mut list = self.blank_page();
        list.sprite(&self.icon, Rect::new(16, 2, 64, 64), Colour::WHITE);
        match &self.exported_title {
            Some(title) => list.text((92, 16), Align::Left, 4, Colour::WHITE, &fitted(title, 28)),
            None => {
                list.text((92, 16), Align::Left, 4, Colour::WHITE, "GRIDLING");
                list.text((WIDTH - 16, 26), Align::Right, 2, ACCENT, heading);
            }
        }
        let hotspots = self.draw_footer(&mut list, self.with_commands(KeyHints::default().text(hints)), context.mouse);
        self.hotspots.replace(hotspots);
        list
    }

    /// Any other page. `aside` goes at the header's right.
    pub fn page(&self, heading: &str, aside: &str, hints: &str, context: &AppContext) -> DrawList {
        let mut list = self.blank_page();
        Button::new(BACK_BUTTON, "< Back").draw(&mut list, context.mouse);
        list.text((132, 20), Align::Left, 3, Colour::WHITE, &fitted(heading, if aside.is_empty() { 36 } else { 18 }));
        list.text((WIDTH - 16, 26), Align::Right, 2, ACCENT, aside);
        let hints = KeyHints::default().text(hints).command(&self.bindings, Command::Menu, "back");
        let mut hotspots = self.draw_footer(&mut list, self.with_commands(hints), context.mouse);
        hotspots.0.push((BACK_BUTTON, Command::Menu));
        self.hotspots.replace(hotspots);
        list
    }

    fn blank_page(&self) -> DrawList {
        let mut list = DrawList::new(WIDTH, HEIGHT, BACKGROUND, &self.font);
        list.fill(Rect::new(0, 0, WIDTH, 68), RAISED);
        list.fill(Rect::new(0, 68, WIDTH, 2), ACCENT);
        list
    }

    fn with_commands(&self, hints: KeyHints) -> KeyHints {
        hints.command(&self.bindings, Command::Help, "help").command(&self.bindings, Command::Mute, "mute").command(
            &self.bindings,
            Command::Fullscreen,
            "full screen",
        )
    }

    pub fn draw_footer(&self, list: &mut DrawList, hints: KeyHints, mouse: Option<(i32, i32)>) -> Hotspots {
        list.fill(Rect::new(0, HEIGHT - 22, WIDTH, 22), RAISED);
        hints.draw(list, (WIDTH / 2, HEIGHT - 16), mouse)
    }
}

pub fn fault_lines(report: &Report) -> Vec<PanelLine> {
    report.errors().take(2).flat_map(|fault| PanelLine::of_fault(fault, DETAILS.width)).collect()
}
