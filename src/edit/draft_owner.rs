//! Tells apart the drafts of games that share a name, and of maps that share a path in their mods.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::home::SaveTarget;
use super::kit::EditorAssets;

/// The game and the map that a draft was made for, beyond the names that the draft is filed under.
#[derive(Clone, Serialize, Deserialize)]
pub struct DraftOwner {
    /// The ruleset's `id`, if it has one.
    id: Option<String>,
    /// The real path of the folder, zip or file that defines the game. A bundled game has none.
    location: Option<String>,
    /// The name of the zipped mod that the map is in, if any.
    map_mod: Option<String>,
}

impl DraftOwner {
    pub fn of(kit: &EditorAssets, home: &SaveTarget) -> DraftOwner {
        let files = kit.files();
        let ruleset = format!("rulesets/{}.ron", kit.rules().name);
        // The rulesets of other games of this name are hidden, so the lowest one that is left defines the game.
        let location = match files.roots.iter().find(|root| root.has(&ruleset)) {
            Some(root) => root.manifest().map(|manifest| &*manifest.folder).or(root.folder()),
            None => kit.load_options.ruleset_path(),
        };
        let real_path =
            |path: &Path| kit.load_options.platform.user_files.find(path).map_or(path.into(), |it| it.real_path);
        DraftOwner {
            id: kit.rules().id.clone(),
            location: location.map(|path| real_path(path).to_string_lossy().into_owned()),
            map_mod: match home {
                SaveTarget::File(_) => None,
                SaveTarget::NoFile { mod_name, .. } => mod_name.clone(),
            },
        }
    }

    /// A game with an `id` is the same wherever it is moved. Any other is known by its location, even if it gains an `id`.
    pub fn is_same_as(&self, other: &DraftOwner) -> bool {
        let is_same_game = match (&self.id, &other.id) {
            (Some(own), Some(others)) => own == others,
            _ => self.location == other.location,
        };
        is_same_game && self.map_mod == other.map_mod
    }

    /// Names the owner in a message, as in "the game in /games/mine".
    pub fn in_words(&self) -> String {
        let game = self.location.as_ref().map_or("the bundled game".to_owned(), |path| format!("the game in {path}"));
        match &self.map_mod {
            Some(name) => format!("{game}, with the mod `{name}`"),
            None => game,
        }
    }
}
