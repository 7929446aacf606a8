//! What the maker's pages need of a host that has real files: new packs, installed mods, open folders and exports.

use std::path::{Path, PathBuf};
use std::sync::mpsc::Receiver;

use crate::pack::Rules;
use crate::source::Diagnostic;

/// No method replaces a file that exists, except that an export replaces an earlier export.
pub trait Workshop {
    /// Writes a new game or mod into a new folder.
    fn write_pack(&self, folder: &Path, pack: &NewPack) -> Result<(), Diagnostic>;

    /// The example mods that Gridling carries.
    fn example_mods(&self) -> Vec<ExampleMod>;

    /// Writes the example mod with this name into a new folder.
    fn write_example_mod(&self, name: &str, folder: &Path) -> Result<(), Diagnostic>;

    /// Writes a new file, and creates any missing folders.
    fn write_new_file(&self, path: &Path, bytes: &[u8]) -> Result<(), Diagnostic>;

    fn create_folder(&self, folder: &Path) -> Result<(), Diagnostic>;

    /// Moves a file or folder to a path that does not exist yet.
    fn rename(&self, from: &Path, to: &Path) -> Result<(), Diagnostic>;

    /// Shows a folder in the system's file manager.
    fn show_folder(&self, folder: &Path) -> Result<(), Diagnostic>;

    /// The folder in which a downloaded mod is most likely to be.
    fn downloads_folder(&self) -> PathBuf;

    /// Starts an export in the background. The receiver gets one message, when the export has ended.
    fn start_export(&self, request: &ExportRequest) -> Receiver<ExportOutcome>;
}

/// A game or mod that is about to be written from the templates.
pub struct NewPack<'a> {
    /// The name of its ruleset and files, which has only ASCII letters, digits, `-` and `_`.
    pub name: &'a str,
    /// The name that the menu shows.
    pub title: &'a str,
    pub description: &'a str,
    pub base: PackBase<'a>,
    /// The names of the mods that the base comes from.
    pub needs: Vec<String>,
    /// A copy of the base's map for the pack to own: its file name and its contents.
    pub map: Option<(String, Vec<u8>)>,
    /// Whether a patch gives its own title to the game that it changes.
    pub retitles_base: bool,
    /// Whether a pack that is based on a game shows a greeting, as a first example of a change.
    pub has_greeting: bool,
}

/// What a new pack starts from.
#[derive(Clone, Copy)]
pub enum PackBase<'a> {
    /// The pack is a small game of its own.
    Template,
    /// The pack is a new game that extends this one.
    Parent(&'a Rules),
    /// The pack changes this game.
    Patched(&'a Rules),
}

impl NewPack<'_> {
    /// The name of the ruleset to play in order to try the pack.
    pub fn game(&self) -> &str {
        if let PackBase::Patched(rules) = self.base { &rules.name } else { self.name }
    }
}

#[derive(Clone)]
pub struct ExampleMod {
    pub name: String,
    pub description: String,
    /// The names of the rulesets that it adds.
    pub added_games: Vec<String>,
    /// The names of the rulesets that it changes.
    pub changed_games: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ExportForm {
    Page,
    Program,
    Zip,
}

#[derive(Clone, Debug)]
pub struct ExportRequest {
    pub ruleset: String,
    pub mods: Vec<PathBuf>,
    pub form: ExportForm,
    /// The file to write, in a folder that exists.
    pub file: PathBuf,
}

pub struct ExportOutcome {
    pub is_written: bool,
    /// The export's errors and warnings, as `gridling export` prints them.
    pub messages: String,
}
