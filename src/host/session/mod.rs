//! A game on screen, and how its time passes.

mod files;
mod help;
mod keys;
mod overlays;
mod time_panels;
mod time_travel;

use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use super::bindings::Bindings;
use super::controls::Controls;
use super::{Desk, Stroke};
use crate::batch::Bot;
use crate::pack::{Clock, Command, Diagnostic, Images, Report, Reported, Setup, Sound, load_sounds};
use crate::play::{Play, Recipe, Rerun, Watcher};
use crate::world::{Input, Outcome, World};
use files::Saver;
use time_travel::{Divergence, Inspection};

const GLIDE_FRAMES: u32 = 7;
/// Frames for which an end screen stays before a bot plays again or the next level starts.
const LINGER_FRAMES: u32 = 150;
const LOGGED_LINES: usize = 8;
/// Speeds are counted in eighths.
const NORMAL_SPEED: u32 = 8;

/// Short enough to read off the screen and type again.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(std::time::SystemTime::now()) % 1_000_000_000
}

/// How a game was asked for.
#[derive(Default)]
pub struct Terms {
    /// Every restart uses this seed, in place of a new one.
    pub seed: Option<u64>,
    pub record: Option<PathBuf>,
    /// It plays back a recording and takes no actions.
    pub is_replay: bool,
    /// It is the saved game, which goes when it ends.
    pub is_saved: bool,
}

struct Assets {
    images: Images,
    /// By event.
    sounds: Vec<Option<Sound>>,
}

impl Assets {
    fn load(setup: &Setup, report: &mut Report) -> Result<Assets, Reported> {
        let (images, sounds) =
            (Images::load(&setup.files, &setup.rules, report), load_sounds(&setup.files, &setup.rules, report));
        Ok(Assets { images: images?, sounds: sounds? })
    }
}

/// A wait that an event asked for. It takes no ticks.
#[derive(Default)]
struct Hold {
    /// The moment before the event, and the frames for which it stays.
    freeze: Option<(Rc<World>, u32)>,
    frames: u32,
    banner: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pause {
    None,
    /// By the player, or by losing focus in real time.
    Asked,
    /// Stepping or inspecting, where a banner would be in the way.
    Quiet,
    /// Ends when the focus comes back.
    Away,
}

pub struct Session {
    recipe: Recipe,
    terms: Terms,
    play: Play,
    bot: Option<Bot>,
    assets: Assets,
    bindings: Bindings,
    controls: Controls,
    watcher: Option<Watcher>,
    saver: Saver,

    pause: Pause,
    hold: Hold,
    speed: u32,
    /// Eighths of a tick, or of a frame, that slow motion has gathered.
    owed: u32,
    /// Frames left of the latest turn's glide.
    glide: u32,
    clock: u64,
    frames_since_end: u32,
    /// A command whose key is down, and for how many frames.
    held_command: Option<(Command, Stroke, u32)>,
    /// Levels that would not load, which the next attempt passes over.
    levels_to_skip: usize,
    is_new_best: bool,
    /// Its rules changed on the way, so its result does not count.
    is_mixed: bool,

    slowest_rewind: Duration,

    shows_debug: bool,
    shows_help: bool,
    log: VecDeque<String>,
    /// The files on disk are broken, and the last good rules are running.
    load_fault: Option<Report>,
    /// A tick failed, and the game waits.
    run_fault: Option<Diagnostic>,
    draw_fault: Option<Diagnostic>,
    inspection: Option<Inspection>,
    rerun: Option<Box<Rerun>>,
    divergence: Option<Divergence>,
}

impl Session {
    pub fn new(
        recipe: Recipe,
        play: Play,
        terms: Terms,
        desk: &mut Desk,
        report: &mut Report,
    ) -> Result<Session, Reported> {
        let mut session = Session {
            assets: Assets::load(play.game().setup(), report)?,
            bindings: Bindings::new(Some(play.game().rules()), &desk.preferences),
            bot: Bot::of(play.game(), play.seed),
            pause: if terms.is_saved && play.game().rules().clock == Clock::RealTime {
                Pause::Asked
            } else {
                Pause::None
            },
            saver: Saver::new(play.game().setup().rules.clone(), terms.is_saved),
            recipe,
            terms,
            play,
            controls: Controls::default(),
            watcher: None,
            hold: Hold::default(),
            speed: NORMAL_SPEED,
            owed: 0,
            glide: 0,
            clock: 0,
            frames_since_end: 0,
            held_command: None,
            levels_to_skip: 0,
            is_new_best: false,
            is_mixed: false,
            slowest_rewind: Duration::ZERO,
            shows_debug: false,
            shows_help: false,
            log: VecDeque::new(),
            load_fault: None,
            run_fault: None,
            draw_fault: None,
            inspection: None,
            rerun: None,
            divergence: None,
        };
        session.watch_files(desk);
        if session.pause == Pause::None {
            session.announce_events(desk);
        }
        Ok(session)
    }

    pub fn play(&self) -> &Play {
        &self.play
    }

    pub(super) fn slowest_rewind(&self) -> Duration {
        self.slowest_rewind
    }

    pub(super) fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    fn is_real_time(&self) -> bool {
        self.play.game().rules().clock == Clock::RealTime
    }

    fn is_a_person_playing(&self) -> bool {
        self.bot.is_none() && !self.terms.is_replay
    }

    fn is_stopped(&self) -> bool {
        self.pause != Pause::None || self.shows_help || self.run_fault.is_some() || self.rerun.is_some()
    }

    fn is_holding(&self) -> bool {
        self.hold.freeze.is_some() || self.hold.frames > 0
    }

