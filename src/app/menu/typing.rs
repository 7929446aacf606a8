//! The pop-up in which a setting's value is typed.

use std::cell::RefCell;
use std::rc::Rc;

use super::library::Library;
use super::option_rows::OptionRow;
use crate::app::input::InputEvent;
use crate::app::screen::{AppContext, MenuFrame, PopUp, PopUpResponse};
use crate::app::widgets::{ChoiceList, KeyHints, ListRow, TextField};
use crate::pack::SettingId;
use crate::view::DrawList;

const SHOWN_CHARACTERS: usize = 16;

/// Takes every key while a setting's value is typed into its row.
pub struct Typing {
    pub frame: Rc<MenuFrame>,
    pub library: Rc<RefCell<Library>>,
    pub list: ChoiceList,
    pub setting: SettingId,
    pub field: TextField,
}

impl PopUp for Typing {
    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> PopUpResponse {
        match event {
            InputEvent::Text(typed) => self.field.type_in(typed),
            InputEvent::MouseDown(..) => return PopUpResponse::Close,
            _ => {}
        }
        let (InputEvent::Press(pressed) | InputEvent::Repeat(pressed)) = event else { return PopUpResponse::Stay };
        match pressed.key.name() {
            "Enter" => {
                let typed = self.library.borrow_mut().current_game(context).type_in(self.setting, self.field.text());
                if let Err(refusal) = typed {
                    context.notice.show(&refusal.message);
                }
                PopUpResponse::Close
            }
            "Escape" | "PadB" => PopUpResponse::Close,
            "Backspace" => {
                self.field.delete_last();
                PopUpResponse::Stay
            }
            _ => PopUpResponse::Stay,
        }
    }

    fn question(&self) -> Option<String> {
        let library = self.library.borrow();
        let row = library.games[library.current].describe(OptionRow::Setting(self.setting));
        Some(format!("{} is {}. Type a value, or nothing for the default.", row.name, row.value))
    }

    fn draw(&self, list: &mut DrawList) {
        let library = self.library.borrow();
        let game = &library.games[library.current];
        let row =
            ListRow::new(&game.describe(OptionRow::Setting(self.setting)).name, &self.field.shown(SHOWN_CHARACTERS));
        self.list.draw_row(list, &row, self.list.selected(), game.rows().len(), None);
        let hints =
            KeyHints::default().text("Type a value, or nothing for the default  Enter set  Esc or a click cancel");
        self.frame.draw_footer(list, hints, None);
    }
}
