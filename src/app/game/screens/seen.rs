//! Remembers which screens the player has seen, so that none shows again when its cause is played again.

use std::collections::VecDeque;

/// Beyond this many screens, the oldest is forgotten.
const MAX_REMEMBERED: usize = 1024;

/// What makes two showings of a screen the same for a player.
#[derive(Clone, PartialEq, Eq)]
pub struct ScreenIdentity {
    pub name: String,
    pub level: usize,
    /// A hash of the screen's texts, since one screen may carry many messages.
    pub words: u64,
}

struct SeenScreen {
    identity: ScreenIdentity,
    /// The tick that caused the screen, or `None` if an undo or a restart has taken that tick back.
    tick: Option<u64>,
    /// Whether that tick ended the game.
    is_final: bool,
}

#[derive(Default)]
pub struct SeenScreens(VecDeque<SeenScreen>);

impl SeenScreens {
    pub fn add(&mut self, identity: ScreenIdentity, tick: u64, is_final: bool) {
        if self.0.len() == MAX_REMEMBERED {
            self.0.pop_front();
        }
        self.0.push_back(SeenScreen { identity, tick: Some(tick), is_final });
    }

    /// Notes that `tick` has been played anew, which takes back whatever that tick or a later one caused before.
    pub fn take_back_from(&mut self, tick: u64) {
        for seen in &mut self.0 {
            seen.tick.take_if(|cause| *cause >= tick);
        }
    }

    /// Whether the screen has been seen in a tick that was taken back. If so, that showing now counts for `tick`.
    pub fn claim(&mut self, identity: &ScreenIdentity, tick: u64) -> bool {
        let taken_back = self.0.iter_mut().find(|seen| seen.tick.is_none() && seen.identity == *identity);
        taken_back.map(|seen| seen.tick = Some(tick)).is_some()
    }

    /// Forgets the screens of endings, because each attempt at a game has an ending of its own.
    pub fn forget_endings(&mut self) {
        self.0.retain(|seen| !seen.is_final);
    }
}
