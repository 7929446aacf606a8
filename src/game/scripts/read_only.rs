//! `ReadOnlyScripts`: the calls that drawing and the solver make to a game's scripts.

use std::cell::OnceCell;

use super::cue_cache::{CueCache, CueMarks};
use crate::pack::{Heuristics, TextPiece};
use crate::script::{DebugMark, Evaluation, GameHook, Runtime, ShownWorld};
use crate::source::{Diagnostic, Named};
use crate::world::{Cell, EntityKey, Input, Value};

/// Calls a game's scripts about one moment, which they cannot change.
#[derive(Clone, Copy)]
pub struct ReadOnlyScripts<'a> {
    runtime: &'a Runtime,
    shown: ShownWorld<'a>,
    cue_cache: &'a CueCache,
    /// The marks of each cue for this hovered cell, once they have been asked for.
    cues: &'a OnceCell<Vec<CueMarks>>,
}

impl<'a> ReadOnlyScripts<'a> {
    /// Lends the scripts to `work`. `cue_cache` must belong to the moment that is shown.
    pub fn lend<T>(
        runtime: &Runtime,
        shown: ShownWorld,
        cue_cache: &CueCache,
        work: impl FnOnce(ReadOnlyScripts) -> T,
    ) -> T {
        // No key is down while a frame is drawn.
        runtime.begin_tick(Input::default(), shown.world.state());
        work(ReadOnlyScripts { runtime, shown, cue_cache, cues: &OnceCell::new() })
    }

    /// The cell that cues and the HUD's functions get as `game.hovered`.
    pub fn hovered(self) -> Option<Cell> {
        self.shown.hovered
    }

    /// Calls a function that returns text, and passes that to `parse`. Returns `None` if the function returns `()`.
    pub fn call_for_text<T>(
        self,
        function: &Named,
        me: Option<EntityKey>,
        parse: impl FnOnce(&str) -> Result<T, String>,
    ) -> Result<Option<T>, Diagnostic> {
        self.runtime.read_only.text(self.shown.world, function, me, parse)
    }

    /// Calls a function that returns a line of the HUD. Its placeholders are resolved in that function's layer.
    pub fn call_for_hud_line(self, function: &Named) -> Result<Option<Vec<TextPiece>>, Diagnostic> {
        let scripts = self.runtime.scripts();
        let layer = scripts.layer_of(scripts.engine_name(function), 1).unwrap_or_default();
        let placeholders = scripts.setup.rules.placeholders().for_layer(layer);
        self.runtime.display.text(self.shown, function, |text| placeholders.parse(text))
    }

    /// Calls the function of a HUD field such as `when`, `bar` or `list`.
    pub fn call_for_value(self, function: &Named) -> Result<Value, Diagnostic> {
        self.runtime.display.value(self.shown, function)
    }

    pub fn call_for_bool(self, function: &Named) -> Result<bool, Diagnostic> {
        self.runtime.read_only.boolean(self.shown.world, function)
    }

    pub fn evaluate(self, heuristics: &Heuristics) -> Result<Evaluation, Diagnostic> {
        self.runtime.evaluator.evaluate(self.shown.world, heuristics)
    }

    /// The cells that make the position hopeless, or `None` if it is not. There are none if `hopeless` returns `true`.
    pub fn hopeless_cells(self, heuristics: &Heuristics) -> Result<Option<Vec<Cell>>, Diagnostic> {
        self.runtime.evaluator.hopeless_cells(self.shown.world, heuristics)
    }

    /// Calls the solver's `hint` function, and returns the input that it suggests, if any.
    pub fn call_for_hint(self, function: &Named) -> Result<Option<Input>, Diagnostic> {
        self.runtime.read_only.hint(self.shown.world, function)
    }

    /// The marks of each of the ruleset's cues.
    pub fn cues(self) -> Result<&'a [CueMarks], Diagnostic> {
        if let Some(cached) = self.cues.get() {
            return Ok(cached);
        }
        let marks = self.cue_cache.marks(self.runtime, self.shown)?;
        Ok(self.cues.get_or_init(|| marks))
    }

    /// The marks that the `overlay` hook draws.
    pub fn marks(self) -> Result<Vec<DebugMark>, Diagnostic> {
        match self.runtime.scripts().game_hook(GameHook::Overlay) {
            Some(hook) => self.runtime.read_only.marks(self.shown.world, hook),
            None => Ok(Vec::new()),
        }
    }
}
