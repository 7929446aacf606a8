//! A project's page, from which its maker plays it, edits it and exports it.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use super::exports::{EXPORTS_FOLDER, Exports};
use super::project::Project;
use crate::app::host::ExportForm;
use crate::app::input::InputEvent;
use crate::app::menu::games::{GameCatalogue, GameListing, OptionRow, error_lines, game_overview};
use crate::app::menu::mods::{is_switched_on, show_folder, switch_mod};
use crate::app::page::{
    ListPage, MenuFrame, MenuHeader, MenuInput, MenuKey, Overview, OverviewPlace, PageContent, TextPage,
};
use crate::app::screen::{AppContext, ClosedGame, GameWatcher, Response, Screen};
use crate::app::widgets::{ListRow, RowIndicator, on_or_off};
use crate::edit::EditRequest;
use crate::pack::Colour;
use crate::source::{Report, show_path};
use crate::view::{DrawList, PanelLine};

#[derive(Clone, Copy, PartialEq, Eq)]
enum ProjectRow {
    Play,
    EditLevels,
    OpenFolder,
    Export(ExportForm),
    OpenExports,
    SwitchedOn,
}

const ROWS: [ProjectRow; 8] = [
    ProjectRow::Play,
    ProjectRow::EditLevels,
    ProjectRow::OpenFolder,
    ProjectRow::Export(ExportForm::Page),
    ProjectRow::Export(ExportForm::Program),
    ProjectRow::Export(ExportForm::Zip),
    ProjectRow::OpenExports,
    ProjectRow::SwitchedOn,
];

pub struct ProjectPage {
    frame: Rc<MenuFrame>,
    catalogue: Rc<RefCell<GameCatalogue>>,
    page: ListPage,
    project: Project,
    /// The project's game as it would be exported: without the player's options or unrelated mods.
    game: GameListing,
    watcher: GameWatcher,
    exports: Exports,
}

impl ProjectPage {
    pub fn new(
        frame: Rc<MenuFrame>,
        catalogue: Rc<RefCell<GameCatalogue>>,
        project: Project,
        context: &AppContext,
    ) -> ProjectPage {
        let mut game = GameListing::new(&project.ruleset, project.mods(context), context);
        game.load_options = game.defaults.clone();
        let (page, watcher) = (ListPage::new(OverviewPlace::Banner), GameWatcher::default());
        ProjectPage { frame, catalogue, page, project, game, watcher, exports: Exports::default() }
    }

    /// Starts a new game above this page.
    pub fn play(&mut self, context: &mut AppContext) -> Response {
        self.game.start(context).map_or(Response::Stay, |screen| Response::Open(Box::new(screen)))
    }

    /// Loads the game from its present files, and watches them from now on.
    fn reload(&mut self, context: &mut AppContext) {
        self.game.load(context);
        if let Ok(files) = self.game.load_options.files(&mut Report::default()) {
            self.watcher = GameWatcher::new(&self.game.load_options, &files, Vec::new(), context);
        }
    }

    /// Gives the project a map that the editor has saved elsewhere, so that it is the one to be played and exported.
    fn adopt_map(&self, file: &Path, context: &mut AppContext) {
        let Some(setup) = self.game.setup() else { return };
        if !file.starts_with(&self.project.folder)
            && let Some(true) = context.warn_if_err(self.project.use_map(file, setup, context))
        {
            let name = file.file_stem().unwrap_or_default().display();
            context.inform(&format!("{} now starts with your map “{name}”.", self.project.title));
        }
    }

    fn list_row(&self, row: ProjectRow, context: &AppContext) -> ListRow {
        let page_row =
            |name: &str, about: &str| ListRow::new(name, "").with_about(about).with_indicator(RowIndicator::OpensPage);
        match row {
            ProjectRow::Play => {
                let about = "While it runs, every change that you save to its files takes effect at once.";
                let problems = error_lines(&self.game.report, self.page.problems_width(context));
                ListRow { has_error: self.game.is_broken(), problems, ..ListRow::new("Play", "").with_about(about) }
            }
            ProjectRow::EditLevels if self.has_no_levels() => {
                ListRow::new("Edit levels", "None").with_about("This game's scripts make its board.")
            }
            ProjectRow::EditLevels => page_row("Edit levels", "Change the map, or draw a new one."),
            ProjectRow::OpenFolder => ListRow {
                problems: vec![PanelLine::left(&show_path(&self.project.folder), Colour::MUTED)],
                ..ListRow::new("Open its folder", "").with_about("Its rules and scripts are text files. Edit them.")
            },
            ProjectRow::Export(form) => ListRow { starts_group: form == ExportForm::Page, ..self.exports.row(form) },
            ProjectRow::OpenExports => {
                ListRow::new("Open the exports folder", "").with_about("Find the files that you have exported.")
            }
            ProjectRow::SwitchedOn => {
                let is_on = is_switched_on(&self.project.folder, context);
                let about = "While this is on, the main menu has your version, with its own saves and scores.";
                let row = ListRow::new("Use in the main menu", on_or_off(is_on)).with_about(about);
                ListRow { starts_group: true, ..row.with_indicator(RowIndicator::Switch(is_on)) }
            }
        }
    }

