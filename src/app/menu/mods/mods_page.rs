//! The page on which installed mods are switched on and put in order.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::app::input::InputEvent;
use crate::app::menu::games::{GameCatalogue, GameListing, error_lines, layer_labels};
use crate::app::page::{
    ListPage, MenuFrame, MenuHeader, MenuInput, MenuKey, Overview, OverviewPlace, PageContent, TextPage,
};
use crate::app::screen::{AppContext, Response, Screen};
use crate::app::widgets::{ACCENT, ListRow, RowButtons, RowIndicator};
use crate::pack::{Colour, Manifest};
use crate::play::MODS_FOLDER;
use crate::source::{Report, show_path};
use crate::view::{DrawList, PanelLine, TextStyle};

pub struct ModsPage {
    frame: Rc<MenuFrame>,
    catalogue: Rc<RefCell<GameCatalogue>>,
    page: ListPage,
    /// The mods that were on when the page opened come first. Rows never move, so none slips from under the mouse.
    mods: Vec<ListedMod>,
    /// The mods from the command line or dropped on the window. They are listed last, and cannot be changed here.
    temporary_mods: Vec<ListedMod>,
}

/// A mod's folder or zip.
struct ListedMod {
    folder_name: String,
    manifest: Option<Manifest>,
    report: Report,
    /// The mod's index in the load order of the installed mods, or `None` if it is off.
    load_order: Option<usize>,
    /// Whether a dropped mod of the same name is used instead.
    is_replaced: bool,
}

impl ModsPage {
    pub fn new(frame: Rc<MenuFrame>, catalogue: Rc<RefCell<GameCatalogue>>, context: &AppContext) -> ModsPage {
        let read = |folder: &PathBuf| ListedMod::read(folder, Report::default(), context);
        let temporary_mods = context.temporary_mods.iter().map(read).collect();
        ModsPage {
            frame,
            catalogue,
            page: ListPage::new(OverviewPlace::Below),
            mods: find_mods(context),
            temporary_mods,
        }
    }

    /// Switches the selected mod on or off, or moves it among those that are on.
    fn change(&mut self, input: MenuInput, context: &mut AppContext) {
        let Some(name) = self.mods.get(self.page.selected()).map(|listed| listed.folder_name.clone()) else { return };
        let enabled = &mut context.preferences.mods;
        enabled.retain(|name| self.mods.iter().any(|installed| installed.folder_name == *name));
        match (input, enabled.iter().position(|other| *other == name)) {
            (MenuInput::Accept, None) => enabled.push(name.clone()),
            (MenuInput::Accept, Some(index)) => _ = enabled.remove(index),
            (MenuInput::Horizontal(by), Some(index)) => {
                let to = (index as i64 + by).clamp(0, enabled.len() as i64 - 1) as usize;
                enabled.swap(index, to);
            }
            _ => return,
        }
        context.warn_if_err(context.preferences.store_mods(&*context.store));
        let old_mods = std::mem::replace(&mut self.mods, find_mods(context));
        let old_index = |new: &ListedMod| old_mods.iter().position(|old| old.folder_name == new.folder_name);
        self.mods.sort_by_key(|new| old_index(new).unwrap_or(usize::MAX));
        self.catalogue.borrow_mut().find_games(context);
        self.page.select(self.mods.iter().position(|installed| installed.folder_name == name).unwrap_or(0));
    }

    fn content(&self, context: &AppContext) -> PageContent {
        let width = self.page.problems_width(context);
        let enabled_count = self.mods.iter().filter(|listed| listed.load_order.is_some()).count();
        let mut rows: Vec<ListRow> =
            self.mods.iter().map(|listed| listed.installed_row(enabled_count, width)).collect();
        let temporary_row = |listed: &ListedMod| ListRow { note: "on until you quit".to_owned(), ..listed.row(width) };
        rows.extend(self.temporary_mods.iter().map(temporary_row));

        let mut lines = if rows.is_empty() {
            vec![PanelLine::new("No mods installed", TextStyle::HEADING)]
        } else {
            self.changed_games()
        };
        let folder = context.store.path_of(MODS_FOLDER);
        let advice = format!("Mods are folders or zips in {}. If two collide, the later one wins.", show_path(&folder));
        lines.extend([PanelLine::gap(), PanelLine::left(&advice, Colour::MUTED)]);
        let selected = self.mods.iter().chain(&self.temporary_mods).nth(self.page.selected());
        let selection_title = selected.map(ListedMod::label).unwrap_or_default();
        PageContent { rows, overview: Overview { lines, ..Overview::default() }, selection_title }
    }

    fn changed_games(&self) -> Vec<PanelLine> {
        let catalogue = self.catalogue.borrow();
        let mut lines = Vec::new();
        for game in catalogue.games.iter().filter(|game| !game.is_stale && is_changed_by_a_mod(game)) {
            lines.extend([PanelLine::gap(), PanelLine::large(game.title(), Colour::WHITE)]);
            if game.is_broken() {
                lines.push(PanelLine::left("ERROR: select it in the list of games to see why", Colour::ERROR));
            }
            lines.extend(layer_labels(game).iter().map(|label| PanelLine::left(label, Colour::MUTED)));
        }
        let heading = if lines.is_empty() { "No game is changed" } else { "Games that mods change" };
        lines.insert(0, PanelLine::new(heading, TextStyle::BODY.bold().coloured(ACCENT)));
        lines
    }
}

