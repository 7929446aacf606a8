//! One mod on the Mods page, and its row.

use std::path::{Path, PathBuf};

use super::installed::folder_name;
use crate::app::menu::games::error_lines;
use crate::app::screen::AppContext;
use crate::app::widgets::{ListRow, RowButtons, RowIndicator};
use crate::pack::{Colour, Manifest};
use crate::source::Report;
use crate::view::PanelLine;

/// A mod's folder or zip.
pub struct ListedMod {
    pub folder: PathBuf,
    pub manifest: Option<Manifest>,
    report: Report,
    /// The mod's index in the load order of the installed mods, or `None` if it is off.
    pub load_order: Option<usize>,
    /// Whether a dropped mod of the same name is used instead.
    is_replaced: bool,
}

impl ListedMod {
    /// Reads the mod at `folder`. `report` has the errors that are known already.
    pub fn read(folder: &Path, mut report: Report, context: &AppContext) -> ListedMod {
        ListedMod {
            manifest: Manifest::read(&*context.platform.user_files, folder, &mut report),
            report,
            load_order: context.preferences.mods.iter().position(|name| *name == folder_name(folder)),
            is_replaced: context.replaced_mods.iter().any(|replaced| replaced == folder),
            folder: folder.to_owned(),
        }
    }

    /// Whether the mod calls itself `name`, whatever its folder is called.
    pub fn is_named(&self, name: &str) -> bool {
        self.manifest.as_ref().is_some_and(|manifest| manifest.name == name)
    }

    /// Whether a mod that could not be opened, or was empty, now has files. It may have been copied only in part.
    pub fn has_changed(&self, context: &AppContext) -> bool {
        let has_files = |manifest: Option<&Manifest>| manifest.is_some_and(|manifest| !manifest.is_empty);
        let read_again = || Manifest::read(&*context.platform.user_files, &self.folder, &mut Report::default());
        !has_files(self.manifest.as_ref()) && has_files(read_again().as_ref())
    }

    pub fn label(&self) -> String {
        self.manifest.as_ref().map_or_else(|| folder_name(&self.folder), Manifest::label_with_zip)
    }

    /// A row with the mod's name, description, errors and warnings. The errors are laid out for `width`.
    pub fn row(&self, width: i32) -> ListRow {
        let mut problems = error_lines(&self.report, width);
        for warning in self.report.diagnostics.iter().filter(|diagnostic| !diagnostic.is_error) {
            let sentences = std::iter::once(&warning.message).chain(&warning.notes);
            problems.extend(sentences.map(|sentence| PanelLine::left(sentence, Colour::ERROR)));
        }
        let row = match &self.manifest {
            Some(manifest) => ListRow::new(&manifest.name, "").with_about(&manifest.description),
            None => ListRow::new(&folder_name(&self.folder), ""),
        };
        ListRow { problems, has_error: self.report.ok_if_no_errors().is_err(), ..row }
    }

    /// The row of a mod in the player's `mods/`, with its switch and the arrows that move it in the load order.
    pub fn installed_row(&self, enabled_count: usize, width: i32) -> ListRow {
        let row = self.row(width);
        let is_empty = self.manifest.as_ref().is_some_and(|manifest| manifest.is_empty);
        let note = match (row.has_error, self.load_order) {
            (true, Some(_)) => "on, ERROR".to_owned(),
            (true, None) => "ERROR".to_owned(),
            (false, Some(_)) if self.is_replaced => "replaced until you quit".to_owned(),
            (false, Some(_)) if is_empty => "on, EMPTY".to_owned(),
            (false, None) if is_empty => "EMPTY".to_owned(),
            (false, Some(_)) if enabled_count == 1 => "on".to_owned(),
            (false, Some(load_order)) => format!("on, {} of {enabled_count}", load_order + 1),
            (false, None) => "off".to_owned(),
        };
        let arrows = |index: usize| RowButtons::Arrows(index > 0, index + 1 < enabled_count);
        let buttons = match self.load_order {
            Some(index) if enabled_count > 1 => arrows(index),
            Some(_) => RowButtons::None,
            None => RowButtons::Labelled("Remove"),
        };
        ListRow { note, buttons, indicator: RowIndicator::Switch(self.load_order.is_some()), ..row }
    }
}

/// The installed mods: first those that are on, in their load order.
pub fn find_mods(context: &AppContext) -> Vec<ListedMod> {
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
