//! The main menu: the games, then "Mods", "Settings" and "Quit". An exported game has its options instead of "Mods".

use std::cell::RefCell;
use std::rc::Rc;

use super::catalogue::GameCatalogue;
use super::listing::GameListing;
use super::mods_page::ModsPage;
use super::option_rows::OptionRow;
use super::options_page::OptionsPage;
use super::preview::draw_details;
use super::settings_page::SettingsPage;
use crate::app::host::CAN_QUIT;
use crate::app::input::InputEvent;
use crate::app::screen::{AppContext, DETAILS, LIST, MenuFrame, MenuInput, PREVIEW, Response, Screen, TextPage};
use crate::app::widgets::{ChoiceList, ListRow, RowButtons};
use crate::pack::Colour;
use crate::play::LoadOptions;
use crate::view::{DrawList, PanelLine, Rect};

pub struct GamesPage {
    frame: Rc<MenuFrame>,
    catalogue: Rc<RefCell<GameCatalogue>>,
    list: ChoiceList,
    /// How many rows of games the list has. It is updated with the selection, since another page can change the games.
    game_count: usize,
    extra_rows: Vec<MainRow>,
}

/// A row of the main menu. To add one, list it in `GamesPage::new`, which also decides whether an exported game has it.
/// The compiler then points to each `match` that needs an arm. `Quit` must stay last, because Esc selects the last row.
#[derive(Clone, Copy, PartialEq, Eq)]
enum MainRow {
    Game,
    /// The options page of an exported game.
    Options,
    Mods,
    Settings,
    Quit,
}

const GAME_HINTS: &str = "Up/Down choose  Enter play  Right options";
const OTHER_HINTS: &str = "Up/Down choose  Enter select";

impl GamesPage {
    /// Creates an empty page. The games are found when it is first shown.
    pub fn new(context: &AppContext) -> GamesPage {
        let first = if context.exported.is_some() { MainRow::Options } else { MainRow::Mods };
        let mut extra_rows = vec![first, MainRow::Settings];
        if CAN_QUIT {
            extra_rows.push(MainRow::Quit);
        }
        GamesPage {
            extra_rows,
            frame: Rc::new(MenuFrame::new(context)),
            catalogue: Rc::default(),
            list: ChoiceList::new(LIST),
            game_count: 0,
        }
    }

    fn selected_row(&self) -> MainRow {
        self.list.selected().checked_sub(self.game_count).map_or(MainRow::Game, |index| self.extra_rows[index])
    }

    fn rows(&self) -> Vec<ListRow> {
        let catalogue = self.catalogue.borrow();
        let mods_on = if catalogue.mods.is_empty() { String::new() } else { format!("{} on", catalogue.mods.len()) };
        let mut rows: Vec<ListRow> = catalogue.games.iter().map(|game| self.row_of(game)).collect();
        rows.extend(self.extra_rows.iter().map(|row| match row {
            MainRow::Options => ListRow::new("New game, options", ""),
            MainRow::Mods => ListRow::new("Mods", &mods_on),
            MainRow::Settings => ListRow::new("Settings", ""),
            MainRow::Quit | MainRow::Game => ListRow::new("Quit", ""),
        }));
        rows[catalogue.games.len()].starts_group = true;
        rows
    }

    fn row_of(&self, game: &GameListing) -> ListRow {
        if game.is_broken() {
            ListRow { has_error: true, ..ListRow::new(game.title(), "ERROR") }
        } else if self.frame.exported_title.is_some() {
            ListRow::new(if game.has_save() { "Continue" } else { "Play" }, "")
        } else {
            let note = if game.has_save() { "saved" } else { "" };
            ListRow::new(game.title(), note).with_buttons(RowButtons::Labelled("Options"))
        }
    }

    /// Plays the current game on `Accept`, unless it is an installed game with a save. Otherwise opens its options.
    fn choose_game(&self, input: MenuInput, context: &mut AppContext) -> Response {
        let mut catalogue = self.catalogue.borrow_mut();
        let game = catalogue.current_game(context);
        if input == MenuInput::Accept && (!game.has_save() || context.exported.is_some()) {
            let screen = if game.has_save() { game.resume(None, context) } else { game.start(context) };
            screen.map_or(Response::Stay, |screen| Response::Open(Box::new(screen)))
        } else if game.loaded.is_some() {
            Response::Open(Box::new(OptionsPage::new(self.frame.clone(), self.catalogue.clone())))
        } else {
            Response::Stay
        }
    }
}

