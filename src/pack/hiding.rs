//! A stranger's game may have the name of one that was bundled later. It hides that whole pack, so that our scripts and
//! resources are not mixed into it.

use std::io;
use std::sync::Arc;

use super::bundled::bundled_source;
use super::root::Root;
use crate::source::FileSource;

/// The packs of the first release. Mods replace single files of these, so they are never hidden.
const FIRST_PACKS: &str = include_str!("../../released-packs.txt");

/// The bundled pack that a mod hides by having a file at this path.
pub fn pack_hidden_by(path: &str) -> Option<&str> {
    later_pack_at(path).filter(|_| bundled_source().has(path))
}

fn later_pack_at(path: &str) -> Option<&str> {
    let name = path.strip_prefix("rulesets/")?.strip_suffix(".ron")?;
    if FIRST_PACKS.lines().any(|first| first == name) { None } else { Some(name) }
}

/// `named` is a ruleset that was given by its path, and so may lie in no root's `rulesets/`.
pub(super) fn hide_replaced_packs(roots: &mut [Root], bundled: &Arc<dyn FileSource>, named: Option<&str>) {
    for file in bundled.list("rulesets") {
        let path = format!("rulesets/{file}");
        let Some(name) = later_pack_at(&path) else { continue };
        let top = if named == Some(name) { Some(roots.len()) } else { roots.iter().rposition(|root| root.has(&path)) };
        let text_in = |source: &Arc<dyn FileSource>| source.read_text(&path).ok().map(|file| file.text.clone());
        for root in &mut roots[..top.unwrap_or(0)] {
            // A checkout as the working directory holds our pack once more.
            if !root.is_mod() && text_in(&root.source) == text_in(bundled) {
                let hidden = [path.clone(), format!("scripts/{name}"), format!("resources/{name}")];
                root.source = Arc::new(Without { source: root.source.clone(), hidden });
            }
        }
    }
}

/// A source without some of its files and folders.
#[derive(Debug)]
struct Without {
    source: Arc<dyn FileSource>,
    hidden: [String; 3],
}

impl Without {
    fn hides(&self, path: &str) -> bool {
        let mut rests = self.hidden.iter().filter_map(|hidden| path.strip_prefix(hidden));
        rests.any(|rest| rest.is_empty() || rest.starts_with('/'))
    }
}

impl FileSource for Without {
    fn has(&self, path: &str) -> bool {
        !self.hides(path) && self.source.has(path)
    }

    fn read(&self, path: &str, limit: usize) -> io::Result<Vec<u8>> {
        if self.hides(path) { Err(io::ErrorKind::NotFound.into()) } else { self.source.read(path, limit) }
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let mut names = self.source.list(folder);
        names.retain(|name| !self.hides(&format!("{folder}/{name}")));
        names
    }

    fn name_of(&self, path: &str) -> String {
        self.source.name_of(path)
    }
}
