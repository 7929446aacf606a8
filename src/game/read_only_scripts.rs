//! The questions that drawing and searching ask of a game's scripts.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use crate::pack::{Heuristics, TextPiece};
use crate::script::{DebugMark, Evaluation, GameHook, Runtime, ScriptCall};
use crate::source::{Diagnostic, Named};
use crate::world::{Area, EntityKey, Input, World};

#[derive(Clone, Copy)]
pub struct ReadOnlyScripts<'a> {
    runtime: &'a Runtime,
    world: &'a Rc<World>,
    cues: &'a OnceCell<Vec<Arc<Area>>>,
}

impl<'a> ReadOnlyScripts<'a> {
    pub(super) fn new(
        runtime: &'a Runtime,
        world: &'a Rc<World>,
        cues: &'a OnceCell<Vec<Arc<Area>>>,
    ) -> ReadOnlyScripts<'a> {
        // No key is down while a picture is drawn.
        runtime.begin_tick(Input::default(), world.state());
        ReadOnlyScripts { runtime, world, cues }
    }

    /// Hands the text that a function returns to `parse`. `()` gives `None`.
    pub fn ask<T>(
        self,
        function: &Named,
        me: Option<EntityKey>,
        parse: impl FnOnce(&str) -> Result<T, String>,
    ) -> Result<Option<T>, Diagnostic> {
        self.runtime.ask(self.world, ScriptCall::new(self.runtime.name_of(function), me), parse)
    }

    /// The line of the HUD that a function returns. Its placeholders mean what they do in that function's layer.
    pub fn ask_for_line(self, function: &Named) -> Result<Option<Vec<TextPiece>>, Diagnostic> {
        let layer = self.runtime.layer_of(self.runtime.name_of(function), 1).unwrap_or_default();
        self.ask(function, None, |text| self.runtime.setup.rules.vocabulary().for_layer(layer).parse(text))
    }

    pub fn ask_whether(self, function: &Named) -> Result<bool, Diagnostic> {
        self.runtime.ask_whether(self.world, self.runtime.name_of(function))
    }

    pub fn appraise(self, help: &Heuristics) -> Result<Evaluation, Diagnostic> {
        self.runtime.appraise(self.world, help)
    }

    /// The cells of each of the ruleset's cues. The scripts are asked once for a moment, however often it is drawn.
    pub fn cues(self) -> Result<&'a [Arc<Area>], Diagnostic> {
        if let Some(known) = self.cues.get() {
            return Ok(known);
        }
        let cues = self.runtime.setup.rules.presentation.cues.iter();
        let areas = cues.map(|cue| self.runtime.ask_for_cells(self.world, self.runtime.name_of(&cue.function)));
        let areas = areas.collect::<Result<_, _>>()?;
        Ok(self.cues.get_or_init(|| areas))
    }

    /// The marks of the `overlay` hook.
    pub fn marks(self) -> Result<Vec<DebugMark>, Diagnostic> {
        match self.runtime.game_hook(GameHook::Overlay) {
            Some(hook) => self.runtime.marks(self.world, hook),
            None => Ok(Vec::new()),
        }
    }
}
