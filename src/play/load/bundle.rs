//! A bundle is one game with all that it needs, as an exported page or program carries it: a zip with a label.

use std::fmt::Display;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::load_options::{LoadOptions, Platform};
use crate::limits;
use crate::pack::{BUNDLED_NAME, Choices, Image, MapChoice};
use crate::play::store::Fingerprint;
use crate::script::SystemMetrics;
use crate::source::{Archive, Diagnostic, FileInfo, FileSource, UserFiles};

/// Says which game a bundle plays, and with which options. Its paths are within the bundle.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct BundleLabel {
    pub name: String,
    pub title: String,
    /// Keeps the game's saves apart from other games'. It can be used in a file name, and outlasts edits of the game.
    pub identity: String,
    /// The id that stands for the author's own files, if the ruleset's `id` does not. A later export can reuse it.
    #[serde(default)]
    pub export_id: Option<String>,
    /// The `version_of_export` of an older export without an id, whose saves this one takes over.
    #[serde(default)]
    pub former_version: Option<Fingerprint>,
    /// The ruleset's name, or the path of its file.
    pub ruleset: String,
    pub mods: Vec<PathBuf>,
    pub preset: Option<String>,
    pub config: Option<PathBuf>,
    pub map_name: Option<String>,
    pub map_file: Option<String>,
    /// The chosen settings, each with its value as it would follow `--set NAME=`.
    pub set: Vec<(String, String)>,
    pub seed: Option<u64>,
}

/// The game that an exported page or program opens.
#[derive(Clone)]
pub struct Bundle {
    pub label: Arc<BundleLabel>,
    pub load_options: LoadOptions,
    pub icon: Arc<Image>,
}

impl Bundle {
    // The names of special entries in the zip. They begin with a dot, which no mod's folder in a bundle does.
    pub const LABEL: &str = ".label.json";
    pub const ICON: &str = ".icon.png";
    pub const BUNDLED_PACKS: &str = ".bundled";
    pub const LICENCES: &str = ".licences.txt";

    pub fn open(zip: Vec<u8>, metrics: Arc<dyn SystemMetrics>) -> Result<Bundle, Diagnostic> {
        let archive = Archive::new(Box::new(Cursor::new(zip)), Path::new("")).map_err(damaged)?;
        let read = |name: &str| archive.read(Path::new(name), limits::MAX_MEDIA_FILE_BYTES).map_err(damaged);
        let label: BundleLabel = serde_json::from_slice(&read(Bundle::LABEL)?).map_err(damaged)?;
        let icon = Image::decode(Bundle::ICON, read(Bundle::ICON)?)?;
        let platform = Platform { user_files: Arc::new(BundleFiles(archive)), metrics };
        let (mods, choices) = (label.mods.clone(), label.choices());
        let load_options = LoadOptions { mods, choices, ..LoadOptions::new(platform, &label.ruleset) };
        Ok(Bundle { label: Arc::new(label), load_options, icon })
    }
}

fn damaged(cause: impl Display) -> Diagnostic {
    Diagnostic::error(format!("this game is damaged; get it again ({cause})"))
}

impl BundleLabel {
    /// A hash of the label's names and options. It is the identity of an unchanged bundled game, and was that of every
    /// export in formats 1 and 2.
    pub fn name_based_identity(&self) -> String {
        let BundleLabel { name, title, mods, preset, config, map_name, map_file, set, seed, .. } = self;
        let terms = serde_json::json!([name, title, mods, preset, config, map_name, map_file, set, seed]);
        format!("{}-{:08x}", self.plain_name(), xxh3_64(terms.to_string().as_bytes()) as u32)
    }

    /// The identity of a game with these ids. Its title, its mods' names and its map's file name play no part.
    pub fn identity_with(&self, ids: &[&str]) -> String {
        let BundleLabel { name, preset, config, map_name, set, seed, .. } = self;
        let config = config.as_deref().and_then(Path::file_name).map(|name| name.to_string_lossy());
        let terms = serde_json::json!([name, ids, preset, config, map_name, set, seed]);
        format!("{}-{:016x}", self.plain_name(), xxh3_64(terms.to_string().as_bytes()))
    }

    fn plain_name(&self) -> String {
        let plain = self.name.chars().filter(|c| c.is_ascii_alphanumeric() || *c == '-');
        plain.take(32).collect::<String>().to_lowercase()
    }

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
struct BundleFiles(Archive);

impl UserFiles for BundleFiles {
    fn find(&self, path: &Path) -> Option<FileInfo> {
        self.0.find(path)
    }

    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        self.0.read(path, limit)
    }

    fn open_folder(&self, path: &Path) -> Arc<dyn FileSource> {
        self.0.open_folder(path)
    }

    fn exported_packs(&self) -> Option<Arc<dyn FileSource>> {
        Some(self.0.folder(Bundle::BUNDLED_PACKS, Path::new(BUNDLED_NAME)))
    }
}
