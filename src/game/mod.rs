//! Starts a game and runs one tick. No files, and no wall clock.

mod differences;
mod hash;
mod inputs;
mod probe;
mod snapshot;
mod tick;

use std::rc::Rc;
use std::sync::Arc;

pub use differences::{Comparison, Difference};
pub use hash::hash;
pub use inputs::{InputLog, parse_inputs};
pub use probe::{Explanation, Probe};
pub use snapshot::{Snapshot, value_to_json};

use crate::pack::{Diagnostic, EventId, Report, Reported, Rules, Setup};
use crate::script::{GameHook, Options, Runtime};
use crate::world::{Input, Outcome, State, World};
use tick::Tick;

pub struct Game {
    runtime: Rc<Runtime>,
    world: Rc<World>,
    /// The state before the latest tick.
    before: State,
    events: Vec<EventId>,
    moves: u64,
    pub probe: Probe,
}

/// Compiles a setup's scripts and has them judge its map and settings.
pub fn prepare(setup: Arc<Setup>, options: Options, report: &mut Report) -> Result<Rc<Runtime>, Reported> {
    let runtime = Runtime::new(setup, options, report)?;
    runtime.check_bindings(report);
    report.check()?;
    validate(&runtime, report);
    report.check().map(|()| Rc::new(runtime))
}

pub fn validate(runtime: &Runtime, report: &mut Report) {
    let Ok(world) = report.take(lay_out(&runtime.setup, 0)) else { return };
    if let Some(hook) = runtime.game_hook(GameHook::Validate) {
        runtime.begin_watching();
        runtime.validate(&Rc::new(world), hook, report);
    }
}

/// The world as the map has it, before any script has run.
fn lay_out(setup: &Setup, seed: u64) -> Result<World, Diagnostic> {
    let Rules { kinds, variables, .. } = &*setup.rules;
    let values = variables.iter().map(|variable| variable.first.clone()).collect();
    let mut world = World::new(State::new(setup.shape, kinds.planes(), values, kinds.variables.len(), seed));
    if let Some(map) = &setup.map {
        for (cell, contents) in map.contents(&setup.rules.map) {
            for &kind in contents {
                kinds.add_to(&mut world, kind, cell).map_err(|cause| map.span_of(cell).error(cause))?;
            }
        }
    }
    Ok(world)
}

impl Game {
    pub fn start(runtime: &Rc<Runtime>, seed: u64) -> Result<Game, Diagnostic> {
        let mut game = Game::with_world(runtime, lay_out(&runtime.setup, seed)?);
        Tick::new(&mut game, Input::default()).start()?;
        game.events.push(EventId::START);
        game.collect_events();
        game.before.clone_from(game.world.state());
        Ok(game)
    }

    /// `state` must come from a game with the same rules.
    pub fn resume(runtime: &Rc<Runtime>, state: State) -> Game {
        Game::with_world(runtime, World::new(state))
    }

    fn with_world(runtime: &Rc<Runtime>, world: World) -> Game {
        let before = world.state().clone();
        Game {
            runtime: runtime.clone(),
            world: Rc::new(world),
            before,
            events: Vec::new(),
            moves: 0,
            probe: Probe::default(),
        }
    }

    /// Runs one tick, whole or not at all. An ended game stays as it is.
    pub fn tick(&mut self, input: Input) -> Result<(), Diagnostic> {
        self.events.clear();
        if self.is_over() {
            return Ok(());
        }
        self.before.clone_from(self.world.state());
        match Tick::new(self, input).run() {
            Ok(moves) => {
                self.moves += moves;
                self.collect_events();
                Ok(())
            }
            Err(error) => {
                self.world = Rc::new(World::new(self.before.clone()));
                Err(error.note(format!("in tick {}, which was undone", self.before.tick + 1)))
            }
        }
    }

    fn collect_events(&mut self) {
        self.runtime.take_events(&mut self.events);
        self.events.extend(self.world.state().ending.as_ref().map(|ending| EventId::of_ending(ending.outcome)));
    }

    pub fn runtime(&self) -> &Rc<Runtime> {
        &self.runtime
    }

    pub fn setup(&self) -> &Arc<Setup> {
        &self.runtime.setup
    }

    pub fn rules(&self) -> &Rules {
        &self.runtime.setup.rules
    }

    pub fn world(&self) -> &Rc<World> {
        &self.world
    }

    pub fn state(&self) -> &State {
        self.world.state()
    }

    pub fn state_before_tick(&self) -> &State {
        &self.before
    }

    pub fn is_over(&self) -> bool {
        self.state().outcome() != Outcome::Running
    }

    /// What the latest tick announced.
    pub fn events(&self) -> &[EventId] {
        &self.events
    }

    /// How often an entity with a `decide` function has taken its turn.
    pub fn moves(&self) -> u64 {
        self.moves
    }

    pub fn hash(&self) -> u64 {
        hash::hash(self.state(), self.rules())
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot::of(self.state(), self.rules())
    }
}

#[cfg(test)]
mod tests;
