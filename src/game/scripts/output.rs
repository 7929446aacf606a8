//! `Output`: everything that running a game's scripts produces.

use crate::script::EmittedEvent;
use crate::source::Diagnostic;

/// A result, with the events that the scripts emitted and the lines that they printed on the way to it.
#[must_use]
pub struct Output<T> {
    pub result: Result<T, Diagnostic>,
    /// Empty after a tick that failed, since that tick was undone.
    pub events: Vec<EmittedEvent>,
    /// Kept after a failure too, since the lines may help to explain it.
    pub printed: Vec<String>,
}

impl<T> Output<T> {
    pub fn silent(result: Result<T, Diagnostic>) -> Output<T> {
        Output { result, events: Vec::new(), printed: Vec::new() }
    }

    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Output<U> {
        Output { result: self.result.map(change), events: self.events, printed: self.printed }
    }

    /// Runs `next` unless this failed, and joins the events and printed lines of both.
    pub fn and_then<U>(self, next: impl FnOnce(T) -> Output<U>) -> Output<U> {
        let Output { result, mut events, mut printed } = self;
        let next = result.map_or_else(|error| Output::silent(Err(error)), next);
        events.extend(next.events);
        printed.extend(next.printed);
        Output { result: next.result, events, printed }
    }

    /// Drops the events, and the printed lines unless it failed. This is for ticks that have been played before.
    pub fn muted(self) -> Output<T> {
        let printed = if self.result.is_ok() { Vec::new() } else { self.printed };
        Output { result: self.result, events: Vec::new(), printed }
    }

    /// Passes the printed lines to `print`, and returns the result with the events.
    #[inline]
    pub fn with_events(self, print: impl FnOnce(&[String])) -> Result<(T, Vec<EmittedEvent>), Diagnostic> {
        print(&self.printed);
        self.result.map(|result| (result, self.events))
    }

    /// Passes the printed lines to `print`, and returns the result without the events.
    #[inline]
    pub fn print_with(self, print: impl FnOnce(&[String])) -> Result<T, Diagnostic> {
        print(&self.printed);
        self.result
    }
}
