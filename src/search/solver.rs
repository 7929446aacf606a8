//! One search, from its start to its answer.

use std::sync::Arc;

use super::answer::{SearchLimit, SearchProgress, SearchResult, Verdict};
use super::explorer::{SearchWorker, TrialBatch};
use super::plan::{Plan, SolveRequest};
use super::tree::{Edge, Tree};
use super::trial::{Finding, Trial};
use crate::api::{Error, Game, State};
use crate::game;
use crate::game::InputLog;
use crate::script::Deadline;
use crate::source::Diagnostic;

/// Fewer are not worth waking a thread for.
const LEAST_TRIALS_IN_A_SHARE: usize = 16;
/// A proof that relies on the pack's help is checked by a search without it, which stops after about so many trials.
const MAX_CHECK_TRIALS: u64 = 10_000;

pub struct Solver {
    /// It stands at the start until it plays the way that was found.
    witness: Game,
    start: State,
    explorer: SearchWorker,
    plan: Arc<Plan>,
    tree: Tree,
    /// The rest of the present round.
    round: Vec<Trial>,
    /// The progress that the searches under earlier plans made.
    spent: SearchProgress,
    /// The proof that the present search checks. It is the answer if that search comes to no end.
    claim: Option<SearchResult>,
    stage: Stage,
}

enum Stage {
    /// Letting go of the tree of the plan before.
    Clearing(Box<Tree>),
    Starting,
    Searching,
    /// Playing the way to a win or a fault again, with the actions that are left.
    Confirming(SearchResult, std::vec::IntoIter<u32>),
    Done(SearchResult),
}

impl Solver {
    /// From where a turn-based game stands, which it leaves alone.
    pub fn new(game: &game::Game, request: SolveRequest) -> Solver {
        let witness = Game::copy_of(game);
        let plan = Plan::first(game, request);
        Solver {
            start: witness.state(),
            witness,
            explorer: SearchWorker::new(Game::copy_of(game)),
            tree: Tree::new(&plan),
            plan: Arc::new(plan),
            round: Vec::new(),
            spent: SearchProgress::default(),
            claim: None,
            stage: Stage::Starting,
        }
    }

    /// Does a little of the work, and returns by the deadline or one tick after it.
    pub fn advance(&mut self, deadline: &Deadline) {
        let mut shares = self.share_out(1);
        match shares.first_mut() {
            Some(share) => {
                self.explore(share, deadline);
                self.take_in(shares);
            }
            None => self.do_other_work(),
        }
    }

    /// Parts of the work for so many explorers at most, which must come back to `take_in` in this order. When there
    /// are none, `advance` has other work to do.
    pub fn share_out(&mut self, explorers: usize) -> Vec<TrialBatch> {
        if !matches!(self.stage, Stage::Searching) {
            return Vec::new();
        }
        let SearchProgress { trials, bytes, .. } = self.tree.progress();
        if self.round.is_empty() && trials >= MAX_CHECK_TRIALS && self.accept_claim() {
            return Vec::new();
        }
        if self.round.is_empty() && bytes <= self.plan.request.max_bytes {
            self.round = self.tree.next_round();
            if self.round.is_empty() {
                self.run_out_of_positions();
            }
        }
        let each = self.round.len().div_ceil(explorers).max(LEAST_TRIALS_IN_A_SHARE);
        let mut shares = Vec::new();
        while !self.round.is_empty() {
            let rest = self.round.split_off(each.min(self.round.len()));
            let trials = std::mem::replace(&mut self.round, rest);
            let findings = Vec::with_capacity(trials.len());
            shares.push(TrialBatch { trials, findings, plan: self.plan.clone(), seen: self.tree.seen.clone() });
        }
        shares
    }

    /// With the solver's own explorer.
    pub fn explore(&mut self, share: &mut TrialBatch, deadline: &Deadline) {
        self.explorer.explore(share, deadline);
    }

    /// Findings count in the order of their trials, so those after a trial that was not played are made again.
    pub fn take_in(&mut self, shares: Vec<TrialBatch>) {
        // The shares must let go of `seen` first, or it would be copied.
        let parts: Vec<_> = shares.into_iter().map(|share| (share.trials, share.findings.into_iter())).collect();
        let mut has_gap = false;
        for (trials, mut findings) in parts {
            for trial in trials {
                match findings.next() {
                    Some(finding) if !has_gap => {
                        self.note(Some(Edge { node: trial.node, action: trial.action }), finding)
                    }
                    _ => {
                        has_gap = true;
                        self.round.push(trial);
                    }
                }
                if !matches!(self.stage, Stage::Searching) {
                    return;
                }
            }
        }
    }

    fn do_other_work(&mut self) {
        match &mut self.stage {
            Stage::Clearing(tree) => {
                if !tree.shed() {
                    self.stage = Stage::Starting;
                }
            }
            Stage::Starting => {
                self.stage = Stage::Searching;
                let finding = self.explorer.judge_start(&self.start, &self.plan, &self.tree.tally);
                self.note(None, finding);
            }
            // There would have been a share, but for this.
            Stage::Searching => self.give_up(SearchLimit::Memory),
            Stage::Confirming(..) => self.confirm_a_step(),
            Stage::Done(_) => {}
        }
    }

