//! What comes of running a game's scripts.

use crate::script::EmittedEvent;
use crate::source::Diagnostic;

/// A result, with what the scripts announced and printed on the way to it.
#[must_use]
pub struct Output<T> {
    pub result: Result<T, Diagnostic>,
    /// Empty after a tick that failed, since that was undone.
    pub events: Vec<EmittedEvent>,
    /// Kept after a failure too, since it may explain it.
    pub printed: Vec<String>,
}

impl<T> Output<T> {
    pub fn silent(result: Result<T, Diagnostic>) -> Output<T> {
        Output { result, events: Vec::new(), printed: Vec::new() }
    }

    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Output<U> {
        Output { result: self.result.map(change), events: self.events, printed: self.printed }
    }

    /// Goes on unless it failed, and gives the events and prints of both steps.
    pub fn and_then<U>(self, next: impl FnOnce(T) -> Output<U>) -> Output<U> {
        let Output { result, mut events, mut printed } = self;
        let next = result.map_or_else(|fault| Output::silent(Err(fault)), next);
        events.extend(next.events);
        printed.extend(next.printed);
        Output { result: next.result, events, printed }
    }

    /// For what has been played before: it announces nothing, and prints only if it fails.
    pub fn hushed(self) -> Output<T> {
        let printed = if self.result.is_ok() { Vec::new() } else { self.printed };
        Output { result: self.result, events: Vec::new(), printed }
    }

    /// Has its prints shown, and gives its result with its events.
    #[inline]
    pub fn with_events(self, print: impl FnOnce(&[String])) -> Result<(T, Vec<EmittedEvent>), Diagnostic> {
        print(&self.printed);
        self.result.map(|result| (result, self.events))
    }

    /// For callers that have no use for the events.
    #[inline]
    pub fn print_with(self, print: impl FnOnce(&[String])) -> Result<T, Diagnostic> {
        print(&self.printed);
        self.result
    }
}
