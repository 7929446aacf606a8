//! Spreads a search over the frames of a screen.

use std::time::Duration;

use super::answer::{SearchLimit, SearchResult};
use super::plan::SolveRequest;
use super::solver::Solver;
use crate::game::Game;
use crate::script::{Deadline, SystemMetrics};

const TIME_IN_A_FRAME: Duration = Duration::from_millis(8);
/// A window that has fallen behind takes several steps for one frame, and only the first of those may work.
const LEAST_REST: Duration = Duration::from_millis(2);

/// The part of each frame that long work may have.
#[derive(Default)]
pub struct FrameBudget {
    began: Duration,
    resting_until: Duration,
    time_spent: Duration,
}

impl FrameBudget {
    /// `None` when this frame has had its share.
    pub fn begin<'a>(&mut self, metrics: &'a dyn SystemMetrics) -> Option<Deadline<'a>> {
        self.began = metrics.now();
        if self.began < self.resting_until { None } else { Some(Deadline::after(TIME_IN_A_FRAME, metrics)) }
    }

    pub fn end(&mut self, metrics: &dyn SystemMetrics) {
        let ended = metrics.now();
        self.time_spent += ended - self.began;
        self.resting_until = ended + LEAST_REST;
    }
}

#[derive(Default)]
pub struct SlicedSearch {
    solver: Option<Solver>,
    /// Those that are no longer wanted, which are freed a little in each frame.
    discarded: Vec<Solver>,
    share: FrameBudget,
}

impl SlicedSearch {
    /// The next call of `go_on` starts afresh.
    pub fn stop(&mut self) {
        self.discarded.extend(self.solver.take());
        self.share = FrameBudget::default();
    }

    /// Once a frame.
    pub fn shed(&mut self) {
        if let Some(solver) = self.discarded.last_mut()
            && !solver.shed()
        {
            self.discarded.pop();
        }
    }

    /// A frame's share of the search from where `game` stands. It stops with its answer.
    pub fn go_on(&mut self, game: &Game, request: SolveRequest, max_time: Duration) -> Option<SearchResult> {
        let metrics = &*game.compiled().options().metrics;
        let deadline = self.share.begin(metrics)?;
        let solver = self.solver.get_or_insert_with(|| Solver::new(game, request));
        if self.share.time_spent > max_time {
            solver.give_up(SearchLimit::Time);
        }
        solver.advance(&deadline);
        while solver.answer().is_none() && !deadline.has_passed() {
            solver.advance(&deadline);
        }
        self.share.end(metrics);
        let answer = solver.answer().cloned()?;
        self.stop();
        Some(answer)
    }
}
