//! The first page: the games, then "Mods", "Settings" and "Quit". An exported game has its options in place of the mods.

use std::cell::RefCell;
use std::rc::Rc;

use super::catalogue::Library;
use super::listing::GameListing;
use super::mods_page::ModsPage;
use super::option_rows::OptionRow;
use super::options_page::OptionsPage;
use super::preview::draw_details;
use super::settings_page::SettingsPage;
use crate::app::host::CAN_QUIT;
use crate::app::input::InputEvent;
use crate::app::screen::{AppContext, DETAILS, LIST, MenuFrame, MenuKey, PREVIEW, Response, Screen, TextPage};
use crate::app::widgets::{ChoiceList, ListRow, RowButtons};
use crate::pack::Colour;
use crate::play::LoadOptions;
use crate::view::{DrawList, PanelLine, Rect};

pub struct GamesPage {
    frame: Rc<MenuFrame>,
    library: Rc<RefCell<Library>>,
    list: ChoiceList,
    /// How many games the list had when its selection was made.
    games_listed: usize,
    after_games: Vec<Selection>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Selection {
    Game,
    /// Of an exported game.
    Options,
    Mods,
    Settings,
    Quit,
}

const GAME_HINTS: &str = "Up/Down choose  Enter play  Right options";
const OTHER_HINTS: &str = "Up/Down choose  Enter select";

impl GamesPage {
    /// It looks for games only when it is first shown.
    pub fn new(context: &AppContext) -> GamesPage {
        let first = if context.exported.is_some() { Selection::Options } else { Selection::Mods };
        let mut after_games = vec![first, Selection::Settings];
        if CAN_QUIT {
            after_games.push(Selection::Quit);
        }
        GamesPage {
            after_games,
            frame: Rc::new(MenuFrame::new(context)),
            library: Rc::default(),
            list: ChoiceList::new(LIST),
            games_listed: 0,
        }
    }

    fn selection(&self) -> Selection {
        self.list.selected().checked_sub(self.games_listed).map_or(Selection::Game, |at| self.after_games[at])
    }

    fn rows(&self) -> Vec<ListRow> {
        let library = self.library.borrow();
        let mods_on = if library.mods.is_empty() { String::new() } else { format!("{} on", library.mods.len()) };
        let mut rows: Vec<ListRow> = library.games.iter().map(|game| self.row_of(game)).collect();
        rows.extend(self.after_games.iter().map(|selection| match selection {
            Selection::Options => ListRow::new("New game, options", ""),
            Selection::Mods => ListRow::new("Mods", &mods_on),
            Selection::Settings => ListRow::new("Settings", ""),
            Selection::Quit | Selection::Game => ListRow::new("Quit", ""),
        }));
        rows[library.games.len()].has_rule_above = true;
        rows
    }

    fn row_of(&self, game: &GameListing) -> ListRow {
        if game.is_broken() {
            ListRow { is_faulty: true, ..ListRow::new(game.title(), "ERROR") }
        } else if self.frame.exported_title.is_some() {
            ListRow::new(if game.has_save() { "Continue" } else { "Play" }, "")
        } else {
            ListRow::new(game.title(), if game.has_save() { "saved" } else { "" }).with(RowButtons::Labelled("Options"))
        }
    }

    fn choose_game(&self, key: MenuKey, context: &mut AppContext) -> Response {
        let mut library = self.library.borrow_mut();
        let game = library.current_game(context);
        if key == MenuKey::Accept && (!game.has_save() || context.exported.is_some()) {
            let screen = if game.has_save() { game.resume(None, context) } else { game.start(context) };
            screen.map_or(Response::Stay, |screen| Response::Open(Box::new(screen)))
        } else if game.loaded.is_some() {
            Response::Open(Box::new(OptionsPage::new(self.frame.clone(), self.library.clone())))
        } else {
            Response::Stay
        }
    }
}

impl Screen for GamesPage {
    fn enter(&mut self, context: &mut AppContext) {
        let mut library = self.library.borrow_mut();
        if library.games.is_empty() || library.mods != context.mods_in_force() {
            library.find_games(context);
        }
        let mut after_games = self.list.selected().checked_sub(self.games_listed).filter(|_| self.games_listed > 0);
        if let Some(left) = context.left_game.take() {
            library.come_back_from(left, context);
            after_games = None;
        }
        self.games_listed = library.games.len();
        self.list.select(after_games.map_or(library.current, |at| self.games_listed + at));
    }

    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> Response {
        let rows = self.rows();
        let key = self.frame.meaning_in(&mut self.list, &rows, event, context);
        let selection = self.selection();
        if selection == Selection::Game {
            self.library.borrow_mut().current = self.list.selected();
        }
        match (key, selection) {
            (Some(MenuKey::Back), _) if !CAN_QUIT => return self.choose_game(MenuKey::Accept, context),
            (Some(MenuKey::Accept | MenuKey::Horizontal(1)), Selection::Options) => {
                return self.choose_game(MenuKey::Button, context);
            }
            (Some(MenuKey::Back), _) if !matches!(event, InputEvent::MouseDown(..)) => self.list.select(rows.len() - 1),
            (Some(key @ (MenuKey::Accept | MenuKey::Horizontal(1) | MenuKey::Button)), Selection::Game) => {
                return self.choose_game(key, context);
            }
            (Some(MenuKey::Accept | MenuKey::Horizontal(1)), Selection::Mods) => {
                return Response::Open(Box::new(ModsPage::new(self.frame.clone(), self.library.clone(), context)));
            }
            (Some(MenuKey::Accept | MenuKey::Horizontal(1)), Selection::Settings) => {
                return Response::Open(Box::new(SettingsPage::new(self.frame.clone())));
            }
            (Some(MenuKey::Accept), Selection::Quit) => return Response::Quit,
            (Some(MenuKey::Other(command)), _) => {
                let library = self.library.borrow();
                let game = library.games.get(self.list.selected()).and_then(GameListing::for_help);
                return TextPage::answer(&self.frame, command, game);
            }
            _ => {}
        }
        Response::Stay
    }

    fn step(&mut self, context: &mut AppContext) {
        self.library.borrow_mut().load_next(context);
    }

    fn load_options(&self) -> Option<LoadOptions> {
        self.library.borrow().current_load_options()
    }

    fn draw(&mut self, context: &AppContext) -> DrawList {
        let library = self.library.borrow();
        let mut list = match self.selection() {
            Selection::Game => self.frame.first_page("Choose a game", GAME_HINTS, context),
            _ => {
                // Padded, so that the hints after these stay put while the mouse is on its way to one.
                let width = GAME_HINTS.len();
                self.frame.first_page("", &format!("{OTHER_HINTS:>width$}"), context)
            }
        };
        library.lend_fonts(&mut list);
        self.list.draw(&mut list, &self.rows(), context.mouse);
        let about = match self.selection() {
            Selection::Game => {
                let game = &library.games[self.list.selected()];
                let description = game.setup().map_or("", |setup| &setup.rules.description);
                draw_details(&mut list, game, OptionRow::Continue, description);
                return list;
            }
            Selection::Options => "Start afresh, change the game's options, or go back to an earlier game.",
            Selection::Mods => "Switch mods on and off, and put them in order.",
            Selection::Settings => "Sound, full screen, and shaking and flashing.",
            Selection::Quit => "Games in progress are kept.",
        };
        PanelLine::draw_in(&[PanelLine::large(about, Colour::WHITE)], &mut list, DETAILS);
        list.sprite(&self.frame.icon, Rect::around(PREVIEW.centre(), 160, 160), Colour::WHITE);
        list
    }
}
