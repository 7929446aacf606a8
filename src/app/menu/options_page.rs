//! The page of one game: continuing it, its options, and starting it afresh.

use std::cell::RefCell;
use std::rc::Rc;

use super::catalogue::Library;
use super::earlier_games_page::EarlierPage;
use super::listing::GameListing;
use super::option_rows::{OptionRow, RowText};
use super::preview::{draw_details, technical_details};
use crate::app::game::GameScreen;
use crate::app::input::InputEvent;
use crate::app::levels::{BestReplay, LevelActions, LevelPicker};
use crate::app::screen::{AppContext, LIST, MenuFrame, MenuKey, PopUp, PopUpResponse, Response, Screen, TextPage};
use crate::app::widgets::{ChoiceList, KeyHints, ListRow, RowButtons, TextField};
use crate::edit::EditRequest;
use crate::pack::SettingId;
use crate::view::DrawList;

pub struct OptionsPage {
    frame: Rc<MenuFrame>,
    library: Rc<RefCell<Library>>,
    list: ChoiceList,
}

impl OptionsPage {
    /// For the library's current game.
    pub fn new(frame: Rc<MenuFrame>, library: Rc<RefCell<Library>>) -> OptionsPage {
        OptionsPage { frame, library, list: ChoiceList::new(LIST) }
    }

    /// Any row that opens nothing else starts a new game.
    fn open(&self, row: OptionRow, game: &mut GameListing, context: &mut AppContext) -> Response {
        match row {
            OptionRow::Continue => play(game.resume(None, context)),
            OptionRow::Levels => self.open_levels(game, context),
            OptionRow::EarlierGames => Response::Open(Box::new(EarlierPage::new(
                self.frame.clone(),
                self.library.clone(),
                game.earlier_games(),
            ))),
            OptionRow::WatchBest | OptionRow::SaveBest => use_best_replay(row, game, context),
            OptionRow::Edit => Response::Edit(Box::new(EditRequest {
                load_options: game.load_options.clone(),
                level: None,
                seed: None,
            })),
            OptionRow::Details => {
                let typefaces = game.for_help().map_or(&[][..], |(_, typefaces)| typefaces);
                Response::Open(Box::new(TextPage::new(&self.frame, game.title(), &technical_details(game), typefaces)))
            }
            _ => play(game.start(context)),
        }
    }

    fn open_levels(&self, game: &GameListing, context: &mut AppContext) -> Response {
        let Some(loaded) = &game.loaded else { return Response::Stay };
        let library = self.library.clone();
        let start = move |level, context: &mut AppContext| {
            play(library.borrow_mut().current_game(context).start_at(level, context))
        };
        let actions = LevelActions { play: Box::new(start), watch: GameScreen::watch_replay };
        let level = loaded.preview(true).level;
        LevelPicker::open(&game.load_options, &loaded.setup, &loaded.images, level, actions, context)
    }
}

fn use_best_replay(row: OptionRow, game: &GameListing, context: &mut AppContext) -> Response {
    let Some(loaded) = &game.loaded else { return Response::Stay };
    let best = BestReplay { record: &loaded.preview(false).record, rules: &loaded.setup.rules, level: None };
    if row == OptionRow::SaveBest {
        best.save(context);
        return Response::Stay;
    }
    match context.warn_if_err(best.read(context)) {
        Some(replay) => GameScreen::watch_replay(&replay, &game.load_options, &loaded.setup, context),
        None => Response::Stay,
    }
}

fn play(game: Option<GameScreen>) -> Response {
    game.map_or(Response::Stay, |game| Response::OpenOverMenu(Box::new(game)))
}

fn list_rows(game: &GameListing) -> Vec<ListRow> {
    let list_row = |row: OptionRow| {
        let RowText { name, value, .. } = game.describe(row);
        ListRow::new(&name, &value).with(if game.has_steps(row) { RowButtons::Arrows } else { RowButtons::None })
    };
    game.rows().into_iter().map(list_row).collect()
}

impl Screen for OptionsPage {
    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> Response {
        let mut library = self.library.borrow_mut();
        let game = library.current_game(context);
        let key = self.frame.meaning_in(&mut self.list, &list_rows(game), event, context);
        let Some(key) = key else { return Response::Stay };
        let Some(&row) = game.rows().get(self.list.selected()) else { return Response::Close };
        let is_a_click = matches!(event, InputEvent::MouseDown(..));
        let can_type = !matches!(event, InputEvent::Press(pressed) if pressed.key.is_pad());
        match (key, row) {
            (MenuKey::Other(command), _) => return TextPage::answer(&self.frame, command, game.for_help()),
            (MenuKey::Back, _) => return Response::Close,
            (MenuKey::Horizontal(by), _) if row.is_a_choice() => game.adjust(row, by),
            (MenuKey::Horizontal(-1), _) => return Response::Close,
            (MenuKey::Accept, _) if is_a_click && game.goes_round(row) => game.adjust(row, 1),
            (MenuKey::Accept, OptionRow::Setting(setting)) if can_type => {
                let (frame, library) = (self.frame.clone(), self.library.clone());
                let typing = Typing { frame, library, list: self.list, setting, field: TextField::default() };
                return Response::OpenPopUp(Box::new(typing));
            }
            (MenuKey::Accept, _) => return self.open(row, game, context),
            (MenuKey::Horizontal(_), _) if row.opens_a_page() => return self.open(row, game, context),
            _ => {}
        }
        Response::Stay
    }

    fn step(&mut self, context: &mut AppContext) {
        self.library.borrow_mut().load_next(context);
    }

    fn enter(&mut self, context: &mut AppContext) {
        if let Some(left) = context.left_game.take() {
            self.library.borrow_mut().come_back_from(left, context);
        }
    }

    fn leave(&mut self, context: &mut AppContext) {
        self.library.borrow_mut().current_game(context).remember_options(context);
    }

    fn draw(&mut self, context: &AppContext) -> DrawList {
        let library = self.library.borrow();
        let game = &library.games[library.current];
        let selected = game.rows().get(self.list.selected()).copied().unwrap_or(OptionRow::NewGame);
        let hints = match selected {
            OptionRow::Setting(_) => "Up/Down choose  Left/Right change  Enter type a value",
            OptionRow::WatchBest => "Up/Down choose  Enter watch",
            OptionRow::SaveBest => "Up/Down choose  Enter save",
            _ if selected.opens_a_page() => "Up/Down choose  Enter open",
            _ => "Up/Down choose  Left/Right change  Enter play",
        };
        let mut list = self.frame.page(game.title(), "", hints, context);
        library.lend_fonts(&mut list);
        self.list.draw(&mut list, &list_rows(game), context.mouse);
        draw_details(&mut list, game, selected, &game.describe(selected).about);
        list
    }
}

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
