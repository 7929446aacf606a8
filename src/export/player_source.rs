//! The source that this program was built from, as far as a page's player needs it.

use std::io;
use std::path::Path;

use include_dir::{Dir, include_dir};

use crate::pack::bundled_files;

static SOURCE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src");

const FILES: [(&str, &str); 3] = [
    // Without the heading, Cargo would look for a workspace in the folders above.
    ("Cargo.toml", concat!(include_str!("../../Cargo.toml"), "\n[workspace]\n")),
    ("Cargo.lock", include_str!("../../Cargo.lock")),
    ("build.rs", include_str!("../../build.rs")),
];

pub fn write_source(folder: &Path) -> io::Result<()> {
    let art = bundled_files().into_iter().filter(|(path, _)| path.starts_with("resources/common/"));
    for (path, bytes) in art.chain(FILES.map(|(path, text)| (path.to_owned(), text.as_bytes()))) {
        let path = folder.join(path);
        std::fs::create_dir_all(path.parent().unwrap_or(folder))?;
        std::fs::write(path, bytes)?;
    }
    std::fs::create_dir_all(folder.join("src"))?;
    SOURCE.extract(folder.join("src"))
}
