//! The page on which mods are added, switched on and put in order.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use super::installed::{REMOVED_MODS_FOLDER, folder_name, install_example, remove_mod, show_folder, switch_mod};
use super::listed_mod::{ListedMod, find_mods};
use super::mod_summary::ModSummaries;
use super::zip_page::ZipPage;
use crate::app::host::ExampleMod;
use crate::app::input::InputEvent;
use crate::app::menu::games::GameCatalogue;
use crate::app::page::{
    ListPage, MenuFrame, MenuHeader, MenuInput, MenuKey, Overview, OverviewPlace, PageContent, TextPage,
};
use crate::app::pop_ups::ChoiceDialog;
use crate::app::screen::{AppContext, Response, Screen};
use crate::app::widgets::{ListRow, RowButtons, RowIndicator};
use crate::pack::Colour;
use crate::play::MODS_FOLDER;
use crate::source::{Report, show_path};
use crate::view::{DrawList, PanelLine};

/// How often the page checks for mods that have been put in the mods folder or taken out of it.
const FRAMES_BETWEEN_CHECKS: u32 = 45;

pub struct ModsPage {
    frame: Rc<MenuFrame>,
    catalogue: Rc<RefCell<GameCatalogue>>,
    page: ListPage,
    /// The mods that were on when the page opened come first, and new ones last. Switching one does not move its row.
    mods: Vec<ListedMod>,
    /// The mods from the command line or dropped on the window, which cannot be changed here.
    temporary_mods: Vec<ListedMod>,
    examples: Vec<ExampleMod>,
    summaries: ModSummaries,
    frames: u32,
}

/// A row of the page. Each number is an index in the page's list of that name.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ModsRow {
    Mod(usize),
    TemporaryMod(usize),
    Example(usize),
    AddZip,
    OpenFolder,
}

impl ModsPage {
    pub fn new(frame: Rc<MenuFrame>, catalogue: Rc<RefCell<GameCatalogue>>, context: &mut AppContext) -> ModsPage {
        let folder = context.store.path_of(MODS_FOLDER);
        context.warn_if_err(context.workshop().and_then(|workshop| workshop.create_folder(&folder)));
        let read = |folder: &PathBuf| ListedMod::read(folder, Report::default(), context);
        ModsPage {
            frame,
            catalogue,
            page: ListPage::new(OverviewPlace::Below),
            mods: find_mods(context),
            temporary_mods: context.temporary_mods.iter().map(read).collect(),
            examples: context.workshop().map(|workshop| workshop.example_mods()).unwrap_or_default(),
            summaries: ModSummaries::new(),
            frames: 0,
        }
    }

    /// The rows from top to bottom. An example is offered until a mod of its name is there.
    fn rows(&self) -> Vec<ModsRow> {
        let listed = self.mods.iter().chain(&self.temporary_mods);
        let is_offered = |&index: &usize| !listed.clone().any(|listed| listed.is_named(&self.examples[index].name));
        let mut rows: Vec<ModsRow> = (0..self.mods.len()).map(ModsRow::Mod).collect();
        rows.extend((0..self.temporary_mods.len()).map(ModsRow::TemporaryMod));
        rows.extend((0..self.examples.len()).filter(is_offered).map(ModsRow::Example));
        rows.extend([ModsRow::AddZip, ModsRow::OpenFolder]);
        rows
    }

    fn selected_row(&self) -> ModsRow {
        self.rows().get(self.page.selected()).copied().unwrap_or(ModsRow::AddZip)
    }

    /// Reads the mods folder again. A mod that is new gets the selection, which otherwise stays on its row.
    fn refresh(&mut self, context: &AppContext) {
        let selected = self.selected_row();
        let old_mods = std::mem::replace(&mut self.mods, find_mods(context));
        let old_index = |new: &ListedMod| old_mods.iter().position(|old| old.folder == new.folder);
        self.mods.sort_by_key(|new| old_index(new).unwrap_or(usize::MAX));
        let new_mod = self.mods.iter().rposition(|new| old_index(new).is_none());
        let wanted = match (new_mod, selected) {
            (Some(index), _) => Some(ModsRow::Mod(index)),
            (None, ModsRow::Mod(old)) => self.mods.iter().position(|new| old_index(new) == Some(old)).map(ModsRow::Mod),
            (None, row) => Some(row),
        };
        if let Some(index) = self.rows().iter().position(|&row| Some(row) == wanted)
            && index != self.page.selected()
        {
            self.page.select(index);
        }
        let mut catalogue = self.catalogue.borrow_mut();
        if catalogue.mods != context.active_mods() {
            catalogue.find_games(context);
        }
    }

