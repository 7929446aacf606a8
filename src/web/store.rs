//! A `Store` on one game's part of the browser's `localStorage`. `web/scripts/storage.js` warns if that is full or forbidden.

use std::any::Any;
use std::collections::BTreeSet;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use super::browser::{Browser, PageRequest};
use crate::play::Store;
use crate::source::{Diagnostic, read_limited};

/// A key is `gridling/IDENTITY/NAME`. Released pages have stored progress under such keys, so this must not change.
const KEY_PREFIX: &str = "gridling/";

pub struct BrowserStore {
    browser: Arc<dyn Browser>,
    identity: String,
}

impl BrowserStore {
    pub fn for_game(browser: &Arc<dyn Browser>, identity: &str) -> Arc<dyn Store> {
        Arc::new(BrowserStore { browser: browser.clone(), identity: identity.to_owned() })
    }

    fn key(&self, name: &str) -> String {
        format!("{KEY_PREFIX}{}/{name}", self.identity)
    }

    fn text(&self, name: &str) -> Option<String> {
        self.browser.ask(&PageRequest::Read { key: &self.key(name) })
    }

    /// The part between `prefix` and the next slash, for each key that begins with `prefix`.
    fn children(&self, prefix: &str) -> BTreeSet<String> {
        let keys: Vec<String> = self.browser.ask(&PageRequest::Keys { prefix });
        keys.iter().filter_map(|key| Some(key.strip_prefix(prefix)?.split('/').next()?.to_owned())).collect()
    }
}

impl Store for BrowserStore {
    fn has(&self, name: &str) -> bool {
        self.browser.ask(&PageRequest::Has { key: &self.key(name) })
    }

    fn is_stored(&self, name: &str) -> bool {
        self.browser.ask(&PageRequest::IsStored { key: &self.key(name) })
    }

    fn read(&self, name: &str, limit: usize) -> io::Result<Vec<u8>> {
        read_limited(self.text(name).ok_or(io::ErrorKind::NotFound)?.as_bytes(), limit)
    }

    fn write(&self, name: &str, text: &str) -> Result<(), Diagnostic> {
        self.browser.send(&PageRequest::Write { key: &self.key(name), text: Some(text) });
        Ok(())
    }

    fn write_if_room(&self, name: &str, text: &str) -> Result<bool, Diagnostic> {
        Ok(self.browser.ask(&PageRequest::WriteIfRoom { key: &self.key(name), text }))
    }

    fn frees_space_at_once(&self) -> bool {
        true
    }

    fn neighbours(&self) -> Vec<Arc<dyn Store>> {
        let others = self.children(KEY_PREFIX).into_iter().filter(|identity| *identity != self.identity);
        others.map(|identity| BrowserStore::for_game(&self.browser, &identity)).collect()
    }

    fn remove(&self, name: &str) {
        self.browser.send(&PageRequest::Write { key: &self.key(name), text: None });
    }

    fn remove_now(&self, name: &str) {
        self.browser.send(&PageRequest::Delete { key: &self.key(name) });
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let separator = if folder.is_empty() { "" } else { "/" };
        Vec::from_iter(self.children(&self.key(&format!("{folder}{separator}"))))
    }

    /// Locks nothing, because browsers have no lock that can be waited for within a frame.
    fn lock(&self) -> Box<dyn Any> {
        Box::new(())
    }

    fn set_aside(&self, name: &str) -> Option<PathBuf> {
        let text = self.text(name)?;
        let free = (1..).map(|number| format!("{name}.set-aside-{number}")).find(|aside| !self.has(aside))?;
        self.write(&free, &text).ok()?;
        self.remove(name);
        Some(free.into())
    }

    fn mod_folders(&self) -> Vec<PathBuf> {
        Vec::new()
    }

    fn path_of(&self, name: &str) -> PathBuf {
        name.into()
    }
}
