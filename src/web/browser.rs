//! What the player can ask of its page.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::touch_buttons::ButtonFace;
use crate::pack::Image;

pub trait Browser: Debug + Send + Sync {
    /// Since the page began to load.
    fn milliseconds(&self) -> f64;

    fn memory_bytes(&self) -> usize;

    /// Both ways it is JSON.
    fn exchange(&self, request: &[u8]) -> Vec<u8>;

    fn show(&self, picture: &Image);

    /// Queues mono samples after those so far.
    fn play(&self, samples: &[f32]);

    fn tell(&self, request: &Request) {
        self.exchange(&request.to_json());
    }
}

impl dyn Browser {
    pub fn ask<T: DeserializeOwned + Default>(&self, request: &Request) -> T {
        serde_json::from_slice(&self.exchange(&request.to_json())).unwrap_or_default()
    }
}

/// `web/types.d.ts` has the same list.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Request<'a> {
    /// Gives whether the storage has that key.
    Has {
        key: &'a str,
    },
    /// Gives whether the key's text is in the storage itself, and not waiting in memory.
    IsStored {
        key: &'a str,
    },
    /// Gives the text, or null.
    Read {
        key: &'a str,
    },
    /// Keeps the text in memory if the storage is full. No text removes the entry, once the writes before it have found room.
    Write {
        key: &'a str,
        text: Option<&'a str>,
    },
    /// Gives whether there was room. If there was none, nothing has changed.
    WriteIfRoom {
        key: &'a str,
        text: &'a str,
    },
    /// Removes the entry without waiting for any write.
    Delete {
        key: &'a str,
    },
    /// Gives the stored keys that begin with `prefix`.
    Keys {
        prefix: &'a str,
    },
    /// Shows a message until the player dismisses it.
    Alert {
        text: &'a str,
    },
    /// Gives a whole number.
    Seed,
    Log {
        text: &'a str,
    },
    /// Where the picture goes, in the device's pixels.
    Place {
        x: f32,
        y: f32,
        width: f32,
        height: f32,
    },
    /// What the picture shows, for a screen reader.
    Describe {
        text: &'a str,
    },
    Buttons {
        buttons: &'a [ButtonFace],
    },
    Fullscreen {
        is_on: bool,
    },
    Download {
        name: &'a str,
        text: &'a str,
    },
    /// Has the player type an answer, which comes as an event.
    Prompt {
        text: &'a str,
    },
    /// The cause of the trap that follows.
    Panic {
        text: String,
    },
    /// Why the game cannot start.
    Fail {
        text: String,
    },
}

impl Request<'_> {
    fn to_json(&self) -> Vec<u8> {
        serde_json::to_vec(self).unwrap_or_default()
    }
}
