//! The browser's storage, as a store. The page keeps each game's apart, and warns when it is full or forbidden.

use std::any::Any;
use std::collections::BTreeSet;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use super::browser::{Browser, Request};
use crate::play::Store;
use crate::source::{Diagnostic, read_limited};

pub struct BrowserStore(pub Arc<dyn Browser>);

impl BrowserStore {
    fn text(&self, name: &str) -> Option<String> {
        self.0.ask(&Request::Read { name })
    }

    fn names(&self) -> Vec<String> {
        self.0.ask(&Request::Names)
    }
}

impl Store for BrowserStore {
    fn has(&self, name: &str) -> bool {
        self.names().iter().any(|known| known == name)
    }

    fn read(&self, name: &str, limit: usize) -> io::Result<Vec<u8>> {
        read_limited(self.text(name).ok_or(io::ErrorKind::NotFound)?.as_bytes(), limit)
    }

    fn write(&self, name: &str, text: &str) -> Result<(), Diagnostic> {
        self.0.tell(&Request::Write { name, text: Some(text) });
        Ok(())
    }

    fn remove(&self, name: &str) {
        self.0.tell(&Request::Write { name, text: None });
    }

    fn delete(&self, name: &str) {
        self.0.tell(&Request::Delete { name });
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let first_step =
            |name: &String| Some(name.strip_prefix(folder)?.strip_prefix('/')?.split('/').next()?.to_owned());
        Vec::from_iter(self.names().iter().filter_map(first_step).collect::<BTreeSet<_>>())
    }

    /// Browsers have no lock that can be waited for within a frame.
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
