//! A game with its history, which can be rewound, redone, reloaded under new rules and recorded.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::history::{
    Backlog, History, PastRules, ReloadPlan, has_earlier_level, plan_reload, play_into_level, snapshot_before_level,
};
use super::lasting::LastingRun;
use super::replay::{HashChecks, Playback, Replay, StoredState};
use super::rerun::Rerun;
use super::store::{Fingerprint, Timestamp};
use crate::game::{CompiledGame, DecisionTrace, Game, InputLog, Output};
use crate::pack::Rules;
use crate::script::Deadline;
use crate::source::Diagnostic;
use crate::world::{EntityKey, Input, Outcome, Random, State};

/// How many turns that changed nothing one undo passes over.
const MAX_IDLE_TURNS: usize = 256;

/// One game as a person plays it. Its inputs reach from tick 0, and past the present tick after a rewind.
pub struct Play {
    game: Game,
    pub seed: u64,
    history: History,
    backlog: Backlog,
    past_rules: PastRules,
    /// Whether the rules were edited during the game, so that its result does not count.
    was_edited: bool,
    assists: Assists,
    run_id: Option<Fingerprint>,
    lasting_run: LastingRun,
    /// The furthest level in which the player has acted, even at a tick that was then taken back.
    furthest_level: usize,
    /// How many new ticks have been played, including those that were later rewound and replaced.
    ticks_played: u64,
    rule_changes: u64,
}

/// Tells whether a `Play` needs saving: two moments whose saves would differ have different revisions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Revision {
    /// How many new ticks have been played. Rewinding and redoing do not change it.
    pub ticks_played: u64,
    rule_changes: u64,
    assists: Assists,
    tick: u64,
}

/// What a reload did to the game in progress.
pub enum Reloaded {
    /// The game continues. The list names what it lost because the new rules no longer have it.
    Kept(Vec<String>),
    /// The game could not continue, and a new one has replaced `former`.
    Restarted { cause: String, former: Box<Play> },
}

impl Play {
    pub fn start(compiled: &CompiledGame, seed: u64) -> Output<Play> {
        Game::start(compiled, seed).map(|game| Play::from_game(game, seed, InputLog::default()))
    }

    /// Starts a history at the present tick of `game`. Any `inputs` after that tick can be redone.
    pub fn from_game(game: Game, seed: u64, inputs: InputLog) -> Play {
        let mut starts = Vec::new();
        if game.state().tick > 0 {
            starts.push(StoredState::of(game.state(), game.rules()));
        }
        Play::with_backlog(game, seed, inputs, Backlog::new(starts))
    }

    pub(super) fn with_backlog(game: Game, seed: u64, inputs: InputLog, backlog: Backlog) -> Play {
        Play {
            history: History::new(game.state().clone(), inputs),
            past_rules: PastRules::new(game.state().tick),
            game,
            seed,
            backlog,
            was_edited: false,
            assists: Assists::default(),
            run_id: None,
            lasting_run: LastingRun::default(),
            furthest_level: 0,
            ticks_played: 0,
            rule_changes: 0,
        }
    }

    /// Copies the assists, ids and furthest level of `other`, a game that this one replaces.
    pub(super) fn with_assists_of(self, other: &Play) -> Play {
        let lasting_run = other.lasting_run.clone();
        Play { assists: other.assists, run_id: other.run_id, lasting_run, furthest_level: other.furthest_level, ..self }
    }

    /// Continues the counts of `other`, a game that new rules replace with this one. No `Revision` of `other` can then
    /// be taken for one of this game.
    fn with_revision_after(self, other: &Play) -> Play {
        Play { ticks_played: other.ticks_played, rule_changes: other.rule_changes + 1, ..self }
    }

    /// Restores what a save remembers besides the game's state and inputs.
    pub(super) fn with_saved_progress(self, assists: Assists, was_edited: bool, furthest_level: usize) -> Play {
        let mut play = Play { assists, was_edited, furthest_level, ..self };
        play.note_loss();
        play
    }