    /// Moves a mod that is on to an earlier (-1) or later (1) place in the load order.
    fn move_mod(&self, index: usize, by: i64, context: &mut AppContext) {
        let enabled = &mut context.preferences.mods;
        enabled.retain(|name| self.mods.iter().any(|installed| folder_name(&installed.folder) == *name));
        if let Some(from) = enabled.iter().position(|name| *name == folder_name(&self.mods[index].folder)) {
            let to = (from as i64 + by).clamp(0, enabled.len() as i64 - 1) as usize;
            enabled.swap(from, to);
            context.change_preferences(|preferences, store| preferences.store_mods(store));
        }
    }

    /// A row, and the heading of its explanation.
    fn list_row(&self, row: ModsRow, context: &AppContext) -> (ListRow, String) {
        let width = self.page.problems_width(context);
        let enabled_count = self.mods.iter().filter(|listed| listed.load_order.is_some()).count();
        let row = match row {
            ModsRow::Mod(index) => {
                return (self.mods[index].installed_row(enabled_count, width), self.mods[index].label());
            }
            ModsRow::TemporaryMod(index) => {
                ListRow { note: "on until you quit".to_owned(), ..self.temporary_mods[index].row(width) }
            }
            ModsRow::Example(index) => ListRow::new(&self.examples[index].name, "example")
                .with_about(&self.examples[index].description)
                .with_buttons(RowButtons::Labelled("Add")),
            ModsRow::AddZip => {
                let row = ListRow::new("Add a zip", "").with_about("Install a mod that you have downloaded.");
                ListRow { starts_group: true, ..row.with_indicator(RowIndicator::OpensPage) }
            }
            ModsRow::OpenFolder => ListRow {
                problems: vec![PanelLine::left(&show_path(&context.store.path_of(MODS_FOLDER)), Colour::MUTED)],
                ..ListRow::new("Open the mods folder", "")
                    .with_about("A folder or zip that you put there appears here.")
            },
        };
        let heading = row.name.clone();
        (row, heading)
    }

    fn content(&self, context: &AppContext) -> PageContent {
        let (rows, headings): (Vec<ListRow>, Vec<String>) =
            self.rows().into_iter().map(|row| self.list_row(row, context)).unzip();
        let selection_title = headings.into_iter().nth(self.page.selected()).unwrap_or_default();
        PageContent { rows, overview: self.overview(), selection_title }
    }

    fn overview(&self) -> Overview {
        let games = &self.catalogue.borrow().games;
        let selected = match self.selected_row() {
            ModsRow::Mod(index) => &self.mods[index],
            ModsRow::TemporaryMod(index) => &self.temporary_mods[index],
            ModsRow::Example(index) => return self.summaries.of_example(&self.examples[index], games),
            ModsRow::AddZip | ModsRow::OpenFolder => {
                let advice =
                    PanelLine::left("To make a mod of your own, choose Create in the main menu.", Colour::MUTED);
                return Overview { lines: vec![advice], ..Overview::default() };
            }
        };
        let mut others = Vec::new();
        for other in self.mods.iter().filter(|other| other.folder != selected.folder) {
            if let (Some(manifest), Some(order), Some(own)) = (&other.manifest, other.load_order, selected.load_order) {
                others.push((manifest, order > own));
            }
        }
        selected.manifest.as_ref().map(|manifest| self.summaries.of_mod(manifest, &others, games)).unwrap_or_default()
    }
}

