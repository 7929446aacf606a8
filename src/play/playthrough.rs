//! A game with its history, to move through in both directions.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::history::{History, Stretch};
use crate::game::{CompiledGame, Explanation, Game, InputLog, Output};
use crate::source::Diagnostic;
use crate::world::{EntityKey, Input, State};

/// How many snapshots back the inspector looks for a decision.
const INSPECTED_SNAPSHOTS: usize = 32;

/// How many turns that changed nothing one undo passes over.
const MOST_IDLE_TURNS: usize = 256;

pub struct Play {
    pub(super) game: Game,
    pub seed: u64,
    pub(super) history: History,
    /// How the game went under the rules before each reload, from tick 0.
    pub(super) past: Vec<Stretch>,
    /// Whether a tick was played under the present rules.
    pub(super) has_advanced: bool,
}

impl Play {
    pub fn start(compiled: &CompiledGame, seed: u64) -> Output<Play> {
        Game::start(compiled, seed).map(|game| Play::from_game(game, seed, InputLog::default()))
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
    pub fn range(&self) -> RangeInclusive<u64> {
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
        if !wanted {
            self.game.probe.marks = None;
        } else if self.game.probe.marks.is_none() {
            self.game.probe.marks = Some(BTreeMap::new());
        }
    }

    /// Plays a new tick, which replaces any future that was rewound.
    pub fn advance(&mut self, input: Input) -> Output<()> {
        if self.game.is_over() {
            return Output::silent(Ok(()));
        }
        let done = self.tick();
        self.game.tick(input).map(|()| {
            self.history.truncate(done);
            self.history.inputs.push(input, 1);
            self.history.offer(self.game.state());
            self.has_advanced = true;
            if let Some(last) = self.past.last_mut() {
                last.end = last.end.min(self.history.first().tick);
            }
        })
    }

    /// Whether there is a recorded tick to redo.
    pub fn has_future(&self) -> bool {
        !self.game.is_over() && self.tick() < self.history.inputs.ticks()
    }

    /// Plays the next recorded tick, and says whether there was one.
    pub fn redo(&mut self) -> Output<bool> {
        if !self.has_future() {
            return Output::silent(Ok(false));
        }
        self.game.tick(self.history.inputs.after(self.tick())).map(|()| {
            self.history.offer(self.game.state());
            true
        })
    }

    /// Goes to a tick, or as near to it as the history reaches. Only a tick that fails prints again.
    pub fn seek(&mut self, tick: u64) -> Output<()> {
        let nearest = self.history.up_to(tick).last().unwrap_or(self.history.first());
        if tick < self.tick() || nearest.tick > self.tick() {
            self.game = Game::resume(self.game.compiled(), nearest.clone());
        }
        while self.tick() < tick && self.has_future() {
            let output = self.redo();
            if output.result.is_err() {
                return output.map(drop);
            }
        }
        Output::silent(Ok(()))
    }

    /// Takes back the latest turn that changed anything, so that bumping into a wall costs no undo.
    pub fn undo_turn(&mut self) -> Output<()> {
        let now = self.game.state().clone();
        for _ in 0..MOST_IDLE_TURNS {
            let tick = self.tick();
            let output = self.seek(tick.saturating_sub(1));
            if output.result.is_err() || self.tick() == tick || !looks_the_same(&now, self.game.state()) {
                return output;
            }
        }
        Output::silent(Ok(()))
    }

    /// Finds an entity's latest decision by running the ticks up to now again, with an ear on it.
    pub fn explain(&self, entity: EntityKey) -> Result<Option<Explanation>, Diagnostic> {
        let mut end = self.tick();
        let mut found = None;
        let searched = if self.game.rules().kinds[entity.kind].decide.is_some() { INSPECTED_SNAPSHOTS } else { 0 };
        for snapshot in self.history.up_to(end).iter().rev().take(searched) {
            let mut game = Game::resume(self.game.compiled(), snapshot.clone());
            game.probe.subject = Some(entity.id);
            for done in snapshot.tick..end {
                game.tick(self.history.inputs.after(done)).result?;
            }
            end = snapshot.tick;
            found = game.probe.explanation;
            if found.is_some() {
                break;
            }
        }

        Ok(found)
    }
}

fn looks_the_same(a: &State, b: &State) -> bool {
    let places = |state| {
        State::living(state).map(|(slot, entity)| (entity.key, entity.position, entity.presence, state.values_of(slot)))
    };
    (&a.ending, &a.tiles, &a.values, &a.timers, &a.random) == (&b.ending, &b.tiles, &b.values, &b.timers, &b.random)
        && places(a).eq(places(b))
}