impl Screen for ModsPage {
    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> Response {
        let content = self.content(context);
        match self.page.navigate(&self.frame, &content, event, context) {
            None => {}
            Some(MenuInput::Command(command)) => return TextPage::handle_command(&self.frame, command, None),
            Some(input) if input == MenuInput::Back || content.rows.is_empty() => return Response::Close,
            Some(input) => self.change(input, context),
        }
        Response::Stay
    }

    fn step(&mut self, context: &mut AppContext) {
        self.catalogue.borrow_mut().load_next(context);
    }

    fn draw(&mut self, context: &AppContext) -> DrawList {
        let content = self.content(context);
        let header = MenuHeader { heading: "Mods", ..MenuHeader::default() };
        let hints = [(MenuKey::UpDown, "choose"), (MenuKey::Accept, "on/off"), (MenuKey::LeftRight, "earlier/later")];
        let hints = if self.mods.is_empty() { &[] } else { &hints[..] };
        self.frame.draw_page(&header, hints, context, |list| self.page.draw(list, &content, context))
    }
}

impl ListedMod {
    /// Reads the mod at `folder`. `report` has the errors that are known already.
    fn read(folder: &Path, mut report: Report, context: &AppContext) -> ListedMod {
        let folder_name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        ListedMod {
            manifest: Manifest::read(&*context.platform.user_files, folder, &mut report),
            report,
            load_order: context.preferences.mods.iter().position(|name| *name == folder_name),
            is_replaced: context.replaced_mods.iter().any(|replaced| replaced == folder),
            folder_name,
        }
    }

    fn label(&self) -> String {
        self.manifest.as_ref().map_or_else(|| self.folder_name.clone(), Manifest::label_with_zip)
    }

    /// A row with the mod's name, description, errors and warnings. The errors are laid out for `width`.
    fn row(&self, width: i32) -> ListRow {
        let mut problems = error_lines(&self.report, width);
        for warning in self.report.diagnostics.iter().filter(|diagnostic| !diagnostic.is_error) {
            let sentences = std::iter::once(&warning.message).chain(&warning.notes);
            problems.extend(sentences.map(|sentence| PanelLine::left(sentence, Colour::ERROR)));
        }
        let row = match &self.manifest {
            Some(manifest) => ListRow::new(&manifest.name, "").with_about(&manifest.description),
            None => ListRow::new(&self.folder_name, ""),
        };
        ListRow { problems, has_error: self.report.ok_if_no_errors().is_err(), ..row }
    }

    /// The row of a mod in the player's `mods/`, with its switch and the arrows that move it in the load order.
    fn installed_row(&self, enabled_count: usize, width: i32) -> ListRow {
        let row = self.row(width);
        let is_empty = self.manifest.as_ref().is_some_and(|manifest| manifest.is_empty);
        let note = match (row.has_error, self.load_order) {
            (true, Some(_)) => "on, ERROR".to_owned(),
            (true, None) => "ERROR".to_owned(),
            (false, Some(_)) if self.is_replaced => "replaced until you quit".to_owned(),
            (false, Some(_)) if is_empty => "on, EMPTY".to_owned(),
            (false, None) if is_empty => "EMPTY".to_owned(),
            (false, Some(load_order)) => format!("on, {}", load_order + 1),
            (false, None) => "off".to_owned(),
        };
        let arrows = |index: usize| RowButtons::Arrows(index > 0, index + 1 < enabled_count);
        let buttons = self.load_order.filter(|_| enabled_count > 1).map_or(RowButtons::None, arrows);
        ListRow { note, buttons, indicator: RowIndicator::Switch(self.load_order.is_some()), ..row }
    }
}

fn find_mods(context: &AppContext) -> Vec<ListedMod> {
    let left_out = context.enabled_mods().left_out;
    let read = |folder: PathBuf| {
        let errors = left_out.iter().find(|(other, _)| *other == folder).map(|(_, report)| report.clone());
        ListedMod::read(&folder, errors.unwrap_or_default(), context)
    };
    let mut mods: Vec<ListedMod> = context.store.mod_folders().into_iter().map(read).collect();
    mods.sort_by_key(|installed| installed.load_order.unwrap_or(usize::MAX));
    // Renumber, so that enabled mods whose folders are missing leave no gaps.
    for (index, load_order) in mods.iter_mut().filter_map(|installed| installed.load_order.as_mut()).enumerate() {
        *load_order = index;
    }
    mods
}

fn is_changed_by_a_mod(game: &GameListing) -> bool {
    game.setup().is_none_or(|setup| !setup.rules.mods.is_empty())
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
        for words in ["on, EMPTY", "resources", "patched by the mod gold"] {
            app.assert_shows(words);
        }
        app.assert_not_shown("MACOSX");
    }
}
