//! Rewinds a game, winds it forward, and jumps to any of its ticks.

use std::time::Duration;

use crate::app::game::state::{GameChange, Pace, REPEAT_DELAY_FRAMES, Status};
use crate::app::input::DeviceKey;
use crate::app::screen::AppContext;
use crate::game::{FrameBudget, Output};
use crate::pack::Command;
use crate::play::Play;
use crate::script::Deadline;

/// Ticks in each frame while the key for rewinding or winding forward is held, at normal speed.
const WINDING_TICKS: u32 = 2;
/// Frames between the repeats of a held key that steps or undoes.
const REPEAT_FRAMES: u32 = 4;
/// How much of the average frame may go into rebuilding the history while the game runs.
const REBUILD_TIME_WHILE_RUNNING: Duration = Duration::from_millis(3);

/// Where a jump through the history leads.
#[derive(Clone, Copy)]
pub enum SeekTarget {
    Tick(u64),
    PreviousTurn,
    /// The tick at which the current level began.
    LevelStart,
}

/// What one press of a key for rewinding, winding forward or stepping does.
pub enum WindStep {
    Seek(SeekTarget),
    /// Plays the next tick of the history again.
    Redo,
    /// Runs new ticks faster than usual.
    FastForward,
    /// Runs one new tick.
    Tick,
    Nothing,
}

impl WindStep {
    pub fn of(command: Command, play: &Play, pace: &Pace, status: &Status) -> WindStep {
        let (tick, distance) = (play.tick(), pace.scale_ticks(WINDING_TICKS));
        match command {
            Command::StepBack => WindStep::Seek(SeekTarget::Tick(tick.saturating_sub(1))),
            Command::Rewind if status.is_real_time => WindStep::Seek(SeekTarget::Tick(tick.saturating_sub(distance))),
            Command::Rewind => WindStep::Seek(SeekTarget::PreviousTurn),
            Command::Forward if status.is_real_time && play.can_redo() => {
                WindStep::Seek(SeekTarget::Tick(tick + distance))
            }
            _ if play.can_redo() => WindStep::Redo,
            Command::Forward if status.is_real_time && !status.is_stopped => WindStep::FastForward,
            Command::StepForward if status.is_real_time || status.is_played_by_bot => WindStep::Tick,
            _ => WindStep::Nothing,
        }
    }
}

/// A key for rewinding, winding forward or stepping that is down.
struct HeldCommand {
    command: Command,
    key: DeviceKey,
    frames: u32,
}

#[derive(Default)]
pub struct Rewinder {
    /// The jump that is on its way. The game is stopped while there is one.
    target: Option<SeekTarget>,
    held: Option<HeldCommand>,
    /// The tick that the player left to restart the level, unless a tick or another sort of jump has followed.
    tick_before_level_restart: Option<u64>,
    /// The time that the latest jump has taken so far.
    seek_time: Duration,
    /// The longest time that a jump backwards has taken, for `--stats`.
    slowest_rewind: Duration,
    /// The time by which rebuilding has overrun its budget. Later frames rebuild nothing until it is repaid.
    rebuild_debt: Duration,
}

impl Rewinder {
    pub fn on_change(&mut self, change: GameChange) {
        if matches!(change, GameChange::Ticked | GameChange::Jumped { has_arrived: true } | GameChange::Replaced) {
            self.cancel_seek();
        }
        if let GameChange::Ticked | GameChange::Replaced | GameChange::Reloaded { plays_the_same: false, .. } = change {
            self.tick_before_level_restart = None;
        }
    }

    /// Starts a jump from the tick `from`. `continue_seek` does the work.
    pub fn start_seek(&mut self, target: SeekTarget, from: u64) {
        self.target = Some(target);
        self.seek_time = Duration::ZERO;
        self.tick_before_level_restart = match target {
            SeekTarget::LevelStart => self.tick_before_level_restart.or(Some(from)),
            SeekTarget::Tick(_) | SeekTarget::PreviousTurn => None,
        };
    }

