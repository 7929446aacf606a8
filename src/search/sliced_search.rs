//! Spreads a search over the frames of a screen, so that the window stays responsive.

use std::time::Duration;

use super::plan::SolveRequest;
use super::result::{SearchLimit, SearchResult};
use super::solver::Solver;
use crate::game::{FrameBudget, Game};

#[derive(Default)]
pub struct SlicedSearch {
    solver: Option<Solver>,
    /// Solvers that are no longer needed. Dropping one at once could stall a frame, so each is freed gradually.
    discarded: Vec<Solver>,
    budget: FrameBudget,
}

impl SlicedSearch {
    /// Abandons the current search, so that the next call of `advance` starts a new one.
    pub fn stop(&mut self) {
        self.discarded.extend(self.solver.take());
        self.budget = FrameBudget::default();
    }

    /// Frees part of the memory of abandoned searches. Call this once in each frame.
    pub fn free_some_memory(&mut self) {
        self.discarded.pop_if(|solver| !solver.free_some_memory());
    }

    /// Searches from the state of `game` for one frame's time budget. Returns the result once there is one, and stops.
    pub fn advance(&mut self, game: &Game, request: SolveRequest, max_time: Duration) -> Option<SearchResult> {
        let metrics = &*game.compiled().options().metrics;
        let deadline = self.budget.begin_slice(metrics)?;
        let solver = self.solver.get_or_insert_with(|| Solver::new(game, request));
        if self.budget.time_spent() > max_time {
            solver.give_up(SearchLimit::Time);
        }
        solver.advance(&deadline);
        while solver.result().is_none() && !deadline.has_passed() {
            solver.advance(&deadline);
        }
        self.budget.end_slice(metrics);
        let result = solver.result().cloned()?;
        self.stop();
        Some(result)
    }
}
