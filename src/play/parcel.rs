//! One game with all that it needs, as a page or a program carries it: a zip of its roots, and a label.

use std::io::{self, Cursor};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::platform::Platform;
use super::recipe::Recipe;
use crate::limits;
use crate::pack::{Choices, Image, MapChoice};
use crate::script::Gauges;
use crate::source::{Archive, Diagnostic, FileSource, Found, UserFiles};

/// What to play. Its paths are within the parcel.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct ParcelLabel {
    pub name: String,
    pub title: String,
    /// Keeps its saves apart from other games'. It is fit for a file name, and outlasts edits of the game.
    pub identity: String,
    /// Its name again, or the path of its file.
    pub ruleset: String,
    pub mods: Vec<PathBuf>,
    pub preset: Option<String>,
    pub config: Option<PathBuf>,
    pub map_name: Option<String>,
    pub map_file: Option<String>,
    /// Each value as it would follow `--set NAME=`.
    pub set: Vec<(String, String)>,
    pub seed: Option<u64>,
}

/// The game that a page or a program opens into.
#[derive(Clone)]
pub struct Parcel {
    pub label: Arc<ParcelLabel>,
    pub recipe: Recipe,
    pub icon: Arc<Image>,
}

impl Parcel {
    // These begin with a dot, which no mod's folder in a parcel does.
    pub const LABEL: &str = ".label.json";
    pub const ICON: &str = ".icon.png";
    pub const BUNDLE: &str = ".bundled";
    pub const LICENCES: &str = ".licences.txt";

    pub fn open(zip: Vec<u8>, gauges: Arc<dyn Gauges>) -> Result<Parcel, Diagnostic> {
        let damaged = |cause: String| Diagnostic::error(format!("this game is damaged; get it again ({cause})"));
        let archive = Archive::new(Box::new(Cursor::new(zip)), Path::new("")).map_err(damaged)?;
        let read =
            |name: &str| archive.read(Path::new(name), limits::MEDIA_FILE_BYTES).map_err(|it| damaged(it.to_string()));
        let label: ParcelLabel = serde_json::from_slice(&read(Parcel::LABEL)?).map_err(|it| damaged(it.to_string()))?;
        let icon = Image::decode(Parcel::ICON, read(Parcel::ICON)?)?;
        let platform = Platform { user_files: Arc::new(ParcelFiles(archive)), gauges };
        let recipe =
            Recipe { mods: label.mods.clone(), choices: label.choices(), ..Recipe::new(platform, &label.ruleset) };
        Ok(Parcel { label: Arc::new(label), recipe, icon })
    }
}

impl ParcelLabel {
    fn choices(&self) -> Choices {
        let map = self.map_name.clone().map(MapChoice::Named).or(self.map_file.clone().map(MapChoice::Path));
        let mut choices =
            Choices { preset: self.preset.clone(), config: self.config.clone(), map, ..Choices::default() };
        for (key, value) in &self.set {
            choices.choose(key, value);
        }
        choices
    }
}

/// All the files that an exported game can see, wherever it is run.
#[derive(Debug)]
struct ParcelFiles(Archive);

impl UserFiles for ParcelFiles {
    fn find(&self, path: &Path) -> Option<Found> {
        self.0.find(path)
    }

    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        self.0.read(path, limit)
    }

    fn open_folder(&self, path: &Path) -> Arc<dyn FileSource> {
        self.0.open_folder(path)
    }

    fn own_bundle(&self) -> Option<Arc<dyn FileSource>> {
        Some(self.0.folder(Parcel::BUNDLE, Path::new("<bundled>")))
    }
}
