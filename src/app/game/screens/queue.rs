//! The screen that is showing, and those that wait for their turn.

use std::collections::VecDeque;

use xxhash_rust::xxh3::xxh3_64;

use super::seen::{ScreenIdentity, SeenScreens};
use super::triggers::{TriggeredScreen, screens_of_start, screens_of_tick, screens_on};
use crate::app::game::draw::Animator;
use crate::app::game::state::{Driver, GameChange, GameOrigin, NextGame, Pace, Pause, Status};
use crate::app::screen::AppContext;
use crate::game::{Game, Output};
use crate::pack::{EventId, PackScreen, ScreenTrigger};
use crate::script::EmittedEvent;
use crate::source::Diagnostic;
use crate::view::{HudRecords, RenderAssets, ScreenRequest, Surface, summarise_screen};

/// A screen that interrupts play ignores presses for this many frames, because the player may still be making moves.
const GUARD_FRAMES: u32 = 30;

/// What is needed to test a screen's `when`, and to read its texts.
#[derive(Clone, Copy)]
pub struct ScreenSources<'a> {
    pub game: &'a Game,
    pub assets: &'a RenderAssets,
    pub records: HudRecords<'a>,
    pub earlier_error: Option<&'a Diagnostic>,
}

/// When a screen that has been asked for appears.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ScreenTiming {
    /// The screen appears as the session opens.
    Opening,
    /// The screen appears when the animation of the latest tick has reached this stage, or with `None` its end.
    OnReaching(Option<usize>),
    /// The screen appears when the glide and holds of this stage are over too.
    After(Option<usize>),
    /// The screen appears when the end screen would.
    Final,
}

/// Whether a screen stays after the frame that has just been played.
#[derive(PartialEq, Eq)]
pub enum ScreenFrame {
    Stays,
    /// The screen's `lasts` has run out, so it has been passed.
    Last,
}

/// A screen is kept by its name, so that it follows a reload.
struct QueuedScreen {
    identity: ScreenIdentity,
    timing: ScreenTiming,
    skips_end_screen: bool,
}

/// The screens of one session. None of this is part of the game's state.
#[derive(Default)]
pub struct ScreenQueue {
    /// This is false for a bot, a replay and the editor's trial, which show no screens.
    is_enabled: bool,
    /// Whether the session's first game opens on the title.
    has_title: bool,
    /// Whether the session's first game is at its start, and not continued from a save.
    is_new_game: bool,
    /// The first of these is showing if `age` is set.
    queue: VecDeque<QueuedScreen>,
    /// The frames for which the first screen has been showing.
    age: Option<u32>,
    seen: SeenScreens,
    /// The events of the game's start, whose sounds and holds wait until its opening screens have been passed.
    opening_events: Option<Vec<EmittedEvent>>,
}

impl ScreenQueue {
    /// A new game opens on its title. An exported game does so once, whether or not it continues a save.
    pub fn new(origin: GameOrigin, driver: &Driver, context: &mut AppContext) -> ScreenQueue {
        let is_enabled = matches!(driver, Driver::Person) && origin != GameOrigin::Playtest;
        let is_new_game = matches!(origin, GameOrigin::Fresh | GameOrigin::Chosen);
        let has_title = match context.exported {
            Some(_) => !std::mem::replace(&mut context.has_opened_game, true),
            None => is_new_game,
        };
        ScreenQueue { is_enabled, has_title, is_new_game, ..ScreenQueue::default() }
    }

    pub fn on_change(&mut self, change: GameChange, game: &Game) {
        match change {
            GameChange::Jumped { .. } | GameChange::Replaced => {
                self.queue.clear();
                self.age = None;
                self.opening_events = None;
            }
            GameChange::Reloaded { .. } => {
                let exists = |queued: &QueuedScreen| game.rules().presentation.screen(&queued.identity.name).is_ok();
                self.age = self.age.filter(|_| self.queue.front().is_some_and(exists));
                self.queue.retain(exists);
                // A reload may give the events other indices.
                if let Some(events) = &mut self.opening_events {
                    events.retain(|emitted| emitted.event == EventId::START);
                }
            }
            GameChange::Ticked | GameChange::BoardResized => {}
        }
    }

