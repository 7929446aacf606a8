//! The questions that drawing asks of a game's scripts.

use std::rc::Rc;

use crate::script::{Call, GameHook, Mark, Runtime};
use crate::source::Diagnostic;
use crate::world::{EntityKey, Input, World};

#[derive(Clone, Copy)]
pub struct Onlooker<'a> {
    runtime: &'a Runtime,
    world: &'a Rc<World>,
}

impl<'a> Onlooker<'a> {
    pub(super) fn new(runtime: &'a Runtime, world: &'a Rc<World>) -> Onlooker<'a> {
        // No key is down while a picture is drawn.
        runtime.begin_tick(Input::default(), world.state());
        Onlooker { runtime, world }
    }

    /// Hands the text that a function returns to `parse`. `()` gives `None`.
    pub fn ask<T>(
        self,
        function: &str,
        me: Option<EntityKey>,
        parse: impl FnOnce(&str) -> Result<T, String>,
    ) -> Result<Option<T>, Diagnostic> {
        self.runtime.ask(self.world, Call::new(function, me), parse)
    }

    /// The marks of the `overlay` hook.
    pub fn marks(self) -> Result<Vec<Mark>, Diagnostic> {
        match self.runtime.game_hook(GameHook::Overlay) {
            Some(hook) => self.runtime.marks(self.world, hook),
            None => Ok(Vec::new()),
        }
    }
}
