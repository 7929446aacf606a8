//! The packs that are built into the binary.

use std::borrow::Cow;
use std::sync::{Arc, LazyLock};

use include_dir::{Dir, include_dir};

use crate::source::{FileSource, MemoryFiles};

pub const PACK_FOLDERS: [&str; 3] = ["rulesets", "scripts", "resources"];

static FOLDERS: [Dir; 3] = [
    include_dir!("$CARGO_MANIFEST_DIR/rulesets"),
    include_dir!("$CARGO_MANIFEST_DIR/scripts"),
    include_dir!("$CARGO_MANIFEST_DIR/resources"),
];

/// Every file, as a path and its bytes, in order of path.
pub fn bundled_files() -> Vec<(String, &'static [u8])> {
    let mut files = Vec::new();
    let mut pending: Vec<(&str, &Dir)> = PACK_FOLDERS.into_iter().zip(&FOLDERS).collect();
    while let Some((folder, dir)) = pending.pop() {
        pending.extend(dir.dirs().map(|inner| (folder, inner)));
        files.extend(dir.files().map(|file| (format!("{folder}/{}", file.path().display()), file.contents())));
    }
    files.sort();
    files
}

pub(super) fn bundled_source() -> Arc<dyn FileSource> {
    static SOURCE: LazyLock<Arc<MemoryFiles>> = LazyLock::new(|| {
        let files = bundled_files().into_iter().map(|(path, bytes)| (path, Cow::Borrowed(bytes)));
        Arc::new(MemoryFiles::new("<bundled>", files))
    });
    SOURCE.clone()
}
