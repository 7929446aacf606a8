//! Animates the ticks that have been played: glides, the stages of a turn, effects, sounds, and the waits that events
//! ask for.

use index_vec::IndexVec;

use crate::app::game::state::{GLIDE_FRAMES, GameChange, Pace, Pause};
use crate::app::screen::AppContext;
use crate::game::Game;
use crate::pack::{Clock, EventId, EventRules, Music, PackScreen, Setup, Sound, load_sounds};
use crate::script::EmittedEvent;
use crate::source::{Report, Reported};
use crate::view::Effects;

/// Frames for which the last move is left in view before the end screen covers it.
const END_DELAY_FRAMES: u32 = 20;
/// Frames for which an end screen stays before a bot starts its next game.
const LINGER_FRAMES: u32 = 150;

/// A pack's sounds and music.
pub struct Audio {
    sounds: IndexVec<EventId, Option<Sound>>,
    music: Music,
}

impl Audio {
    pub fn load(setup: &Setup, report: &mut Report) -> Result<Audio, Reported> {
        let sounds = load_sounds(&setup.files, &setup.rules, report);
        let music = Music::load(&setup.files, &setup.rules, report);
        Ok(Audio { sounds: sounds?, music: music? })
    }
}

/// A wait that an event has asked for. No ticks run during it.
#[derive(Default)]
struct Hold {
    /// The moment before the event, and the frames for which it stays on screen. This comes before `frames`.
    freeze: Option<(Game, u32)>,
    frames: u32,
    banner: String,
}

/// The stage of a turn that is on screen. The game itself is already at the end of the turn.
struct ShownStage {
    index: usize,
    game: Game,
    /// The events to announce after the last stage.
    final_events: Vec<EmittedEvent>,
}

/// Shows each tick over several frames, although the game plays it all at once.
pub struct Animator {
    audio: Audio,
    effects: Effects,
    hold: Hold,
    stage: Option<ShownStage>,
    glide_frames_left: u32,
    glide_frames: u32,
    frames_since_end: u32,
}

impl Animator {
    pub fn new(audio: Audio) -> Animator {
        Animator {
            audio,
            effects: Effects::default(),
            hold: Hold::default(),
            stage: None,
            glide_frames_left: 0,
            glide_frames: GLIDE_FRAMES,
            frames_since_end: 0,
        }
    }

    pub fn set_audio(&mut self, audio: Audio) {
        self.audio = audio;
    }

    pub fn on_change(&mut self, change: GameChange, game: &Game) {
        match change {
            GameChange::Ticked => self.stop_animating_tick(),
            GameChange::Jumped { .. } => {
                self.stop_animating_tick();
                self.effects = Effects::at(game);
            }
            GameChange::Replaced => {
                self.stop_animating_tick();
                self.effects = Effects::default();
            }
            // Stages and effects refer to images and events by index, which any reload may change.
            GameChange::Reloaded { plays_the_same, .. } => {
                self.stage = None;
                self.effects = Effects::at(game);
                if !plays_the_same {
                    self.hold.freeze = None;
                }
            }
            GameChange::BoardResized => {}
        }
    }

    fn stop_animating_tick(&mut self) {
        self.hold = Hold::default();
        self.stage = None;
        self.glide_frames_left = 0;
        self.frames_since_end = 0;
    }

    /// The moment of `game` that is on screen, which may be earlier than its present one.
    pub fn shown<'a>(&'a self, game: &'a Game) -> &'a Game {
        let frozen = self.hold.freeze.as_ref().map(|(game, _)| game);
        let stage = self.stage.as_ref().map(|stage| &stage.game);
        frozen.or(stage).or(self.effects.frozen_moment()).unwrap_or(game)
    }

    /// The moment whose HUD is on screen. Under an end screen that is the ending, even if the board is frozen before it.
    pub fn shown_in_hud<'a>(&'a self, game: &'a Game) -> &'a Game {
        if self.effects.frozen_moment().is_some() { game } else { self.shown(game) }
    }

    pub fn effects(&self) -> &Effects {
        &self.effects
    }

    pub fn advance_effects(&mut self) {
        self.effects.advance(1);
    }

    /// Shows the effects that stay with the game's ending, without playing them.
    pub fn restore_effects(&mut self, game: &Game) {
        self.effects = Effects::at(game);
    }

    pub fn play_music(&self, game: &Game, pause: Pause, context: &AppContext) {
        let tune = self.audio.music.tune_at(self.shown(game).state(), game.rules());
        context.mixer.set_music(tune, matches!(pause, Pause::Requested | Pause::Unfocused));
    }

    /// Plays the music of a screen, or else the game's. In the screen's first frame it also plays its sound.
    pub fn play_screen_audio(&self, screen: &PackScreen, age: u32, game: &Game, pause: Pause, context: &AppContext) {
        if let (0, Some(sound)) = (age, &self.audio.sounds[screen.event]) {
            context.mixer.play(sound);
        }
        let presentation = &game.rules().presentation;
        let own = &presentation.events[screen.event];
        let event = if own.music.is_some() { own } else { presentation.music_event(self.shown(game).state()) };
        context.mixer.set_music(self.audio.music.tune_of(event), pause == Pause::Unfocused);
    }

    /// Starts to show the tick that has just been played. `events` are those of all its stages.
    pub fn start_tick(&mut self, mut events: Vec<EmittedEvent>, game: &Game, pace: &Pace, context: &AppContext) {
        let staged_events: usize = game.stages().iter().map(|stage| stage.events.len()).sum();
        events.drain(..staged_events.min(events.len()));
        self.start_stage(0, events, game, pace, context);
    }

