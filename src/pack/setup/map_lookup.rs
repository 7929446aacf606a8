//! Finds the map that was chosen, among the pack's files or the user's.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::choices::{ChoiceResolver, Choices, MapChoice};
use super::map_set::check_map_bytes;
use crate::pack::load::{PackFiles, resource_path};
use crate::pack::maps::migrate_format_1_map;
use crate::pack::ruleset::Rules;
use crate::source::{Diagnostic, Named, Node, Report, Reported, TextFile, UserFiles, did_you_mean};

/// Where a map is, or would be if it existed.
#[derive(Clone, Debug)]
pub enum MapLocation {
    User(PathBuf),
    /// A path in the pack's files.
    Pack(Named),
    /// A map that has no file, such as one inside a saved game.
    Text(Arc<TextFile>),
}

pub struct MapLookup<'a> {
    pub files: &'a PackFiles,
    pub user_files: &'a dyn UserFiles,
    pub rules: &'a Rules,
}

impl MapLookup<'_> {
    /// The locations of the map that wins among the ruleset's defaults and the player's choices.
    pub fn chosen_locations(&self, choices: &Choices, report: &mut Report) -> Result<Vec<MapLocation>, Reported> {
        let mut resolver = ChoiceResolver::new(self.rules, report);
        resolver.apply_choices(choices, self.user_files)?;
        let choice = resolver.map;
        report.add_if_err(self.locations(&choice))
    }

    /// Reads the chosen map: no file in a game without a map, and several for a list of levels. A file from outside the
    /// pack is also added to `user_paths`.
    pub fn read(&self, choice: &MapChoice, user_paths: &mut Vec<PathBuf>) -> Result<Vec<Arc<TextFile>>, Diagnostic> {
        let mut bytes = 0;
        let read = |location: MapLocation| match location {
            MapLocation::Text(file) => Ok(file),
            MapLocation::User(path) => {
                let file = self.user_files.read_text(&path, "map file");
                let file = file.map_err(|error| self.with_hints(error, &path, choice))?;
                user_paths.push(path);
                Ok(file)
            }
            MapLocation::Pack(path) => {
                let file = self.files.read_text(&path.name).map_err(|error| error.or_span(Some(&path.span)))?;
                bytes += file.text.len();
                check_map_bytes(bytes).map_err(|cause| path.span.error(cause))?;
                Ok(file)
            }
        };
        self.locations(choice)?.into_iter().map(read).map(|file| Ok(self.rules.map.fix_encoding(file?))).collect()
    }

    fn locations(&self, choice: &MapChoice) -> Result<Vec<MapLocation>, Diagnostic> {
        let path_of = |node: &Node| node.string().map_err(|_| node.expected("the path of a map for the setting `map`"));
        match choice {
            MapChoice::None => Ok(Vec::new()),
            MapChoice::Text(source) | MapChoice::Level { source, .. } => Ok(vec![MapLocation::Text(source.clone())]),
            MapChoice::Format1(source) => Ok(vec![MapLocation::Text(migrate_format_1_map(source, &self.rules.map))]),
            MapChoice::Named(name) => {
                self.named(name).ok_or_else(|| Diagnostic::error(format!("the ruleset has no map `{name}`")))
            }
            MapChoice::Path(written) => Ok(self.find_user_map(written, Path::new(""))),
            MapChoice::BesideConfig(config, node) => {
                Ok(self.find_user_map(&path_of(node)?, config.parent().unwrap_or(Path::new(""))))
            }
            MapChoice::Resource(_, node) if let Some(levels) = self.list_named_by(node) => Ok(levels),
            MapChoice::Resource(beside, node) => {
                let name = resource_path(beside, &path_of(node)?).map_err(|error| error.or_span(Some(&node.span)))?;
                Ok(vec![MapLocation::Pack(Named { name, span: node.span.clone() })])
            }
        }
    }

    /// The locations of the list of maps that `node` names, or `None` if it does not name such a list.
    fn list_named_by(&self, node: &Node) -> Option<Vec<MapLocation>> {
        self.named(node.text().ok()?).filter(|locations| locations.len() > 1)
    }

    /// The locations of one of the ruleset's `maps`, or `None` if it has no such map.
    fn named(&self, name: &str) -> Option<Vec<MapLocation>> {
        Some(self.rules.named_map(name).ok()?.iter().cloned().map(MapLocation::Pack).collect())
    }

    /// Looks for a map in `folder`, then in the working directory, then among the ruleset's `maps`.
    fn find_user_map(&self, written: &str, folder: &Path) -> Vec<MapLocation> {
        // Backslashes are separators, unless a file really has one in its name.
        let variants = [written.to_owned(), written.replace('\\', "/")];
        let mut locations =
            [folder, Path::new("")].into_iter().flat_map(|folder| variants.iter().map(|path| folder.join(path)));
        let found = locations.find(|path| self.user_files.find(path).is_some());
        if found.as_ref().is_none_or(|path| self.user_files.is_folder(path))
            && let Some(named) = self.named(written)
        {
            return named;
        }
        vec![MapLocation::User(found.unwrap_or_else(|| written.into()))]
    }

    /// Adds to the error for a user's map file a similar name among the ruleset's `maps`, and where it was looked for.
    fn with_hints(&self, mut error: Diagnostic, path: &Path, choice: &MapChoice) -> Diagnostic {
        if self.user_files.find(path).is_none() {
            let names = self.rules.maps.iter().map(|map| map.name.as_str());
            error.message += &did_you_mean(&path.to_string_lossy(), names);
        }
        if let MapChoice::BesideConfig(_, node) = choice {
            error = error.or_span(Some(&node.span));
            error.notes.push("a map is looked for beside the config, then in the working directory".to_owned());
        }
        error
    }
}
