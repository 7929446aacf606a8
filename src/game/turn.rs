//! A tick together with the further steps and the change of board that its hooks ask for.

use std::rc::Rc;

use super::boards::next_board;
use super::probe::DecisionProbe;
use super::quantities::sample_plots;
use super::repeats::with_repeats;
use super::tick::Tick;
use crate::limits;
use crate::pack::{EventId, EventRules};
use crate::script::{BoardChange, EmittedEvent, GameHook, Runtime};
use crate::source::{Diagnostic, Report};
use crate::world::{Cell, GridSize, Input, Outcome, State, World};

/// The stages of one turn that are kept for showing. The rest are played all the same.
const STAGE_BYTES: usize = 32 * limits::MIB;

/// A moment in the middle of a turn.
#[derive(Clone)]
pub struct Stage {
    pub state: State,
    /// Those of the step that led to it.
    pub events: Vec<EmittedEvent>,
}

pub struct Turn<'a> {
    pub runtime: &'a Runtime,
    pub world: &'a mut Rc<World>,
    pub probe: &'a mut DecisionProbe,
    pub stages: &'a mut Vec<Stage>,
}

impl Turn<'_> {
    /// Runs the `start` hook, in place of a tick.
    pub fn start(mut self) -> Result<(), Diagnostic> {
        self.tick(Input::default()).start()?;
        self.finish().map(drop)
    }

    /// Gives the number of turns that entities took.
    pub fn run(mut self, input: Input) -> Result<u64, Diagnostic> {
        let grid_size = self.world.state().grid_size;
        let mut ends = input.pointer.iter().flat_map(|pointer| [pointer.from, pointer.cell]);
        if let Some(cell) = ends.find(|&cell| !grid_size.contains(cell)) {
            return Err(Diagnostic::error(off_the_board(cell, grid_size)));
        }
        let input = with_repeats(input, &self.runtime.setup.rules, self.world);
        let moves = self.tick(input).run()?;
        Ok(moves + self.finish()?)
    }

    fn tick(&mut self, input: Input) -> Tick<'_> {
        Tick::new(self.runtime, self.world, self.probe, input)
    }

    #[inline]
    fn finish(&mut self) -> Result<u64, Diagnostic> {
        let may_go_on = self.runtime.wants_more() || self.world.state().ending.is_some();
        let moves = if may_go_on { self.play_further_steps()? } else { 0 };
        if !self.world.state().samples.is_empty() {
            sample_plots(&self.runtime.setup, Rc::make_mut(self.world));
        }
        Ok(moves)
    }

    fn play_further_steps(&mut self) -> Result<u64, Diagnostic> {
        let mut moves = 0;
        let mut bytes = 0;
        let mut unstaged_events = Vec::new();
        for count in 1.. {
            let steps = self.runtime.take_steps();
            let change = self.take_board_change()?;
            if change.is_none() && (steps.is_empty() || self.world.state().ending.is_some()) {
                break;
            }
            if count == limits::TURN_STEPS {
                return Err(self.endless(change.is_some()));
            }
            let events = self.runtime.take_events();
            if bytes < STAGE_BYTES {
                bytes += self.world.state().bytes();
                self.stages.push(Stage { state: self.world.state().clone(), events });
            } else {
                unstaged_events.extend(events);
            }
            match change {
                Some(change) => self.begin_board(&change)?,
                None => moves += self.tick(Input::default()).run_further(&steps)?,
            }
        }
        self.runtime.announce(unstaged_events);
        Ok(moves)
    }

    /// A change takes the place of a win, and a win asks for the next level if there is one.
    fn take_board_change(&mut self) -> Result<Option<BoardChange>, Diagnostic> {
        let setup = &self.runtime.setup;
        let mut change = self.runtime.take_board_change();
        match self.world.state().outcome() {
            Outcome::Running => return Ok(change),
            Outcome::Lost | Outcome::Drawn => return Ok(None),
            Outcome::Won => {}
        }
        let next = setup.level_of(self.world.state()) + 1;
        if change.is_none() && setup.joins_levels() && next <= setup.levels() {
            change = Some(BoardChange::to_level(next, setup.level_map(next)?));
        }
        if change.is_some() {
            Rc::make_mut(self.world).take_back_ending();
            self.runtime.announce(setup.rules.presentation.event(EventRules::BOARD_WON).ok().map(EmittedEvent::from));
        }
        Ok(change)
    }

    fn begin_board(&mut self, change: &BoardChange) -> Result<(), Diagnostic> {
        let runtime = self.runtime;
        runtime.poll_now()?;
        *self.world = Rc::new(next_board(self.world.state(), change, &runtime.setup)?);
        runtime.begin_tick(Input::default(), self.world.state());
        if let (Some(map), Some(hook)) = (&change.map, runtime.game_hook(GameHook::Validate)) {
            Report::first_error_of(|report| {
                runtime.validate(self.world, Some(map), hook, report);
                report.check()
            })?;
        }
        let tick = self.tick(Input::default());
        runtime.announce([EventId::START.into()]);
        tick.start()
    }

    fn endless(&self, changes_board: bool) -> Diagnostic {
        if changes_board {
            let message = format!(
                "past the limit of {} boards in one tick; does `start` always ask for another?",
                limits::TURN_STEPS
            );
            return Diagnostic::error(message).at(self.runtime.place_of(GameHook::Start.name(), 1).as_ref());
        }
        let message = format!("past the limit of {} steps in one turn; does `again` ever stop?", limits::TURN_STEPS);
        Diagnostic::error(message).at(self.runtime.place_of_latest_asker().as_ref())
    }
}

pub(super) fn off_the_board(cell: Cell, grid_size: GridSize) -> String {
    format!("the cell {cell} is off the board, which is {} by {} and counts from 0", grid_size.width, grid_size.height)
}
