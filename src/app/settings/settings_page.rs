//! The "Settings" page: the player's preferences, which apply to every game.

use std::rc::Rc;
use std::sync::Arc;

use super::controls_page::ControlsPage;
use super::interface_size::InterfaceSizes;
use crate::app::input::{InputDevice, InputEvent};
use crate::app::page::{ListPage, MenuFrame, MenuHeader, MenuInput, MenuKey, OverviewPlace, PageContent, TextPage};
use crate::app::screen::{AppContext, Response, Screen};
use crate::app::widgets::{ListRow, RowButtons, RowIndicator, on_or_off};
use crate::pack::{Command, Rules};
use crate::view::{DrawList, Rect};

/// How far the mouse may slip, in interface pixels, and still count as not having moved.
const MOUSE_SLACK: i32 = 4;

pub struct SettingsPage {
    frame: Rc<MenuFrame>,
    page: ListPage,
    /// The game that the page lies over, if any. The page of controls starts on it.
    game: Option<Arc<Rules>>,
    /// Where the mouse is, and which arrow it clicked, after that click has changed the interface's size. The arrow has
    /// moved, but until the mouse moves too, another click means the same arrow.
    resizing_click: Option<(Rect, i64)>,
}

#[derive(Clone, Copy)]
enum SettingsRow {
    Volume,
    Music,
    InterfaceSize,
    Fullscreen,
    ShakeAndFlash,
    Controls,
}

/// The rows are centred on the screen. `InterfaceSize` is near the middle, which moves least as the size changes.
const ROWS: [SettingsRow; 6] = [
    SettingsRow::Volume,
    SettingsRow::Music,
    SettingsRow::InterfaceSize,
    SettingsRow::Fullscreen,
    SettingsRow::ShakeAndFlash,
    SettingsRow::Controls,
];

impl SettingsRow {
    fn list_row(self, context: &AppContext) -> ListRow {
        let preferences = &context.preferences;
        let percentage = |name: &str, value: i64, can_fall: bool, can_rise: bool| {
            ListRow::new(name, &format!("{value}%")).with_buttons(RowButtons::Arrows(can_fall, can_rise))
        };
        let volume = |name: &str, value: i64| percentage(name, value, value > 0, value < 100);
        let switch =
            |name: &str, is_on| ListRow::new(name, on_or_off(is_on)).with_indicator(RowIndicator::Switch(is_on));
        let row = match self {
            SettingsRow::Volume if preferences.muted => {
                ListRow::new("Volume", "Off").with_buttons(RowButtons::Arrows(true, true))
            }
            SettingsRow::Volume => volume("Volume", preferences.volume),
            SettingsRow::Music => volume("Music", preferences.music_volume),
            SettingsRow::InterfaceSize => {
                let sizes = InterfaceSizes::of(context);
                percentage("Interface size", sizes.in_effect(), sizes.next(-1).is_some(), sizes.next(1).is_some())
            }
            SettingsRow::Fullscreen => switch("Full screen", context.is_fullscreen),
            SettingsRow::ShakeAndFlash => switch("Shaking and flashing", preferences.shake_and_flash),
            SettingsRow::Controls => ListRow::new("Controls", "").with_indicator(RowIndicator::OpensPage),
        };
        row.with_about(self.about(context))
    }

    fn about(self, context: &AppContext) -> &'static str {
        match self {
            SettingsRow::Volume => match context.device {
                InputDevice::Keyboard => "How loud everything is. Enter or a click switches the sound off and on.",
                InputDevice::Pad => "How loud everything is. A switches the sound off and on.",
                InputDevice::Touch => "How loud everything is. A tap switches the sound off and on.",
            },
            SettingsRow::Music => "How loud music is, compared with other sounds.",
            SettingsRow::InterfaceSize if InterfaceSizes::of(context).is_limited_by_screen() => {
                "This screen has no room for larger text and buttons."
            }
            SettingsRow::InterfaceSize => "How large text and buttons are.",
            SettingsRow::Fullscreen => "Fill the whole screen.",
            SettingsRow::ShakeAndFlash => "Let games shake the board and flash it.",
            SettingsRow::Controls => "Change the keys and the gamepad's buttons.",
        }
    }
}

