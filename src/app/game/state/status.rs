//! The values that a session passes to its components, so that they need not know each other.

use std::path::PathBuf;

use super::pace::Pause;
use crate::app::screen::AppContext;
use crate::pack::Command;
use crate::play::{SaveOrigin, SavedGame};

/// What has just happened to the game. Each component has an `on_change` method that drops whatever this outdates.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GameChange {
    /// The game has advanced by one tick.
    Ticked,
    /// The game has moved to a tick that does not follow from the one on screen, as after rewinding. So has a
    /// game that edited rules have restarted or played again: the screen keeps its pause and its keys, unlike
    /// `Replaced`.
    Jumped {
        /// False while a jump that takes several frames is still on its way.
        has_arrived: bool,
    },
    /// Another game has taken this one's place, as after a restart or on the next level.
    Replaced,
    /// The pack's files have been loaded again, and the game on screen continues under them.
    Reloaded {
        /// False if the rules, settings or map differ, in which case the indices of kinds and actions may differ too.
        plays_the_same: bool,
        has_same_buttons: bool,
    },
    /// The board has another size, so a cell of the previous board may not exist. This follows one of the other
    /// changes.
    BoardResized,
}

/// How a game is opened on screen.
#[derive(Default)]
pub struct PlayOptions {
    pub origin: GameOrigin,
    /// The seed of every restart. Without it, each restart gets a new seed.
    pub seed: Option<u64>,
    /// The file to which the latest game's replay is written.
    pub record: Option<PathBuf>,
}

impl PlayOptions {
    /// The options of every game that the app opens by itself. An exported game may have a fixed seed.
    pub fn host_defaults(context: &AppContext) -> PlayOptions {
        let seed = context.exported.as_ref().and_then(|bundle| bundle.label.seed);
        PlayOptions { origin: GameOrigin::Chosen, seed, ..PlayOptions::default() }
    }
}

/// Where a game on screen comes from.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum GameOrigin {
    /// A new game that starts at once, as from the command line.
    #[default]
    Fresh,
    /// A new game from the menu, a dropped file or an export. In real time, it waits for the player's first input.
    Chosen,
    Save(SaveOrigin),
    /// A replay is being watched, so the game takes no actions.
    Replay,
    /// The editor is trying a level out, so nothing is saved.
    Playtest,
}

/// The game that is to replace the one on screen.
pub enum NextGame {
    Restart,
    /// This game back at the start of its current level, in the version that the level has in its file now.
    UpdatedLevel,
    /// The level after the one that has just been won.
    NextLevel,
    /// The level with this number, counted from 1.
    Level(usize),
    /// The level before (-1) or after (1) the present one, won or not.
    AdjacentLevel(isize),
    /// The game from before the latest restart.
    BeforeRestart(Box<SavedGame>),
}

/// A read-only summary of a session at one moment.
#[derive(Clone, Copy)]
pub struct Status {
    pub is_real_time: bool,
    pub is_over: bool,
    /// The game waits for the answer to an offer.
    pub has_offer: bool,
    /// The inputs come from the keys, and not from a bot or a replay.
    pub is_played_by_person: bool,
    pub is_played_by_bot: bool,
    pub is_replay: bool,
    /// Several people share the keyboard.
    pub is_duel: bool,
    /// The editor has opened the game to try a level out.
    pub is_playtest: bool,
    pub can_edit: bool,
    /// The game has been exported, so its player is not its maker.
    pub is_exported: bool,
    /// The latest frame was laid out for a touch screen.
    pub is_touch: bool,
    /// The player may go to other levels.
    pub has_levels: bool,
    /// The level is won, and another follows it.
    pub has_next_level: bool,
    pub has_won_last_level: bool,
    /// The level has a par, so it may be worth playing again after a win.
    pub has_par: bool,
    pub pause: Pause,
    /// A real-time game has not started yet, and waits for the player to press or tap something.
    pub awaits_first_input: bool,
    /// A pop-up lies over the game.
    pub is_covered: bool,
    /// The inspector's panel is open. It takes the place of any other, such as an offer's.
    pub is_inspecting: bool,
    /// No ticks run, because of a pause, a pop-up, a script error, a comparison or a jump through the history.
    pub is_stopped: bool,
    /// The game waits for an event's `hold` or `freeze` to run out.
    pub is_holding: bool,
    /// A jump through the history is on its way.
    pub is_seeking: bool,
    /// The command for rewinding, winding forward or stepping whose key is down.
    pub winding: Option<Command>,
    /// One of the pack's `screens`, such as its title, is in front of the game.
    pub shows_pack_screen: bool,
    /// The end screen is visible.
    pub shows_ending: bool,
    /// How far the latest moves have been animated, from 0 to 1.
    pub glide: f64,
}

impl Status {
    /// Whether the keys of the game's own actions reach the game.
    pub fn takes_actions(&self) -> bool {
        self.is_played_by_person && !self.is_over && !self.is_covered && !self.shows_pack_screen
    }

    /// Whether a person is playing a real-time game that is running, so that a stray key could spoil it.
    pub fn is_in_live_play(&self) -> bool {
        self.is_real_time && self.takes_actions() && !self.is_stopped && !self.awaits_first_input
    }

    /// Whether nothing moves by itself. A turn-based game is still between keys, so it can be inspected without a
    /// pause.
    pub fn is_still(&self) -> bool {
        self.is_stopped || self.is_over || !self.is_real_time && self.is_played_by_person
    }

    pub fn can_answer_offer(&self) -> bool {
        let is_hidden = self.pause == Pause::Requested || self.is_holding || self.is_seeking || self.is_inspecting;
        self.has_offer && self.takes_actions() && !is_hidden
    }

    /// What the confirm key does once the game has ended.
    pub fn confirm_label(&self) -> &'static str {
        if self.has_next_level {
            "next level"
        } else if self.has_won_last_level {
            "all levels"
        } else if self.is_replay {
            "watch again"
        } else if self.is_duel {
            "next round"
        } else {
            "play again"
        }
    }

    pub fn rewind_label(&self) -> &'static str {
        if self.is_real_time { "rewind" } else { "undo" }
    }
}
