//! Helpers for the unit tests.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::pack::Report;
use crate::play::{DataFolder, Recipe};
use crate::script::Runtime;

/// A temporary folder with files in it.
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn with(files: &[(&str, &str)]) -> Scratch {
        let scratch = Scratch(tempfile::tempdir().unwrap());
        files.iter().for_each(|(path, text)| _ = scratch.write(path, text));
        scratch
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, contents).unwrap();
        path
    }

    pub fn data(&self) -> DataFolder {
        DataFolder(self.path().to_owned())
    }

    /// A recipe with this folder as its mod.
    pub fn recipe(&self, ruleset: &str) -> Recipe {
        Recipe { mods: vec![self.path().to_owned()], ..Recipe::new(ruleset) }
    }
}

pub fn load_recipe(recipe: &Recipe) -> Rc<Runtime> {
    let mut report = Report::default();
    recipe.load(&mut report).unwrap_or_else(|_| panic!("{report}"))
}

pub fn load(ruleset: &str) -> Rc<Runtime> {
    load_recipe(&Recipe::new(ruleset))
}
