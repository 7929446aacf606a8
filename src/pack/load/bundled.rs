//! The packs that are built into the binary.

use std::borrow::Cow;
use std::sync::{Arc, LazyLock};

use include_dir::{Dir, include_dir};

use crate::source::{FileSource, MemoryFiles, TextFile};

/// The prefix of a bundled file's name in messages.
pub const BUNDLED_NAME: &str = "<bundled>";

pub const PACK_FOLDERS: [&str; 3] = ["rulesets", "scripts", "resources"];

#[cfg(not(target_family = "wasm"))]
static FOLDERS: &[(&str, Dir)] = &[
    ("rulesets", include_dir!("$CARGO_MANIFEST_DIR/rulesets")),
    ("scripts", include_dir!("$CARGO_MANIFEST_DIR/scripts")),
    ("resources", include_dir!("$CARGO_MANIFEST_DIR/resources")),
];

/// An exported page carries the packs that it needs, so the WebAssembly build embeds only the menu's art.
#[cfg(target_family = "wasm")]
static FOLDERS: &[(&str, Dir)] = &[("resources/common", include_dir!("$CARGO_MANIFEST_DIR/resources/common"))];

/// The path and contents of every bundled file, sorted by path.
pub fn bundled_files() -> Vec<(String, &'static [u8])> {
    let mut files = Vec::new();
    for (folder, dir) in FOLDERS {
        files.extend(embedded_files(dir).into_iter().map(|(path, bytes)| (format!("{folder}/{path}"), bytes)));
    }
    files.sort();
    files
}

/// The path and contents of every file in a folder that is built into the binary, at any depth.
pub fn embedded_files(folder: &'static Dir) -> Vec<(String, &'static [u8])> {
    let own_files = folder.files().map(|file| (file.path().display().to_string(), file.contents()));
    own_files.chain(folder.dirs().flat_map(embedded_files)).collect()
}

pub fn bundled_source() -> Arc<dyn FileSource> {
    static SOURCE: LazyLock<Arc<MemoryFiles>> = LazyLock::new(|| {
        let files = bundled_files().into_iter().map(|(path, bytes)| (path, Cow::Borrowed(bytes)));
        Arc::new(MemoryFiles::new(BUNDLED_NAME, files))
    });
    SOURCE.clone()
}

/// Whether `file` has exactly the same text as some bundled file, wherever it was read from.
pub fn has_bundled_text(file: &TextFile) -> bool {
    static CONTENTS: LazyLock<Vec<&[u8]>> =
        LazyLock::new(|| bundled_files().into_iter().map(|(_, bytes)| bytes).collect());
    CONTENTS.contains(&file.text.as_bytes())
}
