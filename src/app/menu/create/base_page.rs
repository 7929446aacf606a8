//! The page on which the player chooses the game that a new project is based on.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::name_prompt::ask_for_name;
use super::new_project::ProjectKind;
use super::project::mods_behind;
use crate::app::input::InputEvent;
use crate::app::menu::games::{GameCatalogue, GameListing, OptionRow, game_overview};
use crate::app::page::{
    ListPage, MenuFrame, MenuHeader, MenuInput, MenuKey, Overview, OverviewPlace, PageContent, TextPage,
};
use crate::app::screen::{AppContext, Response, Screen};
use crate::app::widgets::ListRow;
use crate::view::DrawList;

pub struct BasePage {
    frame: Rc<MenuFrame>,
    catalogue: Rc<RefCell<GameCatalogue>>,
    page: ListPage,
    kind: ProjectKind,
    /// A project is based on a game without the mods that change it. These are such games, by their catalogue index.
    unmodded: BTreeMap<usize, GameListing>,
}

impl BasePage {
    pub fn new(frame: Rc<MenuFrame>, catalogue: Rc<RefCell<GameCatalogue>>, kind: ProjectKind) -> BasePage {
        BasePage { frame, catalogue, page: ListPage::new(OverviewPlace::InRows), kind, unmodded: BTreeMap::new() }
    }

    /// The games in the order of the rows. Within a family, a parent comes first, since it is the simpler start.
    fn games<'a>(&'a self, catalogue: &'a GameCatalogue) -> Vec<&'a GameListing> {
        let listed = catalogue.games.iter().enumerate();
        let mut games: Vec<_> = listed.map(|(index, game)| self.unmodded.get(&index).unwrap_or(game)).collect();
        games.sort_by_cached_key(|game| {
            let is_on_same_card = |other: &GameListing| {
                other.name == game.name || game.family().is_some() && other.family() == game.family()
            };
            (catalogue.games.iter().position(is_on_same_card), game.ancestor_count())
        });
        games
    }

    /// Loads one more game without its mods, if the catalogue has loaded one that needs it.
    fn load_next_unmodded(&mut self, context: &mut AppContext) {
        let is_modded = |game: &GameListing| game.is_broken() || !game.mod_names().is_empty();
        let games = &self.catalogue.borrow().games;
        if let Some(index) =
            (0..games.len()).find(|index| is_modded(&games[*index]) && !self.unmodded.contains_key(index))
        {
            let name = &games[index].name;
            let mut game = GameListing::without_options(name, mods_behind(name, None, context), context);
            game.load(context);
            self.unmodded.insert(index, game);
        }
    }

    fn content(&self) -> PageContent {
        let catalogue = self.catalogue.borrow();
        let games = self.games(&catalogue);
        let row = |game: &GameListing| ListRow {
            picture: game.loaded.as_ref().map(|loaded| loaded.icon.clone()),
            shaper: game.shaper(),
            has_error: game.is_broken(),
            ..ListRow::new(game.title(), "").with_about(game.description())
        };
        let Some(selected) = games.get(self.page.selected()) else { return PageContent::default() };
        PageContent {
            rows: games.iter().copied().map(row).collect(),
            overview: Overview { lines: Vec::new(), ..game_overview(selected, OptionRow::NewGame) },
            selection_title: selected.title().to_owned(),
        }
    }
}

impl Screen for BasePage {
    fn enter(&mut self, context: &mut AppContext) {
        self.load_next_unmodded(context);
    }

    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> Response {
        let content = self.content();
        match self.page.navigate(&self.frame, &content, event, context) {
            Some(MenuInput::Accept | MenuInput::Horizontal(1)) => {
                let (frame, catalogue) = (self.frame.clone(), self.catalogue.clone());
                let listed = self.catalogue.borrow();
                let base = self.games(&listed).get(self.page.selected()).copied();
                ask_for_name(frame, catalogue, self.kind, base, context)
            }
            Some(MenuInput::Back | MenuInput::Horizontal(_)) => Response::Close,
            Some(MenuInput::Command(command)) => TextPage::handle_command(&self.frame, command, None),
            _ => Response::Stay,
        }
    }

    fn step(&mut self, context: &mut AppContext) {
        self.catalogue.borrow_mut().load_next(context);
        self.load_next_unmodded(context);
    }

    fn draw(&mut self, context: &AppContext) -> DrawList {
        let content = self.content();
        let heading = if self.kind == ProjectKind::Mod { "Mod which game?" } else { "Start from which game?" };
        let header = MenuHeader { heading, ..MenuHeader::default() };
        let hints = [(MenuKey::UpDown, "choose"), (MenuKey::Accept, "select")];
        self.frame.draw_page(&header, &hints, context, |list| self.page.draw(list, &content, context))
    }
}