    pub fn tick_before_level_restart(&self) -> Option<u64> {
        self.tick_before_level_restart
    }

    pub fn cancel_seek(&mut self) {
        self.target = None;
    }

    pub fn is_seeking(&self) -> bool {
        self.target.is_some()
    }

    /// Whether a jump has taken long enough for a banner, which would only flicker on a short one.
    pub fn is_slow(&self) -> bool {
        self.is_seeking() && self.seek_time > 10 * FrameBudget::SLICE
    }

    pub fn slowest_rewind(&self) -> Duration {
        self.slowest_rewind
    }

    /// Works on the jump for one frame's slice. Returns the change to the game, if any, and what its scripts did.
    pub fn continue_seek(&mut self, play: &mut Play, context: &mut AppContext) -> (Option<GameChange>, Output<()>) {
        let metrics = &*context.platform.metrics;
        let (started, from) = (metrics.now(), play.tick());
        let deadline = FrameBudget::deadline(metrics);
        let (output, is_backwards) = match self.target {
            Some(SeekTarget::Tick(tick)) => (play.seek(tick, &deadline), tick < from),
            Some(SeekTarget::PreviousTurn) => (play.undo_turn(&deadline), true),
            Some(SeekTarget::LevelStart) => (play.seek_level_start(&deadline), true),
            None => return (None, Output::silent(Ok(()))),
        };
        self.seek_time += metrics.now() - started;
        if is_backwards {
            self.slowest_rewind = self.slowest_rewind.max(self.seek_time);
        }
        let has_moved = play.tick() != from;
        let is_level_restart = matches!(self.target, Some(SeekTarget::LevelStart));
        let falls_short = if is_level_restart { !play.reaches_level_start() } else { !has_moved };
        if is_backwards && matches!(output.result, Ok(true)) && from > 0 && falls_short {
            context.notice.show("The history starts here, where the rules changed.");
        }
        let has_arrived = !matches!(output.result, Ok(false));
        let change = if has_arrived || has_moved { Some(GameChange::Jumped { has_arrived }) } else { None };
        (change, output.map(|_| ()))
    }

    /// Spends a frame's spare time on replaying the ticks from before the game was continued, so they can be rewound
    /// to.
    pub fn rebuild_history(&mut self, play: &mut Play, is_stopped: bool, context: &AppContext) {
        let budget = if is_stopped { FrameBudget::SLICE } else { REBUILD_TIME_WHILE_RUNNING };
        if self.rebuild_debt < budget && play.is_rebuilding() {
            let metrics = &*context.platform.metrics;
            let started = metrics.now();
            play.rebuild(&Deadline::after(budget, metrics));
            self.rebuild_debt += metrics.now() - started;
        }
        self.rebuild_debt = self.rebuild_debt.saturating_sub(budget);
    }

    pub fn hold(&mut self, command: Command, key: DeviceKey) {
        self.held = Some(HeldCommand { command, key, frames: 0 });
    }

    pub fn held_command(&self) -> Option<Command> {
        self.held.as_ref().map(|held| held.command)
    }

    /// Handles the release of `key`. Returns its command if it is the key that was held.
    pub fn release(&mut self, key: &DeviceKey) -> Option<Command> {
        self.held.take_if(|held| held.key == *key).map(|held| held.command)
    }

    pub fn release_all(&mut self) {
        self.held = None;
    }

    /// Counts a frame, and returns the held command if it repeats now. In real time, winding repeats in every frame.
    pub fn repeat_held(&mut self, is_real_time: bool) -> Option<Command> {
        let held = self.held.as_mut()?;
        held.frames = held.frames.saturating_add(1);
        let is_smooth = is_real_time && matches!(held.command, Command::Rewind | Command::Forward);
        let is_due = held.frames >= REPEAT_DELAY_FRAMES && held.frames.is_multiple_of(REPEAT_FRAMES);
        if is_smooth || is_due { Some(held.command) } else { None }
    }
}
