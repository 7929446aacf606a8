//! Drives one search: hands out batches of trials, merges their successors, and confirms the result.

use std::sync::Arc;

use super::plan::{SearchPlan, SolveRequest};
use super::result::{SearchLimit, SearchProgress, SearchResult, Verdict};
use super::tree::{Edge, SearchTree, Successor, Trial};
use super::worker::{SearchWorker, TrialBatch};
use crate::api::{Error, Game, State};
use crate::game;
use crate::game::InputLog;
use crate::script::Deadline;
use crate::source::Diagnostic;

/// The smallest batch that is worth waking a thread for.
const MIN_BATCH_TRIALS: usize = 16;
/// About how many trials are spent on checking a proof that relies on pruning, by searching again without pruning.
const MAX_CHECK_TRIALS: u64 = 10_000;

/// A search for a win. Call `advance` until there is a `result`. To use threads, take `next_batches`, have a
/// `SearchWorker` run each, and pass them to `merge_batches`.
pub struct Solver {
    /// A game that stays at the start until it replays the path that was found, to confirm it.
    replay: Game,
    start: State,
    worker: SearchWorker,
    plan: Arc<SearchPlan>,
    tree: SearchTree,
    /// The trials of the current round that have not been handed out.
    round: Vec<Trial>,
    /// The progress that was made under earlier plans, before the search restarted.
    earlier_progress: SearchProgress,
    /// The "unsolvable" or "shortest" that the current search is checking. It stands if the check cannot finish.
    unchecked_proof: Option<SearchResult>,
    stage: SolverStage,
}

enum SolverStage {
    /// The search has restarted, and the previous plan's tree is being freed a little at a time.
    FreeingOldTree(Box<SearchTree>),
    Starting,
    Searching,
    /// The path to a win or an error is being replayed. The iterator has the remaining actions.
    Confirming(SearchResult, std::vec::IntoIter<u32>),
    Done(SearchResult),
}

impl Solver {
    /// Starts a search from the current state of a turn-based game, without changing that game.
    pub fn new(game: &game::Game, request: SolveRequest) -> Solver {
        let replay = Game::copy_of(game);
        let plan = SearchPlan::initial(game, request);
        Solver {
            start: replay.state(),
            replay,
            worker: SearchWorker::new(Game::copy_of(game)),
            tree: SearchTree::new(&plan),
            plan: Arc::new(plan),
            round: Vec::new(),
            earlier_progress: SearchProgress::default(),
            unchecked_proof: None,
            stage: SolverStage::Starting,
        }
    }

    /// Does some of the work on this thread, and returns by the deadline or one tick after it.
    pub fn advance(&mut self, deadline: &Deadline) {
        let mut batches = self.next_batches(1);
        match batches.first_mut() {
            Some(batch) => {
                self.run_batch(batch, deadline);
                self.merge_batches(batches);
            }
            None => self.advance_stage(),
        }
    }

    /// Splits the current round into at most `workers` batches, which must be passed to `merge_batches` in the same
    /// order. If there are none, call `advance`, which has other work to do.
    pub fn next_batches(&mut self, workers: usize) -> Vec<TrialBatch> {
        if !matches!(self.stage, SolverStage::Searching) {
            return Vec::new();
        }
        let SearchProgress { trials, bytes, .. } = self.tree.progress();
        if self.round.is_empty() && trials >= MAX_CHECK_TRIALS && self.accept_unchecked_proof() {
            return Vec::new();
        }
        if self.round.is_empty() && bytes <= self.plan.request.max_bytes {
            self.round = self.tree.next_round();
            if self.round.is_empty() && !self.restart_with_fallback() {
                self.conclude(self.result_with(Verdict::Unsolvable));
            }
        }
        let batch_size = self.round.len().div_ceil(workers).max(MIN_BATCH_TRIALS);
        let mut batches = Vec::new();
        while !self.round.is_empty() {
            let rest = self.round.split_off(batch_size.min(self.round.len()));
            let trials = std::mem::replace(&mut self.round, rest);
            let (plan, visited) = (self.plan.clone(), self.tree.visited.clone());
            batches.push(TrialBatch { successors: Vec::with_capacity(trials.len()), trials, plan, visited });
        }
        batches
    }

    /// Runs a batch on this thread, with the solver's own worker.
    pub fn run_batch(&mut self, batch: &mut TrialBatch, deadline: &Deadline) {
        self.worker.run_batch(batch, deadline);
    }

    /// Adds the batches' successors to the tree, in order. If a trial was not played, it and all later ones are redone.
    pub fn merge_batches(&mut self, batches: Vec<TrialBatch>) {
        // The batches must drop their references to the visited set first, or adding to it would copy it.
        let parts: Vec<_> = batches.into_iter().map(|batch| (batch.trials, batch.successors.into_iter())).collect();
        let mut has_gap = false;
        for (trials, mut successors) in parts {
            for trial in trials {
                match successors.next() {
                    Some(successor) if !has_gap => self.handle_successor(Some(trial.edge), successor),
                    _ => {
                        has_gap = true;
                        self.round.push(trial);
                    }
                }
                if !matches!(self.stage, SolverStage::Searching) {
                    return;
                }
            }
        }
    }

    fn advance_stage(&mut self) {
        match &mut self.stage {
            SolverStage::FreeingOldTree(tree) => {
                if !tree.free_some_nodes() {
                    self.stage = SolverStage::Starting;
                }
            }
            SolverStage::Starting => {
                self.stage = SolverStage::Searching;
                let successor = self.worker.classify_start(&self.start, &self.plan, &self.tree.memory);
                self.handle_successor(None, successor);
            }
            // Only the memory limit keeps a running search from producing a batch.
            SolverStage::Searching => self.give_up(SearchLimit::Memory),
            SolverStage::Confirming(..) => self.confirm_next_action(),
            SolverStage::Done(_) => {}
        }
    }

