//! The requests that the WebAssembly player can make of the page's JavaScript.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::touch::ButtonAppearance;
use crate::pack::Image;
use crate::view::Rect;

pub trait Browser: Debug + Send + Sync {
    /// The time since the page began to load.
    fn milliseconds(&self) -> f64;

    fn memory_bytes(&self) -> usize;

    /// Sends a request, and returns the answer as JSON.
    fn exchange(&self, request: &PageRequest) -> Vec<u8>;

    /// Copies one area of `picture` to the canvas, which takes the picture's size.
    fn show(&self, picture: &Image, area: Rect);

    /// Gives the page a font file for its own buttons and dialogs.
    fn add_font(&self, file: &[u8], is_bold: bool);

    /// Queues mono samples to play after those already queued.
    fn play(&self, samples: &[f32]);

    fn send(&self, request: &PageRequest) {
        self.exchange(request);
    }
}

impl dyn Browser {
    /// Sends a request and returns its answer, or the default value if the answer cannot be parsed.
    pub fn ask<T: DeserializeOwned + Default>(&self, request: &PageRequest) -> T {
        serde_json::from_slice(&self.exchange(request)).unwrap_or_default()
    }
}

/// A request to the page. Keep it in step with `PageRequest` in `web/scripts/types.d.ts`.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum PageRequest<'a> {
    /// Answers whether an entry exists, either in the browser's storage or waiting in memory.
    Has { key: &'a str },
    /// Answers whether an entry is in the browser's storage itself, and not waiting in memory for space.
    IsStored { key: &'a str },
    /// Answers with an entry's text, or null.
    Read { key: &'a str },
    /// Writes an entry, which waits in memory if the storage is full. `None` removes it after all waiting writes.
    Write { key: &'a str, text: Option<&'a str> },
    /// Writes an entry only if it fits now, and answers whether it did.
    WriteIfRoom { key: &'a str, text: &'a str },
    /// Removes an entry at once, even if writes are waiting.
    Delete { key: &'a str },
    /// Answers with the keys that begin with `prefix`.
    Keys { prefix: &'a str },
    /// Shows a message until the user dismisses it.
    Alert { text: &'a str },
    /// Answers with a random seed.
    Seed,
    /// Answers with the seconds since 1970, and the seconds by which local time is ahead of UTC.
    Time,
    /// Writes to the browser's console.
    Log { text: &'a str },
    /// Sets the page's colours, from `PageTheme::css`.
    Theme { css: &'a str },
    /// Shows whether the sound is off.
    Muted { is_on: bool },
    /// Sets the picture's description for screen readers.
    Describe { text: &'a str },
    /// Replaces the touch buttons.
    Buttons { buttons: &'a [ButtonAppearance] },
    /// Enters or leaves full screen.
    Fullscreen { is_on: bool },
    /// Gives the user a file.
    Download { name: &'a str, text: &'a str },
    /// Asks the user to type some text, which arrives later as `PageEvent::Answer`.
    Prompt { text: &'a str },
    /// Reports a panic's message, just before WebAssembly traps.
    Panic { text: String },
    /// Reports why the game cannot start.
    Fail { text: String },
}