    pub(super) fn step(&mut self, desk: &mut Desk) {
        self.clock += 1;
        self.controls.count_frame();
        self.tend_files(desk);
        self.continue_rerun(desk);
        let is_travelling = self.continue_held_command(desk);
        // A waiting press hurries the glide along, so that quick fingers do not outrun the game.
        self.glide = self.glide.saturating_sub(if self.controls.is_waiting() { 2 } else { 1 });
        if is_travelling || self.is_stopped() {
            return;
        }
        if let Some((_, frames)) = &mut self.hold.freeze {
            *frames -= 1;
            self.hold.freeze.take_if(|(_, frames)| *frames == 0);
        } else if self.hold.frames > 0 {
            self.hold.frames -= 1;
        } else if self.play.game().is_over() {
            self.linger(desk);
        } else {
            self.run(self.speed, desk);
        }
    }

    /// Plays what is due in one frame.
    fn run(&mut self, speed: u32, desk: &mut Desk) {
        if self.is_real_time() || !self.is_a_person_playing() {
            let cost = if self.is_real_time() { NORMAL_SPEED } else { NORMAL_SPEED * (GLIDE_FRAMES + 3) };
            self.owed += speed;
            while self.owed >= cost {
                self.owed -= cost;
                if self.run_fault.is_none() && !self.is_holding() {
                    self.play_tick(None, desk);
                }
            }
        } else if let Some(input) = (self.glide == 0).then(|| self.controls.next_turn()).flatten() {
            self.play_tick(Some(input), desk);
        }
    }

    /// Plays one tick with `input`, or else with the recording's, the bot's or the keys'.
    fn play_tick(&mut self, input: Option<Input>, desk: &mut Desk) {
        if self.play.game().is_over() {
            return;
        }
        self.play.gather_marks(self.shows_debug);
        let result = match (input, &mut self.bot) {
            _ if self.terms.is_replay => self.play.redo(),
            (None, Some(bot)) => bot.input(self.play.game()).and_then(|input| self.play.advance(input)).map(|()| true),
            _ => self.play.advance(input.unwrap_or_else(|| self.controls.next_tick())).map(|()| true),
        };
        self.after_tick(result, desk);
    }

    /// `result` says whether a tick was played.
    fn after_tick(&mut self, result: Result<bool, Diagnostic>, desk: &mut Desk) {
        self.pass_on_prints();
        match result {
            Ok(true) => {
                desk.ticks += 1;
                self.moved_in_time();
                self.glide = if self.is_real_time() { 0 } else { GLIDE_FRAMES };
                self.announce_events(desk);
                if self.play.game().is_over() {
                    self.controls = Controls::default();
                    self.finish_game(desk);
                }
            }
            Ok(false) if self.terms.is_replay => {
                self.pause = Pause::Quiet;
                desk.tell("The recording ends here.");
            }
            Ok(false) => {}
            Err(fault) => {
                desk.dismiss_notice();
                self.halt(fault);
            }
        }
    }

    fn halt(&mut self, fault: Diagnostic) {
        crate::terminal::report(&fault.clone().into());
        self.controls.drop_waiting();
        self.run_fault = Some(fault);
    }

    /// Clears what belonged to the tick that was on screen.
    fn moved_in_time(&mut self) {
        (self.hold, self.glide, self.frames_since_end, self.is_new_best) = (Hold::default(), 0, 0, false);
        (self.run_fault, self.divergence) = (None, None);
        self.refresh_inspection();
    }

    fn pass_on_prints(&mut self) {
        let printed = self.play.game().runtime().take_printed();
        crate::terminal::lines(&printed);
        self.log.extend(printed);
        self.log.drain(..self.log.len().saturating_sub(LOGGED_LINES));
    }

    fn announce_events(&mut self, desk: &Desk) {
        let game = self.play.game();
        for &id in game.events() {
            let event = &game.rules().presentation.events[id.0];
            self.assets.sounds[id.0].iter().for_each(|sound| desk.mixer.play(sound));
            if event.freeze > 0 && self.pause == Pause::None {
                self.hold.freeze = Some((Rc::new(World::new(game.state_before_tick().clone())), event.freeze));
                self.controls.drop_waiting();
            }
            if event.hold > self.hold.frames && self.pause == Pause::None {
                (self.hold.frames, self.hold.banner) = (event.hold, event.banner.clone());
            }
        }
    }

    fn has_next_level(&self) -> bool {
        let setup = self.play.game().setup();
        !self.terms.is_replay
            && self.play.game().state().outcome() == Outcome::Won
            && setup.level() + self.levels_to_skip < setup.levels()
    }

    fn linger(&mut self, desk: &mut Desk) {
        self.frames_since_end = self.frames_since_end.saturating_add(1);
        if self.frames_since_end == LINGER_FRAMES && (self.has_next_level() || self.bot.is_some()) {
            self.go_on(desk);
        }
    }

    fn go_on(&mut self, desk: &mut Desk) {
        if self.has_next_level() { self.next_level(desk) } else { self.restart(desk) }
    }

    fn restart(&mut self, desk: &mut Desk) {
        if self.terms.is_replay {
            self.pause = Pause::None;
            return self.seek(0);
        }
        match Play::start(self.play.game().runtime(), self.terms.seed.unwrap_or_else(fresh_seed)) {
            Ok(play) => self.begin(play, desk),
            Err(fault) => self.halt(fault),
        }
    }

    fn begin(&mut self, play: Play, desk: &mut Desk) {
        self.write_recording(desk);
        (self.bot, self.play) = (Bot::of(play.game(), play.seed), play);
        (self.pause, self.inspection, self.rerun, self.is_mixed, self.levels_to_skip) =
            (Pause::None, None, None, false, 0);
        self.controls.drop_waiting();
        self.moved_in_time();
        self.pass_on_prints();
        desk.mixer.silence();
        self.announce_events(desk);
    }
}
