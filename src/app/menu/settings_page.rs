//! The "Settings" page: the player's preferences, which apply to every game.

use std::rc::Rc;

use crate::app::input::InputEvent;
use crate::app::screen::{AppContext, BESIDE_LIST, LIST, MenuFrame, MenuInput, Response, Screen, TextPage};
use crate::app::widgets::{ChoiceList, ListRow, RowButtons, on_or_off};
use crate::pack::{Colour, Command};
use crate::play::Preferences;
use crate::view::{DrawList, PanelLine};

pub struct SettingsPage {
    frame: Rc<MenuFrame>,
    list: ChoiceList,
}

#[derive(Clone, Copy)]
enum SettingsRow {
    Volume,
    Music,
    Fullscreen,
    ShakeAndFlash,
}

const ROWS: [SettingsRow; 4] =
    [SettingsRow::Volume, SettingsRow::Music, SettingsRow::Fullscreen, SettingsRow::ShakeAndFlash];

impl SettingsRow {
    fn list_row(self, preferences: &Preferences) -> ListRow {
        let row = match self {
            SettingsRow::Volume if preferences.muted => ListRow::new("Volume", "Off"),
            SettingsRow::Volume => ListRow::new("Volume", &format!("{}%", preferences.volume)),
            SettingsRow::Music => ListRow::new("Music", &format!("{}%", preferences.music_volume)),
            SettingsRow::Fullscreen => ListRow::new("Full screen", on_or_off(preferences.window.fullscreen)),
            SettingsRow::ShakeAndFlash => ListRow::new("Shaking and flashing", on_or_off(preferences.shake_and_flash)),
        };
        row.with_buttons(RowButtons::Arrows)
    }

    fn about(self) -> &'static str {
        match self {
            SettingsRow::Volume => "How loud everything is. Enter or a click switches the sound off and on.",
            SettingsRow::Music => "How loud music is, compared with other sounds.",
            SettingsRow::Fullscreen => "Fill the whole screen.",
            SettingsRow::ShakeAndFlash => "Let games shake the board and flash it.",
        }
    }
}

impl SettingsPage {
    pub fn new(frame: Rc<MenuFrame>) -> SettingsPage {
        SettingsPage { frame, list: ChoiceList::new(LIST) }
    }
}

impl Screen for SettingsPage {
    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> Response {
        let rows = ROWS.map(|row| row.list_row(&context.preferences));
        let input = self.frame.navigate_list(&mut self.list, &rows, event, context);
        let Some(input) = input else { return Response::Stay };
        let toggles = matches!(input, MenuInput::Accept | MenuInput::Horizontal(_));
        match (input, ROWS[self.list.selected()]) {
            (MenuInput::Back, _) => Response::Close,
            (MenuInput::Command(command), _) => TextPage::handle_command(&self.frame, command, None),
            (MenuInput::Accept, SettingsRow::Volume) => Response::Command(Command::Mute),
            (MenuInput::Horizontal(-1), SettingsRow::Volume) => Response::Command(Command::Quieter),
            (MenuInput::Horizontal(_), SettingsRow::Volume) => Response::Command(Command::Louder),
            (MenuInput::Horizontal(-1), SettingsRow::Music) => Response::Command(Command::MusicQuieter),
            (MenuInput::Horizontal(_), SettingsRow::Music) => Response::Command(Command::MusicLouder),
            (_, SettingsRow::Fullscreen) if toggles => Response::Command(Command::Fullscreen),
            (_, SettingsRow::ShakeAndFlash) if toggles => {
                let is_on = !context.preferences.shake_and_flash;
                context.change_preferences(|preferences, store| preferences.set_shake_and_flash(is_on, store));
                Response::Stay
            }
            _ => Response::Stay,
        }
    }

    fn draw(&mut self, context: &AppContext) -> DrawList {
        let mut list = self.frame.draw_page("Settings", "", "Up/Down choose  Left/Right change", context);
        self.list.draw(&mut list, &ROWS.map(|row| row.list_row(&context.preferences)), context.mouse);
        let about = PanelLine::large(ROWS[self.list.selected()].about(), Colour::WHITE);
        PanelLine::draw_in(&[about], &mut list, BESIDE_LIST);
        list
    }
}
