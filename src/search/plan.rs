//! The goal of a search, and the heuristics that it uses.

use super::state_key::StateHasher;
use crate::game::{CompiledGame, Game};
use crate::pack::Heuristics;
use crate::world::Outcome;

#[derive(Clone, Copy, Debug, Default)]
pub struct SolveRequest {
    pub wants_shortest: bool,
    /// Whether to ignore the heuristics in the ruleset's `solver`.
    pub is_unaided: bool,
    /// For levels that are played as one game: whether only winning the game counts, and not finishing this level.
    pub is_for_whole_game: bool,
    pub max_bytes: usize,
}

/// The settings of one attempt at a search, shared by all its threads. The solver may restart with another plan.
pub struct SearchPlan {
    pub request: SolveRequest,
    pub heuristics: Heuristics,
    pub hasher: StateHasher,
    /// The level at which the search starts.
    level: usize,
}

impl SearchPlan {
    /// The first plan of a search. Heuristics written for other rules may still find a win, but cannot prove anything.
    pub fn initial(start: &Game, request: SolveRequest) -> SearchPlan {
        let solver = &start.rules().solver;
        let heuristics = match request {
            SolveRequest { is_unaided: true, .. } => Heuristics::default(),
            SolveRequest { wants_shortest: true, .. } => Heuristics { estimate: None, ..solver.up_to_date.clone() },
            _ => solver.all.clone(),
        };
        let hasher = StateHasher::new(start.compiled(), &heuristics, start.compiled().has_read_ids());
        SearchPlan { request, heuristics, hasher, level: start.level() }
    }

    /// If this plan has outdated heuristics: the plan without those, for when this one finds no win or they fail.
    pub fn fallback(&self, compiled: &CompiledGame) -> Option<SearchPlan> {
        if !self.heuristics.is_outdated {
            return None;
        }
        Some(self.with(compiled, compiled.setup.rules.solver.up_to_date.clone(), self.hasher.has_ids))
    }

    /// A copy of this plan whose position keys also hold the entities' ids and homes.
    pub fn with_ids(&self, compiled: &CompiledGame) -> SearchPlan {
        self.with(compiled, self.heuristics.clone(), true)
    }

    /// A copy of this plan that uses none of the pack's `solver` fields.
    pub fn without_heuristics(&self, compiled: &CompiledGame) -> SearchPlan {
        self.with(compiled, Heuristics::default(), self.hasher.has_ids)
    }

    fn with(&self, compiled: &CompiledGame, heuristics: Heuristics, has_ids: bool) -> SearchPlan {
        SearchPlan { hasher: StateHasher::new(compiled, &heuristics, has_ids), heuristics, ..*self }
    }

    /// Whether `game` is a goal. Reaching a later level counts, unless the game is lost or drawn in the same turn.
    pub fn is_won(&self, game: &Game) -> bool {
        match game.state().outcome() {
            Outcome::Won => true,
            Outcome::Lost | Outcome::Drawn => false,
            Outcome::Running if self.request.is_for_whole_game => false,
            Outcome::Running => game.state().level_and_origin().is_some_and(|(level, _)| level as usize > self.level),
        }
    }

    /// The `solver` fields that make the search skip positions. `has_pruned` says whether `hopeless` has pruned any.
    pub fn relied_on(&self, start: &Game, has_pruned: bool) -> Vec<&'static str> {
        let is_unverified =
            |name: &String| start.compiled().is_read_in_ticks(name) || start.rules().cell_variable(name).is_ok();
        let fields = [
            ("counters", self.heuristics.counters.iter().any(is_unverified)),
            ("interchangeable", self.heuristics.interchangeable.first().is_some()),
            ("hopeless", has_pruned),
        ];
        fields.into_iter().filter(|&(_, is_used)| is_used).map(|(field, _)| field).collect()
    }
}
