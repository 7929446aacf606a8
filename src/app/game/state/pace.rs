//! How fast a game runs on screen, and whether it is paused.

use std::cmp::Ordering;

use super::driver::Driver;
use super::status::{GameChange, GameOrigin, NextGame, Status};
use crate::game::Game;
use crate::pack::{Clock, Rules};

/// Speeds are counted in eighths.
const NORMAL_SPEED: u32 = 8;
/// How long a turn's moves take to glide to their cells, unless the ruleset sets `frames_per_tick`.
pub const GLIDE_FRAMES: u32 = 7;
/// Frames between the turns of a bot or a replay.
const REST_FRAMES: u32 = 3;
/// Frames before a held key starts to repeat.
pub const REPEAT_DELAY_FRAMES: u32 = 15;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pause {
    None,
    /// The player has paused, or a real-time game has lost the focus. The pause menu shows.
    Requested,
    /// A pause with the timeline in place of the menu, for stepping and inspecting.
    Quiet,
    /// The window has lost the focus. The pause ends when the focus comes back.
    Unfocused,
}

/// Turns frames into ticks, at the speed that the player has chosen.
pub struct Pace {
    pause: Pause,
    /// The index of the pause menu's button that the confirm key presses. Each pause starts with the first.
    focused_button: usize,
    /// The value of `frames` when the pause last changed.
    paused_at: u64,
    /// The game runs no tick until the player's first input.
    is_waiting: bool,
    /// Whether a restarted game waits too. It does unless the first game started at once, as a playtest does.
    waits_after_restart: bool,
    /// A pop-up lies over the game, which waits for it.
    is_covered: bool,
    speed: u32,
    /// The time that has passed since the latest tick, in eighths of a frame.
    accumulator: u32,
    frames: u64,
}

impl Pace {
    /// A real-time game starts paused if it continues a save, and waits for the player's first input if it comes from
    /// the menu. Both give the player time to get ready.
    pub fn new(origin: GameOrigin, driver: &Driver, game: &Game) -> Pace {
        let starts_paused = matches!(origin, GameOrigin::Save(_)) && game.rules().clock == Clock::RealTime;
        let pause = if starts_paused { Pause::Requested } else { Pause::None };
        let is_waiting = origin == GameOrigin::Chosen && would_run_alone(driver, game);
        Pace {
            pause,
            focused_button: 0,
            paused_at: 0,
            is_waiting,
            waits_after_restart: matches!(origin, GameOrigin::Chosen | GameOrigin::Save(_)),
            is_covered: false,
            speed: NORMAL_SPEED,
            accumulator: 0,
            frames: 0,
        }
    }

    pub fn on_change(&mut self, change: GameChange, driver: &Driver, game: &Game) {
        if change == GameChange::Replaced {
            self.set_pause(Pause::None);
        }
        self.is_waiting &= change != GameChange::Ticked && would_run_alone(driver, game);
    }

    /// Makes another level or a restarted game wait for the player's first input.
    pub fn after_switch(&mut self, next: &NextGame, driver: &Driver, game: &Game) {
        let should_wait = match next {
            NextGame::NextLevel | NextGame::UpdatedLevel | NextGame::Level(_) | NextGame::AdjacentLevel(_) => true,
            // A duel's next round starts by itself, so that neither player chooses the moment.
            NextGame::Restart => self.is_waiting || self.waits_after_restart && game.setup().people() <= 1,
            NextGame::BeforeRestart(_) => false,
        };
        self.is_waiting = should_wait && would_run_alone(driver, game);
    }

    /// Makes a real-time game wait for the player's next input, once the jump that follows this call has arrived.
    pub fn wait_for_input(&mut self) {
        self.is_waiting = true;
    }

    pub fn pause(&self) -> Pause {
        self.pause
    }

    /// Whether the game has not started, and any input would start it. A pause hides this wait until it ends.
    pub fn awaits_first_input(&self) -> bool {
        self.is_waiting && self.pause == Pause::None
    }

    /// Ends any pause, and the wait for the first input.
    pub fn resume(&mut self) {
        self.set_pause(Pause::None);
        self.is_waiting = false;
    }

    pub fn set_pause(&mut self, pause: Pause) {
        self.pause = pause;
        self.focused_button = 0;
        self.paused_at = self.frames;
    }