    fn has_no_levels(&self) -> bool {
        self.game.loaded.as_ref().is_some_and(|loaded| !loaded.can_edit)
    }

    fn content(&self, context: &AppContext) -> PageContent {
        let rows: Vec<ListRow> = ROWS.iter().map(|&row| self.list_row(row, context)).collect();
        let overview = Overview { lines: Vec::new(), ..game_overview(&self.game, OptionRow::NewGame) };
        PageContent { selection_title: rows[self.page.selected()].name.clone(), rows, overview }
    }

    fn accept(&mut self, row: ProjectRow, context: &mut AppContext) -> Response {
        match row {
            ProjectRow::Play => return self.play(context),
            ProjectRow::EditLevels if self.has_no_levels() => {}
            ProjectRow::EditLevels => {
                let load_options = self.game.load_options.clone();
                return Response::Edit(Box::new(EditRequest { load_options, level: None, seed: None }));
            }
            ProjectRow::OpenFolder => show_folder(&self.project.folder, context),
            ProjectRow::Export(form) => _ = context.warn_if_err(self.exports.start(form, &self.project, context)),
            ProjectRow::OpenExports => show_folder(&context.store.path_of(EXPORTS_FOLDER), context),
            ProjectRow::SwitchedOn => {
                switch_mod(&self.project.folder, !is_switched_on(&self.project.folder, context), context)
            }
        }
        Response::Stay
    }
}

impl Screen for ProjectPage {
    fn enter(&mut self, context: &mut AppContext) {
        if let Some(file) = context.closed_game.take().and_then(|closed| closed.new_map) {
            self.adopt_map(&file, context);
        }
        self.exports.forget_ended();
        self.reload(context);
    }

    fn leave(&mut self, context: &mut AppContext) {
        if self.exports.is_running() {
            context.inform("The export goes on while Gridling is open. Its file will be in the exports folder.");
        }
        // The project may have changed other games too, such as those that extend the one that it patches.
        let mut catalogue = self.catalogue.borrow_mut();
        catalogue.find_games(context);
        let name = &self.project.ruleset;
        if catalogue.games.iter().any(|game| game.name == *name) {
            context.closed_game = Some(ClosedGame { name: name.clone(), ruleset: name.clone(), new_map: None });
        }
    }

    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> Response {
        let content = self.content(context);
        let Some(input) = self.page.navigate(&self.frame, &content, event, context) else { return Response::Stay };
        match (input, ROWS[self.page.selected()]) {
            (MenuInput::Accept, row)
            | (MenuInput::Horizontal(_), row @ ProjectRow::SwitchedOn)
            | (MenuInput::Horizontal(1), row @ ProjectRow::EditLevels) => self.accept(row, context),
            (MenuInput::Back | MenuInput::Horizontal(-1), _) => Response::Close,
            (MenuInput::Command(command), _) => {
                TextPage::handle_command(&self.frame, command, self.game.rules_and_fonts())
            }
            _ => Response::Stay,
        }
    }

    fn step(&mut self, context: &mut AppContext) {
        self.exports.poll(context);
        if self.watcher.poll_changes(context) {
            self.exports.forget_ended();
            self.game.load(context);
        }
    }

    fn draw(&mut self, context: &AppContext) -> DrawList {
        let content = self.content(context);
        let header = MenuHeader { heading: &self.project.title, ..MenuHeader::default() };
        let hints = [(MenuKey::UpDown, "choose"), (MenuKey::Accept, "select")];
        self.frame.draw_page(&header, &hints, context, |list| self.page.draw(list, &content, context))
    }
}
