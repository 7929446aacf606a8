//! Runs the solver on several threads and with a time limit, for one level or for a whole collection.

use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

use super::pool::{WorkerPool, map_in_order};
use crate::api::Pack;
use crate::game::{CompiledGame, Game};
use crate::pack::{Clock, Rules};
use crate::play::{LevelCatalogue, Replay};
use crate::script::Deadline;
use crate::search::{SearchLimit, SearchProgress, SearchResult, SearchWorker, SolveRequest, Solver, TrialBatch};
use crate::source::{Diagnostic, Report};
use crate::system::{ProcessMetrics, run_job};

/// What to search for, for how long, and on how many threads.
#[derive(Clone, Copy)]
pub struct TimedSearch {
    pub request: SolveRequest,
    pub max_time: Duration,
    pub threads: usize,
}

/// Fails unless the game is turn-based, which the solver needs.
pub fn require_turn_based(rules: &Rules) -> Result<(), Diagnostic> {
    if rules.clock == Clock::Turns {
        return Ok(());
    }
    let refusal = format!("`{}` runs in real time, and only a turn-based game can be solved", rules.name);
    Err(Diagnostic::error(refusal).note("to see how often a bot wins it, use `gridling simulate`"))
}

impl TimedSearch {
    /// Searches from the game's current state. Returns the result and the time that it took.
    pub fn run(&self, game: &Game, mut on_progress: impl FnMut(SearchProgress)) -> (SearchResult, Duration) {
        let began = Instant::now();
        let deadline = &Deadline::after(self.max_time, &ProcessMetrics);
        let mut solver = Solver::new(game, self.request);
        let (setup, options, state) = (game.setup(), game.compiled().options(), game.state());
        let new_worker = || {
            let pack = run_job(|| Pack::for_this_thread(setup, options));
            let mut worker = pack.map(|pack| SearchWorker::new(pack.resume(state.clone())));
            Some(move |mut batch: TrialBatch| {
                // If a batch comes back unplayed, the solver hands out its trials again.
                if let Ok(worker) = &mut worker {
                    run_job(|| worker.run_batch(&mut batch, deadline));
                }
                batch
            })
        };
        std::thread::scope(|scope| {
            let (mut queues, receivers): (Vec<_>, _) = (1..self.threads).map(|_| mpsc::channel()).unzip();
            let mut pool = WorkerPool::start(scope, receivers, 1, &new_worker);
            // Fewer threads than asked for give the same answer.
            queues.truncate(pool.threads());
            loop {
                if let Some(answer) = solver.result() {
                    return (answer.clone(), began.elapsed());
                }
                play_round(&mut solver, &queues, &mut pool, deadline);
                on_progress(solver.progress());
                if deadline.has_passed() {
                    solver.give_up(SearchLimit::Time);
                }
            }
        })
    }
}

/// Plays the round's first batch of trials on this thread, and each of the others on a thread of the pool.
fn play_round(
    solver: &mut Solver,
    queues: &[Sender<(u64, TrialBatch)>],
    pool: &mut WorkerPool<TrialBatch>,
    deadline: &Deadline,
) {
    let mut batches = solver.next_batches(1 + queues.len()).into_iter();
    let Some(mut first) = batches.next() else {
        run_job(|| solver.advance(deadline));
        return;
    };
    let sent = batches.len();
    for (queue, task) in queues.iter().zip((pool.next_number()..).zip(batches)) {
        queue.send(task).expect("a worker lasts as long as the search");
    }
    run_job(|| solver.run_batch(&mut first, deadline));
    // The wait for the workers is outside any job, because one of them may be waiting for all jobs to pause.
    let played = std::iter::once(first).chain(pool.take(sent)).collect();
    run_job(|| solver.merge_batches(played));
}

/// Solves levels from their start.
pub struct LevelSolver {
    pub search: TimedSearch,
    pub seed: u64,
    /// Whether to make a replay of each solution, or of the inputs that lead to a script error.
    pub record: bool,
}

pub struct LevelResult {
    /// The level's number, counted from 1.
    pub level: usize,
    pub title: String,
    /// The level's par, in a game that ranks its results by turns.
    pub par_in_turns: Option<i64>,
    pub answer: SearchResult,
    /// The inputs that the search found, as the words of an input file.
    pub words: String,
    pub error: Option<Diagnostic>,
    pub time: Duration,
    pub replay: Option<Box<Replay>>,
}

impl LevelSolver {
    pub fn solve(
        &self,
        compiled: &CompiledGame,
        on_progress: impl FnMut(SearchProgress),
    ) -> Result<LevelResult, Diagnostic> {
        let setup = &compiled.setup;
        let game = run_job(|| Game::start(compiled, self.seed).result)?;
        let (answer, time) = self.search.run(&game, on_progress);
        let replay = if self.record && answer.has_path() {
            Some(Box::new(run_job(|| Replay::of_inputs(game, self.seed, &answer.inputs))))
        } else {
            None
        };
        let par = setup.par_of_level(setup.start_level());
        Ok(LevelResult {
            level: setup.start_level(),
            title: setup.map.as_ref().map(|map| map.title.clone()).unwrap_or_default(),
            par_in_turns: par.filter(|_| setup.rules.best.is_none()).map(|par| par.value),
            words: answer.words(&setup.rules),
            error: answer.error(&setup.rules),
            answer,
            time,
            replay,
        })
    }

    /// Calls `on_level` with each level's number and result, in order. Levels are solved in parallel, and share the
    /// threads and the memory limit.
    pub fn solve_all<E: From<Diagnostic>>(
        &self,
        levels: &LevelCatalogue,
        mut on_level: impl FnMut(usize, Result<LevelResult, Diagnostic>) -> Result<(), E>,
    ) -> Result<(), E> {
        let TimedSearch { request, threads, .. } = self.search;
        let workers = threads.min(levels.count());
        let request = SolveRequest { max_bytes: request.max_bytes / workers, ..request };
        let per_level =
            LevelSolver { search: TimedSearch { request, threads: threads / workers, ..self.search }, ..*self };
        let solve_level = |index: u64| {
            let level = index as usize + 1;
            let load = || Report::first_error_of(|report| levels.compile(levels.setup_of(level, report)?, report));
            (level, run_job(load).and_then(|compiled| per_level.solve(&compiled, |_| {})))
        };
        map_in_order(levels.count() as u64, workers, 1, || Some(solve_level), |(level, result)| on_level(level, result))
    }
}
