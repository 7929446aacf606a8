//! The pop-up that lists the editor's keys.

use crate::app::editor::commands::help_tables;
use crate::app::input::{InputDevice, InputEvent, KeyBindings};
use crate::app::pop_ups::{HelpContents, HelpLayout};
use crate::app::screen::{AppContext, PopUp, PopUpResponse};
use crate::app::widgets::{ACCENT, KeyNames, ScrollView, TEXT_SCROLL_STEP};
use crate::view::{DrawList, Rect, TextShaper};

pub struct KeyHelp {
    device: InputDevice,
    shaper: TextShaper,
    scroll: ScrollView,
    mouse: Option<(i32, i32)>,
}

impl KeyHelp {
    pub fn new(device: InputDevice, shaper: &TextShaper) -> KeyHelp {
        KeyHelp { device, shaper: shaper.clone(), scroll: ScrollView::default(), mouse: None }
    }

    fn layout(&self, screen: Rect) -> HelpLayout {
        let (title, tool_key) =
            if self.device == InputDevice::Pad { ("How to edit", "A") } else { ("The editor's keys", "Space") };
        let advice =
            format!("Hold {tool_key} to paint as you move. A line, rectangle or selection takes a press at each end.");
        let contents = HelpContents {
            title: title.to_owned(),
            rules: Vec::new(),
            tables: help_tables(self.device),
            notes: vec![advice],
        };
        // Any key closes this help, so its button names none.
        let keys = KeyNames { bindings: &KeyBindings::default(), device: self.device };
        HelpLayout::new(&contents, keys, ACCENT, &self.shaper, screen)
    }
}

impl PopUp for KeyHelp {
    /// Any key or click that does not scroll the page closes the pop-up.
    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> PopUpResponse {
        self.mouse = context.mouse;
        self.layout(context.surface().bounds()).arrange(&mut self.scroll);
        if self.scroll.handle(event, TEXT_SCROLL_STEP, context.device) {
            return PopUpResponse::Stay;
        }
        match event {
            InputEvent::Press(key) | InputEvent::Repeat(key) if self.scroll.scroll_for_key(key) => PopUpResponse::Stay,
            InputEvent::Press(_) | InputEvent::MouseDown(..) => PopUpResponse::Close,
            // The editor needs these to keep track of held keys.
            InputEvent::Release(_) | InputEvent::Focus(_) => PopUpResponse::Pass,
            _ => PopUpResponse::Stay,
        }
    }

    fn draw(&self, list: &mut DrawList) {
        let (layout, mut scroll) = (self.layout(list.bounds()), self.scroll);
        layout.arrange(&mut scroll);
        layout.draw(list, &scroll, self.mouse);
    }
}
