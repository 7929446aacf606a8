//! Runs the scripts that a picture needs, such as `pick_look`, and keeps the first error.

use crate::game::{Game, Output, ReadOnlyScripts};
use crate::source::Diagnostic;
use crate::world::Cell;

/// A game's scripts during drawing. After one error no more of them run, since each could take its full time to fail.
pub struct DrawingScripts<'a> {
    scripts: ReadOnlyScripts<'a>,
    first_error: Option<Diagnostic>,
}

impl<'a> DrawingScripts<'a> {
    /// Lends the scripts of `game` to `draw`. The output has what they printed, and `earlier_error` or else their own.
    pub fn lend(
        game: &Game,
        hovered: Option<Cell>,
        earlier_error: Option<&Diagnostic>,
        draw: impl FnOnce(&mut DrawingScripts),
    ) -> Output<()> {
        game.with_hovered_cell(hovered, |scripts| {
            let mut scripts = DrawingScripts { scripts, first_error: earlier_error.cloned() };
            draw(&mut scripts);
            scripts.first_error.map_or(Ok(()), Err)
        })
    }

    /// The cell of the board that the player points at.
    pub fn hovered(&self) -> Option<Cell> {
        self.scripts.hovered()
    }

    /// Keeps the error from drawing something, if it is the first.
    #[inline]
    pub fn record(&mut self, result: Result<(), Diagnostic>) {
        if let Err(error) = result {
            self.first_error.get_or_insert(error);
        }
    }

    /// Calls a script. Returns the default value if the call fails, or if there has already been an error.
    pub fn run<T: Default>(&mut self, call: impl FnOnce(ReadOnlyScripts<'a>) -> Result<T, Diagnostic>) -> T {
        if self.first_error.is_some() {
            return T::default();
        }
        call(self.scripts).unwrap_or_else(|error| {
            self.first_error = Some(error);
            T::default()
        })
    }
}
