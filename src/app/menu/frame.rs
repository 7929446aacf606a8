//! What every page of the menu has: its header and footer, its areas, and the meaning of keys.

use std::sync::Arc;

use crate::app::bindings::Bindings;
use crate::app::context::AppContext;
use crate::app::input::InputEvent;
use crate::app::widgets::{ACCENT, Hints, RAISED};
use crate::pack::{Align, Colour, Command, Font, Image, Images};
use crate::source::Report;
use crate::view::{DrawList, Line, Rect, shortened};

const WIDTH: i32 = 720;
const HEIGHT: i32 = 540;
pub const LIST: Rect = Rect { x: 24, y: 96, width: 312, height: 280 };
pub const DETAILS: Rect = Rect { x: 24, y: 392, width: 672, height: 120 };
pub const PREVIEW: Rect = Rect { x: 360, y: 84, width: 336, height: 296 };

const BACKGROUND: Colour = Colour::hex(0x10141f);

/// What a key means in the menu.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MenuKey {
    Vertical(i64),
    Horizontal(i64),
    Accept,
    Back,
    Delete,
    Other(Command),
}

pub struct Frame {
    bindings: Bindings,
    font: Font,
    pub icon: Arc<Image>,
}

impl Frame {
    pub fn new(context: &AppContext) -> Frame {
        // The menu uses the bundled art, so that no mod can take it down.
        Frame {
            bindings: Bindings::new(None, &context.preferences),
            font: Font::bundled(),
            icon: Image::bundled(Images::ICON),
        }
    }

    pub fn meaning_of(&self, event: &InputEvent) -> Option<MenuKey> {
        let (InputEvent::Press(pressed) | InputEvent::Repeat(pressed)) = event else { return None };
        match (pressed.place.as_ref().unwrap_or(&pressed.key).name(), self.bindings.command(pressed)) {
            ("Up" | "KeyW" | "PadUp", _) => Some(MenuKey::Vertical(-1)),
            ("Down" | "KeyS" | "PadDown", _) => Some(MenuKey::Vertical(1)),
            ("Left" | "KeyA" | "PadLeft", _) => Some(MenuKey::Horizontal(-1)),
            ("Right" | "KeyD" | "PadRight" | "Tab", _) => Some(MenuKey::Horizontal(1)),
            _ if matches!(event, InputEvent::Repeat(_)) => None,
            ("Enter" | "Space" | "PadStart", _) | (_, Some(Command::Confirm)) => Some(MenuKey::Accept),
            ("Escape" | "PadB", _) | (_, Some(Command::Menu)) => Some(MenuKey::Back),
            ("Delete" | "Backspace" | "PadX", _) => Some(MenuKey::Delete),
            (_, command) => command.map(MenuKey::Other),
        }
    }

    /// A page with nothing between its header and its footer.
    pub fn page(&self, heading: &str, hints: &str) -> DrawList {
        let mut list = DrawList::new(WIDTH, HEIGHT, BACKGROUND, &self.font);
        list.fill(Rect::new(0, 0, WIDTH, 68), RAISED);
        list.fill(Rect::new(0, 68, WIDTH, 2), ACCENT);
        list.sprite(&self.icon, Rect::new(20, 2, 64, 64), Colour::WHITE);
        list.text((96, 16), Align::Left, 4, Colour::WHITE, "GRIDLING");
        list.text((WIDTH - 24, 26), Align::Right, 2, ACCENT, &shortened(heading, 28));
        self.draw_footer(&mut list, hints);
        list
    }

    pub fn draw_footer(&self, list: &mut DrawList, hints: &str) {
        list.fill(Rect::new(0, HEIGHT - 22, WIDTH, 22), RAISED);
        Hints::default()
            .text(hints)
            .command(&self.bindings, Command::Mute, "mute")
            .command(&self.bindings, Command::Fullscreen, "full screen")
            .draw(list, HEIGHT - 16);
    }
}

pub fn fault_lines(report: &Report) -> Vec<Line> {
    report.errors().take(2).flat_map(|fault| Line::of_fault(fault, DETAILS.width)).collect()
}
