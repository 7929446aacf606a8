//! A fake store that several games share, as on a web site. A test can fill it, or simulate a kill between two writes.

use std::any::Any;
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard};

use crate::play::Store;
use crate::source::Diagnostic;

/// A stand-in for a web site's storage. Clones share their contents, and `copy` makes an independent one.
#[derive(Clone, Default)]
pub struct Site(Arc<Mutex<SiteContents>>);

#[derive(Clone, Default)]
pub struct SiteContents {
    /// Each key is a game's identity, a slash, and the entry's name.
    pub entries: BTreeMap<String, String>,
    pub max_bytes: Option<usize>,
    /// After this many more writes and deletions the program counts as killed, and no further change takes effect.
    pub changes_left: Option<usize>,
    /// Whether deleting an entry frees no space, as on a disk with snapshots.
    pub keeps_deleted_bytes: bool,
}

impl SiteContents {
    pub fn bytes(&self) -> usize {
        self.entries.iter().map(|(key, text)| key.len() + text.len()).sum()
    }

    /// Uses up one of `changes_left`. Returns false if the program has been killed.
    fn allow_change(&mut self) -> bool {
        let is_alive = self.changes_left != Some(0);
        self.changes_left = self.changes_left.map(|left| left.saturating_sub(1));
        is_alive
    }
}

impl Site {
    pub fn with(entries: impl IntoIterator<Item = (String, String)>) -> Site {
        Site(Arc::new(Mutex::new(SiteContents { entries: entries.into_iter().collect(), ..SiteContents::default() })))
    }

    pub fn contents(&self) -> MutexGuard<'_, SiteContents> {
        self.0.lock().unwrap()
    }

    pub fn copy(&self) -> Site {
        Site(Arc::new(Mutex::new(self.contents().clone())))
    }

    pub fn store(&self, identity: &str) -> Arc<dyn Store> {
        Arc::new(GameStore { site: self.clone(), identity: identity.to_owned() })
    }

    pub fn leave_room_for(&self, bytes: usize) {
        let mut contents = self.contents();
        contents.max_bytes = Some(contents.bytes() + bytes);
    }

    pub fn keys_with(&self, part: &str) -> Vec<String> {
        self.contents().entries.keys().filter(|key| key.contains(part)).cloned().collect()
    }

    fn children(&self, prefix: &str) -> BTreeSet<String> {
        let contents = self.contents();
        let keys = contents.entries.keys();
        keys.filter_map(|key| Some(key.strip_prefix(prefix)?.split('/').next()?.to_owned())).collect()
    }
}

/// The part of a `Site` that belongs to one game.
struct GameStore {
    site: Site,
    identity: String,
}

impl GameStore {
    fn key(&self, name: &str) -> String {
        format!("{}/{name}", self.identity)
    }
}

impl Store for GameStore {
    fn has(&self, name: &str) -> bool {
        self.site.contents().entries.contains_key(&self.key(name))
    }

    fn read(&self, name: &str, _: usize) -> io::Result<Vec<u8>> {
        Ok(self.site.contents().entries.get(&self.key(name)).ok_or(io::ErrorKind::NotFound)?.clone().into_bytes())
    }

    fn write(&self, name: &str, text: &str) -> Result<(), Diagnostic> {
        if self.write_if_room(name, text)? { Ok(()) } else { Err(Diagnostic::error("the storage is full")) }
    }

    fn write_if_room(&self, name: &str, text: &str) -> Result<bool, Diagnostic> {
        let mut contents = self.site.contents();
        let key = self.key(name);
        let replaced = contents.entries.get(&key).map_or(0, |old| key.len() + old.len());
        if contents.max_bytes.is_some_and(|max| contents.bytes() - replaced + key.len() + text.len() > max) {
            return Ok(false);
        }
        if contents.allow_change() {
            contents.entries.insert(key, text.to_owned());
        }
        Ok(true)
    }

    fn frees_space_at_once(&self) -> bool {
        !self.site.contents().keeps_deleted_bytes
    }

    fn neighbours(&self) -> Vec<Arc<dyn Store>> {
        let others = self.site.children("").into_iter().filter(|identity| *identity != self.identity);
        others.map(|identity| self.site.store(&identity)).collect()
    }

    fn remove(&self, name: &str) {
        let mut contents = self.site.contents();
        let key = self.key(name);
        if contents.allow_change()
            && let Some(text) = contents.entries.remove(&key)
            && contents.keeps_deleted_bytes
        {
            contents.max_bytes = contents.max_bytes.map(|max| max - key.len() - text.len());
        }
    }

    fn list(&self, folder: &str) -> Vec<String> {
        Vec::from_iter(self.site.children(&format!("{}/", self.key(folder).trim_end_matches('/'))))
    }

    fn lock(&self) -> Box<dyn Any> {
        Box::new(())
    }

    fn set_aside(&self, _: &str) -> Option<PathBuf> {
        None
    }

    fn mod_folders(&self) -> Vec<PathBuf> {
        Vec::new()
    }

    fn path_of(&self, name: &str) -> PathBuf {
        name.into()
    }
}