impl Screen for GamesPage {
    fn enter(&mut self, context: &mut AppContext) {
        let mut catalogue = self.catalogue.borrow_mut();
        if catalogue.games.is_empty() || catalogue.mods != context.active_mods() {
            catalogue.find_games(context);
        }
        // If a row below the games is selected, it stays selected even if the number of games has changed.
        let mut extra_row = if self.game_count > 0 { self.list.selected().checked_sub(self.game_count) } else { None };
        if let Some(closed) = context.closed_game.take() {
            catalogue.select_closed_game(closed, context);
            extra_row = None;
        }
        self.game_count = catalogue.games.len();
        self.list.select(extra_row.map_or(catalogue.current, |index| self.game_count + index));
    }

    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> Response {
        let rows = self.rows();
        let input = self.frame.navigate_list(&mut self.list, &rows, event, context);
        let selected_row = self.selected_row();
        if selected_row == MainRow::Game {
            self.catalogue.borrow_mut().current = self.list.selected();
        }
        let Some(input) = input else { return Response::Stay };
        let opens = matches!(input, MenuInput::Accept | MenuInput::Horizontal(1));
        let (frame, catalogue) = (self.frame.clone(), self.catalogue.clone());
        match (input, selected_row) {
            (MenuInput::Back, _) if !CAN_QUIT => return self.choose_game(MenuInput::Accept, context),
            (MenuInput::Back, _) if !matches!(event, InputEvent::MouseDown(..)) => self.list.select(rows.len() - 1),
            (MenuInput::Command(command), _) => {
                let catalogue = catalogue.borrow();
                let game = catalogue.games.get(self.list.selected()).and_then(GameListing::rules_and_fonts);
                return TextPage::handle_command(&frame, command, game);
            }
            (_, MainRow::Game) if opens || input == MenuInput::RowButton => return self.choose_game(input, context),
            (_, MainRow::Options) if opens => return self.choose_game(MenuInput::RowButton, context),
            (_, MainRow::Mods) if opens => return Response::Open(Box::new(ModsPage::new(frame, catalogue, context))),
            (_, MainRow::Settings) if opens => return Response::Open(Box::new(SettingsPage::new(frame))),
            (MenuInput::Accept, MainRow::Quit) => return Response::Quit,
            _ => {}
        }
        Response::Stay
    }

    fn step(&mut self, context: &mut AppContext) {
        self.catalogue.borrow_mut().load_next(context);
    }

    fn load_options(&self) -> Option<LoadOptions> {
        let catalogue = self.catalogue.borrow();
        catalogue.games.get(catalogue.current).map(|game| game.load_options.clone())
    }

    fn draw(&mut self, context: &AppContext) -> DrawList {
        let catalogue = self.catalogue.borrow();
        let mut list = match self.selected_row() {
            MainRow::Game => self.frame.draw_main_page("Choose a game", GAME_HINTS, context),
            _ => {
                // The padding keeps the clickable hints still while the mouse crosses other rows on its way to one.
                let width = GAME_HINTS.len();
                self.frame.draw_main_page("", &format!("{OTHER_HINTS:>width$}"), context)
            }
        };
        catalogue.add_fonts_to(&mut list);
        self.list.draw(&mut list, &self.rows(), context.mouse);
        let about = match self.selected_row() {
            MainRow::Game => {
                let game = &catalogue.games[self.list.selected()];
                let description = game.setup().map_or("", |setup| &setup.rules.description);
                draw_details(&mut list, game, OptionRow::Continue, description);
                return list;
            }
            MainRow::Options => "Start a new game, change its options, or go back to an earlier game.",
            MainRow::Mods => "Switch mods on and off, and put them in order.",
            MainRow::Settings => "Sound, full screen, and shaking and flashing.",
            MainRow::Quit => "Games in progress are saved.",
        };
        PanelLine::draw_in(&[PanelLine::large(about, Colour::WHITE)], &mut list, DETAILS);
        list.sprite(&self.frame.icon, Rect::around(PREVIEW.centre(), 160, 160), Colour::WHITE);
        list
    }
}
