//! The page on which the player chooses the game that a new project is based on.

use std::cell::RefCell;
use std::rc::Rc;

use super::name_prompt::ask_for_name;
use super::new_project::ProjectKind;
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
}

impl BasePage {
    pub fn new(frame: Rc<MenuFrame>, catalogue: Rc<RefCell<GameCatalogue>>, kind: ProjectKind) -> BasePage {
        BasePage { frame, catalogue, page: ListPage::new(OverviewPlace::InRows), kind }
    }

    fn content(&self) -> PageContent {
        let games = &self.catalogue.borrow().games;
        let row = |game: &GameListing| ListRow {
            picture: game.loaded.as_ref().map(|loaded| loaded.icon.clone()),
            shaper: game.shaper(),
            has_error: game.is_broken(),
            ..ListRow::new(game.title(), "").with_about(game.setup().map_or("", |setup| &setup.rules.description))
        };
        let Some(selected) = games.get(self.page.selected()) else { return PageContent::default() };
        PageContent {
            rows: games.iter().map(row).collect(),
            overview: Overview { lines: Vec::new(), ..game_overview(selected, OptionRow::NewGame) },
            selection_title: selected.title().to_owned(),
        }
    }
}

impl Screen for BasePage {
    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> Response {
        let content = self.content();
        match self.page.navigate(&self.frame, &content, event, context) {
            Some(MenuInput::Accept | MenuInput::Horizontal(1)) => {
                let (frame, catalogue) = (self.frame.clone(), self.catalogue.clone());
                let games = &self.catalogue.borrow().games;
                let base = games.get(self.page.selected());
                ask_for_name(frame, catalogue, self.kind, base, context)
            }
            Some(MenuInput::Back | MenuInput::Horizontal(_)) => Response::Close,
            Some(MenuInput::Command(command)) => TextPage::handle_command(&self.frame, command, None),
            _ => Response::Stay,
        }
    }

    fn step(&mut self, context: &mut AppContext) {
        self.catalogue.borrow_mut().load_next(context);
    }

    fn draw(&mut self, context: &AppContext) -> DrawList {
        let content = self.content();
        let heading = if self.kind == ProjectKind::Mod { "Mod which game?" } else { "Start from which game?" };
        let header = MenuHeader { heading, ..MenuHeader::default() };
        let hints = [(MenuKey::UpDown, "choose"), (MenuKey::Accept, "select")];
        self.frame.draw_page(&header, &hints, context, |list| self.page.draw(list, &content, context))
    }
}
