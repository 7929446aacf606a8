//! Spreads a search over the frames of a screen.

use std::time::Duration;

use super::answer::{SearchLimit, SearchResult};
use super::plan::SolveRequest;
use super::solver::Solver;
use crate::game::{FrameBudget, Game};

#[derive(Default)]
pub struct SlicedSearch {
    solver: Option<Solver>,
    /// Those that are no longer wanted, which are freed a little in each frame.
    discarded: Vec<Solver>,
    budget: FrameBudget,
}

impl SlicedSearch {
    /// The next call of `go_on` starts afresh.
    pub fn stop(&mut self) {
        self.discarded.extend(self.solver.take());
        self.budget = FrameBudget::default();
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
        let deadline = self.budget.begin_slice(metrics)?;
        let solver = self.solver.get_or_insert_with(|| Solver::new(game, request));
        if self.budget.time_spent() > max_time {
            solver.give_up(SearchLimit::Time);
        }
        solver.advance(&deadline);
        while solver.answer().is_none() && !deadline.has_passed() {
            solver.advance(&deadline);
        }
        self.budget.end_slice(metrics);
        let answer = solver.answer().cloned()?;
        self.stop();
        Some(answer)
    }
}
