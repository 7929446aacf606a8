//! A whole turn: one tick, and the further steps and board changes that its hooks ask for.

use std::rc::Rc;

use super::boards::{carried_values, next_board};
use super::placeholders::sample_plots;
use super::probe::DecisionProbe;
use super::tick::Tick;
use crate::game::input::off_the_board;
use crate::limits;
use crate::pack::{EventId, EventRules, Rules};
use crate::script::{BoardChange, EmittedEvent, GameHook, Runtime};
use crate::source::{Diagnostic, Report};
use crate::world::{HeldButton, Input, Outcome, State, World};

/// A turn keeps its stages for display until they take this much memory. Later steps are played but not kept.
const MAX_STAGE_BYTES: usize = 32 * limits::MIB;

/// A moment in the middle of a turn, between two of its steps.
#[derive(Clone)]
pub struct TurnStage {
    pub state: State,
    /// The events of the step that led to this moment.
    pub events: Vec<EmittedEvent>,
    /// Whether the board was won in that step. The game then goes on to another board, so `state` has no ending.
    pub is_won: bool,
}

/// Runs one turn on a game's world, and adds the moments between its steps to `stages`.
pub struct Turn<'a> {
    pub runtime: &'a Runtime,
    pub world: &'a mut Rc<World>,
    pub probe: &'a mut DecisionProbe,
    pub stages: &'a mut Vec<TurnStage>,
}

impl Turn<'_> {
    /// Runs the `start` hook, in place of a tick.
    pub fn start(mut self) -> Result<(), Diagnostic> {
        self.tick(Input::default()).start()?;
        // On the first board, `start` is what gives the carried variables their values.
        let carried = carried_values(self.world.state(), &self.runtime.scripts().setup.rules);
        Rc::make_mut(self.world).set_carried_at_start(carried);
        self.finish().map(drop)
    }

    /// Runs the turn, and returns the number of times that an entity with a `decide` function acted.
    pub fn run(mut self, input: Input) -> Result<u64, Diagnostic> {
        let grid_size = self.world.state().grid_size;
        let mut ends = input.pointer.iter().flat_map(|pointer| [pointer.from, pointer.cell]);
        if let Some(cell) = ends.find(|&cell| !grid_size.contains(cell)) {
            return Err(Diagnostic::error(off_the_board(cell, grid_size)));
        }
        let input = with_repeats(input, &self.runtime.scripts().setup.rules, self.world);
        let moves = self.tick(input).run()?;
        Ok(moves + self.finish()?)
    }

    fn tick(&mut self, input: Input) -> Tick<'_> {
        Tick::new(self.runtime, self.world, self.probe, input)
    }

    #[inline]
    fn finish(&mut self) -> Result<u64, Diagnostic> {
        let may_continue = self.runtime.has_requests() || self.world.state().ending.is_some();
        let moves = if may_continue { self.play_further_steps()? } else { 0 };
        if !self.world.state().samples.is_empty() {
            sample_plots(&self.runtime.scripts().setup, Rc::make_mut(self.world));
        }
        Ok(moves)
    }

    fn play_further_steps(&mut self) -> Result<u64, Diagnostic> {
        let mut moves = 0;
        let mut bytes = 0;
        let mut unstaged_events = Vec::new();
        for count in 1.. {
            let steps = self.runtime.take_steps();
            let is_won = self.world.state().outcome() == Outcome::Won;
            let change = self.take_board_change()?;
            if change.is_none() && (steps.is_empty() || self.world.state().ending.is_some()) {
                break;
            }
            if count == limits::MAX_TURN_STEPS {
                return Err(self.step_limit_error(change.is_some()));
            }
            let events = self.runtime.take_events();
            if bytes < MAX_STAGE_BYTES {
                bytes += self.world.state().bytes();
                self.stages.push(TurnStage { state: self.world.state().clone(), events, is_won });
            } else {
                unstaged_events.extend(events);
                // The last stage that was kept stands for the steps after it.
                if let Some(last) = self.stages.last_mut() {
                    last.is_won |= is_won;
                }
            }
            match change {
                Some(change) => self.begin_board(&change)?,
                None => moves += self.tick(Input::default()).run_further_step(&steps)?,
            }
        }
        self.runtime.emit(unstaged_events);
        Ok(moves)
    }

    /// The board to change to, if any. A requested change cancels a win, and a win leads to any next level.
    fn take_board_change(&mut self) -> Result<Option<BoardChange>, Diagnostic> {
        let setup = &self.runtime.scripts().setup;
        let mut change = self.runtime.take_board_change();
        match self.world.state().outcome() {
            Outcome::Running => return Ok(change),
            Outcome::Lost | Outcome::Drawn => return Ok(None),
            Outcome::Won => {}
        }
        let next = setup.level_of(self.world.state()) + 1;
        if change.is_none() && setup.joins_levels() && next <= setup.level_count() {
            change = Some(BoardChange::to_level(next, setup.level_map(next)?));
        }
        if change.is_some() {
            Rc::make_mut(self.world).clear_ending();
            let board_won = setup.rules.presentation.event(EventRules::BOARD_WON).ok();
            self.runtime.emit(board_won.map(EmittedEvent::from));
        }
        Ok(change)
    }

    fn begin_board(&mut self, change: &BoardChange) -> Result<(), Diagnostic> {
        let runtime = self.runtime;
        runtime.poll_now()?;
        *self.world = Rc::new(next_board(self.world.state(), change, &runtime.scripts().setup)?);
        runtime.begin_tick(Input::default(), self.world.state());
        if let (Some(map), Some(hook)) = (&change.map, runtime.scripts().game_hook(GameHook::Validate)) {
            Report::first_error_of(|report| {
                runtime.read_only.validate(self.world, Some(map), hook, report);
                report.ok_if_no_errors()
            })?;
        }
        let tick = self.tick(Input::default());
        runtime.emit([EventId::START.into()]);
        tick.start()
    }

    fn step_limit_error(&self, changes_board: bool) -> Diagnostic {
        let (cause, span) = if changes_board {
            let start = self.runtime.scripts().function_span(GameHook::Start.name(), 1);
            ("boards in one tick; does `start` always ask for another?", start)
        } else {
            ("steps in one turn; does `again` ever stop?", self.runtime.latest_step_requester())
        };
        Diagnostic::error(format!("past the limit of {} {cause}", limits::MAX_TURN_STEPS)).or_span(span.as_ref())
    }
}

/// Counts one more tick for each held button whose action repeats, and adds the repeated presses that are due.
fn with_repeats(mut input: Input, rules: &Rules, world: &mut Rc<World>) -> Input {
    let before = &world.state().held_buttons;
    let mut now = Vec::new();
    for button in input.held_buttons() {
        let Some(repeat) = rules.actions[button.action].repeat else { continue };
        let earlier = before.iter().find(|held| held.button == button && !input.is_pressed(button));
        let ticks = earlier.map_or(0, |held| held.ticks + 1);
        if repeat.is_due(ticks) {
            input.press(button);
        }
        now.push(HeldButton { button, ticks });
    }
    if *before != now {
        Rc::make_mut(world).set_held_buttons(now);
    }
    input
}
