//! `ReadOnlyScripts`: the calls that drawing and the solver make to a game's scripts.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use crate::pack::{Heuristics, TextPiece};
use crate::script::{DebugMark, Evaluation, GameHook, Runtime};
use crate::source::{Diagnostic, Named};
use crate::world::{Area, EntityKey, Input, Value, World};

/// Calls a game's scripts about one moment, which they cannot change.
#[derive(Clone, Copy)]
pub struct ReadOnlyScripts<'a> {
    runtime: &'a Runtime,
    world: &'a Rc<World>,
    cues: &'a OnceCell<Vec<Arc<Area>>>,
}

impl<'a> ReadOnlyScripts<'a> {
    pub fn new(runtime: &'a Runtime, world: &'a Rc<World>, cues: &'a OnceCell<Vec<Arc<Area>>>) -> Self {
        // No key is down while a frame is drawn.
        runtime.begin_tick(Input::default(), world.state());
        ReadOnlyScripts { runtime, world, cues }
    }

    /// Calls a function that returns text, and passes that to `parse`. Returns `None` if the function returns `()`.
    pub fn call_for_text<T>(
        self,
        function: &Named,
        me: Option<EntityKey>,
        parse: impl FnOnce(&str) -> Result<T, String>,
    ) -> Result<Option<T>, Diagnostic> {
        self.runtime.read_only.text(self.world, function, me, parse)
    }

    /// Calls a function that returns a line of the HUD. Its placeholders are resolved in that function's layer.
    pub fn call_for_hud_line(self, function: &Named) -> Result<Option<Vec<TextPiece>>, Diagnostic> {
        let scripts = self.runtime.scripts();
        let layer = scripts.layer_of(scripts.engine_name(function), 1).unwrap_or_default();
        self.call_for_text(function, None, |text| scripts.setup.rules.placeholders().for_layer(layer).parse(text))
    }

    pub fn call_for_value(self, function: &Named) -> Result<Value, Diagnostic> {
        self.runtime.read_only.value(self.world, function)
    }

    pub fn call_for_bool(self, function: &Named) -> Result<bool, Diagnostic> {
        self.runtime.read_only.boolean(self.world, function)
    }

    pub fn evaluate(self, heuristics: &Heuristics) -> Result<Evaluation, Diagnostic> {
        self.runtime.evaluator.evaluate(self.world, heuristics)
    }

    /// The cells of each of the ruleset's cues. The scripts are called once for a moment, however often it is drawn.
    pub fn cues(self) -> Result<&'a [Arc<Area>], Diagnostic> {
        if let Some(cached) = self.cues.get() {
            return Ok(cached);
        }
        let cues = self.runtime.scripts().setup.rules.presentation.cues.iter();
        let areas = cues.map(|cue| self.runtime.read_only.area(self.world, &cue.function)).collect::<Result<_, _>>()?;
        Ok(self.cues.get_or_init(|| areas))
    }

    /// The marks that the `overlay` hook draws.
    pub fn marks(self) -> Result<Vec<DebugMark>, Diagnostic> {
        match self.runtime.scripts().game_hook(GameHook::Overlay) {
            Some(hook) => self.runtime.read_only.marks(self.world, hook),
            None => Ok(Vec::new()),
        }
    }
}