    /// Whether the game has yet to get its first input, even if a pause hides that wait.
    pub fn is_before_first_input(&self) -> bool {
        self.is_waiting
    }

    /// The number of frames for which the present pause has lasted.
    pub fn frames_paused(&self) -> u64 {
        self.frames - self.paused_at
    }

    /// The index of the pause menu's button that has the focus.
    pub fn focused_button(&self) -> usize {
        self.focused_button
    }

    pub fn focus_button(&mut self, index: usize) {
        self.focused_button = index;
    }

    /// Pauses a person's game. A bot or a replay plays on, so that it can be watched from a text editor.
    pub fn lose_focus(&mut self, status: &Status) {
        if self.pause == Pause::None && status.is_played_by_person {
            let is_under_way = status.is_real_time && !status.is_over && !self.is_waiting && !status.shows_pack_screen;
            self.pause = if is_under_way { Pause::Requested } else { Pause::Unfocused };
        }
    }

    pub fn regain_focus(&mut self) {
        if self.pause == Pause::Unfocused {
            self.pause = Pause::None;
        }
    }

    pub fn is_covered(&self) -> bool {
        self.is_covered
    }

    pub fn set_covered(&mut self, is_covered: bool) {
        self.is_covered = is_covered;
    }

    pub fn count_frame(&mut self) {
        self.frames += 1;
    }

    /// The number of frames since the screen opened.
    pub fn frames(&self) -> u64 {
        self.frames
    }

    pub fn slow_down(&mut self) {
        self.speed = (self.speed / 2).max(1);
    }

    pub fn speed_up(&mut self) {
        self.speed = (self.speed * 2).min(8 * NORMAL_SPEED);
    }

    /// Whether ticks come more slowly than usual: at a lower speed, or one step at a time during a pause.
    pub fn is_slowed(&self) -> bool {
        self.speed < NORMAL_SPEED || self.pause != Pause::None
    }

    /// The speed as text, such as "1/2" or "×4". `None` at normal speed.
    pub fn speed_label(&self) -> Option<String> {
        match self.speed.cmp(&NORMAL_SPEED) {
            Ordering::Less => Some(format!("1/{}", NORMAL_SPEED / self.speed)),
            Ordering::Equal => None,
            Ordering::Greater => Some(format!("×{}", self.speed / NORMAL_SPEED)),
        }
    }

    /// Multiplies a number of ticks by the present speed. The result is at least 1.
    pub fn scale_ticks(&self, ticks: u32) -> u64 {
        (ticks * self.speed / NORMAL_SPEED).max(1).into()
    }

    /// Divides a number of frames by the present speed.
    pub fn scale_frames(&self, frames: u32) -> u32 {
        (frames * NORMAL_SPEED).div_ceil(self.speed)
    }

    /// Lets some frames pass, and returns the number of ticks that fall due in them.
    pub fn ticks_due(&mut self, frames: u32, rules: &Rules) -> u32 {
        let length = tick_length(rules);
        self.accumulator += frames * self.speed;
        let due = self.accumulator / length;
        self.accumulator %= length;
        due
    }

    /// How near the next tick is, from 0 to 1. `None` unless the game is in real time and a tick takes several frames.
    pub fn slow_tick_progress(&self, rules: &Rules) -> Option<f64> {
        let is_slow = rules.clock == Clock::RealTime && tick_length(rules) > NORMAL_SPEED;
        if is_slow { Some((f64::from(self.accumulator) / f64::from(tick_length(rules))).min(1.0)) } else { None }
    }
}

/// Whether a person's game would run its ticks without them. One that opens with an offer waits for the answer anyway.
fn would_run_alone(driver: &Driver, game: &Game) -> bool {
    let is_real_time = game.rules().clock == Clock::RealTime;
    matches!(driver, Driver::Person) && is_real_time && !game.is_over() && game.offer().is_none()
}

/// The time from one tick to the next at normal speed, in eighths of a frame.
fn tick_length(rules: &Rules) -> u32 {
    let frames = rules.presentation.window.frames_per_tick;
    match rules.clock {
        Clock::RealTime => NORMAL_SPEED * frames.unwrap_or(1),
        Clock::Turns => NORMAL_SPEED * (frames.unwrap_or(GLIDE_FRAMES) + REST_FRAMES),
    }
}
