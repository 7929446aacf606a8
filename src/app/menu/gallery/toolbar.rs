//! The main menu's buttons besides its games. They are in the header, or along the bottom of a narrow screen.

use crate::app::page::{MenuHeader, MenuLayout};
use crate::app::screen::AppContext;
use crate::app::widgets::{ButtonState, TextButton, control_height};
use crate::view::{DrawList, Rect, TextStyle};

const GAP: i32 = 6;
const BUTTON_WIDTH: i32 = 104;
/// A header that is narrower than this has no room for the buttons beside its heading.
const MIN_HEADER_WIDTH: i32 = 760;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    Create,
    Mods,
    Settings,
    Quit,
}

impl Tool {
    pub const ALL: [Tool; 4] = [Tool::Create, Tool::Mods, Tool::Settings, Tool::Quit];

    pub fn label(self) -> &'static str {
        match self {
            Tool::Create => "Create",
            Tool::Mods => "Mods",
            Tool::Settings => "Settings",
            Tool::Quit => "Quit",
        }
    }
}

#[derive(Default)]
pub struct Toolbar {
    buttons: Vec<(Tool, Rect)>,
}

impl Toolbar {
    /// Places the buttons. Also returns what they leave of the page's body.
    pub fn new(menu: &MenuLayout) -> (Toolbar, Rect) {
        let count = Tool::ALL.len() as i32;
        let mut body = menu.body;
        let strip = if menu.header.width >= MIN_HEADER_WIDTH {
            MenuHeader::heading_strip(menu).inset(3 * GAP, 0).cut_right(count * (BUTTON_WIDTH + GAP) - GAP)
        } else {
            let height = control_height(menu.device);
            body.cut_bottom(height + 2 * GAP).cut_bottom(height)
        };
        let width = (strip.width + GAP) / count - GAP;
        let areas = (0..count).map(|index| Rect { x: strip.x + index * (width + GAP), width, ..strip });
        (Toolbar { buttons: Tool::ALL.into_iter().zip(areas).collect() }, body)
    }

    pub fn tool_at(&self, point: (i32, i32)) -> Option<Tool> {
        self.buttons.iter().find(|(_, area)| area.contains(point)).map(|&(tool, _)| tool)
    }

    pub fn draw(&self, list: &mut DrawList, selected: Option<Tool>, context: &AppContext) {
        for &(tool, area) in &self.buttons {
            let state = if selected == Some(tool) { ButtonState::Selected } else { ButtonState::Normal };
            let style = if area.width < 80 { TextStyle::SMALL } else { TextStyle::BODY }.centred();
            TextButton { state, style, ..TextButton::new(area, tool.label()) }.draw(list, context.mouse);
        }
    }
}
