//! A game with its history, to move through in both directions.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::history::{Assists, Backlog, History, HistorySegment, Unranked};
use super::replay::StoredState;
use crate::game::{CompiledGame, DecisionTrace, Game, InputLog, Output};
use crate::script::Deadline;
use crate::source::Diagnostic;
use crate::world::{EntityKey, Input, Outcome, Random, State};

/// How far back the inspector looks for a decision, in the usual gaps between snapshots.
const INSPECTED_GAPS: u64 = 32;

/// How many turns that changed nothing one undo passes over.
const MAX_IDLE_TURNS: usize = 256;

pub struct Play {
    pub(super) game: Game,
    pub seed: u64,
    pub(super) history: History,
    pub(super) backlog: Backlog,
    /// How the game went under the rules before each reload, from tick 0.
    pub(super) past: Vec<HistorySegment>,
    /// The tick from which it has been played under the present rules.
    pub(super) rules_since: u64,
    /// Whether a tick was played under the present rules.
    pub(super) has_advanced: bool,
    /// Whether its rules were edited on the way.
    pub(super) was_edited: bool,
    pub(super) assists: Assists,
    /// The furthest level in which the player has acted, even at a tick that was then taken back.
    pub(super) furthest_level: usize,
    /// Those that were played over count too.
    pub(super) ticks_played: u64,
    pub(super) changes_of_rules: u64,
}

/// Differs between two moments of a `Play` whose saves would differ.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Revision {
    /// While this stays, the player has only looked around.
    pub ticks_played: u64,
    changes_of_rules: u64,
    assists: Assists,
    tick: u64,
}

impl Play {
    pub fn start(compiled: &CompiledGame, seed: u64) -> Output<Play> {
        Game::start(compiled, seed).map(|game| Play::from_game(game, seed, InputLog::default()))
    }

    /// A history that starts where `game` stands. Inputs past that point can be redone.
    pub fn from_game(game: Game, seed: u64, inputs: InputLog) -> Play {
        let mut starts = Vec::new();
        if game.state().tick > 0 {
            starts.push(StoredState::of(game.state(), game.rules()));
        }
        Play::with_backlog(game, seed, inputs, Backlog::new(starts))
    }

    pub(super) fn with_backlog(game: Game, seed: u64, mut inputs: InputLog, backlog: Backlog) -> Play {
        inputs.push(Input::default(), game.state().tick.saturating_sub(inputs.ticks()));
        Play {
            history: History::new(game.state().clone(), inputs),
            rules_since: game.state().tick,
            game,
            seed,
            backlog,
            past: Vec::new(),
            has_advanced: false,
            was_edited: false,
            assists: Assists::default(),
            furthest_level: 0,
            ticks_played: 0,
            changes_of_rules: 0,
        }
    }

