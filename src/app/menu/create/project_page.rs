//! A project's page, from which its maker plays it, edits it and exports it.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use super::exports::{EXPORTS_FOLDER, Exports};
use super::project::Project;
use crate::app::host::ExportForm;
use crate::app::input::InputEvent;
use crate::app::menu::games::{GameCatalogue, GameListing, OptionRow, error_lines, game_overview};
use crate::app::menu::mods::{is_switched_on, show_folder, switch_mod};
use crate::app::page::{
    ListPage, MenuFrame, MenuHeader, MenuInput, MenuKey, Overview, OverviewPlace, PageContent, Picture, TextPage,
};
use crate::app::pop_ups::ChoiceDialog;
use crate::app::screen::{AppContext, ClosedGame, GameWatcher, Response, Screen};
use crate::app::widgets::{ListRow, RowIndicator, on_or_off};
use crate::edit::{EditRequest, has_draft};
use crate::pack::Colour;
use crate::play::LoadOptions;
use crate::source::{Report, show_path};
use crate::view::{DrawList, PanelLine};

#[derive(Clone, Copy, PartialEq, Eq)]
enum ProjectRow {
    /// Offers a map that the editor has just saved outside the project.
    UseMap,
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
    ProjectRow::Export(ExportForm::Program),
    ProjectRow::Export(ExportForm::Zip),
    ProjectRow::Export(ExportForm::Page),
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
    exports: Rc<RefCell<Exports>>,
    /// Whether the editor has unsaved work on the project's map.
    has_draft: bool,
    /// The map that the editor saved last, if that is not one of the project's files.
    outside_map: Option<PathBuf>,
}

impl ProjectPage {
    pub fn new(
        frame: Rc<MenuFrame>,
        catalogue: Rc<RefCell<GameCatalogue>>,
        project: Project,
        context: &AppContext,
    ) -> ProjectPage {
        let game = GameListing::without_options(&project.ruleset, project.mods(context), context);
        let (page, watcher) = (ListPage::new(OverviewPlace::Banner), GameWatcher::default());
        ProjectPage {
            frame,
            catalogue,
            page,
            project,
            game,
            watcher,
            exports: Rc::default(),
            has_draft: false,
            outside_map: None,
        }
    }

    /// Starts a new game above this page.
    pub fn play(&mut self, context: &mut AppContext) -> Response {
        self.game.start(context).map_or(Response::Stay, |screen| Response::Open(Box::new(screen)))
    }

    /// Loads the game from its present files, and watches them from now on.
    fn reload(&mut self, context: &mut AppContext) {
        self.exports.borrow_mut().forget_ended();
        self.game.load(context);
        self.has_draft = has_draft(&self.game.load_options, &context.store);
        if let Ok(files) = self.game.load_options.files(&mut Report::default()) {
            self.watcher = GameWatcher::new(&self.game.load_options, &files, Vec::new(), context);
        }
    }

    fn rows(&self) -> Vec<ProjectRow> {
        self.outside_map.iter().map(|_| ProjectRow::UseMap).chain(ROWS).collect()
    }

    fn use_outside_map(&mut self, context: &mut AppContext) {
        let Some(file) = &self.outside_map else { return };
        if context.warn_if_err(self.project.use_map(file, &self.game.load_options, context)).is_some() {
            context.inform(&format!("{} now starts with this map.", self.project.title));
            self.outside_map = None;
            self.reload(context);
        }
    }

