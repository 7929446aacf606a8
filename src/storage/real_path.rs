//! Finds where a write would land.

use std::path::{Component, Path, PathBuf};

/// Linux follows this many links before it reports a loop.
const MAX_LINKS: usize = 40;

/// Makes a path absolute and resolves its links. Unlike `canonicalize`, it accepts a file or folders that do not exist yet.
pub fn real_path(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    resolve(&absolute, &mut 0)
}

fn resolve(path: &Path, links_followed: &mut usize) -> PathBuf {
    if let Ok(real) = path.canonicalize() {
        return real;
    }
    let mut real = PathBuf::new();
    for component in path.components() {
        if component == Component::ParentDir {
            real.pop();
            continue;
        }
        let next = real.join(component);
        real = match next.read_link() {
            Ok(target) if *links_followed < MAX_LINKS => {
                *links_followed += 1;
                resolve(&real.join(target), links_followed)
            }
            _ if matches!(component, Component::Normal(_)) => next.canonicalize().unwrap_or(next),
            _ => next,
        };
    }
    real
}
