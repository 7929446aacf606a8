//! The "Create" page: the three ways to start a project, and the projects that exist already.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use super::base_page::BasePage;
use super::name_prompt::ask_for_name;
use super::new_project::ProjectKind;
use super::project::Project;
use super::project_page::ProjectPage;
use crate::app::input::InputEvent;
use crate::app::menu::games::{GameCatalogue, GameListing};
use crate::app::page::{ListPage, MenuFrame, MenuHeader, MenuInput, MenuKey, OverviewPlace, PageContent, TextPage};
use crate::app::screen::{AppContext, Response, Screen};
use crate::app::widgets::{ListRow, RowIndicator};
use crate::pack::Image;
use crate::view::DrawList;

/// The ways to start a project, each with its row's name and explanation.
const STARTS: [(ProjectKind, &str, &str); 3] = [
    (ProjectKind::Mod, "Mod a game", "Change a game's levels, looks or rules. Switch the mod off to get the original."),
    (ProjectKind::DerivedGame, "New game from another", "Start with everything that a game has, and make it your own."),
    (ProjectKind::BlankGame, "New game from a template", "Start with a tiny game that is easy to read and to change."),
];

pub struct CreatePage {
    frame: Rc<MenuFrame>,
    catalogue: Rc<RefCell<GameCatalogue>>,
    page: ListPage,
    projects: Vec<Project>,
}

impl CreatePage {
    pub fn new(frame: Rc<MenuFrame>, catalogue: Rc<RefCell<GameCatalogue>>) -> CreatePage {
        CreatePage { frame, catalogue, page: ListPage::new(OverviewPlace::NoOverview), projects: Vec::new() }
    }

    fn content(&self) -> PageContent {
        let games = &self.catalogue.borrow().games;
        let icon_of = |game: Option<&GameListing>| Some(game?.loaded.as_ref()?.icon.clone());
        let row = |name: &str, about: &str, icon: Option<Arc<Image>>| ListRow {
            picture: Some(icon.unwrap_or_else(|| self.frame.icon.clone())),
            ..ListRow::new(name, "").with_about(about).with_indicator(RowIndicator::OpensPage)
        };
        // The two starts that need a base are illustrated by the first two games.
        let icons = [icon_of(games.first()), icon_of(games.get(1)), None];
        let mut rows: Vec<ListRow> =
            STARTS.iter().zip(icons).map(|((_, name, about), icon)| row(name, about, icon)).collect();
        rows.extend(self.projects.iter().enumerate().map(|(index, project)| ListRow {
            note: "edit, export".to_owned(),
            starts_group: index == 0,
            ..row(&project.title, &project.description, icon_of(games.iter().find(|game| game.name == project.ruleset)))
        }));
        PageContent { rows, ..PageContent::default() }
    }

    fn open_selected(&self, context: &mut AppContext) -> Response {
        let (frame, catalogue) = (self.frame.clone(), self.catalogue.clone());
        match STARTS.get(self.page.selected()) {
            Some(&(kind @ ProjectKind::BlankGame, ..)) => ask_for_name(frame, catalogue, kind, None, context),
            Some(&(kind, ..)) => Response::Open(Box::new(BasePage::new(frame, catalogue, kind))),
            None => {
                let project = self.projects[self.page.selected() - STARTS.len()].clone();
                Response::Open(Box::new(ProjectPage::new(frame, catalogue, project, context)))
            }
        }
    }
}

impl Screen for CreatePage {
    fn enter(&mut self, context: &mut AppContext) {
        self.projects = Project::all(context);
    }

    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> Response {
        let content = self.content();
        match self.page.navigate(&self.frame, &content, event, context) {
            Some(MenuInput::Accept | MenuInput::Horizontal(1)) => self.open_selected(context),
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
        let header = MenuHeader { heading: "Create", ..MenuHeader::default() };
        let hints = [(MenuKey::UpDown, "choose"), (MenuKey::Accept, "open")];
        self.frame.draw_page(&header, &hints, context, |list| self.page.draw(list, &content, context))
    }
}
