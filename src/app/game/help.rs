//! The pop-up that shows a game's rules and controls. `draw/help_contents.rs` chooses what it says.

use std::cell::RefCell;
use std::rc::Rc;

use super::draw::help_contents;
use super::session::Session;
use crate::app::input::{DeviceKey, InputDevice, InputEvent};
use crate::app::pop_ups::HelpLayout;
use crate::app::screen::{AppContext, PopUp, PopUpResponse};
use crate::app::widgets::{KeyNames, ScrollView, TEXT_SCROLL_STEP};
use crate::pack::Command;
use crate::view::{DrawList, Rect};

pub struct HelpPopUp {
    session: Rc<RefCell<Session>>,
    /// The device and the mouse's position at the latest event.
    device: InputDevice,
    mouse: Option<(i32, i32)>,
    scroll: ScrollView,
}

impl HelpPopUp {
    pub fn new(session: Rc<RefCell<Session>>, context: &AppContext) -> HelpPopUp {
        HelpPopUp { session, device: context.device, mouse: context.mouse, scroll: ScrollView::default() }
    }

    fn layout(&self, screen: Rect) -> HelpLayout {
        let session = self.session.borrow();
        let (view, rules) = (session.view(), session.game().rules());
        let keys = KeyNames { bindings: view.input.bindings(), device: self.device };
        let contents = help_contents(rules, &view.status(), keys, session.play().seed);
        HelpLayout::new(&contents, keys, rules.presentation.window.accent, &view.viewport.assets().shaper, screen)
    }

    fn closes_with(&self, key: &DeviceKey) -> bool {
        let command = self.session.borrow().view().input.bindings().command(key);
        key.key.name() == "PadB"
            || matches!(command, Some(Command::Help | Command::Menu | Command::Confirm | Command::Pause))
    }
}

impl PopUp for HelpPopUp {
    fn arrange(&mut self, context: &AppContext) {
        self.device = context.drawn_device;
        self.mouse = context.mouse;
    }

    /// The listed keys work while the help is open, so that they can be tried, unless they are needed for scrolling.
    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> PopUpResponse {
        let layout = self.layout(context.surface().bounds());
        layout.arrange(&mut self.scroll);
        match event {
            InputEvent::Press(key) if self.closes_with(key) => {
                context.notice.dismiss();
                PopUpResponse::Close
            }
            InputEvent::Press(key) | InputEvent::Repeat(key)
                if self.scroll.can_scroll() && self.scroll.scroll_for_key(key) =>
            {
                PopUpResponse::Stay
            }
            _ if self.scroll.handle(event, TEXT_SCROLL_STEP, self.device) => PopUpResponse::Stay,
            InputEvent::MouseDown(key, point) => {
                let is_on_page = layout.panel.contains(*point) && !layout.close_button.contains(*point);
                if is_on_page && key.is_left_button() { PopUpResponse::Stay } else { PopUpResponse::Close }
            }
            _ => PopUpResponse::Pass,
        }
    }

    fn draw(&self, list: &mut DrawList) {
        let (layout, mut scroll) = (self.layout(list.bounds()), self.scroll);
        layout.arrange(&mut scroll);
        layout.draw(list, &scroll, self.mouse);
    }
}
