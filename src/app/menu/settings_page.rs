//! The page of the player's own settings, which hold for every game.

use std::rc::Rc;

use crate::app::input::InputEvent;
use crate::app::screen::{AppContext, BESIDE_LIST, LIST, MenuFrame, MenuKey, Response, Screen, TextPage};
use crate::app::widgets::{ChoiceList, ListRow, RowButtons, on_or_off};
use crate::pack::{Colour, Command};
use crate::play::Preferences;
use crate::view::{DrawList, PanelLine};

pub struct SettingsPage {
    frame: Rc<MenuFrame>,
    list: ChoiceList,
}

#[derive(Clone, Copy)]
enum Row {
    Volume,
    Music,
    Fullscreen,
    ShakeAndFlash,
}

const ROWS: [Row; 4] = [Row::Volume, Row::Music, Row::Fullscreen, Row::ShakeAndFlash];

impl Row {
    fn in_list(self, preferences: &Preferences) -> ListRow {
        let row = match self {
            Row::Volume if preferences.muted => ListRow::new("Volume", "Off"),
            Row::Volume => ListRow::new("Volume", &format!("{}%", preferences.volume)),
            Row::Music => ListRow::new("Music", &format!("{}%", preferences.music_volume)),
            Row::Fullscreen => ListRow::new("Full screen", on_or_off(preferences.window.fullscreen)),
            Row::ShakeAndFlash => ListRow::new("Shaking and flashing", on_or_off(preferences.shake_and_flash)),
        };
        row.with(RowButtons::Arrows)
    }

    fn about(self) -> &'static str {
        match self {
            Row::Volume => "How loud everything is. Enter or a click switches the sound off and on.",
            Row::Music => "How loud music is beside the other sounds.",
            Row::Fullscreen => "Fill the whole screen.",
            Row::ShakeAndFlash => "Let games shake the board and flash it.",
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
        let rows = ROWS.map(|row| row.in_list(&context.preferences));
        let Some(key) = self.frame.meaning_in(&mut self.list, &rows, event, context) else { return Response::Stay };
        match (key, ROWS[self.list.selected()]) {
            (MenuKey::Back, _) => Response::Close,
            (MenuKey::Other(command), _) => TextPage::answer(&self.frame, command, None),
            (MenuKey::Accept, Row::Volume) => Response::Command(Command::Mute),
            (MenuKey::Horizontal(-1), Row::Volume) => Response::Command(Command::Quieter),
            (MenuKey::Horizontal(_), Row::Volume) => Response::Command(Command::Louder),
            (MenuKey::Horizontal(-1), Row::Music) => Response::Command(Command::MusicQuieter),
            (MenuKey::Horizontal(_), Row::Music) => Response::Command(Command::MusicLouder),
            (MenuKey::Accept | MenuKey::Horizontal(_), Row::Fullscreen) => Response::Command(Command::Fullscreen),
            (MenuKey::Accept | MenuKey::Horizontal(_), Row::ShakeAndFlash) => {
                context.remember(|chosen, store| chosen.choose_shake_and_flash(!chosen.shake_and_flash, store));
                Response::Stay
            }
            _ => Response::Stay,
        }
    }

    fn step(&mut self, _: &mut AppContext) {}

    fn draw(&mut self, context: &AppContext) -> DrawList {
        let mut list = self.frame.page("Settings", "", "Up/Down choose  Left/Right change", context);
        self.list.draw(&mut list, &ROWS.map(|row| row.in_list(&context.preferences)), context.mouse);
        PanelLine::draw_in(
            &[PanelLine::large(ROWS[self.list.selected()].about(), Colour::WHITE)],
            &mut list,
            BESIDE_LIST,
        );
        list
    }
}
