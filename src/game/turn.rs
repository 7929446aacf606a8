//! A tick together with the further steps that its hooks ask for.

use std::rc::Rc;

use super::probe::Probe;
use super::quantities::sample_plots;
use super::repeats::with_repeats;
use super::tick::Tick;
use crate::limits;
use crate::pack::EventId;
use crate::script::Runtime;
use crate::source::Diagnostic;
use crate::world::{Cell, Input, Shape, State, World};

/// The stages of one turn that are kept for showing. The rest are played all the same.
const STAGE_BYTES: usize = 32 * limits::MIB;

/// A moment in the middle of a turn.
#[derive(Clone)]
pub struct Stage {
    pub state: State,
    /// Those of the step that led to it.
    pub events: Vec<EventId>,
}

pub struct Turn<'a> {
    pub runtime: &'a Runtime,
    pub world: &'a mut Rc<World>,
    pub probe: &'a mut Probe,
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
        let shape = self.world.state().shape;
        let mut ends = input.pointer.iter().flat_map(|pointer| [pointer.from, pointer.cell]);
        if let Some(cell) = ends.find(|&cell| !shape.contains(cell)) {
            return Err(Diagnostic::error(off_the_board(cell, shape)));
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
        let moves = if self.runtime.wants_steps() { self.play_further_steps()? } else { 0 };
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
            if steps.is_empty() || self.world.state().ending.is_some() {
                break;
            }
            if count == limits::TURN_STEPS {
                return Err(self.endless());
            }
            let events = self.runtime.take_events();
            if bytes < STAGE_BYTES {
                bytes += self.world.state().bytes();
                self.stages.push(Stage { state: self.world.state().clone(), events });
            } else {
                unstaged_events.extend(events);
            }
            moves += self.tick(Input::default()).run_further(&steps)?;
        }
        self.runtime.announce(&unstaged_events);
        Ok(moves)
    }

    fn endless(&self) -> Diagnostic {
        let message = format!("past the limit of {} steps in one turn; does `again` ever stop?", limits::TURN_STEPS);
        Diagnostic::error(message).at(self.runtime.place_of_latest_asker().as_ref())
    }
}

pub(super) fn off_the_board(cell: Cell, shape: Shape) -> String {
    format!("the cell {cell} is off the board, which is {} by {} and counts from 0", shape.width, shape.height)
}
