//! The page on which installed mods are switched on and put in order.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use super::catalogue::GameCatalogue;
use super::listing::GameListing;
use super::preview::layer_labels;
use crate::app::input::InputEvent;
use crate::app::screen::{
    AppContext, DETAILS, LIST, MenuFrame, MenuInput, PREVIEW, Response, Screen, TextPage, error_lines,
};
use crate::app::widgets::{ACCENT, ChoiceList, ListRow, RowButtons};
use crate::pack::{Colour, Manifest};
use crate::play::MODS_FOLDER;
use crate::source::{Report, show_path};
use crate::view::{DrawList, PanelLine};

pub struct ModsPage {
    frame: Rc<MenuFrame>,
    catalogue: Rc<RefCell<GameCatalogue>>,
    list: ChoiceList,
    /// The mods that were on when the page opened come first. Rows never move, so none slips from under the mouse.
    mods: Vec<InstalledMod>,
}

/// A folder or zip in the player's `mods/`.
struct InstalledMod {
    folder_name: String,
    manifest: Option<Manifest>,
    report: Report,
    /// The mod's index in the load order, or `None` if it is off.
    load_order: Option<usize>,
}

impl ModsPage {
    pub fn new(frame: Rc<MenuFrame>, catalogue: Rc<RefCell<GameCatalogue>>, context: &AppContext) -> ModsPage {
        ModsPage { frame, catalogue, list: ChoiceList::new(LIST), mods: find_mods(context) }
    }

    /// Switches the selected mod on or off, or moves it among those that are on.
    fn change(&mut self, input: MenuInput, context: &mut AppContext) {
        let name = self.mods[self.list.selected()].folder_name.clone();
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
        let old_index = |new: &InstalledMod| old_mods.iter().position(|old| old.folder_name == new.folder_name);
        self.mods.sort_by_key(|new| old_index(new).unwrap_or(usize::MAX));
        self.catalogue.borrow_mut().find_games(context);
        self.list.select(self.mods.iter().position(|installed| installed.folder_name == name).unwrap_or(0));
    }

    fn rows(&self) -> Vec<ListRow> {
        self.mods.iter().map(InstalledMod::row).collect()
    }

    fn draw_changed_games(&self, list: &mut DrawList) {
        let catalogue = self.catalogue.borrow();
        let mut lines = Vec::new();
        for game in catalogue.games.iter().filter(|game| !game.is_stale && is_changed_by_a_mod(game)) {
            lines.extend([PanelLine::gap(), PanelLine::left(game.title(), Colour::WHITE)]);
            if game.is_broken() {
                lines.push(PanelLine::left(" ERROR: select it in the list of games to see why", Colour::ERROR));
            }
            lines.extend(layer_labels(game).iter().map(|label| PanelLine::left(&format!(" {label}"), Colour::MUTED)));
        }
        let heading = if lines.is_empty() { "No game is changed" } else { "Games that mods change" };
        lines.insert(0, PanelLine::large(heading, ACCENT));
        PanelLine::draw_in(&lines, list, PREVIEW);
    }

    fn draw_selected(&self, list: &mut DrawList, context: &AppContext) {
        let mut lines = Vec::new();
        if let Some(installed) = self.mods.get(self.list.selected()) {
            if let Some(manifest) = &installed.manifest {
                lines.push(PanelLine::large(&manifest.label_with_zip(), Colour::WHITE));
                lines.push(PanelLine::left(&manifest.description, Colour::WHITE));
            }
            lines.extend(error_lines(&installed.report));
            for warning in installed.report.diagnostics.iter().filter(|diagnostic| !diagnostic.is_error) {
                let sentences = std::iter::once(&warning.message).chain(&warning.notes);
                lines.extend(sentences.map(|sentence| PanelLine::left(sentence, Colour::ERROR)));
            }
        }
        let folder = context.store.path_of(MODS_FOLDER);
        let advice = format!("Mods are folders or zips in {}. If two collide, the later one wins.", show_path(&folder));
        lines.extend([PanelLine::gap(), PanelLine::left(&advice, Colour::MUTED)]);
        PanelLine::draw_in(&lines, list, DETAILS);
    }
}

impl Screen for ModsPage {
    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> Response {
        let rows = self.rows();
        match self.frame.navigate_list(&mut self.list, &rows, event, context) {
            None => {}
            Some(MenuInput::Command(command)) => return TextPage::handle_command(&self.frame, command, None),
            Some(input) if input == MenuInput::Back || self.mods.is_empty() => return Response::Close,
            Some(input) => self.change(input, context),
        }
        Response::Stay
    }

    fn step(&mut self, context: &mut AppContext) {
        self.catalogue.borrow_mut().load_next(context);
    }

    fn draw(&mut self, context: &AppContext) -> DrawList {
        let hints = "Up/Down choose  Enter on/off  Left/Right earlier/later";
        let mut list = self.frame.draw_page("Mods", "", hints, context);
        self.list.draw(&mut list, &self.rows(), context.mouse);
        self.draw_changed_games(&mut list);
        self.draw_selected(&mut list, context);
        if self.mods.is_empty() {
            PanelLine::draw_in(&[PanelLine::large("No mods installed", Colour::MUTED)], &mut list, LIST);
        }
        list
    }
}

impl InstalledMod {
    fn row(&self) -> ListRow {
        let has_error = self.report.ok_if_no_errors().is_err();
        let is_empty = self.manifest.as_ref().is_some_and(|manifest| manifest.is_empty);
        let note = match (has_error, self.load_order) {
            (true, Some(_)) => "on, ERROR".to_owned(),
            (true, None) => "ERROR".to_owned(),
            (false, Some(_)) if is_empty => "on, EMPTY".to_owned(),
            (false, None) if is_empty => "EMPTY".to_owned(),
            (false, Some(load_order)) => format!("on, {}", load_order + 1),
            (false, None) => "off".to_owned(),
        };
        let name = self.manifest.as_ref().map_or(&self.folder_name, |manifest| &manifest.name);
        let buttons = if self.load_order.is_some() { RowButtons::Arrows } else { RowButtons::None };
        ListRow { name: name.clone(), note, has_error, buttons, ..ListRow::default() }
    }
}

fn find_mods(context: &AppContext) -> Vec<InstalledMod> {
    let left_out = context.enabled_mods().left_out;
    let read = |folder: PathBuf| {
        let folder_name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let mut report =
            left_out.iter().find(|(other, _)| *other == folder).map(|(_, report)| report.clone()).unwrap_or_default();
        InstalledMod {
            manifest: Manifest::read(&*context.platform.user_files, &folder, &mut report),
            report,
            load_order: context.preferences.mods.iter().position(|name| *name == folder_name),
            folder_name,
        }
    };
    let mut mods: Vec<InstalledMod> = context.store.mod_folders().into_iter().map(read).collect();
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
