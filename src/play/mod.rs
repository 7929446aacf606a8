//! One game as a person plays it: history, rewind, reload, saves and replays.

mod best;
mod history;
mod preferences;
mod recipe;
mod replay;
mod rerun;
mod saves;
mod stored;
mod watcher;

use std::rc::Rc;

pub use best::BestResult;
pub use preferences::Preferences;
pub use recipe::{Recipe, bots};
pub use replay::{Checks, Replay};
pub use rerun::{Rerun, Stretch, Verdict};
pub use saves::DataFolder;
pub use stored::write_atomically;
pub use watcher::Watcher;

use crate::game::{Explanation, Game, InputLog};
use crate::pack::{Diagnostic, Rules};
use crate::script::Runtime;
use crate::world::{EntityKey, Input, State};
use history::History;

/// How many earlier sets of rules are remembered for comparing. The earliest matter, as they differ first.
const MOST_STRETCHES: usize = 4;
/// How many snapshots back the inspector looks for a decision.
const INSPECTED_SNAPSHOTS: usize = 32;

pub struct Play {
    game: Game,
    pub seed: u64,
    history: History,
    /// How the game went under the rules before each reload, from tick 0.
    past: Vec<Stretch>,
    /// Whether a tick was played under the present rules.
    has_advanced: bool,
}

/// What a reload did to the game in progress.
#[derive(Debug, PartialEq, Eq)]
pub enum Reloaded {
    /// With whatever the new rules have no place for.
    Kept(Vec<String>),
    Restarted(String),
}

impl Play {
    pub fn start(runtime: &Rc<Runtime>, seed: u64) -> Result<Play, Diagnostic> {
        Ok(Play::from_game(Game::start(runtime, seed)?, seed, InputLog::default()))
    }

