//! Makes a project: chooses its folder, writes its files and switches it on.

use super::project::{Project, default_map_path, mods_behind};
use crate::app::host::{NewPack, PackBase};
use crate::app::menu::mods::{installed_manifests, switch_mod};
use crate::app::screen::AppContext;
use crate::pack::Setup;
use crate::play::{LoadOptions, MODS_FOLDER};
use crate::source::{Diagnostic, Report, first_unused_name, is_windows_device};

const MAX_NAME_LENGTH: usize = 40;
/// The folder of the art and scripts that all games share, which no project can be named after.
const SHARED_FOLDER: &str = "common";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ProjectKind {
    /// A mod that changes its base.
    Mod,
    /// A new game that extends its base.
    DerivedGame,
    /// A new game that has no base.
    BlankGame,
}

pub struct NewProject<'a> {
    pub title: &'a str,
    pub kind: ProjectKind,
    /// The ruleset of the game that the project is based on, if any.
    pub base: Option<&'a str>,
}

impl NewProject<'_> {
    pub fn write(&self, context: &mut AppContext) -> Result<Project, Diagnostic> {
        if self.title.is_empty() {
            return Err(Diagnostic::error("Type a name."));
        } else if is_title_taken(self.title, context) {
            return Err(Diagnostic::error("You already have a game or mod of that name."));
        }
        let name = unused_name(self.title, context);
        let folder = context.store.path_of(MODS_FOLDER).join(&name);
        let load_base = |ruleset: &str| {
            let mods = mods_behind(ruleset, None, context);
            let options = LoadOptions { mods, ..LoadOptions::new(context.platform.clone(), ruleset) };
            let loaded = Report::first_error_of(|report| options.load(report));
            loaded.map_err(|_| Diagnostic::error("That game does not start, so nothing can be based on it."))
        };
        let base = self.base.map(load_base).transpose()?.map(|compiled| compiled.setup);
        let (pack_base, description) = match base.as_ref().map(|setup| &*setup.rules) {
            None => (PackBase::Template, "A new game.".to_owned()),
            Some(rules) if self.kind == ProjectKind::Mod => {
                (PackBase::Patched(rules), format!("A mod of {}.", rules.title))
            }
            Some(rules) => (PackBase::Parent(rules), format!("A game that is based on {}.", rules.title)),
        };
        let pack = NewPack {
            name: &name,
            title: self.title,
            description: &description,
            base: pack_base,
            needs: base.iter().flat_map(|setup| setup.files.mods()).map(|needed| needed.name.clone()).collect(),
            map: base.as_ref().and_then(|setup| copy_of_map(setup, context)),
            retitles_base: true,
            // Two mods that both declared the greeting's variable could not be on together.
            has_greeting: false,
        };
        context.workshop()?.write_pack(&folder, &pack)?;
        switch_mod(&folder, true, context);
        Ok(Project { folder, title: self.title.to_owned(), ruleset: pack.game().to_owned(), description })
    }
}

/// The file name and contents of the map that a game starts with. The project gets a copy for the editor to change.
fn copy_of_map(setup: &Setup, context: &AppContext) -> Option<(String, Vec<u8>)> {
    let path = default_map_path(&setup.files, &setup.rules, context)?;
    let (_, bytes) = setup.files.read_media(&path).ok()?;
    Some((path.rsplit('/').next()?.to_owned(), bytes))
}

fn is_title_taken(title: &str, context: &AppContext) -> bool {
    installed_manifests(context).iter().any(|manifest| manifest.name.to_lowercase() == title.to_lowercase())
}

/// `title`, with a number after it if an installed mod has that name.
pub fn unused_title(title: &str, context: &AppContext) -> String {
    first_unused_name(title, " ", |title| is_title_taken(title, context))
}

/// A name for the project's folder and ruleset that no mod or game has, such as `my-maze` for "My Maze!".
fn unused_name(title: &str, context: &AppContext) -> String {
    let title = title.replace(['\'', '’'], "");
    let words = title.split(|character: char| !character.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut name = words.collect::<Vec<_>>().join("-").to_lowercase();
    name.truncate(MAX_NAME_LENGTH);
    if !name.starts_with(|character: char| character.is_ascii_alphabetic()) {
        name = format!("game-{name}");
    }
    let mut taken = context.installed_games(&context.active_mods());
    taken.extend(installed_manifests(context).iter().flat_map(|manifest| manifest.games()));
    taken.push(SHARED_FOLDER.to_owned());
    let exists =
        |name: &str| context.platform.user_files.find(&context.store.path_of(MODS_FOLDER).join(name)).is_some();
    let is_taken = |name: &str| taken.iter().any(|other| other == name) || exists(name) || is_windows_device(name);
    first_unused_name(name.trim_end_matches('-'), "-", is_taken)
}
