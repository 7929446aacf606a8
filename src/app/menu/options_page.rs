//! A game's options page, from which the player continues it, changes its options or starts a new game.

use std::cell::RefCell;
use std::rc::Rc;

use super::catalogue::GameCatalogue;
use super::earlier_games_page::EarlierGamesPage;
use super::listing::GameListing;
use super::option_rows::{OptionRow, OptionText};
use super::preview::{draw_details, technical_details};
use crate::app::game::GameScreen;
use crate::app::input::InputEvent;
use crate::app::levels::{BestReplay, LevelActions, LevelPicker};
use crate::app::screen::{AppContext, LIST, MenuFrame, MenuInput, PopUp, PopUpResponse, Response, Screen, TextPage};
use crate::app::widgets::{ChoiceList, KeyHints, ListRow, RowButtons, TextField};
use crate::edit::EditRequest;
use crate::pack::SettingId;
use crate::view::DrawList;

/// How many characters of a value that is being typed fit in its row.
const SHOWN_CHARACTERS: usize = 16;

pub struct OptionsPage {
    frame: Rc<MenuFrame>,
    catalogue: Rc<RefCell<GameCatalogue>>,
    list: ChoiceList,
}

impl OptionsPage {
    /// The page for the catalogue's current game.
    pub fn new(frame: Rc<MenuFrame>, catalogue: Rc<RefCell<GameCatalogue>>) -> OptionsPage {
        OptionsPage { frame, catalogue, list: ChoiceList::new(LIST) }
    }

    /// Acts on a row that the player has accepted. A row with no action of its own starts a new game.
    fn open(&self, row: OptionRow, game: &mut GameListing, context: &mut AppContext) -> Response {
        match row {
            OptionRow::Continue => play(game.resume(None, context)),
            OptionRow::Levels => self.open_levels(game, context),
            OptionRow::EarlierGames => {
                let games = game.loaded.as_ref().map_or(&[][..], |loaded| &loaded.earlier_games);
                Response::Open(Box::new(EarlierGamesPage::new(self.frame.clone(), self.catalogue.clone(), games)))
            }
            OptionRow::WatchBest | OptionRow::SaveBest => use_best_replay(row, game, context),
            OptionRow::Edit => {
                let load_options = game.load_options.clone();
                Response::Edit(Box::new(EditRequest { load_options, level: None, seed: None }))
            }
            OptionRow::Details => {
                let typefaces = game.rules_and_fonts().map_or(&[][..], |(_, typefaces)| typefaces);
                Response::Open(Box::new(TextPage::new(&self.frame, game.title(), &technical_details(game), typefaces)))
            }
            _ => play(game.start(context)),
        }
    }

    fn open_levels(&self, game: &GameListing, context: &mut AppContext) -> Response {
        let Some(loaded) = &game.loaded else { return Response::Stay };
        let catalogue = self.catalogue.clone();
        let start = move |level, context: &mut AppContext| {
            play(catalogue.borrow_mut().current_game(context).start_at(level, context))
        };
        let actions = LevelActions { play: Box::new(start), watch: GameScreen::watch_replay };
        let level = loaded.current_preview().level;
        LevelPicker::open(&game.load_options, &loaded.setup, &loaded.images, level, actions, context)
    }
}

fn use_best_replay(row: OptionRow, game: &GameListing, context: &mut AppContext) -> Response {
    let Some(loaded) = &game.loaded else { return Response::Stay };
    let best = BestReplay { record: &loaded.new_game_preview.record, rules: &loaded.setup.rules, level: None };
    if row == OptionRow::SaveBest {
        best.save(context);
        return Response::Stay;
    }
    match best.read(context) {
        Some(replay) => GameScreen::watch_replay(&replay, &game.load_options, &loaded.setup, context),
        None => Response::Stay,
    }
}

fn play(game: Option<GameScreen>) -> Response {
    game.map_or(Response::Stay, |game| Response::OpenOverMenu(Box::new(game)))
}

fn list_rows(game: &GameListing) -> Vec<ListRow> {
    let Some(rows) = game.option_rows() else { return Vec::new() };
    let list_row = |row: OptionRow| {
        let OptionText { name, value, .. } = rows.text(row);
        let buttons = if rows.has_steps(row) { RowButtons::Arrows } else { RowButtons::None };
        ListRow::new(&name, &value).with_buttons(buttons)
    };
    rows.all().into_iter().map(list_row).collect()
}

/// The text of a row, which is empty if the game has never loaded.
fn text_of(game: &GameListing, row: OptionRow) -> OptionText {
    game.option_rows().map(|rows| rows.text(row)).unwrap_or_default()
}

