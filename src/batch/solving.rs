//! Runs the solver against the clock, with threads to share its work.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::Scope;
use std::time::{Duration, Instant};

use crate::api::Pack;
use crate::game::Game;
use crate::pack::{Clock, Rules};
use crate::script::Deadline;
use crate::search::{SearchLimit, SearchProgress, SearchResult, SearchWorker, SolveRequest, Solver, TrialBatch};
use crate::source::Diagnostic;
use crate::system::{ProcessMetrics, run_job, script_thread};

#[derive(Clone, Copy)]
pub struct Search {
    pub request: SolveRequest,
    pub max_time: Duration,
    pub threads: usize,
}

/// A thread that plays the shares that it is sent, and sends them back.
struct Helper {
    work: Sender<TrialBatch>,
    done: Receiver<TrialBatch>,
}

pub fn expect_turns(rules: &Rules) -> Result<(), Diagnostic> {
    if rules.clock == Clock::Turns {
        return Ok(());
    }
    let refusal = format!("`{}` runs in real time, and only a turn-based game can be solved", rules.name);
    Err(Diagnostic::error(refusal).note("to see how often a bot wins it, use `gridling simulate`"))
}

impl Search {
    /// From where the game stands. Also gives the time that it took.
    pub fn run(&self, game: &Game, mut show: impl FnMut(SearchProgress)) -> (SearchResult, Duration) {
        let began = Instant::now();
        let deadline = Deadline::after(self.max_time, &ProcessMetrics);
        let mut solver = Solver::new(game, self.request);
        std::thread::scope(|scope| {
            // Fewer threads than asked for give the same answer.
            let helpers: Vec<Helper> = (1..self.threads).map_while(|_| Helper::start(scope, game, &deadline)).collect();
            loop {
                if let Some(answer) = solver.answer() {
                    return (answer.clone(), began.elapsed());
                }
                play_a_round(&mut solver, &helpers, &deadline);
                show(solver.progress());
                if deadline.has_passed() {
                    solver.give_up(SearchLimit::Time);
                }
            }
        })
    }
}

/// No job is under way while it waits for a helper, which may itself be waiting to be alone.
fn play_a_round(solver: &mut Solver, helpers: &[Helper], deadline: &Deadline) {
    let mut shares = solver.share_out(1 + helpers.len()).into_iter();
    let Some(mut own) = shares.next() else { return run_job(|| solver.advance(deadline)) };
    let busy = &helpers[..shares.len()];
    for (helper, share) in busy.iter().zip(shares) {
        helper.work.send(share).expect("a helper lasts as long as the search");
    }
    run_job(|| solver.explore(&mut own, deadline));
    let others = busy.iter().map(|helper| helper.done.recv().expect("a helper lasts as long as the search"));
    let played = std::iter::once(own).chain(others).collect();
    run_job(|| solver.take_in(played));
}

impl Helper {
    fn start<'scope>(scope: &'scope Scope<'scope, '_>, game: &Game, deadline: &'scope Deadline) -> Option<Helper> {
        let (work, shares) = mpsc::channel::<TrialBatch>();
        let (hand_back, done) = mpsc::channel();
        let (setup, options, state) = (game.setup().clone(), game.compiled().options().clone(), game.state().clone());
        let serve = move || {
            let pack = run_job(|| Pack::for_this_thread(&setup, &options));
            let mut explorer = pack.map(|pack| SearchWorker::new(pack.resume(state)));
            for mut share in shares {
                // The solver has a share that comes back unplayed played again.
                if let Ok(explorer) = &mut explorer {
                    run_job(|| explorer.explore(&mut share, deadline));
                }
                _ = hand_back.send(share);
            }
        };
        script_thread().spawn_scoped(scope, serve).ok().map(|_| Helper { work, done })
    }
}
