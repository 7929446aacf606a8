//! Loads a pack from this machine's disk, for the library's users.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::disk::native_platform;
use crate::api::{Error, Pack};
use crate::pack::MapChoice;
use crate::play::{LoadOptions, Platform};
use crate::source::{Report, TextFile};
use crate::system::LibraryMetrics;

/// What to load. These are the game options of the `gridling` command, and files are looked for where it looks.
#[derive(Clone, Debug)]
#[must_use]
pub struct Options(LoadOptions);

impl Options {
    /// Starts from a ruleset's name, or the path of its file.
    pub fn new(ruleset: &str) -> Options {
        Options(LoadOptions::new(Platform { metrics: Arc::new(LibraryMetrics), ..native_platform() }, ruleset))
    }

    /// Adds a mod's folder or zip, whose files override the bundled ones and those of earlier mods.
    pub fn with_mod(mut self, path: impl Into<PathBuf>) -> Options {
        self.0.mods.push(path.into());
        self
    }

    /// Takes settings from one of the ruleset's presets.
    pub fn preset(mut self, name: &str) -> Options {
        self.0.choices.preset = Some(name.to_owned());
        self
    }

    /// Takes settings from a JSON file.
    pub fn config(mut self, path: impl Into<PathBuf>) -> Options {
        self.0.choices.config = Some(path.into());
        self
    }

    /// Chooses a map file, or one of the ruleset's maps by its name.
    pub fn map(mut self, path: impl AsRef<Path>) -> Options {
        self.0.choices.map = Some(MapChoice::Path(path.as_ref().to_string_lossy().into_owned()));
        self
    }

    /// Uses `text` as the contents of the map file.
    pub fn map_text(mut self, text: &str) -> Options {
        self.0.choices.map = Some(MapChoice::Text(TextFile::new("the map", text)));
        self
    }

    /// Chooses one setting, such as `level`.
    pub fn set(mut self, name: &str, value: impl Into<serde_json::Value>) -> Options {
        self.0.choices.choose(name, &value.into().to_string());
        self
    }

    /// Reads the files, compiles the scripts, and lets them validate the map and settings.
    pub fn load(&self) -> Result<Pack, Error> {
        let mut report = Report::default();
        self.0.load(&mut report).map(Pack::new).map_err(|_| Error::from_report(report))
    }
}
