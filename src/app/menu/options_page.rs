//! The page of one game: continuing it, its options, and starting it afresh.

use std::cell::RefCell;
use std::rc::Rc;

use super::details::draw_details;
use super::earlier_page::EarlierPage;
use super::frame::{Frame, LIST, MenuKey};
use super::library::Library;
use super::option_rows::{OptionRow, RowText};
use crate::app::context::AppContext;
use crate::app::input::InputEvent;
use crate::app::screen::{PopUp, PopUpResponse, Response, Screen};
use crate::app::widgets::{ChoiceList, ListRow, TextField};
use crate::pack::SettingId;
use crate::source::printable;
use crate::view::DrawList;

const SHOWN_CHARACTERS: usize = 18;

pub struct OptionsPage {
    frame: Rc<Frame>,
    library: Rc<RefCell<Library>>,
    list: ChoiceList,
}

impl OptionsPage {
    /// For the library's current game.
    pub fn new(frame: Rc<Frame>, library: Rc<RefCell<Library>>) -> OptionsPage {
        OptionsPage { frame, library, list: ChoiceList::new(LIST) }
    }
}

impl Screen for OptionsPage {
    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> Response {
        let Some(key) = self.frame.meaning_of(event) else { return Response::Stay };
        let can_type = matches!(event, InputEvent::Press(pressed) if !pressed.key.is_pad());
        let mut library = self.library.borrow_mut();
        let game = library.current_game(context);
        let rows = game.rows();
        match (key, rows.get(self.list.selected).copied()) {
            (MenuKey::Other(command), _) => Response::Command(command),
            (MenuKey::Vertical(by), _) => {
                self.list.move_by(by, rows.len());
                Response::Stay
            }
            (MenuKey::Back, _) | (_, None) => Response::Close,
            (MenuKey::Delete, _) => Response::Stay,
            (MenuKey::Horizontal(-1), Some(OptionRow::Continue | OptionRow::NewGame | OptionRow::EarlierGames)) => {
                Response::Close
            }
            (MenuKey::Accept | MenuKey::Horizontal(_), Some(OptionRow::EarlierGames)) => {
                let page = EarlierPage::new(self.frame.clone(), self.library.clone(), game.earlier_games());
                Response::Open(Box::new(page))
            }
            (MenuKey::Horizontal(by), Some(row)) => {
                game.adjust(row, by);
                Response::Stay
            }
            (MenuKey::Accept, Some(OptionRow::Setting(setting))) if can_type => Response::OpenPopUp(Box::new(Typing {
                frame: self.frame.clone(),
                library: self.library.clone(),
                list: self.list,
                setting,
                field: TextField::default(),
            })),
            (MenuKey::Accept, Some(row)) => {
                let screen = if row == OptionRow::Continue { game.resume(None, context) } else { game.start(context) };
                screen.map_or(Response::Stay, |screen| Response::OpenOverMenu(Box::new(screen)))
            }
        }
    }

    fn step(&mut self, context: &mut AppContext) {
        self.library.borrow_mut().load_next(context);
    }

    fn leave(&mut self, context: &mut AppContext) {
        self.library.borrow_mut().current_game(context).remember_options(context);
    }

    fn draw(&mut self, _: &AppContext) -> DrawList {
        let library = self.library.borrow();
        let game = &library.games[library.current];
        let rows = game.rows();
        let selected = rows.get(self.list.selected).copied();
        let hints = match selected {
            Some(OptionRow::Setting(_)) => "Up/Down choose  Left/Right change  Enter type a value  Esc back",
            Some(OptionRow::EarlierGames) => "Up/Down choose  Enter list them  Esc back",
            _ => "Up/Down choose  Left/Right change  Enter play  Esc back",
        };
        let mut list = self.frame.page(game.title(), hints);
        library.lend_fonts(&mut list);
        let list_row = |&row: &OptionRow| {
            let RowText { name, value, .. } = game.describe(row);
            let value = printable(&value, SHOWN_CHARACTERS);
            let can_change = Some(row) == selected && !value.is_empty() && row != OptionRow::EarlierGames;
            ListRow::new(&name, &if can_change { format!("< {value} >") } else { value })
        };
        self.list.draw(&mut list, &rows.iter().map(list_row).collect::<Vec<_>>());
        let about = selected.map(|row| game.describe(row).about).unwrap_or_default();
        draw_details(&mut list, game, selected.unwrap_or(OptionRow::NewGame), &about);
        list
    }
}

/// Takes every key while a setting's value is typed into its row.
struct Typing {
    frame: Rc<Frame>,
    library: Rc<RefCell<Library>>,
    list: ChoiceList,
    setting: SettingId,
    field: TextField,
}

impl PopUp for Typing {
    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> PopUpResponse {
        if let InputEvent::Text(typed) = event {
            self.field.type_in(typed);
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

    fn draw(&self, list: &mut DrawList) {
        let library = self.library.borrow();
        let game = &library.games[library.current];
        let row = ListRow::new(&game.describe(OptionRow::Setting(self.setting)).name, &self.field.shown());
        self.list.draw_row(list, &row, self.list.selected, game.rows().len());
        self.frame.draw_footer(list, "Type a value, or nothing for the default  Enter set  Esc cancel");
    }
}
