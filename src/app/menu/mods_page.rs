//! The page on which installed mods are switched on and put in order.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use super::catalogue::Library;
use super::listing::GameListing;
use super::preview::layer_labels;
use crate::app::input::InputEvent;
use crate::app::screen::{
    AppContext, DETAILS, LIST, MenuFrame, MenuKey, PREVIEW, Response, Screen, TextPage, fault_lines,
};
use crate::app::widgets::{ACCENT, ChoiceList, ListRow, RowButtons};
use crate::pack::{Colour, Manifest};
use crate::play::MODS_FOLDER;
use crate::source::{Report, show_path};
use crate::view::{DrawList, PanelLine};

pub struct ModsPage {
    frame: Rc<MenuFrame>,
    library: Rc<RefCell<Library>>,
    list: ChoiceList,
    /// Those that were on when the page opened come first. No row moves, so that none slips from under the mouse.
    mods: Vec<InstalledMod>,
}

/// A folder or zip in the player's `mods/`.
struct InstalledMod {
    folder_name: String,
    manifest: Option<Manifest>,
    faults: Report,
    /// Its place among those that are on.
    place: Option<usize>,
}

impl ModsPage {
    pub fn new(frame: Rc<MenuFrame>, library: Rc<RefCell<Library>>, context: &AppContext) -> ModsPage {
        ModsPage { frame, library, list: ChoiceList::new(LIST), mods: find_mods(context) }
    }

    /// Switches the selected mod on or off, or moves it among those that are on.
    fn change(&mut self, key: MenuKey, context: &mut AppContext) {
        let name = self.mods[self.list.selected()].folder_name.clone();
        let on = &mut context.preferences.mods;
        on.retain(|name| self.mods.iter().any(|found| found.folder_name == *name));
        match (key, on.iter().position(|known| *known == name)) {
            (MenuKey::Accept, None) => on.push(name.clone()),
            (MenuKey::Accept, Some(at)) => _ = on.remove(at),
            (MenuKey::Horizontal(by), Some(at)) => {
                let to = (at as i64 + by).clamp(0, on.len() as i64 - 1) as usize;
                on.swap(at, to);
            }
            _ => return,
        }
        context.warn_if_err(context.preferences.store_mods(&*context.store));
        let mut found = find_mods(context);
        found.sort_by_key(|new| {
            self.mods.iter().position(|old| old.folder_name == new.folder_name).unwrap_or(usize::MAX)
        });
        self.mods = found;
        self.library.borrow_mut().find_games(context);
        self.list.select(self.mods.iter().position(|found| found.folder_name == name).unwrap_or(0));
    }

    fn rows(&self) -> Vec<ListRow> {
        self.mods.iter().map(InstalledMod::row).collect()
    }

    fn draw_changed_games(&self, list: &mut DrawList) {
        let library = self.library.borrow();
        let mut lines = Vec::new();
        for game in library.games.iter().filter(|game| !game.is_stale && is_changed_by_a_mod(game)) {
            lines.extend([PanelLine::gap(), PanelLine::left(game.title(), Colour::WHITE)]);
            if game.is_broken() {
                lines.push(PanelLine::left(" ERROR: select it in the list of games to see why", Colour::FAULT));
            }
            lines.extend(layer_labels(game).iter().map(|label| PanelLine::left(&format!(" {label}"), Colour::MUTED)));
        }
        let heading = if lines.is_empty() { "No game is changed" } else { "Games that mods change" };
        lines.insert(0, PanelLine::large(heading, ACCENT));
        PanelLine::draw_in(&lines, list, PREVIEW);
    }