    /// A history that starts where `game` stands. Inputs past that point can be redone.
    pub fn from_game(game: Game, seed: u64, mut inputs: InputLog) -> Play {
        inputs.push(Input::default(), game.state().tick.saturating_sub(inputs.ticks()));
        let history = History::new(game.state().clone(), inputs, game.rules().clock);
        Play { game, seed, history, past: Vec::new(), has_advanced: false }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn tick(&self) -> u64 {
        self.game.state().tick
    }

    /// The ticks that can be reached by rewinding and redoing.
    pub fn range(&self) -> std::ops::RangeInclusive<u64> {
        self.history.first().tick..=self.history.inputs.ticks()
    }

    pub fn furthest_snapshot(&self) -> u64 {
        self.history.up_to(u64::MAX).last().map_or(0, |state| state.tick)
    }

    pub fn history_bytes(&self) -> usize {
        self.history.bytes()
    }

    /// Switches the gathering of decisions' marks on or off.
    pub fn gather_marks(&mut self, wanted: bool) {
        if wanted != self.game.probe.marks.is_some() {
            self.game.probe.marks = wanted.then(Default::default);
        }
    }

    /// Plays a new tick, which replaces any future that was rewound.
    pub fn advance(&mut self, input: Input) -> Result<(), Diagnostic> {
        if self.game.is_over() {
            return Ok(());
        }
        let done = self.tick();
        self.game.tick(input)?;
        self.history.truncate(done);
        self.history.inputs.push(input, 1);
        self.history.offer(self.game.state());
        self.has_advanced = true;
        if let Some(last) = self.past.last_mut() {
            last.end = last.end.min(self.history.first().tick);
        }
        Ok(())
    }

    /// Plays the next recorded tick, and says whether there was one.
    pub fn redo(&mut self) -> Result<bool, Diagnostic> {
        if self.game.is_over() || self.tick() >= self.history.inputs.ticks() {
            return Ok(false);
        }
        self.game.tick(self.history.inputs.after(self.tick()))?;
        self.history.offer(self.game.state());
        Ok(true)
    }

    /// Goes to a tick, or as near to it as the history reaches. Scripts do not print again.
    pub fn seek(&mut self, tick: u64) -> Result<(), Diagnostic> {
        let nearest = self.history.up_to(tick).last().unwrap_or(self.history.first());
        if tick < self.tick() || nearest.tick > self.tick() {
            self.game = Game::resume(self.game.runtime(), nearest.clone());
        }
        while self.tick() < tick && self.redo()? {}
        self.game.runtime().take_printed();
        Ok(())
    }

    /// Takes back the latest turn that changed anything, so that bumping into a wall costs no undo.
    pub fn undo_turn(&mut self) -> Result<(), Diagnostic> {
        let now = self.game.state().clone();
        for _ in 0..crate::limits::ENTRIES {
            let tick = self.tick();
            self.seek(tick.saturating_sub(1))?;
            if self.tick() == tick || !looks_the_same(&now, self.game.state()) {
                break;
            }
        }
        Ok(())
    }

    /// Carries the game over to new rules, and starts a new stretch of history there.
    pub fn reload(&mut self, runtime: &Rc<Runtime>) -> Result<Reloaded, Diagnostic> {
        let (old, new) = (self.game.setup().clone(), &runtime.setup);
        if old.plays_like(new) {
            self.game = Game::resume(runtime, self.game.state().clone());
            return Ok(Reloaded::Kept(Vec::new()));
        }
        let fitted = match self.tick() {
            _ if old.map_lines() != new.map_lines() => Err("the map changed".to_owned()),
            0 => Ok((Game::start(runtime, self.seed)?, Vec::new())),
            _ => self
                .game
                .snapshot()
                .fit(runtime)
                .map(|fit| (Game::resume(runtime, fit.state), Vec::from_iter(fit.dropped))),
        };
        let (game, mut dropped) = match fitted {
            Ok(fitted) => fitted,
            Err(cause) => {
                return Play::start(runtime, self.seed).map(|play| *self = play).map(|()| Reloaded::Restarted(cause));
            }
        };
        dropped.extend(lost_variables(&old.rules, &new.rules).filter(|_| self.tick() > 0));
        // What the scripts still speak of was most likely dropped by a typo.
        if let Some(fault) =
            (!dropped.is_empty()).then(|| runtime.lint()).and_then(|lint| lint.errors().next().cloned())
        {
            return Err(fault.note(format!("the game in progress would lose {}", dropped.join(", "))));
        }
        let mut past = std::mem::take(&mut self.past);
        let (start, end) = self.range().into_inner();
        let follows_on = past.last().map_or(start == 0, |last| self.has_advanced && last.end == start);
        if follows_on && end > start && past.len() < MOST_STRETCHES {
            past.push(Stretch {
                setup: old.clone(),
                first: self.history.first().clone(),
                inputs: self.history.inputs.clone(),
                end,
            });
        }
        let inputs = self.history.inputs.translated(&old.rules, &new.rules);
        *self = Play { past, ..Play::from_game(game, self.seed, inputs) };
        Ok(Reloaded::Kept(dropped))
    }

    /// Sets out to play the recorded inputs from tick 0 under the present rules. `None` if the rules have not changed.
    pub fn rerun(&self) -> Option<Result<Rerun, Diagnostic>> {
        (!self.past.is_empty()).then(|| {
            let game = Game::start(self.game.runtime(), self.seed)?;
            Rerun::new(self.past.clone(), Play::from_game(game, self.seed, self.history.inputs.clone()))
        })
    }

    /// Finds an entity's latest decision by running the ticks up to now again, with an ear on it.
    pub fn explain(&self, entity: EntityKey) -> Result<Option<Explanation>, Diagnostic> {
        let (mut end, mut found) = (self.tick(), None);
        let searched = if self.game.rules().kinds[entity.kind].decide.is_some() { INSPECTED_SNAPSHOTS } else { 0 };
        for snapshot in self.history.up_to(end).iter().rev().take(searched) {
            let mut game = Game::resume(self.game.runtime(), snapshot.clone());
            game.probe.subject = Some(entity.id);
            (snapshot.tick..end).try_for_each(|done| game.tick(self.history.inputs.after(done)))?;
            (end, found) = (snapshot.tick, game.probe.explanation);
            if found.is_some() {
                break;
            }
        }
        self.game.runtime().take_printed();
        Ok(found)
    }

    /// A replay of this stretch of history, up to the present tick.
    pub fn recording(&self) -> Replay {
        let (rules, snapshots) = (self.game.rules(), self.history.up_to(self.tick()));
        let checked = snapshots.iter().step_by(snapshots.len().div_ceil(Checks::MOST));
        let checks = Checks::of(checked.chain([self.game.state()]), rules);
        Replay::new(self.game.setup(), self.seed, Some(self.history.first()), &self.history.inputs, checks)
    }
}

fn lost_variables<'a>(old: &'a Rules, new: &'a Rules) -> impl Iterator<Item = String> {
    let of_game = old.variables.iter().map(|variable| &variable.name.name).filter(|name| new.variable(name).is_err());
    let of_entities = old.kinds.variables.iter().filter(|name| !new.kinds.variables.contains(name));
    of_game.chain(of_entities).map(|name| format!("the variable `{name}`"))
}

fn looks_the_same(a: &State, b: &State) -> bool {
    let places = |state| {
        State::living(state).map(|(slot, entity)| (entity.key, entity.position, entity.presence, state.values_of(slot)))
    };
    (&a.ending, &a.tiles, &a.values, &a.timers, &a.random) == (&b.ending, &b.tiles, &b.values, &b.timers, &b.random)
        && places(a).eq(places(b))
}

#[cfg(test)]
mod tests;
