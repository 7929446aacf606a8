//! How a game's time passes on screen: its speed, pauses, the holds that events ask for, and the glide of a turn.

use std::cmp::Ordering;

use crate::game::Game;
use crate::pack::{Clock, EventRules, Rules, WindowStyle};

/// Speeds are counted in eighths.
const NORMAL_SPEED: u32 = 8;
const GLIDE_FRAMES: u32 = 7;
/// Frames between the glides of a bot or a recording.
const REST_FRAMES: u32 = 3;
/// Frames for which the last move is left in view before the end screen covers it.
const END_DELAY_FRAMES: u32 = 20;
/// Frames for which an end screen stays before a bot goes on.
const LINGER_FRAMES: u32 = 150;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pause {
    None,
    /// By the player, or by losing focus in real time.
    Asked,
    /// Stepping or inspecting, where a banner would be in the way.
    Quiet,
    /// Ends when the focus comes back.
    Away,
}

/// A wait that an event asked for. It takes no ticks.
#[derive(Default)]
struct Hold {
    /// The moment before the event, and the frames for which it stays.
    freeze: Option<(Game, u32)>,
    frames: u32,
    banner: String,
}

pub struct Pace {
    pub pause: Pause,
    /// A pop-up lies over the game, which waits for it.
    pub is_covered: bool,
    hold: Hold,
    speed: u32,
    /// Eighths of a frame that have not yet made up a tick.
    owed: u32,
    /// Frames left of the latest turn's glide.
    glide: u32,
    glide_length: u32,
    frames: u64,
    frames_since_end: u32,
}

impl Pace {
    pub fn new(pause: Pause) -> Pace {
        Pace {
            pause,
            is_covered: false,
            hold: Hold::default(),
            speed: NORMAL_SPEED,
            owed: 0,
            glide: 0,
            glide_length: GLIDE_FRAMES,
            frames: 0,
            frames_since_end: 0,
        }
    }

    pub fn count_frame(&mut self) {
        self.frames += 1;
    }

    /// Since the game came on screen.
    pub fn frames(&self) -> u64 {
        self.frames
    }

    /// Forgets what belonged to the tick that was on screen.
    pub fn leave_tick(&mut self) {
        self.end_hold();
        self.glide = 0;
        self.frames_since_end = 0;
    }

    pub fn slow_down(&mut self) {
        self.speed = (self.speed / 2).max(1);
    }

    pub fn speed_up(&mut self) {
        self.speed = (self.speed * 2).min(8 * NORMAL_SPEED);
    }

    /// Such as "1/2" or "x4". `None` at normal speed.
    pub fn speed_label(&self) -> Option<String> {
        match self.speed.cmp(&NORMAL_SPEED) {
            Ordering::Less => Some(format!("1/{}", NORMAL_SPEED / self.speed)),
            Ordering::Equal => None,
            Ordering::Greater => Some(format!("x{}", self.speed / NORMAL_SPEED)),
        }
    }

    /// So many ticks at normal speed, at the present one, and at least one.
    pub fn scaled(&self, ticks: u32) -> u64 {
        (ticks * self.speed / NORMAL_SPEED).max(1).into()
    }

    /// Lets so many frames pass, and says how many ticks they make up.
    pub fn ticks_due(&mut self, frames: u32, rules: &Rules) -> u32 {
        let cost = cost_of_tick(rules);
        self.owed += frames * self.speed;
        let due = self.owed / cost;
        self.owed %= cost;
        due
    }

    /// From 0 to 1, how near the next tick is in a real-time game whose ticks take several frames.
    pub fn slow_tick_progress(&self, rules: &Rules) -> Option<f64> {
        let is_slow = rules.clock == Clock::RealTime && cost_of_tick(rules) > NORMAL_SPEED;
        if is_slow { Some((f64::from(self.owed) / f64::from(cost_of_tick(rules))).min(1.0)) } else { None }
    }

    /// The stages of a turn follow the speed, since the game waits for them.
    pub fn start_glide(&mut self, window: &WindowStyle, is_stage: bool) {
        let frames = window.frames_per_tick.unwrap_or(GLIDE_FRAMES);
        self.glide_length = if is_stage { (frames * NORMAL_SPEED).div_ceil(self.speed) } else { frames };
        self.glide = self.glide_length;
    }

    /// A waiting press hurries the glide along, so that quick fingers do not outrun the game.
    pub fn advance_glide(&mut self, is_press_waiting: bool) {
        self.glide = self.glide.saturating_sub(if is_press_waiting { 2 } else { 1 });
    }

    pub fn is_gliding(&self) -> bool {
        self.glide > 0
    }

    /// From 0 to 1.
    pub fn glide_progress(&self) -> f64 {
        1.0 - f64::from(self.glide) / f64::from(self.glide_length)
    }

    /// A paused game takes no holds.
    pub fn hold_for(&mut self, event: &EventRules, game: &Game) {
        if self.pause != Pause::None {
            return;
        }
        if event.freeze > self.hold.freeze.as_ref().map_or(0, |&(_, frames)| frames) {
            self.hold.freeze = Some((game.before_step(), event.freeze));
        }
        if event.hold > self.hold.frames {
            self.hold.frames = event.hold;
            self.hold.banner.clone_from(&event.banner);
        }
    }

    pub fn hold_briefly(&mut self, frames: u32) {
        self.hold = Hold { frames, ..Hold::default() };
    }

    pub fn is_holding(&self) -> bool {
        self.hold.freeze.is_some() || self.hold.frames > 0
    }

    /// The freeze runs out first.
    pub fn count_hold_down(&mut self) {
        match &mut self.hold.freeze {
            Some((_, 1)) => self.end_freeze(),
            Some((_, frames)) => *frames -= 1,
            None => self.hold.frames -= 1,
        }
    }

    pub fn end_freeze(&mut self) {
        self.hold.freeze = None;
    }

    pub fn end_hold(&mut self) {
        self.hold = Hold::default();
    }

    /// The moment to show in place of the present one.
    pub fn frozen(&self) -> Option<&Game> {
        self.hold.freeze.as_ref().map(|(game, _)| game)
    }

    /// Empty when there is none.
    pub fn banner(&self) -> &str {
        match self.pause {
            Pause::Asked | Pause::Away => "PAUSED",
            Pause::None if self.hold.freeze.is_none() && self.hold.frames > 0 => &self.hold.banner,
            Pause::None | Pause::Quiet => "",
        }
    }

    /// Counts a frame of an ended game. True once, when it has been on screen for long enough.
    pub fn linger(&mut self) -> bool {
        self.frames_since_end = self.frames_since_end.saturating_add(1);
        self.frames_since_end == LINGER_FRAMES
    }

    pub fn may_show_ending(&self) -> bool {
        self.frames_since_end >= END_DELAY_FRAMES || matches!(self.pause, Pause::Asked | Pause::Away)
    }
}

/// In eighths of a frame.
fn cost_of_tick(rules: &Rules) -> u32 {
    let frames = rules.presentation.window.frames_per_tick;
    match rules.clock {
        Clock::RealTime => NORMAL_SPEED * frames.unwrap_or(1),
        Clock::Turns => NORMAL_SPEED * (frames.unwrap_or(GLIDE_FRAMES) + REST_FRAMES),
    }
}
