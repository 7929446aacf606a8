//! What all menu pages share: the header and footer, and the meaning of keys and clicks.

use std::cell::RefCell;
use std::sync::Arc;

use super::menu_header::MenuHeader;
use super::menu_hints::MenuHint;
use super::menu_layout::MenuLayout;
use crate::app::input::{InputDevice, InputEvent, KeyBindings};
use crate::app::screen::AppContext;
use crate::app::widgets::{BACKGROUND, Hotspots, KeyHints, RAISED};
use crate::pack::{Command, Image};
use crate::view::{DrawList, Rect, TextShaper};

/// What a key or a click means in the menu. Steps are negative for up and left.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MenuInput {
    Vertical(i64),
    Horizontal(i64),
    /// Scrolls by this many pages. Home and End use a number that is large enough to reach either end.
    Pages(i64),
    Accept,
    /// A click on a row's labelled button, such as "Options".
    RowButton,
    Back,
    Delete,
    /// A command that is not for navigation, such as Help or Mute.
    Command(Command),
}

/// Draws a menu page's header and footer, and translates its input events to `MenuInput`.
pub struct MenuFrame {
    /// The bindings as of the latest frame.
    bindings: RefCell<KeyBindings>,
    pub icon: Arc<Image>,
    /// The header's buttons and the footer's clickable hints, as they were drawn last.
    hotspots: RefCell<Hotspots>,
}

impl MenuFrame {
    pub fn new(context: &AppContext) -> MenuFrame {
        MenuFrame {
            bindings: RefCell::new(KeyBindings::new(None, &context.preferences.keys)),
            icon: context.icon(),
            hotspots: RefCell::default(),
        }
    }

    pub fn translate(&self, event: &InputEvent) -> Option<MenuInput> {
        let pressed = match event {
            InputEvent::MouseDown(key, point) if key.is_left_button() => return self.translate_click(*point),
            InputEvent::Press(key) | InputEvent::Repeat(key) | InputEvent::MouseDown(key, _) => key,
            _ => return None,
        };
        match (pressed.physical.as_ref().unwrap_or(&pressed.key).name(), self.bindings.borrow().command(pressed)) {
            ("Up" | "KeyW" | "PadUp", _) => Some(MenuInput::Vertical(-1)),
            ("Down" | "KeyS" | "PadDown", _) => Some(MenuInput::Vertical(1)),
            ("Left" | "KeyA" | "PadLeft", _) => Some(MenuInput::Horizontal(-1)),
            ("Right" | "KeyD" | "PadRight" | "Tab", _) => Some(MenuInput::Horizontal(1)),
            ("PageUp" | "PadL", _) => Some(MenuInput::Pages(-1)),
            ("PageDown" | "PadR", _) => Some(MenuInput::Pages(1)),
            ("Home", _) => Some(MenuInput::Pages(i32::MIN.into())),
            ("End", _) => Some(MenuInput::Pages(i32::MAX.into())),
            _ if matches!(event, InputEvent::Repeat(_)) => None,
            // The fixed keys come first, so that no binding can make the menu unusable.
            ("Enter" | "Space" | "PadA" | "PadStart", _) => Some(MenuInput::Accept),
            ("Escape" | "PadB" | "MouseRight" | "MouseBack", _) | (_, Some(Command::Menu)) => Some(MenuInput::Back),
            (_, Some(Command::Confirm)) => Some(MenuInput::Accept),
            ("Delete" | "Backspace" | "PadX", _) => Some(MenuInput::Delete),
            (_, command) => command.map(MenuInput::Command),
        }
    }

    fn translate_click(&self, point: (i32, i32)) -> Option<MenuInput> {
        let command = self.hotspots.borrow().command_at(point)?;
        Some(if command == Command::Menu { MenuInput::Back } else { MenuInput::Command(command) })
    }

    /// Draws a page. `draw_body` fills the body of the `MenuLayout`, and `hints` come first in the footer.
    pub fn draw_page(
        &self,
        header: &MenuHeader,
        hints: &[MenuHint],
        context: &AppContext,
        draw_body: impl FnOnce(&mut DrawList),
    ) -> DrawList {
        self.bindings.borrow_mut().rebind(None, &context.preferences.keys);
        let layout = MenuLayout::new(context);
        // The menu's own words use the built-in fonts, so that no mod can break them.
        let mut list = DrawList::new(context.surface(), BACKGROUND, &TextShaper::bundled());
        let mut hotspots = Hotspots::default();
        if !layout.footer.is_empty() {
            list.fill(Rect { height: 1, ..layout.footer }, RAISED);
            let hints = self.key_hints(hints, header.icon.is_none(), context);
            hotspots = hints.draw_in(&mut list, layout.footer, context.mouse);
        }
        draw_body(&mut list);
        hotspots.extend(header.draw(&mut list, &layout, context));
        self.hotspots.replace(hotspots);
        list
    }

    /// The page's own hints, followed by those that every page has.
    fn key_hints(&self, page_hints: &[MenuHint], can_go_back: bool, context: &AppContext) -> KeyHints {
        let (device, bindings) = (context.device, &self.bindings.borrow());
        let named = page_hints.iter().filter_map(|(key, action)| Some((key.name(device)?, action)));
        let hints = named.fold(KeyHints::new(device), |hints, (key, action)| hints.key(&key, action));
        if device == InputDevice::Pad {
            return if can_go_back { hints.key("B", "back") } else { hints }.command(bindings, Command::Help, "help");
        }
        hints
            .command_if(can_go_back, bindings, Command::Menu, "back")
            .command(bindings, Command::Help, "help")
            .command(bindings, Command::Mute, "mute")
            .command(
                bindings,
                Command::Fullscreen,
                if context.is_fullscreen { "leave full screen" } else { "full screen" },
            )
    }
}