    fn handle_successor(&mut self, edge: Option<Edge>, successor: Successor) {
        match successor {
            Successor::Win => {
                let is_shortest = self.tree.is_breadth_first() && !self.plan.heuristics.is_outdated;
                self.start_confirming(Verdict::Solved { is_shortest }, edge);
            }
            Successor::MissedRead => self.restart(self.plan.with_ids(self.replay.inner.compiled())),
            // Checking a proof visits positions that were pruned, and an error in one does not refute the proof.
            Successor::ScriptError(_) if self.accept_unchecked_proof() => {}
            Successor::HeuristicError(_) if self.restart_with_fallback() => {}
            Successor::ScriptError(error) | Successor::HeuristicError(error) => {
                self.start_confirming(Verdict::Failed(*error), edge);
            }
            _ => self.tree.add(edge, successor),
        }
    }

    fn start_confirming(&mut self, verdict: Verdict, last_edge: Option<Edge>) {
        self.stage = SolverStage::Confirming(self.result_with(verdict), self.tree.path_to(last_edge).into_iter());
    }

    /// Restarts the search with the fallback plan. Returns false if there is none.
    fn restart_with_fallback(&mut self) -> bool {
        let Some(plan) = self.plan.fallback(self.replay.inner.compiled()) else { return false };
        self.restart(plan);
        true
    }

    fn restart(&mut self, plan: SearchPlan) {
        self.replay.inner.restore(&self.start.inner);
        self.earlier_progress = self.progress();
        self.stage = SolverStage::FreeingOldTree(Box::new(std::mem::replace(&mut self.tree, SearchTree::new(&plan))));
        self.plan = Arc::new(plan);
    }

    /// Ends the search with this result, unless the result relies on the pack's pruning and must be checked first.
    fn conclude(&mut self, mut result: SearchResult) {
        if !result.relied_on.is_empty() {
            self.unchecked_proof = Some(result);
            self.restart(self.plan.without_heuristics(self.replay.inner.compiled()));
            return;
        }
        if let Some(proof) = self.unchecked_proof.take()
            && matches!(result.verdict, Verdict::Solved { .. })
            && (proof.verdict == Verdict::Unsolvable || result.inputs.ticks() < proof.inputs.ticks())
        {
            result.refuted_fields = proof.relied_on;
        }
        self.stage = SolverStage::Done(result);
    }

    /// Ends the search with the proof that it was checking. Returns false if it was checking none.
    fn accept_unchecked_proof(&mut self) -> bool {
        let Some(proof) = self.unchecked_proof.take() else { return false };
        self.stage = SolverStage::Done(SearchResult { progress: self.progress(), ..proof });
        true
    }

    fn confirm_next_action(&mut self) {
        let stage = std::mem::replace(&mut self.stage, SolverStage::Starting);
        let SolverStage::Confirming(mut result, mut actions) = stage else { return };
        let played = actions.next().map(|action_index| self.replay_action(action_index, &mut result));
        if matches!(played, Some(Ok(()))) {
            self.stage = SolverStage::Confirming(result, actions);
            return;
        }
        if let Some(Err(error)) = played {
            result.verdict = Verdict::Failed(error.into_diagnostic());
        } else if matches!(result.verdict, Verdict::Solved { .. }) && !self.plan.is_won(&self.replay.inner) {
            let message = "the solution that was found did not win when it was played again";
            result.verdict = Verdict::Failed(Diagnostic::error(message));
        }
        self.conclude(result);
    }

    fn replay_action(&mut self, action_index: u32, result: &mut SearchResult) -> Result<(), Error> {
        let action = self.replay.actions().nth(action_index as usize);
        let action = action.ok_or_else(|| Error::from_message("the game ended too soon when it was played again"))?;
        result.keys.push(result.key_of(&self.replay.inner));
        result.inputs.push(action.input, 1);
        self.replay.step(action)
    }

    /// Ends the search because of a limit. A path that has already been found is still replayed to its end.
    pub fn give_up(&mut self, limit: SearchLimit) {
        let has_finished = matches!(self.stage, SolverStage::Confirming(..) | SolverStage::Done(_));
        if !has_finished && !self.accept_unchecked_proof() {
            self.stage = SolverStage::Done(self.result_with(Verdict::GaveUp(limit)));
        }
    }

    fn result_with(&self, verdict: Verdict) -> SearchResult {
        let mut relied_on = Vec::new();
        if matches!(verdict, Verdict::Unsolvable | Verdict::Solved { is_shortest: true }) {
            relied_on = self.plan.relied_on(&self.replay.inner, self.tree.has_pruned);
        }
        SearchResult {
            verdict,
            inputs: InputLog::default(),
            keys: Vec::new(),
            keys_have_ids: self.plan.hasher.has_ids,
            refuted_fields: Vec::new(),
            relied_on,
            progress: self.progress(),
        }
    }

    pub fn progress(&self) -> SearchProgress {
        let (earlier, current) = (self.earlier_progress, self.tree.progress());
        let positions = earlier.positions + current.positions;
        SearchProgress { positions, trials: earlier.trials + current.trials, ..current }
    }

    pub fn result(&self) -> Option<&SearchResult> {
        if let SolverStage::Done(result) = &self.stage { Some(result) } else { None }
    }

    /// Frees some of the solver's memory, and returns whether more is left. Afterwards the solver may only be dropped.
    pub fn free_some_memory(&mut self) -> bool {
        self.tree.free_some_nodes()
    }
}