    fn draw_selected(&self, list: &mut DrawList, context: &AppContext) {
        let mut lines = Vec::new();
        if let Some(found) = self.mods.get(self.list.selected()) {
            if let Some(manifest) = &found.manifest {
                lines.push(PanelLine::large(&manifest.label_with_zip(), Colour::WHITE));
                lines.push(PanelLine::left(&manifest.description, Colour::WHITE));
            }
            lines.extend(fault_lines(&found.faults));
            for warning in found.faults.diagnostics.iter().filter(|fault| !fault.is_error) {
                let sentences = std::iter::once(&warning.message).chain(&warning.notes);
                lines.extend(sentences.map(|sentence| PanelLine::left(sentence, Colour::FAULT)));
            }
        }
        let folder = context.store.path_of(MODS_FOLDER);
        let advice =
            format!("Mods are folders or zips in {}. Where two collide, the later one wins.", show_path(&folder));
        lines.extend([PanelLine::gap(), PanelLine::left(&advice, Colour::MUTED)]);
        PanelLine::draw_in(&lines, list, DETAILS);
    }
}

impl Screen for ModsPage {
    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> Response {
        let rows = self.rows();
        match self.frame.meaning_in(&mut self.list, &rows, event, context) {
            None => {}
            Some(MenuKey::Other(command)) => return TextPage::answer(&self.frame, command, None),
            Some(key) if key == MenuKey::Back || self.mods.is_empty() => return Response::Close,
            Some(key) => self.change(key, context),
        }
        Response::Stay
    }

    fn step(&mut self, context: &mut AppContext) {
        self.library.borrow_mut().load_next(context);
    }

    fn draw(&mut self, context: &AppContext) -> DrawList {
        let mut list = self.frame.page("Mods", "", "Up/Down choose  Enter on/off  Left/Right earlier/later", context);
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
        let is_faulty = self.faults.check().is_err();
        let is_empty = self.manifest.as_ref().is_some_and(|manifest| manifest.is_empty);
        let note = match (is_faulty, self.place) {
            (true, Some(_)) => "on, ERROR".to_owned(),
            (true, None) => "ERROR".to_owned(),
            (false, Some(_)) if is_empty => "on, EMPTY".to_owned(),
            (false, None) if is_empty => "EMPTY".to_owned(),
            (false, Some(place)) => format!("on, {}", place + 1),
            (false, None) => "off".to_owned(),
        };
        let name = self.manifest.as_ref().map_or(&self.folder_name, |manifest| &manifest.name);
        let buttons = if self.place.is_some() { RowButtons::Arrows } else { RowButtons::None };
        ListRow { name: name.clone(), note, is_faulty, buttons, ..ListRow::default() }
    }
}

fn find_mods(context: &AppContext) -> Vec<InstalledMod> {
    let left_out = context.enabled_mods().left_out;
    let read = |folder: PathBuf| {
        let folder_name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let mut faults =
            left_out.iter().find(|(other, _)| *other == folder).map(|(_, faults)| faults.clone()).unwrap_or_default();
        InstalledMod {
            manifest: Manifest::read(&*context.platform.user_files, &folder, &mut faults),
            faults,
            place: context.preferences.mods.iter().position(|name| *name == folder_name),
            folder_name,
        }
    };
    let mut mods: Vec<InstalledMod> = context.store.mod_folders().into_iter().map(read).collect();
    mods.sort_by_key(|found| found.place.unwrap_or(usize::MAX));
    // Mods whose folders are gone leave no gaps.
    for (place, found) in mods.iter_mut().enumerate() {
        found.place = found.place.and(Some(place));
    }
    mods
}

fn is_changed_by_a_mod(game: &GameListing) -> bool {
    game.setup().is_none_or(|setup| !setup.rules.mods.is_empty())
}

#[cfg(test)]
mod tests {
    use crate::app::testing::{A_WHILE, menu_on};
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
        app.choose("Mods");
        app.tap("Enter");
        app.run(A_WHILE);
        for words in ["on, EMPTY", "resources", "patched by the mod gold"] {
            app.shows(words);
        }
        assert!(!app.draw().words().contains("MACOSX"));
    }
}
