//! Paths with one kind of separator. Packs write `/`, which Windows accepts but does not use itself.

use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf};

/// `inner` has `/` between its parts.
pub fn join_parts(folder: &Path, inner: &str) -> PathBuf {
    inner.split('/').fold(folder.to_owned(), |path, part| path.join(part))
}

/// As messages give it.
pub fn show_path(path: &Path) -> String {
    path.display().to_string().replace('/', MAIN_SEPARATOR_STR)
}
