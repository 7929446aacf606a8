//! Decides which game a session's replay is of, and writes the one that `--record` asks for.

use std::path::PathBuf;

use crate::app::screen::AppContext;
use crate::play::{Play, Replay};
use crate::world::Outcome;

pub struct Recorder {
    /// The file that `--record` names.
    path: Option<PathBuf>,
    /// The replay of the game that was won last, until the player has begun another.
    last_win: Option<Replay>,
}

impl Recorder {
    pub fn new(path: Option<PathBuf>) -> Recorder {
        Recorder { path, last_win: None }
    }

    /// The replay of `play`, or of the win before it if the player has done nothing since.
    pub fn replay(&self, play: &Play) -> Replay {
        match &self.last_win {
            Some(win) if !play.has_progress() => win.clone(),
            _ => play.to_replay(),
        }
    }

    /// Writes the replay file, if one was asked for. A game that has played no tick does not replace an existing file.
    pub fn write(&self, play: &Play, context: &mut AppContext) {
        if let Some(path) = &self.path
            && (play.tick() > 0 || context.platform.user_files.find(path).is_none())
        {
            context.warn_if_err(context.host.write_replay(path, &self.replay(play)));
        }
    }

    /// Records a game that another has replaced on screen, and remembers it if it was won.
    pub fn leave(&mut self, play: &Play, context: &mut AppContext) {
        self.write(play, context);
        if play.has_progress() {
            self.last_win = if play.game().state().outcome() == Outcome::Won { Some(play.to_replay()) } else { None };
        }
    }
}
