//! `Game`: one game in progress.

use std::rc::Rc;
use std::sync::Arc;

use super::scripts::{CompiledGame, CueCache, Output, ReadOnlyScripts};
use super::stored::{Snapshot, state_hash};
use super::tick::{DecisionProbe, Turn, TurnStage, may_restart_level, try_start, values_before_start};
use crate::pack::{EventId, Rules, Setup};
use crate::script::{BotPress, EmittedEvent, ShownWorld};
use crate::source::Diagnostic;
use crate::world::{BoardOrigin, Cell, EntityKey, Input, Offer, Outcome, Random, State, World};

/// A compiled game together with a world, which holds everything that changes.
pub struct Game {
    compiled: CompiledGame,
    world: Rc<World>,
    /// The state before the latest tick.
    before: State,
    /// The moments that the latest tick went through before its last step.
    stages: Vec<TurnStage>,
    latest_input: Input,
    /// The events of the step that ended the game.
    ending_events: Vec<EmittedEvent>,
    cues: CueCache,
    moves: u64,
    pub probe: DecisionProbe,
}

impl Game {
    pub fn start(compiled: &CompiledGame, seed: u64) -> Output<Game> {
        let mut output = compiled.run(|runtime| {
            runtime.with_retries(|_| {
                let mut game = Game::with_world(compiled, compiled.lay_out(seed)?);
                Turn { runtime, world: &mut game.world, probe: &mut game.probe, stages: &mut Vec::new() }.start()?;
                Ok(game)
            })
        });
        match &mut output.result {
            Ok(game) => {
                game.prepare_restart(seed);
                game.before.clone_from(game.world.state());
                output.events.retain(|emitted| emitted.event != EventId::START || emitted.location.is_some());
                output.events.insert(0, EventId::START.into());
                game.emit_ending(&mut output.events);
                game.switch_music(&output.events);
            }
            Err(_) => output.events.clear(),
        }
        output
    }

    /// Sets the values that `restart_level` restores on the first board, if a script may call it.
    fn prepare_restart(&mut self, seed: u64) {
        let (compiled, state) = (&self.compiled, self.world.state());
        let run_start = |state: &State| compiled.run(|runtime| try_start(runtime, state)).result.ok();
        if let Some(left) = &state.carried_at_start
            && state.board_number() == 1
            && may_restart_level(&compiled.setup)
            && let Ok(laid_out) = compiled.lay_out(seed)
            && let Some(values) = values_before_start(laid_out.state(), left, &compiled.setup, run_start)
        {
            self.world_mut().set_carried_at_start(Some(values));
        }
    }

    /// Continues from `state`, which must come from a game with the same rules.
    pub fn resume(compiled: &CompiledGame, state: State) -> Game {
        Game::with_world(compiled, World::new(state))
    }

    /// Continues from `state` like `resume`, but much faster, because it reuses this game. Methods that refer to the
    /// previous tick, such as `before_step`, are not valid until the next tick.
    pub fn restore(&mut self, state: &State) {
        self.world_mut().restore(state);
        self.stages.clear();
        self.latest_input = Input::default();
        self.ending_events.clear();
    }

    fn with_world(compiled: &CompiledGame, world: World) -> Game {
        let before = world.state().clone();
        Game {
            compiled: compiled.clone(),
            world: Rc::new(world),
            before,
            stages: Vec::new(),
            latest_input: Input::default(),
            ending_events: Vec::new(),
            cues: CueCache::default(),
            moves: 0,
            probe: DecisionProbe::default(),
        }
    }

    /// Runs one tick, completely or not at all. A game that has ended stays as it is.
    pub fn tick(&mut self, input: Input) -> Output<()> {
        if self.is_over() {
            return Output::silent(Ok(()));
        }
        self.before.clone_from(self.world.state());
        self.stages.clear();
        self.cues.clear();
        let mut output = self.compiled.run(|runtime| {
            self.moves += runtime.with_retries(|is_retry| {
                if is_retry {
                    self.world = Rc::new(World::new(self.before.clone()));
                    self.stages.clear();
                }
                Turn { runtime, world: &mut self.world, probe: &mut self.probe, stages: &mut self.stages }.run(input)
            })?;
            Ok(())
        });
        match &mut output.result {
            Ok(()) => {
                self.latest_input = input;
                self.emit_ending(&mut output.events);
                if !self.stages.is_empty() {
                    output.events.splice(..0, self.stages.iter().flat_map(|stage| stage.events.iter().cloned()));
                }
                self.switch_music(&output.events);
            }
            Err(error) => {
                self.world = Rc::new(World::new(self.before.clone()));
                error.notes.push(format!("in tick {}, which was undone", self.before.tick + 1));
                output.events.clear();
                self.stages.clear();
            }
        }
        output
    }

    /// Notes which of a turn's `events` has switched the music last. Each stage gets the music of its own moment.
    #[inline]
    fn switch_music(&mut self, events: &[EmittedEvent]) {
        let rules = &self.compiled.setup.rules.presentation.events;
        let last_switch = |events: &[EmittedEvent]| {
            events.iter().rev().map(|emitted| &rules[emitted.event]).find(|event| event.music.is_some())
        };
        let Some(last) = last_switch(events) else { return };
        Rc::make_mut(&mut self.world).set_music_event(&last.name);
        let mut so_far = None;
        for stage in &mut self.stages {
            so_far = last_switch(&stage.events).or(so_far);
            if let Some(event) = so_far {
                stage.state.music_event = Some(event.name.as_str().into());
            }
        }
    }

