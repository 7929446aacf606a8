//! The mods of `examples/mods/`, which are built into the binary so that the Mods page can offer them.

use std::path::Path;

use include_dir::{Dir, include_dir};

use super::new_files::write_new_folder;
use crate::app::ExampleMod;
use crate::pack::{Manifest, embedded_files};
use crate::source::{Diagnostic, Node, TextFile};

static EXAMPLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/examples/mods");

pub fn example_mods() -> Vec<ExampleMod> {
    let read = |folder: &Dir| {
        let manifest = folder.get_file(folder.path().join(Manifest::FILE))?.contents_utf8()?;
        let manifest = Node::from_ron(&TextFile::new(Manifest::FILE, manifest)).ok()?;
        let description = manifest.get("description")?.string().ok()?;
        let changed_games = manifest.get("needs").map_or(Ok(Vec::new()), |needs| needs.list(Node::string)).ok()?;
        let rulesets = folder.get_dir(folder.path().join("rulesets"))?.files();
        let names = rulesets.filter_map(|file| file.path().file_stem()?.to_str());
        let added_games = names.filter(|name| !name.ends_with(".patch")).map(str::to_owned).collect();
        Some(ExampleMod { name: folder.path().to_string_lossy().into_owned(), description, added_games, changed_games })
    };
    EXAMPLES.dirs().filter_map(read).collect()
}

pub fn write_example_mod(name: &str, folder: &Path) -> Result<(), Diagnostic> {
    let prefix = format!("{name}/");
    let in_example = |(path, bytes): (String, &'static [u8])| Some((path.strip_prefix(&prefix)?.to_owned(), bytes));
    write_new_folder(folder, &Vec::from_iter(embedded_files(&EXAMPLES).into_iter().filter_map(in_example)))
}
