//! A copy of a game's state.

use std::fmt;
use std::sync::Arc;

use crate::pack::Setup;
use crate::world;

/// One moment of a game, from [`Game::state`](crate::Game::state). It can be sent to another thread.
#[derive(Clone)]
pub struct State {
    pub(super) setup: Arc<Setup>,
    pub(crate) inner: world::State,
}

impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("State").field("tick", &self.inner.tick).finish_non_exhaustive()
    }
}
