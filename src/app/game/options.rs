//! How a game was asked for.

use std::path::PathBuf;

use crate::app::screen::AppContext;
use crate::play::SaveOrigin;

#[derive(Default)]
pub struct PlayOptions {
    pub origin: GameOrigin,
    /// Every restart uses this seed, in place of a new one.
    pub seed: Option<u64>,
    /// Where the replay of the latest game goes.
    pub record: Option<PathBuf>,
}

impl PlayOptions {
    /// Those that hold for every game that is opened there.
    pub fn given_to(context: &AppContext) -> PlayOptions {
        let seed = context.exported.as_ref().and_then(|bundle| bundle.label.seed);
        PlayOptions { seed, ..PlayOptions::default() }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum GameOrigin {
    #[default]
    Fresh,
    Save(SaveOrigin),
    /// It plays back a recording and takes no actions.
    Replay,
    /// The editor is trying a level out, so nothing of it is kept.
    Trial,
}