/// Asks whether to take a mod out of the mods folder. The page notices afterwards that it has gone.
fn ask_to_remove(listed: &ListedMod) -> Response {
    let folder = listed.folder.clone();
    let remove = move |_: usize, context: &mut AppContext| {
        if context.warn_if_err(remove_mod(&folder, context)).is_some() {
            switch_mod(&folder, false, context);
        }
        Response::Stay
    };
    let about = format!("Its files move to “{REMOVED_MODS_FOLDER}”, beside the mods folder.");
    let answers = vec![ListRow::new("Remove it", "").with_about(&about)];
    Response::OpenPopUp(Box::new(ChoiceDialog::new(&format!("Remove {}?", listed.label()), answers, Box::new(remove))))
}

impl Screen for ModsPage {
    fn enter(&mut self, context: &mut AppContext) {
        self.refresh(context);
    }

    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> Response {
        let content = self.content(context);
        let Some(input) = self.page.navigate(&self.frame, &content, event, context) else { return Response::Stay };
        match (input, self.selected_row()) {
            (MenuInput::Command(command), _) => return TextPage::handle_command(&self.frame, command, None),
            (MenuInput::Back, _) => return Response::Close,
            (MenuInput::Accept, ModsRow::Mod(index)) => {
                switch_mod(&self.mods[index].folder, self.mods[index].load_order.is_none(), context)
            }
            (MenuInput::Delete | MenuInput::RowButton, ModsRow::Mod(index)) => return ask_to_remove(&self.mods[index]),
            (MenuInput::Horizontal(by), ModsRow::Mod(index)) => self.move_mod(index, by, context),
            (MenuInput::Accept | MenuInput::RowButton, ModsRow::Example(index)) => {
                let installed = install_example(&self.examples[index].name, context);
                context.warn_if_err(installed);
            }
            (MenuInput::Accept | MenuInput::Horizontal(1), ModsRow::AddZip) => {
                return Response::Open(Box::new(ZipPage::new(self.frame.clone(), context)));
            }
            (MenuInput::Accept, ModsRow::OpenFolder) => show_folder(&context.store.path_of(MODS_FOLDER), context),
            _ => return Response::Stay,
        }
        self.refresh(context);
        Response::Stay
    }

    fn step(&mut self, context: &mut AppContext) {
        self.catalogue.borrow_mut().load_next(context);
        self.frames = self.frames.wrapping_add(1);
        if self.frames.is_multiple_of(FRAMES_BETWEEN_CHECKS) {
            let folders = context.store.mod_folders();
            let is_unchanged = |listed: &ListedMod| folders.contains(&listed.folder) && !listed.has_changed(context);
            if folders.len() != self.mods.len() || !self.mods.iter().all(is_unchanged) {
                self.refresh(context);
            }
        }
    }

    fn draw(&mut self, context: &AppContext) -> DrawList {
        let content = self.content(context);
        let header = MenuHeader { heading: "Mods", ..MenuHeader::default() };
        let hints = [
            (MenuKey::UpDown, "choose"),
            (MenuKey::Accept, "select"),
            (MenuKey::LeftRight, "earlier/later"),
            (MenuKey::Delete, "remove"),
        ];
        self.frame.draw_page(&header, &hints, context, |list| self.page.draw(list, &content, context))
    }
}

#[cfg(test)]
mod tests {
    use crate::app::testing::{SETTLE_FRAMES, menu_on};
    use crate::testing::{Scratch, test_platform};

    #[test]
    fn an_unpacked_mod_is_listed_by_its_own_name_and_an_empty_folder_as_empty() {
        let data = Scratch::with(&[
            ("mods/__MACOSX/gold/rulesets/._waka.patch.ron", ""),
            ("mods/photos/cat.png", ""),
            ("mods/zip/gold/rulesets/waka.patch.ron", "()"),
            ("settings.json", r#"{"mods": ["photos", "zip"]}"#),
        ]);
        let mut app = menu_on(test_platform(), data.store());
        app.select_row("Mods");
        app.tap("Enter");
        app.run(SETTLE_FRAMES);
        app.assert_shows("on, EMPTY");
        app.assert_shows("resources");
        app.select_row("gold");
        app.assert_shows("Changes Waka Waka");
        app.assert_not_shown("MACOSX");
    }
}