fn content(context: &AppContext) -> PageContent {
    PageContent { rows: ROWS.iter().map(|row| row.list_row(context)).collect(), ..PageContent::default() }
}

impl SettingsPage {
    pub fn new(frame: Rc<MenuFrame>) -> SettingsPage {
        SettingsPage { frame, page: ListPage::new(OverviewPlace::NoOverview), game: None, resizing_click: None }
    }

    /// The page as the pause menu opens it, over the game with these rules.
    pub fn over_game(rules: Arc<Rules>, context: &AppContext) -> SettingsPage {
        SettingsPage { game: Some(rules), ..SettingsPage::new(Rc::new(MenuFrame::new(context))) }
    }

    fn translate(&mut self, event: &InputEvent, context: &AppContext) -> Option<MenuInput> {
        if let Some((area, by)) = self.resizing_click {
            match event {
                InputEvent::MouseDown(key, point) if key.is_left_button() && area.contains(*point) => {
                    return Some(MenuInput::Horizontal(by));
                }
                InputEvent::MouseMove(Some(point)) if area.contains(*point) => return None,
                InputEvent::Release(_) => {}
                _ => self.resizing_click = None,
            }
        }
        self.page.navigate(&self.frame, &content(context), event, context)
    }

    fn change_interface_size(&mut self, by: i64, event: &InputEvent, context: &mut AppContext) {
        let Some(size) = InterfaceSizes::of(context).next(by) else { return };
        let old = context.surface().interface();
        context.change_preferences(|preferences, store| preferences.set_interface_scale(size, store));
        let new = context.surface().interface();
        context.mouse = context.mouse.map(|point| old.point_in(new, point));
        if let InputEvent::MouseDown(_, point) = event
            && context.device != InputDevice::Touch
        {
            self.resizing_click = Some((Rect::around(old.point_in(new, *point), 1, 1).grown(MOUSE_SLACK), by));
        }
    }
}

impl Screen for SettingsPage {
    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> Response {
        let Some(input) = self.translate(event, context) else { return Response::Stay };
        let toggles = matches!(input, MenuInput::Accept | MenuInput::Horizontal(_));
        match (input, ROWS[self.page.selected()]) {
            (MenuInput::Back, _) => Response::Close,
            (MenuInput::Command(command), _) => TextPage::handle_command(&self.frame, command, None),
            (MenuInput::Accept, SettingsRow::Volume) => Response::Command(Command::Mute),
            (MenuInput::Horizontal(-1), SettingsRow::Volume) => Response::Command(Command::Quieter),
            (MenuInput::Horizontal(_), SettingsRow::Volume) => Response::Command(Command::Louder),
            (MenuInput::Horizontal(-1), SettingsRow::Music) => Response::Command(Command::MusicQuieter),
            (MenuInput::Horizontal(_), SettingsRow::Music) => Response::Command(Command::MusicLouder),
            (MenuInput::Horizontal(by), SettingsRow::InterfaceSize) => {
                self.change_interface_size(by, event, context);
                Response::Stay
            }
            (_, SettingsRow::Fullscreen) if toggles => Response::Command(Command::Fullscreen),
            (_, SettingsRow::ShakeAndFlash) if toggles => {
                let is_on = !context.preferences.shake_and_flash;
                context.change_preferences(|preferences, store| preferences.set_shake_and_flash(is_on, store));
                Response::Stay
            }
            (MenuInput::Accept | MenuInput::Horizontal(1), SettingsRow::Controls) => {
                Response::Open(Box::new(ControlsPage::new(self.frame.clone(), self.game.clone(), context)))
            }
            _ => Response::Stay,
        }
    }

    fn draw(&mut self, context: &AppContext) -> DrawList {
        let header = MenuHeader { heading: "Settings", ..MenuHeader::default() };
        let hints = [(MenuKey::UpDown, "choose"), (MenuKey::LeftRight, "change")];
        self.frame.draw_page(&header, &hints, context, |list| self.page.draw(list, &content(context), context))
    }
}
