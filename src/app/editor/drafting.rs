//! Decides when unsaved work is written to its draft, and tells the player when that fails.

use crate::app::screen::AppContext;
use crate::edit::Document;

/// So that a held key does not write a draft with every repeat.
const FRAMES_BETWEEN_DRAFTS: u32 = 15;
const FRAMES_BEFORE_RETRY: u32 = 120;

#[derive(Default)]
pub struct Drafting {
    is_stale: bool,
    frames_to_wait: u32,
    has_failed: bool,
}

impl Drafting {
    pub fn note_change(&mut self) {
        self.is_stale = true;
    }

    /// One sixtieth of a second.
    pub fn step(&mut self, document: &mut Document, context: &mut AppContext) {
        self.frames_to_wait = self.frames_to_wait.saturating_sub(1);
        if self.is_stale && self.frames_to_wait == 0 {
            self.write(document, context);
        }
    }

    /// Says whether the work is safe. Only the first of a run of failures is reported.
    pub fn write(&mut self, document: &mut Document, context: &mut AppContext) -> bool {
        let fault = document.keep_draft().err();
        let had_failed = std::mem::replace(&mut self.has_failed, fault.is_some());
        self.is_stale = self.has_failed;
        self.frames_to_wait = if self.has_failed { FRAMES_BEFORE_RETRY } else { FRAMES_BETWEEN_DRAFTS };
        if let Some(fault) = fault.filter(|_| !had_failed) {
            context.warn(fault.note("unsaved work will not outlast this window"));
        }
        !self.has_failed
    }
}