    /// Advances the glide by a frame. A hurried glide takes half the time, so that fast key presses do not pile up.
    pub fn advance_glide(&mut self, is_hurried: bool) {
        self.glide_frames_left = self.glide_frames_left.saturating_sub(if is_hurried { 2 } else { 1 });
    }

    /// Starts the turn's next stage, if that is due.
    pub fn advance_stage(&mut self, game: &Game, pace: &Pace, context: &AppContext) {
        if !self.is_gliding()
            && !self.is_holding()
            && let Some(stage) = self.stage.take()
        {
            self.start_stage(stage.index + 1, stage.final_events, game, pace, context);
        }
    }

    fn start_stage(
        &mut self,
        index: usize,
        final_events: Vec<EmittedEvent>,
        game: &Game,
        pace: &Pace,
        context: &AppContext,
    ) {
        if game.rules().clock == Clock::Turns {
            let frames = game.rules().presentation.window.frames_per_tick.unwrap_or(GLIDE_FRAMES);
            // The game waits for the stages of a turn, so they follow the chosen speed.
            self.glide_frames = if game.stages().is_empty() { frames } else { pace.scale_frames(frames) };
            self.glide_frames_left = self.glide_frames;
        }
        match game.stages().get(index) {
            Some(stage) => {
                let shown = game.at_stage(index);
                self.announce(&stage.events, &shown, pace.pause(), context);
                self.stage = Some(ShownStage { index, game: shown, final_events });
            }
            None => self.announce(&final_events, game, pace.pause(), context),
        }
    }

    /// Plays the sounds of some events, and starts their effects. Unless the game is paused, it starts their holds too.
    pub fn announce(&mut self, events: &[EmittedEvent], game: &Game, pause: Pause, context: &AppContext) {
        let presentation = &game.rules().presentation;
        let is_paused = pause != Pause::None;
        for emitted in events {
            if let Some(sound) = &self.audio.sounds[emitted.event] {
                context.mixer.play(sound);
            }
            if !is_paused {
                self.extend_hold(&presentation.events[emitted.event], game);
            }
        }
        if is_paused {
            // No frames pass between the single steps of a paused game, so each step ages the effects by a tick.
            self.effects.advance(presentation.window.frames_per_tick.unwrap_or(1));
        }
        self.effects.start(events, game, !is_paused);
    }

    fn extend_hold(&mut self, event: &EventRules, game: &Game) {
        if event.freeze > self.hold.freeze.as_ref().map_or(0, |&(_, frames)| frames) {
            self.hold.freeze = Some((game.before_step(), event.freeze));
        }
        if event.hold > self.hold.frames {
            self.hold.frames = event.hold;
            self.hold.banner.clone_from(&event.banner);
        }
    }

    pub fn hold_for(&mut self, frames: u32) {
        self.hold = Hold { frames, ..Hold::default() };
    }

    /// Counts one frame of the present hold, of which there must be one.
    pub fn advance_hold(&mut self) {
        match &mut self.hold.freeze {
            Some((_, 1)) => self.hold.freeze = None,
            Some((_, frames)) => *frames -= 1,
            None => self.hold.frames -= 1,
        }
    }

    pub fn skip_hold_and_effects(&mut self) {
        self.hold = Hold::default();
        self.effects.finish();
    }

    pub fn is_holding(&self) -> bool {
        self.is_frozen() || self.hold.frames > 0
    }

    /// Whether the moment before an event is being kept on screen.
    pub fn is_frozen(&self) -> bool {
        self.hold.freeze.is_some()
    }

    /// Whether the screen has yet to reach the end of the latest turn.
    pub fn is_mid_turn(&self) -> bool {
        self.stage.is_some()
    }

    /// The index of the turn's stage that is on screen, or `None` at the end of the turn.
    pub fn shown_stage(&self) -> Option<usize> {
        self.stage.as_ref().map(|stage| stage.index)
    }

    pub fn is_gliding(&self) -> bool {
        self.glide_frames_left > 0
    }

    /// How far the latest turn's moves have glided, from 0 to 1.
    pub fn glide_progress(&self) -> f64 {
        1.0 - f64::from(self.glide_frames_left) / f64::from(self.glide_frames)
    }

    /// The text of the banner over the board, which is empty if there is none.
    pub fn banner(&self, pause: Pause) -> &str {
        match pause {
            Pause::Requested | Pause::Unfocused => "PAUSED",
            Pause::None if !self.is_frozen() && self.hold.frames > 0 => &self.hold.banner,
            Pause::None | Pause::Quiet => "",
        }
    }

    /// Counts a frame of an ended game, once its effects are over. Returns true in the frame when a bot should go on.
    pub fn advance_ending(&mut self) -> bool {
        if self.effects.is_animating() {
            return false;
        }
        self.frames_since_end = self.frames_since_end.saturating_add(1);
        self.frames_since_end == LINGER_FRAMES
    }

    /// Whether the screen has reached the game's ending and shown it for long enough to put the end screen over it.
    pub fn has_shown_ending(&self, game: &Game, pause: Pause) -> bool {
        let has_waited =
            self.frames_since_end >= END_DELAY_FRAMES || matches!(pause, Pause::Requested | Pause::Unfocused);
        has_waited && (self.shown(game).is_over() || self.effects.frozen_moment().is_some())
    }
}