    /// Adds the screens of the session's first game, which has started with these events. The caller must not announce
    /// the events, because `take_opening_events` returns them when they are due.
    pub fn open_game(&mut self, events: Vec<EmittedEvent>, sources: ScreenSources) -> Output<()> {
        let mut screens = Vec::from_iter(screens_on(ScreenTrigger::Title, sources.game).filter(|_| self.has_title));
        if self.is_new_game {
            screens.extend(screens_of_start(&events, sources.game));
        }
        self.add_opening(screens, ScreenTiming::Opening, events, sources)
    }

    /// Does the same as `open_game` for a game that has replaced `former`. A restart has no opening screens.
    pub fn after_switch(
        &mut self,
        next: &NextGame,
        former: &Game,
        events: Vec<EmittedEvent>,
        sources: ScreenSources,
    ) -> Output<()> {
        let is_puzzle = former.setup().level_count() > 1 && !former.setup().joins_levels();
        let is_other_level = matches!(next, NextGame::NextLevel | NextGame::Level(_) | NextGame::AdjacentLevel(_));
        // Playing again after the end of a whole game is a new game, and not another try at the same one.
        if is_other_level || matches!(next, NextGame::Restart) && former.is_over() && !is_puzzle {
            self.seen = SeenScreens::default();
        }
        self.begin_attempt();
        let screens = if is_other_level { screens_of_start(&events, sources.game) } else { Vec::new() };
        self.add_opening(screens, ScreenTiming::OnReaching(None), events, sources)
    }

    /// Notes that the player has restarted the game or its level, so that the screens of an ending show again.
    pub fn begin_attempt(&mut self) {
        self.seen.forget_endings();
    }

    fn add_opening(
        &mut self,
        screens: Vec<&PackScreen>,
        timing: ScreenTiming,
        events: Vec<EmittedEvent>,
        sources: ScreenSources,
    ) -> Output<()> {
        let mut output = Output::silent(Ok(()));
        for screen in screens.into_iter().filter(|_| self.is_enabled) {
            self.queue.extend(prepare(screen, timing, sources, &mut output));
        }
        self.opening_events = Some(events);
        self.open_now();
        output
    }

    /// Adds the screens that a person's new tick asks for. It began on `level_before`, and emitted `events`.
    pub fn after_tick(&mut self, events: &[EmittedEvent], level_before: usize, sources: ScreenSources) -> Output<()> {
        let (game, tick) = (sources.game, sources.game.state().tick);
        let mut output = Output::silent(Ok(()));
        self.seen.take_back_from(tick);
        for TriggeredScreen { screen, stage } in screens_of_tick(game, events, level_before) {
            let staged = stage.map(|stage| game.at_stage(stage));
            let sources = ScreenSources { game: staged.as_ref().unwrap_or(game), ..sources };
            let timing = match screen.trigger {
                Some(ScreenTrigger::BeforeLevel) => ScreenTiming::OnReaching(stage),
                _ if stage.is_none() && game.is_over() => ScreenTiming::Final,
                _ => ScreenTiming::After(stage),
            };
            let Some(queued) = prepare(screen, timing, sources, &mut output) else { continue };
            if !self.seen.claim(&queued.identity, tick) {
                self.queue.push_back(queued);
            }
        }
        output
    }

    /// Whether ticks of this game can ask for screens at all.
    pub fn watches(&self, game: &Game) -> bool {
        self.is_enabled && !game.rules().presentation.screens.is_empty()
    }

    /// Whether a screen is showing or waiting. No tick may run while one is.
    pub fn is_busy(&self) -> bool {
        !self.queue.is_empty()
    }

    /// Whether the animation must stay at this stage of a turn, because one of its screens has yet to be passed.
    pub fn keeps_stage(&self, shown: Option<usize>) -> bool {
        self.queue.iter().any(|next| next.timing == ScreenTiming::After(shown))
    }

    /// Shows the next screen if `animator` has reached its moment. Returns whether one has appeared. The screens of an
    /// ending wait while the player `is_asked` for initials, so that their score tables are complete.
    pub fn open_if_due(&mut self, animator: &Animator, status: &Status, is_asked: bool) -> bool {
        let Some(next) = self.queue.front().filter(|_| self.age.is_none()) else { return false };
        let index = |stage: Option<usize>| stage.unwrap_or(usize::MAX);
        let shown = index(animator.shown_stage());
        let is_at_rest = !animator.is_gliding() && !animator.is_holding();
        let is_due = match next.timing {
            ScreenTiming::Opening => true,
            ScreenTiming::OnReaching(stage) => shown >= index(stage),
            ScreenTiming::After(_) | ScreenTiming::Final if status.is_covered => false,
            ScreenTiming::After(stage) => shown > index(stage) || shown == index(stage) && is_at_rest,
            ScreenTiming::Final => status.shows_ending && !is_asked,
        };
        if is_due {
            self.age = Some(0);
        }
        is_due
    }

