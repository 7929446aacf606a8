//! The first page: the games, then "Mods" and "Quit".

use std::cell::RefCell;
use std::cmp::Ordering;
use std::rc::Rc;

use super::details::draw_details;
use super::frame::{DETAILS, Frame, LIST, MenuKey, PREVIEW};
use super::library::Library;
use super::listing::GameListing;
use super::mods_page::ModsPage;
use super::option_rows::OptionRow;
use super::options_page::OptionsPage;
use crate::app::context::AppContext;
use crate::app::input::InputEvent;
use crate::app::screen::{Response, Screen};
use crate::app::widgets::{ChoiceList, ListRow};
use crate::pack::Colour;
use crate::view::{DrawList, Line, Rect};

pub struct GamesPage {
    frame: Rc<Frame>,
    library: Rc<RefCell<Library>>,
    list: ChoiceList,
    /// How many games the list had when its selection was made.
    games_listed: usize,
    has_opened_mods: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Selection {
    Game,
    Mods,
    Quit,
}

impl GamesPage {
    /// It looks for games only when it is first shown.
    pub fn new(context: &AppContext) -> GamesPage {
        GamesPage {
            frame: Rc::new(Frame::new(context)),
            library: Rc::default(),
            list: ChoiceList::new(LIST),
            games_listed: 0,
            has_opened_mods: false,
        }
    }

    fn selection(&self) -> Selection {
        match self.list.selected.cmp(&self.games_listed) {
            Ordering::Less => Selection::Game,
            Ordering::Equal => Selection::Mods,
            Ordering::Greater => Selection::Quit,
        }
    }

    fn choose_game(&self, key: MenuKey, context: &mut AppContext) -> Response {
        let mut library = self.library.borrow_mut();
        let game = library.current_game(context);
        if key == MenuKey::Accept && !game.has_save() {
            game.start(context).map_or(Response::Stay, |screen| Response::Open(Box::new(screen)))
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
        if library.games.is_empty() {
            library.find_games(context);
        }
        if let Some(left) = context.left_game.take() {
            library.come_back_from(left, context);
        }
        self.games_listed = library.games.len();
        self.list.selected = if self.has_opened_mods { self.games_listed } else { library.current };
        self.has_opened_mods = false;
    }

    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> Response {
        let Some(key) = self.frame.meaning_of(event) else { return Response::Stay };
        match (key, self.selection()) {
            (MenuKey::Vertical(by), _) => {
                self.list.move_by(by, self.games_listed + 2);
                if self.selection() == Selection::Game {
                    self.library.borrow_mut().current = self.list.selected;
                }
            }
            (MenuKey::Back, _) => self.list.selected = self.games_listed + 1,
            (MenuKey::Accept | MenuKey::Horizontal(1), Selection::Game) => return self.choose_game(key, context),
            (MenuKey::Accept | MenuKey::Horizontal(1), Selection::Mods) => {
                self.has_opened_mods = true;
                return Response::Open(Box::new(ModsPage::new(self.frame.clone(), self.library.clone(), context)));
            }
            (MenuKey::Accept, Selection::Quit) => return Response::Quit,
            (MenuKey::Other(command), _) => return Response::Command(command),
            (MenuKey::Horizontal(_) | MenuKey::Delete, _) => {}
        }
        Response::Stay
    }

    fn step(&mut self, context: &mut AppContext) {
        self.library.borrow_mut().load_next(context);
    }

    fn draw(&mut self, _: &AppContext) -> DrawList {
        let library = self.library.borrow();
        let mut list = match self.selection() {
            Selection::Game => self.frame.page("Choose a game", "Up/Down choose  Enter play  Right options"),
            Selection::Mods | Selection::Quit => self.frame.page("", "Up/Down choose  Enter select"),
        };
        library.lend_fonts(&mut list);
        let mods_on = if library.mods_on > 0 { format!("{} on", library.mods_on) } else { String::new() };
        let mut rows: Vec<ListRow> = library.games.iter().map(row_of).collect();
        rows.extend([ListRow::new("Mods", &mods_on), ListRow::new("Quit", "")]);
        self.list.draw(&mut list, &rows);
        let about = match self.selection() {
            Selection::Game => {
                let game = &library.games[self.list.selected];
                draw_details(
                    &mut list,
                    game,
                    OptionRow::Continue,
                    game.setup().map_or("", |setup| &setup.rules.description),
                );
                return list;
            }
            Selection::Mods => "Switch mods on and off, and put them in order.",
            Selection::Quit => "Games in progress are kept.",
        };
        Line::draw_in(&[Line { size: 2, ..Line::left(about, Colour::WHITE) }], &mut list, DETAILS);
        list.sprite(&self.frame.icon, Rect::around(PREVIEW.centre(), 160, 160), Colour::WHITE);
        list
    }
}

fn row_of(game: &GameListing) -> ListRow {
    if game.is_broken() {
        ListRow { is_faulty: true, ..ListRow::new(game.title(), "ERROR") }
    } else {
        ListRow::new(game.title(), if game.has_save() { "saved" } else { "" })
    }
}
