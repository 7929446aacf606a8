//! Finds the map that was chosen, among the pack's files or the user's.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::atlas::check_map_bytes;
use super::choices::MapChoice;
use super::files::{Files, resource_path};
use super::rules::Rules;
use crate::source::{Diagnostic, Named, Node, TextFile, UserFiles, suggestion};

pub struct MapLookup<'a> {
    pub files: &'a Files,
    pub user_files: &'a dyn UserFiles,
    pub rules: &'a Rules,
    /// Gains the map's path, if that is outside the pack.
    pub user_paths: &'a mut Vec<PathBuf>,
}

impl MapLookup<'_> {
    /// No file in a game without a map, and several for a list of levels.
    pub fn read(&mut self, choice: &MapChoice) -> Result<Vec<Arc<TextFile>>, Diagnostic> {
        let path_in = |node: &Node| node.string().map_err(|_| node.expected("the path of a map for the setting `map`"));
        let files = match choice {
            MapChoice::None => Ok(Vec::new()),
            MapChoice::Text(source) | MapChoice::Saved(source, _) | MapChoice::Level { source, .. } => {
                Ok(vec![source.clone()])
            }
            MapChoice::Named(name) => self
                .read_named(name)
                .unwrap_or_else(|| Err(Diagnostic::error(format!("the ruleset has no map `{name}`")))),
            MapChoice::Path(written) => self.read_users(written, Path::new("")),
            MapChoice::BesideConfig(config, node) => {
                self.read_users(&path_in(node)?, config.parent().unwrap_or(Path::new(""))).map_err(|error| {
                    error
                        .at(Some(&node.span))
                        .note("a map is looked for beside the config, then in the working directory")
                })
            }
            MapChoice::Resource(_, node) if let Some(levels) = self.read_list(node) => levels,
            MapChoice::Resource(beside, node) => resource_path(beside, &path_in(node)?)
                .and_then(|path| Ok(vec![self.files.read_text(&path)?]))
                .map_err(|error| error.at(Some(&node.span))),
        };
        Ok(files?.into_iter().map(|file| self.rules.map.best_reading(file)).collect())
    }

    /// `None` unless the node names one of the ruleset's lists of maps.
    fn read_list(&self, node: &Node) -> Option<Result<Vec<Arc<TextFile>>, Diagnostic>> {
        let is_list = |name: &&str| self.rules.named_map(name).is_ok_and(|paths| paths.len() > 1);
        self.read_named(node.text().ok().filter(is_list)?)
    }

    /// `None` when the ruleset has no map of that name.
    fn read_named(&self, name: &str) -> Option<Result<Vec<Arc<TextFile>>, Diagnostic>> {
        let paths = self.rules.named_map(name).ok()?;
        let mut bytes = 0;
        let read = |path: &Named| {
            let file = self.files.read_text(&path.name).map_err(|error| error.at(Some(&path.span)))?;
            bytes += file.text.len();
            check_map_bytes(bytes).map_err(|cause| path.span.error(cause))?;
            Ok(file)
        };
        Some(paths.iter().map(read).collect())
    }

    /// Looks in `folder`, then in the working directory, then among the ruleset's maps.
    fn read_users(&mut self, written: &str, folder: &Path) -> Result<Vec<Arc<TextFile>>, Diagnostic> {
        // Backslashes are separators, unless a file really has one in its name.
        let spellings = [written.to_owned(), written.replace('\\', "/")];
        let mut places =
            [folder, Path::new("")].into_iter().flat_map(|folder| spellings.iter().map(|path| folder.join(path)));
        let found = places.find(|path| self.user_files.find(path).is_some());
        if found.as_ref().is_none_or(|path| self.user_files.is_folder(path))
            && let Some(named) = self.read_named(written)
        {
            return named;
        }
        let Some(path) = found else {
            let hint = suggestion(written, self.rules.maps.iter().map(|map| map.name.as_str()));
            let read = self.user_files.read_text(Path::new(written), "map file").map(|file| vec![file]);
            return read.map_err(|error| Diagnostic { message: format!("{}{hint}", error.message), ..error });
        };
        self.user_paths.push(path.clone());
        Ok(vec![self.user_files.read_text(&path, "map file")?])
    }
}