    /// If the game has ended, adds the event for its outcome, unless a script has emitted that with a location.
    #[inline]
    fn emit_ending(&mut self, events: &mut Vec<EmittedEvent>) {
        let Some(ending) = &self.state().ending else { return };
        let event = EventId::of_ending(ending.outcome);
        if !events.iter().any(|emitted| emitted.event == event && emitted.location.is_some()) {
            events.push(event.into());
        }
        self.ending_events.clone_from(events);
    }

    /// The events of the step that ended the game. Empty if the game was resumed after its end.
    pub fn ending_events(&self) -> &[EmittedEvent] {
        &self.ending_events
    }

    /// The cell that the latest tick's input pointed at.
    pub fn pointed_cell(&self) -> Option<Cell> {
        self.latest_input.pointer.map(|pointer| pointer.cell)
    }

    /// Lets `work` call the scripts about this moment, with the budget of one tick. The game does not change.
    pub fn with_read_only_scripts<T>(&self, work: impl FnOnce(ReadOnlyScripts) -> Result<T, Diagnostic>) -> Output<T> {
        self.with_hovered_cell(None, work)
    }

    /// Like `with_read_only_scripts`, but shows `hovered` to cues and the HUD. A cell that is off the board counts as
    /// none, since the board may have shrunk after the pointer last moved.
    pub fn with_hovered_cell<T>(
        &self,
        hovered: Option<Cell>,
        work: impl FnOnce(ReadOnlyScripts) -> Result<T, Diagnostic>,
    ) -> Output<T> {
        let hovered = hovered.filter(|&cell| self.state().grid_size.contains(cell));
        let shown = ShownWorld { world: &self.world, hovered };
        self.compiled.run(|runtime| ReadOnlyScripts::lend(runtime, shown, &self.cues, work))
    }

    /// Asks the bot what to press for the entity `me`. The bot draws from `random`, and not from the game's generator.
    pub fn ask_bot(&self, me: Option<EntityKey>, random: &mut Random) -> Output<Vec<BotPress>> {
        self.compiled.run(|runtime| {
            // The keys that the bot sees must not depend on whether a frame was drawn since the tick.
            runtime.begin_tick(self.latest_input, self.state());
            runtime.read_only.bot_presses(&self.world, me, random)
        })
    }

    pub fn compiled(&self) -> &CompiledGame {
        &self.compiled
    }

    pub fn setup(&self) -> &Arc<Setup> {
        &self.compiled.setup
    }

    pub fn rules(&self) -> &Rules {
        &self.compiled.setup.rules
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn state(&self) -> &State {
        self.world.state()
    }

    /// The game as it was before its latest tick, or before the last step of a turn that had stages.
    pub fn before_step(&self) -> Game {
        Game::resume(&self.compiled, self.stages.last().map_or(&self.before, |stage| &stage.state).clone())
    }

    /// The game at one of its `stages`.
    pub fn at_stage(&self, stage: usize) -> Game {
        let before = self.stages[..stage].last().map_or(&self.before, |earlier| &earlier.state).clone();
        Game { before, ..Game::resume(&self.compiled, self.stages[stage].state.clone()) }
    }

    /// The states between the steps of the latest turn, for display. Their events come first in the tick's events.
    pub fn stages(&self) -> &[TurnStage] {
        &self.stages
    }

    /// Changes the world outside a tick, as a scenario does to set its variables.
    pub fn world_mut(&mut self) -> &mut World {
        self.cues.clear();
        Rc::make_mut(&mut self.world)
    }

    /// The current level, counted from 1.
    pub fn level(&self) -> usize {
        self.setup().level_of(self.state())
    }

    /// Whether a win of the current level earns stars.
    pub fn has_par(&self) -> bool {
        self.setup().par_of_level(self.level()).is_some()
    }

    /// The level to name to the player, or `None` if the game has only one, or is on a board that a script has made.
    pub fn named_level(&self) -> Option<usize> {
        let is_made = matches!(self.state().level_and_origin(), Some((_, BoardOrigin::Blank)));
        if self.setup().level_count() > 1 && !is_made { Some(self.level()) } else { None }
    }

    /// The level that the latest tick won, wherever the game then went, or left for the next level without a win.
    pub fn level_just_won(&self) -> Option<usize> {
        let before = self.setup().level_of(&self.before);
        match self.state().outcome() {
            Outcome::Won => Some(before),
            Outcome::Running if self.level() == before + 1 => Some(before),
            Outcome::Running if self.stages.iter().any(|stage| stage.is_won) => Some(before),
            Outcome::Running | Outcome::Lost | Outcome::Drawn => None,
        }
    }

    /// The offer that the game is waiting on an answer to.
    pub fn offer(&self) -> Option<&Arc<Offer>> {
        if self.is_over() { None } else { self.state().offer.as_ref() }
    }

    pub fn is_over(&self) -> bool {
        self.state().outcome() != Outcome::Running
    }

    /// The number of times that an entity with a `decide` function has acted.
    pub fn moves(&self) -> u64 {
        self.moves
    }

    pub fn hash(&self) -> u64 {
        state_hash(self.state(), self.rules())
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot::of(self.state(), self.rules())
    }
}