    /// Shows the next screen without waiting for the animation of its tick. Returns false if there is none.
    fn open_now(&mut self) -> bool {
        if self.is_busy() {
            self.age.get_or_insert(0);
        }
        self.is_busy()
    }

    /// Shows a screen that waits for the animation of an ending, so that a hasty player does not miss it. Returns false
    /// if there is none.
    pub fn hurry(&mut self, game: &Game, pause: Pause) -> bool {
        game.is_over() && pause == Pause::None && self.open_now()
    }

    /// The screen that the player sees, and its age in frames. The pause menu hides every screen but the title.
    pub fn shown<'a>(&self, game: &'a Game, pause: Pause) -> Option<(&'a PackScreen, u32)> {
        let age = self.age?;
        let screen = game.rules().presentation.screen(&self.queue.front()?.identity.name).ok()?;
        let is_hidden = pause == Pause::Requested && screen.trigger != Some(ScreenTrigger::Title);
        if is_hidden { None } else { Some((screen, age)) }
    }

    /// Plays a frame of the screen that is showing, with its sound and music. Returns `None` if there is no screen.
    ///
    /// A timed screen stays while the player is in another window or a pop-up.
    pub fn play_frame(
        &mut self,
        game: &Game,
        pace: &Pace,
        animator: &Animator,
        context: &AppContext,
    ) -> Option<ScreenFrame> {
        let (screen, age) = self.shown(game, pace.pause())?;
        animator.play_screen_audio(screen, age, game, pace.pause(), context);
        let age = age.saturating_add(1);
        self.age = Some(age);
        let is_watched = pace.pause() != Pause::Unfocused && !pace.is_covered();
        if is_watched && screen.lasts.is_some_and(|frames| age >= frames) {
            self.pass(game);
            return Some(ScreenFrame::Last);
        }
        Some(ScreenFrame::Stays)
    }

    /// Whether the only screen that is left leads straight to the next level.
    pub fn skips_end_screen(&self, game: &Game) -> bool {
        self.queue.len() == 1 && self.queue[0].skips_end_screen && self.shown(game, Pause::None).is_some()
    }

    /// Whether a press would pass the screen that is showing.
    pub fn can_be_passed(&self) -> bool {
        let is_opening = self.queue.front().is_some_and(|queued| queued.timing == ScreenTiming::Opening);
        self.age.is_some_and(|age| is_opening || age >= GUARD_FRAMES)
    }

    /// Handles a press, and returns whether it has passed a screen.
    pub fn press(&mut self, game: &Game) -> bool {
        let passes = self.can_be_passed();
        if passes {
            self.pass(game);
        }
        passes
    }

    /// Closes the screen that is showing. One that was asked for at the same moment appears at once.
    fn pass(&mut self, game: &Game) {
        let Some(passed) = self.queue.pop_front() else { return };
        self.age = self.queue.front().filter(|next| next.timing == passed.timing).map(|_| 0);
        if passed.timing != ScreenTiming::Opening {
            self.seen.add(passed.identity, game.state().tick, passed.timing == ScreenTiming::Final);
        }
    }

    /// The events of the game's start, once no screen keeps them waiting.
    pub fn take_opening_events(&mut self) -> Option<Vec<EmittedEvent>> {
        if self.is_busy() { None } else { self.opening_events.take() }
    }
}

/// Returns `None` if the screen's `when` is false. The prints and the first error of its functions go to `output`.
fn prepare(
    screen: &PackScreen,
    timing: ScreenTiming,
    sources: ScreenSources,
    output: &mut Output<()>,
) -> Option<QueuedScreen> {
    let ScreenSources { game, assets, records, earlier_error } = sources;
    let earlier_error = output.result.as_ref().err().or(earlier_error);
    let surface = Surface::new(1, 1, 1.0);
    let request = ScreenRequest { screen, game, assets, surface, records, age: None, instruction: "", earlier_error };
    let (summary, own) = summarise_screen(&request);
    output.printed.extend(own.printed);
    output.result = own.result;
    let summary = summary?;
    let words = xxh3_64(summary.words.as_bytes());
    let identity = ScreenIdentity { name: screen.name.name.clone(), level: game.level(), words };
    Some(QueuedScreen { identity, timing, skips_end_screen: summary.skips_end_screen })
}