impl Screen for OptionsPage {
    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> Response {
        let mut catalogue = self.catalogue.borrow_mut();
        let game = catalogue.current_game(context);
        let input = self.frame.navigate_list(&mut self.list, &list_rows(game), event, context);
        let Some(input) = input else { return Response::Stay };
        let Some(rows) = game.option_rows() else { return Response::Close };
        let Some(&row) = rows.all().get(self.list.selected()) else { return Response::Close };
        let is_a_click = matches!(event, InputEvent::MouseDown(..));
        let can_type = !matches!(event, InputEvent::Press(pressed) if pressed.key.is_pad());
        match (input, row) {
            (MenuInput::Command(command), _) => {
                return TextPage::handle_command(&self.frame, command, game.rules_and_fonts());
            }
            (MenuInput::Back, _) => return Response::Close,
            (MenuInput::Horizontal(by), _) if row.has_value() => game.step_option(row, by),
            (MenuInput::Horizontal(-1), _) => return Response::Close,
            (MenuInput::Accept, _) if is_a_click && rows.wraps_around(row) => game.step_option(row, 1),
            (MenuInput::Accept, OptionRow::Setting(setting)) if can_type => {
                let (frame, catalogue) = (self.frame.clone(), self.catalogue.clone());
                let pop_up = SettingInput { frame, catalogue, list: self.list, setting, field: TextField::default() };
                return Response::OpenPopUp(Box::new(pop_up));
            }
            (MenuInput::Accept, _) => return self.open(row, game, context),
            (MenuInput::Horizontal(_), _) if row.opens_a_page() => return self.open(row, game, context),
            _ => {}
        }
        Response::Stay
    }

    fn step(&mut self, context: &mut AppContext) {
        self.catalogue.borrow_mut().load_next(context);
    }

    fn enter(&mut self, context: &mut AppContext) {
        if let Some(closed) = context.closed_game.take() {
            self.catalogue.borrow_mut().select_closed_game(closed, context);
        }
    }

    fn leave(&mut self, context: &mut AppContext) {
        self.catalogue.borrow_mut().current_game(context).store_options(context);
    }

    fn draw(&mut self, context: &AppContext) -> DrawList {
        let catalogue = self.catalogue.borrow();
        let game = &catalogue.games[catalogue.current];
        let rows = game.option_rows().map(|rows| rows.all()).unwrap_or_default();
        let selected = rows.get(self.list.selected()).copied().unwrap_or(OptionRow::NewGame);
        let hints = match selected {
            OptionRow::Setting(_) => "Up/Down choose  Left/Right change  Enter type a value",
            OptionRow::WatchBest => "Up/Down choose  Enter watch",
            OptionRow::SaveBest => "Up/Down choose  Enter save",
            _ if selected.opens_a_page() => "Up/Down choose  Enter open",
            _ => "Up/Down choose  Left/Right change  Enter play",
        };
        let mut list = self.frame.draw_page(game.title(), "", hints, context);
        catalogue.add_fonts_to(&mut list);
        self.list.draw(&mut list, &list_rows(game), context.mouse);
        draw_details(&mut list, game, selected, &text_of(game, selected).about);
        list
    }
}

/// The pop-up that takes all input while the player types a setting's value into its row.
struct SettingInput {
    frame: Rc<MenuFrame>,
    catalogue: Rc<RefCell<GameCatalogue>>,
    list: ChoiceList,
    setting: SettingId,
    field: TextField,
}

impl PopUp for SettingInput {
    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> PopUpResponse {
        match event {
            InputEvent::Text(typed) => self.field.type_in(typed),
            InputEvent::MouseDown(..) => return PopUpResponse::Close,
            _ => {}
        }
        let (InputEvent::Press(pressed) | InputEvent::Repeat(pressed)) = event else { return PopUpResponse::Stay };
        match pressed.key.name() {
            "Enter" => {
                let mut catalogue = self.catalogue.borrow_mut();
                if let Err(error) = catalogue.current_game(context).type_setting(self.setting, self.field.text()) {
                    context.notice.show(&error.message);
                }
                return PopUpResponse::Close;
            }
            "Escape" | "PadB" => return PopUpResponse::Close,
            "Backspace" => self.field.delete_last(),
            _ => {}
        }
        PopUpResponse::Stay
    }

    fn text_prompt(&self) -> Option<String> {
        let catalogue = self.catalogue.borrow();
        let row = text_of(&catalogue.games[catalogue.current], OptionRow::Setting(self.setting));
        Some(format!("{} is {}. Type a value, or nothing for the default.", row.name, row.value))
    }

    fn draw(&self, list: &mut DrawList) {
        let catalogue = self.catalogue.borrow();
        let game = &catalogue.games[catalogue.current];
        let name = text_of(game, OptionRow::Setting(self.setting)).name;
        let row = ListRow::new(&name, &self.field.shown(SHOWN_CHARACTERS));
        self.list.draw_row(list, &row, self.list.selected(), list_rows(game).len(), None);
        let hints = "Type a value, or nothing for the default  Enter set  Esc or a click cancel";
        self.frame.draw_footer(list, KeyHints::default().text(hints), None);
    }
}
