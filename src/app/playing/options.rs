//! How a game was asked for.

use std::path::PathBuf;

use crate::play::SaveOrigin;

#[derive(Default)]
pub struct PlayOptions {
    pub origin: GameOrigin,
    /// Every restart uses this seed, in place of a new one.
    pub seed: Option<u64>,
    /// Where the replay of the latest game goes.
    pub record: Option<PathBuf>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum GameOrigin {
    #[default]
    Fresh,
    Save(SaveOrigin),
    /// It plays back a recording and takes no actions.
    Replay,
}