    fn note(&mut self, edge: Option<Edge>, finding: Finding) {
        let verdict = match finding {
            Finding::Win => {
                Verdict::Solved { is_shortest: self.tree.is_breadth_first() && !self.plan.help.is_outdated }
            }
            Finding::MissedRead => return self.start_again(self.plan.with_ids(self.witness.inner.compiled())),
            // The check goes where the help says that no win is, and an error there does not show the help wrong.
            Finding::Fault(_) if self.accept_claim() => return,
            Finding::FaultOfHelp(_) if self.go_on_to_second_plan() => return,
            Finding::Fault(fault) | Finding::FaultOfHelp(fault) => Verdict::Failed(*fault),
            _ => return self.tree.add(edge, finding),
        };
        self.stage = Stage::Confirming(self.answer_with(verdict), self.tree.way_to(edge).into_iter());
    }

    fn run_out_of_positions(&mut self) {
        if !self.go_on_to_second_plan() {
            self.conclude(self.answer_with(Verdict::Unsolvable));
        }
    }

    /// Starts the search again under the next plan. Returns false if there is no other plan.
    fn go_on_to_second_plan(&mut self) -> bool {
        let Some(plan) = self.plan.second(self.witness.inner.compiled()) else { return false };
        self.start_again(plan);
        true
    }

    fn start_again(&mut self, plan: Plan) {
        self.witness.inner.restore(&self.start.inner);
        self.spent = self.progress();
        self.stage = Stage::Clearing(Box::new(std::mem::replace(&mut self.tree, Tree::new(&plan))));
        self.plan = Arc::new(plan);
    }

    /// Ends the search with this answer, unless that relies on the pack's help and so has to be checked first.
    fn conclude(&mut self, mut answer: SearchResult) {
        if !answer.relied_on.is_empty() {
            self.claim = Some(answer);
            return self.start_again(self.plan.without_help(self.witness.inner.compiled()));
        }
        if let Some(claim) = self.claim.take()
            && matches!(answer.verdict, Verdict::Solved { .. })
            && (claim.verdict == Verdict::Unsolvable || answer.inputs.ticks() < claim.inputs.ticks())
        {
            answer.refuted = claim.relied_on;
        }
        self.stage = Stage::Done(answer);
    }

    /// Ends the search with the proof that it was checking. Returns false if it was checking none.
    fn accept_claim(&mut self) -> bool {
        let Some(claim) = self.claim.take() else { return false };
        self.stage = Stage::Done(SearchResult { progress: self.progress(), ..claim });
        true
    }

    fn confirm_a_step(&mut self) {
        let Stage::Confirming(mut answer, mut actions) = std::mem::replace(&mut self.stage, Stage::Starting) else {
            return;
        };
        let played = actions.next().map(|number| self.play_again(number, &mut answer));
        if matches!(played, Some(Ok(()))) {
            self.stage = Stage::Confirming(answer, actions);
            return;
        }
        if let Some(Err(error)) = played {
            answer.verdict = Verdict::Failed(error.into_diagnostic());
        } else if matches!(answer.verdict, Verdict::Solved { .. }) && !self.plan.is_won(&self.witness.inner) {
            answer.verdict =
                Verdict::Failed(Diagnostic::error("the solution that was found did not win when it was played again"));
        }
        self.conclude(answer);
    }

    fn play_again(&mut self, number: u32, answer: &mut SearchResult) -> Result<(), Error> {
        let game = &mut self.witness;
        let action = game
            .actions()
            .nth(number as usize)
            .ok_or_else(|| Error::saying("the game ended too soon when it was played again"))?;
        answer.keys.push(answer.key_of(&game.inner));
        answer.inputs.push(action.input, 1);
        game.step(action)
    }

    /// A way that has been found is still played to its end.
    pub fn give_up(&mut self, limit: SearchLimit) {
        if matches!(self.stage, Stage::Clearing(_) | Stage::Starting | Stage::Searching) && !self.accept_claim() {
            self.stage = Stage::Done(self.answer_with(Verdict::GaveUp(limit)));
        }
    }

    fn answer_with(&self, verdict: Verdict) -> SearchResult {
        let is_a_proof = matches!(verdict, Verdict::Unsolvable | Verdict::Solved { is_shortest: true });
        SearchResult {
            verdict,
            inputs: InputLog::default(),
            keys: Vec::new(),
            keys_have_ids: self.plan.keyer.has_ids,
            refuted: Vec::new(),
            relied_on: if is_a_proof {
                self.plan.relied_on(&self.witness.inner, self.tree.has_pruned)
            } else {
                Vec::new()
            },
            progress: self.progress(),
        }
    }

    pub fn progress(&self) -> SearchProgress {
        let present = self.tree.progress();
        SearchProgress {
            positions: self.spent.positions + present.positions,
            trials: self.spent.trials + present.trials,
            ..present
        }
    }

    pub fn answer(&self) -> Option<&SearchResult> {
        if let Stage::Done(answer) = &self.stage { Some(answer) } else { None }
    }

    /// Lets go of some of its memory, after which it is only fit to be dropped. Says whether there is more.
    pub fn shed(&mut self) -> bool {
        self.tree.shed()
    }
}