    /// Copies the hints, losses and furthest level of `other`, a game that this one stands in for.
    pub(super) fn with_assists_of(self, other: &Play) -> Play {
        Play { assists: other.assists, furthest_level: other.furthest_level, ..self }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn tick(&self) -> u64 {
        self.game.state().tick
    }

    /// The ticks that are known to be within reach of rewinding and redoing.
    pub fn range(&self) -> RangeInclusive<u64> {
        self.backlog.sure_from()..=self.history.inputs.ticks()
    }

    /// Whether a key was pressed or held in it, or may have been in the ticks before its history starts.
    pub fn holds_progress(&self) -> bool {
        let inputs = &self.history.inputs;
        self.backlog.sure_from() > 0 || inputs.spans(0, inputs.ticks()).any(|(input, _)| input != Input::default())
    }

    /// The furthest level that the player has begun, from 1, or 0 if they have not begun any.
    pub fn furthest_level_begun(&self) -> usize {
        let is_only_to_watch = self.game.rules().actions.is_empty() && self.history.inputs.ticks() > 0;
        if self.holds_progress() || is_only_to_watch { self.furthest_level.max(self.game.setup().level()) } else { 0 }
    }

    /// Whether it was played to its end here. Old keys that end it under new rules do not count.
    pub fn was_played_out(&self) -> bool {
        self.game.is_over() && self.has_advanced
    }

    /// Whether its seed has made any difference so far.
    pub fn has_drawn_random_numbers(&self) -> bool {
        self.game.state().random != Random::new(self.seed)
    }

    pub fn revision(&self) -> Revision {
        Revision {
            ticks_played: self.ticks_played,
            changes_of_rules: self.changes_of_rules,
            assists: self.assists,
            tick: self.tick(),
        }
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
        let (done, level) = (self.tick(), self.game.level());
        self.history.play_new(&mut self.game, input).map(|()| {
            if input != Input::default() {
                self.furthest_level = self.furthest_level.max(level);
            }
            self.assists.undid_loss |= self.assists.lost;
            self.note_loss();
            self.ticks_played += 1;
            self.has_advanced = true;
            if done == 0 {
                self.was_edited = false;
            }
            self.rules_since = self.rules_since.min(done);
            self.past.retain(|stretch| stretch.first.tick < self.rules_since);
            if let Some(last) = self.past.last_mut() {
                last.end = last.end.min(self.rules_since);
            }
        })
    }

    pub(super) fn note_loss(&mut self) {
        self.assists.lost |= self.game.state().outcome() == Outcome::Lost;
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
        self.history.play_recorded(&mut self.game).map(|()| {
            self.note_loss();
            true
        })
    }

    /// Whether ticks from before a save or a reload have yet to be played again.
    pub fn is_rebuilding(&self) -> bool {
        self.backlog.has_work_for(&self.history)
    }

    /// The tick that the rebuilding has come to.
    pub fn rebuilt_up_to(&self) -> Option<u64> {
        self.backlog.progress()
    }

    /// Plays some of those ticks again.
    pub fn rebuild(&mut self, deadline: &Deadline) {
        while self.is_rebuilding() {
            self.backlog.rebuild(&mut self.history, self.game.compiled(), self.seed, deadline);
            if deadline.has_passed() {
                break;
            }
        }
    }

    /// Why its result does not count, if it does not.
    pub fn unranked(&self) -> Option<Unranked> {
        if self.was_edited {
            Some(Unranked::RulesEdited)
        } else if self.assists.hinted {
            Some(Unranked::Hinted)
        } else if self.assists.undid_loss && self.game.rules().has_hidden_information {
            Some(Unranked::LossUndone)
        } else if !self.holds_progress() {
            Some(Unranked::NothingPlayed)
        } else {
            None
        }
    }

    pub fn note_hint(&mut self) {
        self.assists.hinted = true;
    }

    /// Works towards a tick, and says whether the game has come to it, or as near as the history reaches.
    /// If not, the next call goes on with the work. Only a tick that fails prints again.
    pub fn seek(&mut self, tick: u64, deadline: &Deadline) -> Output<bool> {
        if tick < self.history.first().tick {
            self.rebuild(deadline);
            if tick < self.history.first().tick && self.is_rebuilding() {
                return Output::silent(Ok(false));
            }
        }
        let tick = tick.clamp(self.history.first().tick, self.history.inputs.ticks());
        let nearest = self.history.nearest(tick);
        if (nearest.tick..=tick).contains(&self.tick()) {
            return self.history.play_up_to(&mut self.game, tick, deadline);
        }
        // The game on screen stays where it is until this one has arrived.
        let mut scout = Game::resume(self.game.compiled(), nearest.clone());
        let output = self.history.play_up_to(&mut scout, tick, deadline);
        if matches!(output.result, Ok(false)) {
            self.history.keep(scout.state());
        } else {
            self.game = scout;
        }
        output
    }

    /// An ended game that was put together from its state knows nothing of its last tick. Once the history reaches
    /// back that far, this plays the tick again, and says so.
    pub fn recall_ending(&mut self) -> bool {
        let tick = self.tick();
        if !self.game.is_over() || !self.game.last_events().is_empty() || self.history.first().tick >= tick {
            return false;
        }
        let mut game = Game::resume(self.game.compiled(), self.history.nearest(tick - 1).clone());
        for done in game.state().tick..tick {
            _ = game.tick(self.history.inputs.after(done));
        }
        let is_the_same = game.hash() == self.game.hash();
        if is_the_same {
            self.game = game;
        }
        is_the_same
    }

    /// Takes back the latest turn that changed anything, so that bumping into a wall costs no undo.
    /// Like `seek`, it says whether it is done.
    pub fn undo_turn(&mut self, deadline: &Deadline) -> Output<bool> {
        let now = self.game.state().clone();
        for _ in 0..MAX_IDLE_TURNS {
            let tick = self.tick();
            let output = self.seek(tick.saturating_sub(1), deadline);
            let has_stepped_back = matches!(output.result, Ok(true)) && self.tick() < tick;
            if !has_stepped_back || !looks_the_same(&now, self.game.state()) {
                return output;
            }
            if deadline.has_passed() {
                return Output::silent(Ok(false));
            }
        }
        Output::silent(Ok(true))
    }

    /// Finds an entity's latest real choice, or else its latest decision, by running the ticks up to now again with an
    /// ear on it. After the deadline it looks no further back.
    pub fn explain(&self, entity: EntityKey, deadline: &Deadline) -> Result<Option<DecisionTrace>, Diagnostic> {
        let rules = self.game.rules();
        if rules.kinds[entity.kind].decide.is_none() {
            return Ok(None);
        }
        let earliest = self.tick().saturating_sub(INSPECTED_GAPS * History::spacing(rules.clock));
        let mut end = self.tick();
        let mut latest = None;
        for snapshot in self.history.up_to(end.saturating_sub(1)).iter().rev() {
            let mut game = Game::resume(self.game.compiled(), snapshot.clone());
            game.probe.subject = Some(entity.id);
            for done in snapshot.tick..end {
                game.tick(self.history.inputs.after(done)).result?;
            }
            end = snapshot.tick;
            if game.probe.real_choice.is_some() {
                return Ok(game.probe.real_choice);
            }
            latest = latest.or(game.probe.explanation);
            if end <= earliest || deadline.has_passed() {
                break;
            }
        }
        Ok(latest)
    }
}

fn looks_the_same(a: &State, b: &State) -> bool {
    let places = |state| {
        State::living(state).map(|(slot, entity)| (entity.key, entity.position, entity.presence, state.values_of(slot)))
    };
    (&a.ending, &a.tiles, &a.values, &a.timers, &a.random) == (&b.ending, &b.tiles, &b.values, &b.timers, &b.random)
        && (&a.cell_values, &a.level_progress, &a.offer) == (&b.cell_values, &b.level_progress, &b.offer)
        && places(a).eq(places(b))
}