    pub(super) fn with_run_id(self, run_id: Option<Fingerprint>) -> Play {
        Play { run_id, ..self }
    }

    pub fn with_lasting_run(self, lasting_run: LastingRun) -> Play {
        Play { lasting_run, ..self }
    }

    /// What ties this game to the player's lasting variables.
    pub fn lasting_run(&self) -> &LastingRun {
        &self.lasting_run
    }

    /// What a score table knows this game by, however often it is rewound, saved and continued. It is `None` until
    /// `assign_run_id` has been called.
    pub fn run_id(&self) -> Option<Fingerprint> {
        self.run_id
    }

    /// Gives the game an id, unless it has one. Call this before a result is recorded.
    pub fn assign_run_id(&mut self, now: Timestamp) {
        let text = format!("{} {} {}", now.unix_seconds, self.seed, self.game.hash());
        self.run_id.get_or_insert(Fingerprint::of(&text));
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub(super) fn history(&self) -> &History {
        &self.history
    }

    pub(super) fn backlog(&self) -> &Backlog {
        &self.backlog
    }

    pub(super) fn assists(&self) -> Assists {
        self.assists
    }

    pub fn tick(&self) -> u64 {
        self.game.state().tick
    }

    /// The ticks that are known to be within reach of rewinding and redoing.
    pub fn range(&self) -> RangeInclusive<u64> {
        self.backlog.verified_from()..=self.history.inputs.ticks()
    }

    /// Whether the player has pressed or held a key, or may have done so before the history starts.
    pub fn has_progress(&self) -> bool {
        let inputs = &self.history.inputs;
        self.backlog.verified_from() > 0 || inputs.spans(0, inputs.ticks()).any(|(input, _)| input != Input::default())
    }

    /// The furthest level that the player has begun, from 1, or 0 if they have not begun any.
    pub fn furthest_level_begun(&self) -> usize {
        let was_watched = self.game.rules().actions.is_empty() && self.history.inputs.ticks() > 0;
        if self.has_progress() || was_watched { self.furthest_level.max(self.game.setup().start_level()) } else { 0 }
    }

    /// Whether the player has played the game to its end. Old inputs that end it under new rules do not count.
    pub fn was_played_to_end(&self) -> bool {
        self.game.is_over() && self.past_rules.has_played_since_reload()
    }

    /// Whether the seed has made any difference so far.
    pub fn has_drawn_random_numbers(&self) -> bool {
        self.game.state().random != Random::new(self.seed)
    }

    pub fn revision(&self) -> Revision {
        let Play { ticks_played, rule_changes, assists, .. } = *self;
        Revision { ticks_played, rule_changes, assists, tick: self.tick() }
    }

    pub fn history_bytes(&self) -> usize {
        self.history.bytes()
    }

    /// Sets whether the marks that decisions make for the debug overlay are collected.
    pub fn collect_debug_marks(&mut self, is_on: bool) {
        if !is_on {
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
        let (tick, level) = (self.tick(), self.game.level());
        let discards_ticks = self.can_redo();
        self.history.play_new(&mut self.game, input).map(|()| {
            self.assists.rewound |= discards_ticks;
            if input != Input::default() {
                self.furthest_level = self.furthest_level.max(level);
            }
            self.assists.undid_loss |= self.assists.lost;
            self.note_loss();
            self.ticks_played += 1;
            if tick == 0 {
                self.was_edited = false;
            }
            self.past_rules.on_new_tick(tick);
        })
    }

    fn note_loss(&mut self) {
        self.assists.lost |= self.game.state().outcome() == Outcome::Lost;
    }

    pub fn note_hint(&mut self) {
        self.assists.hinted = true;
    }

    /// Notes that a tick of a real-time game was played at less than the normal speed.
    pub fn note_slow_motion(&mut self) {
        self.assists.slowed = true;
    }

    /// Why the game's result cannot be a best result, or `None` if it can.
    pub fn unranked_reason(&self) -> Option<UnrankedReason> {
        if self.was_edited {
            Some(UnrankedReason::RulesEdited)
        } else if self.assists.hinted {
            Some(UnrankedReason::Hinted)
        } else if self.assists.undid_loss && self.game.rules().has_hidden_information {
            Some(UnrankedReason::LossUndone)
        } else if !self.has_progress() {
            Some(UnrankedReason::NothingPlayed)
        } else {
            None
        }
    }

    /// Whether a win marks its level as solved even though `unranked_reason` keeps it from setting a score.
    pub fn unranked_win_solves_level(&self) -> bool {
        let rules = self.game.rules();
        // In an export, the rules change only when its author updates it, which is not the player's doing.
        rules.features().has_levels && (!self.was_edited || rules.is_exported)
    }

    /// Whether there is a recorded tick to redo.
    pub fn can_redo(&self) -> bool {
        !self.game.is_over() && self.tick() < self.history.inputs.ticks()
    }

    /// Plays the next recorded tick, and returns whether there was one.
    pub fn redo(&mut self) -> Output<bool> {
        if !self.can_redo() {
            return Output::silent(Ok(false));
        }
        self.history.play_recorded(&mut self.game).map(|()| {
            self.note_loss();
            true
        })
    }

    /// Whether ticks from before a save or a reload have yet to be played again, so that rewinding can reach them.
    pub fn is_rebuilding(&self) -> bool {
        self.backlog.has_work_for(&self.history)
    }

    /// The tick that `rebuild` has reached, while it is under way.
    pub fn rebuilt_up_to(&self) -> Option<u64> {
        self.backlog.progress()
    }

    /// Plays ticks from before a save or a reload again, until they have all joined the history or the deadline passes.
    pub fn rebuild(&mut self, deadline: &Deadline) {
        while self.is_rebuilding() {
            self.backlog.rebuild(&mut self.history, self.game.compiled(), self.seed, deadline);
            if deadline.has_passed() {
                break;
            }
        }
    }

    /// Moves to a tick, or as near as the history reaches. Returns false if the deadline came first, and the next call
    /// then continues the work. Only a tick that fails prints again.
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
        // The game on screen stays where it is until this copy has arrived.
        let mut copy = Game::resume(self.game.compiled(), nearest.clone());
        let output = self.history.play_up_to(&mut copy, tick, deadline);
        if matches!(output.result, Ok(false)) {
            self.history.add_snapshot(copy.state());
        } else {
            self.game = copy;
        }
        output
    }

    /// Whether the ruleset allows restarting the current level, and that differs from restarting the game.
    pub fn can_restart_level(&self) -> bool {
        let setup = self.game.setup();
        setup.rules.allows_level_restart
            && (setup.joins_levels() || !setup.rules.carry.variables.is_empty())
            && has_earlier_level(&self.history, &self.game)
    }

    /// Whether the history reaches back to the start of the current level.
    pub fn reaches_level_start(&self) -> bool {
        self.history.first().tick == 0 || snapshot_before_level(&self.history, &self.game).is_some()
    }

    /// Moves to the tick at which the current level began, or as near as the history reaches. Like `seek`, it returns
    /// false if the deadline came first.
    pub fn seek_level_start(&mut self, deadline: &Deadline) -> Output<bool> {
        if !self.reaches_level_start() {
            self.rebuild(deadline);
        }
        let Some(snapshot) = snapshot_before_level(&self.history, &self.game) else {
            return if self.is_rebuilding() { Output::silent(Ok(false)) } else { self.seek(0, deadline) };
        };
        let mut copy = Game::resume(self.game.compiled(), snapshot.clone());
        let output = play_into_level(&mut self.history, &mut copy, &self.game, deadline);
        match output.result {
            Ok(true) => self.game = copy,
            Ok(false) => self.history.add_snapshot(copy.state()),
            Err(_) => {}
        }
        output
    }

    /// This game as if the player had only just come to its current level. It counts as rewound. Returns `None` if the
    /// start of the level cannot be reached before the deadline.
    pub fn before_this_level(mut self, deadline: &Deadline) -> Option<Play> {
        if !self.seek_level_start(deadline).result.ok()? || !self.reaches_level_start() {
            return None;
        }
        self.history.truncate(self.tick());
        self.assists.rewound = true;
        self.furthest_level = self.game.level() - 1;
        Some(self)
    }

    /// Plays the last tick of an ended game again, and returns whether it did. A game that was restored from its state
    /// lacks that tick's events, which the end screen needs. The history must have been rebuilt that far back.
    pub fn replay_last_tick(&mut self) -> bool {
        let tick = self.tick();
        if !self.game.is_over() || !self.game.ending_events().is_empty() || self.history.first().tick >= tick {
            return false;
        }
        let mut game = Game::resume(self.game.compiled(), self.history.nearest(tick - 1).clone());
        for previous in game.state().tick..tick {
            _ = game.tick(self.history.inputs.input_after_tick(previous));
        }
        let is_the_same = game.hash() == self.game.hash();
        if is_the_same {
            self.game = game;
        }
        is_the_same
    }

    /// Takes back the latest turn that changed anything, so that bumping into a wall costs no undo.
    /// Like `seek`, it returns false if the deadline came first.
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

    /// Traces an entity's latest decision for the inspector. See `History::trace_decision`.
    pub fn explain(&self, entity: EntityKey, deadline: &Deadline) -> Result<Option<DecisionTrace>, Diagnostic> {
        self.history.trace_decision(&self.game, entity, deadline)
    }

    /// Moves the game over to newly loaded rules. After an error it continues under its old rules.
    pub fn reload(&mut self, compiled: &CompiledGame) -> Output<Reloaded> {
        let compiled = &compiled.starting_from(self.game.compiled().lasting_start());
        match plan_reload(&self.game, compiled) {
            Err(error) => Output::silent(Err(error)),
            Ok(ReloadPlan::KeepAll) => {
                self.game = Game::resume(compiled, self.game.state().clone());
                Output::silent(Ok(Reloaded::Kept(Vec::new())))
            }
            Ok(ReloadPlan::StartAgain) => Game::start(compiled, self.seed).map(|game| self.continue_as(game, vec![])),
            Ok(ReloadPlan::Continue(game, dropped)) => Output::silent(Ok(self.continue_as(*game, dropped))),
            Ok(ReloadPlan::Restart(cause)) => self
                .start_successor(compiled)
                .map(|play| Reloaded::Restarted { cause, former: Box::new(std::mem::replace(self, play)) }),
        }
    }

    /// Starts the game that replaces this one after a reload. If the player has done anything, this one is kept as an
    /// earlier game, with what it has earned. Otherwise the new game takes its place in the ledger too.
    fn start_successor(&self, compiled: &CompiledGame) -> Output<Play> {
        let (mut run, mut start) = (self.lasting_run.clone(), self.game.compiled().lasting_start().clone());
        if self.has_progress() && run != LastingRun::default() {
            (run, start) = (run.successor(&self.game), run.values_after(&self.game));
        }
        Play::start(&compiled.starting_from(&start), self.seed).map(|play| {
            run.follow_rules(&start, self.seed, &play.game);
            play.with_lasting_run(run).with_revision_after(self)
        })
    }

    /// Starts a new history at `game`, which has other rules. The ticks before it go to the backlog.
    fn continue_as(&mut self, game: Game, dropped: Vec<String>) -> Reloaded {
        let (state, rules) = (game.state(), game.rules());
        self.past_rules.on_reload(state.tick, &self.history, self.game.setup());
        self.history = History::new(state.clone(), self.history.inputs.translated(self.game.rules(), rules));
        self.backlog = self.backlog.under_new_rules(StoredState::of(state, rules));
        let has_new_rules = !self.game.setup().differs_only_in_presentation(game.setup());
        self.was_edited = state.tick > 0 && (self.was_edited || has_new_rules);
        self.rule_changes += 1;
        self.lasting_run.follow_rules(self.game.compiled().lasting_start(), self.seed, &game);
        self.game = game;
        Reloaded::Kept(dropped)
    }

    /// Starts to compare the present rules with those before a reload, from tick 0. `None` if they have not changed.
    pub fn rerun(&self) -> Output<Option<Rerun>> {
        let segments = self.past_rules.segments();
        if segments.is_empty() {
            return Output::silent(Ok(None));
        }
        Game::start(self.game.compiled(), self.seed).muted().and_then(|game| {
            let new = Play::from_game(game, self.seed, self.history.inputs.clone()).with_assists_of(self);
            Output::silent(Rerun::new(segments.to_vec(), new.with_revision_after(self)).map(Some))
        })
    }

    /// A replay of the history under the present rules, up to the present tick.
    pub fn to_replay(&self) -> Replay {
        self.replay_up_to(self.tick(), self.game.state())
    }

    /// A replay up to the tick `end`. Its last hash check is of `state`, which is at that tick or an earlier one.
    pub(super) fn replay_up_to(&self, end: u64, state: &State) -> Replay {
        let snapshots = self.history.up_to(state.tick);
        let checked = snapshots.iter().step_by(snapshots.len().div_ceil(HashChecks::MAX_COUNT));
        let checks = HashChecks::of(checked.chain([state]), self.game.rules());
        let mut inputs = self.history.inputs.clone();
        inputs.truncate(end);
        Replay::new(self.game.compiled(), self.seed, self.backlog.verified_start().cloned(), &inputs, checks)
    }
}

/// Takes over a replay's game at its present tick. The rest of the replay can then be redone.
impl From<Playback> for Play {
    fn from(playback: Playback) -> Play {
        Play::from_game(playback.game, playback.seed, playback.inputs)
    }
}

/// Whether two states differ in nothing that matters to the player. The tick and the entities' headings may differ.
fn looks_the_same(a: &State, b: &State) -> bool {
    let entities = |state| {
        State::living(state).map(|(slot, entity)| (entity.key, entity.position, entity.presence, state.values_of(slot)))
    };
    (&a.ending, &a.tiles, &a.values, &a.timers, &a.random) == (&b.ending, &b.tiles, &b.values, &b.timers, &b.random)
        && (&a.cell_values, &a.level_progress, &a.offer) == (&b.cell_values, &b.level_progress, &b.offer)
        && entities(a).eq(entities(b))
}

/// The help that a player has had in a game. It is remembered even when the ticks are taken back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Assists {
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub hinted: bool,
    /// The game has been lost at some tick.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub lost: bool,
    /// The player went back from a loss and played on.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub undid_loss: bool,
    /// The player went back and played on. Only looking back does not count.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub rewound: bool,
    /// The player played a real-time game in slow motion or in single steps.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub slowed: bool,
}

/// Why a game sets no best result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnrankedReason {
    RulesEdited,
    Hinted,
    /// A loss was undone in a game with hidden information.
    LossUndone,
    NothingPlayed,
}

impl UnrankedReason {
    /// The reason in a player's words.
    pub fn text(self, rules: &Rules) -> &'static str {
        match self {
            UnrankedReason::RulesEdited if rules.is_exported => "Game updated",
            UnrankedReason::RulesEdited => "Rules edited",
            UnrankedReason::Hinted => "Hints used",
            UnrankedReason::LossUndone => "Loss undone",
            UnrankedReason::NothingPlayed => "No move made",
        }
    }
}