    fn list_row(&self, row: ProjectRow, context: &AppContext) -> ListRow {
        let page_row =
            |name: &str, about: &str| ListRow::new(name, "").with_about(about).with_indicator(RowIndicator::OpensPage);
        match row {
            ProjectRow::UseMap => {
                let name = self.outside_map.iter().find_map(|file| file.file_stem()).unwrap_or_default().display();
                let about = "You saved this map separately, so the project does not have it yet. \
                    If you use it, the map that it replaces is kept in your maps.";
                ListRow::new(&format!("Use “{name}” in this project"), "").with_about(about)
            }
            ProjectRow::Play => {
                let about = "While it runs, every change that you save to its files takes effect at once.";
                let problems = error_lines(&self.game.report, self.page.problems_width(context));
                let has_error = self.game.is_broken();
                let row = ListRow::new("Play", if has_error { "Cannot start" } else { "" });
                ListRow { has_error, problems, ..row.with_about(about) }
            }
            ProjectRow::EditLevels if self.has_no_levels() => {
                ListRow::new("Edit levels", "None").with_about("This game's scripts make its board.")
            }
            ProjectRow::EditLevels if self.has_draft => ListRow {
                note: "Not saved".to_owned(),
                has_error: true,
                ..page_row("Edit levels", "Your last changes are kept in the editor. Save them there to use them.")
            },
            ProjectRow::EditLevels => page_row("Edit levels", "Change the map, or draw a new one."),
            ProjectRow::OpenFolder => ListRow {
                problems: vec![PanelLine::left(&show_path(&self.project.folder), Colour::MUTED)],
                ..ListRow::new("Open its folder", "").with_about("Its rules and scripts are text files. Edit them.")
            },
            ProjectRow::Export(form) => {
                ListRow { starts_group: form == ExportForm::Program, ..self.exports.borrow().row(form) }
            }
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
        let rows: Vec<ListRow> = self.rows().into_iter().map(|row| self.list_row(row, context)).collect();
        let mut overview = Overview { lines: Vec::new(), ..game_overview(&self.game, OptionRow::NewGame) };
        // The picture of a broken game is from before its last change.
        if self.game.is_broken() {
            overview.picture = Picture::None;
        }
        PageContent { selection_title: rows[self.page.selected()].name.clone(), rows, overview }
    }

    /// Starts an export. If the map has unsaved work, which the export would lack, it first asks what to do.
    fn export(&self, form: ExportForm, context: &mut AppContext) -> Response {
        let (exports, project) = (self.exports.clone(), self.project.clone());
        let start = move |context: &mut AppContext| {
            context.warn_if_err(exports.borrow_mut().start(form, &project, context));
            Response::Stay
        };
        if !self.has_draft {
            return start(context);
        }
        let options = self.game.load_options.clone();
        let on_answer =
            move |index: usize, context: &mut AppContext| if index == 0 { edit(&options) } else { start(context) };
        let answers = ["Open the editor, to save them", "Export without them"].map(|answer| ListRow::new(answer, ""));
        let question = "Your last changes to the map are not saved.";
        Response::OpenPopUp(Box::new(ChoiceDialog::new(question, answers.into(), Box::new(on_answer))))
    }

    fn accept(&mut self, row: ProjectRow, context: &mut AppContext) -> Response {
        match row {
            ProjectRow::UseMap => self.use_outside_map(context),
            ProjectRow::Play => return self.play(context),
            ProjectRow::EditLevels if self.has_no_levels() => {}
            ProjectRow::EditLevels => return edit(&self.game.load_options),
            ProjectRow::OpenFolder => show_folder(&self.project.folder, context),
            ProjectRow::Export(form) => return self.export(form, context),
            ProjectRow::OpenExports => show_folder(&context.store.path_of(EXPORTS_FOLDER), context),
            ProjectRow::SwitchedOn => {
                switch_mod(&self.project.folder, !is_switched_on(&self.project.folder, context), context)
            }
        }
        Response::Stay
    }
}

fn edit(options: &LoadOptions) -> Response {
    Response::Edit(Box::new(EditRequest { load_options: options.clone(), level: None, seed: None }))
}

impl Screen for ProjectPage {
    fn enter(&mut self, context: &mut AppContext) {
        let new_map = context.closed_game.take().and_then(|closed| closed.new_map);
        let outside_map = new_map.filter(|file| !file.starts_with(&self.project.folder));
        self.reload(context);
        if outside_map.is_some() || self.game.is_broken() {
            self.page.select(0);
        }
        self.outside_map = outside_map.or(self.outside_map.take());
    }

    fn leave(&mut self, context: &mut AppContext) {
        if self.exports.borrow().is_running() {
            context.inform("The export goes on while Gridling is open. Its file will be in the exports folder.");
        }
        // The project may have changed other games too, such as those that extend the one that it patches. Its own game
        // is the one that the player has worked on last, so the gallery selects that.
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
        match (input, self.rows()[self.page.selected()]) {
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
        self.exports.borrow_mut().poll(context);
        if self.watcher.poll_changes(context) {
            self.exports.borrow_mut().forget_ended();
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
