//! What a search is for, and what it goes by.

use super::key::StateHasher;
use crate::game::{CompiledGame, Game};
use crate::pack::Heuristics;
use crate::world::Outcome;

#[derive(Clone, Copy, Debug, Default)]
pub struct SolveRequest {
    pub wants_shortest: bool,
    /// Whether the ruleset's `solver` is ignored.
    pub is_unaided: bool,
    /// Where levels are played as one game, whether to go on past the present one.
    pub is_for_whole_game: bool,
    pub max_bytes: usize,
}

/// The same for every thread of one search.
pub struct Plan {
    pub request: SolveRequest,
    pub help: Heuristics,
    pub keyer: StateHasher,
    level: usize,
}

impl Plan {
    /// Help that was written for other rules may still lead to a win, but it can prove nothing.
    pub fn first(start: &Game, request: SolveRequest) -> Plan {
        let solver = &start.rules().solver;
        let help = match request {
            SolveRequest { is_unaided: true, .. } => Heuristics::default(),
            SolveRequest { wants_shortest: true, .. } => Heuristics { estimate: None, ..solver.current.clone() },
            _ => solver.written.clone(),
        };
        let compiled = start.compiled();
        Plan { request, keyer: StateHasher::new(compiled, &help, compiled.has_read_ids()), help, level: start.level() }
    }

    /// What to go on with if this one finds no win, or its help fails.
    pub fn second(&self, compiled: &CompiledGame) -> Option<Plan> {
        if self.help.is_outdated {
            Some(self.with(compiled, compiled.setup.rules.solver.current.clone(), self.keyer.has_ids))
        } else {
            None
        }
    }

    /// A copy of this plan whose position keys also hold the entities' ids and homes.
    pub fn with_ids(&self, compiled: &CompiledGame) -> Plan {
        self.with(compiled, self.help.clone(), true)
    }

    /// A copy of this plan that uses none of the pack's `solver` fields.
    pub fn without_help(&self, compiled: &CompiledGame) -> Plan {
        self.with(compiled, Heuristics::default(), self.keyer.has_ids)
    }

    fn with(&self, compiled: &CompiledGame, help: Heuristics, has_ids: bool) -> Plan {
        Plan { keyer: StateHasher::new(compiled, &help, has_ids), help, ..*self }
    }

    /// Reaching a later level wins the present one, unless the game is lost or drawn in the same turn.
    pub fn is_won(&self, game: &Game) -> bool {
        match game.state().outcome() {
            Outcome::Won => true,
            Outcome::Lost | Outcome::Drawn => false,
            Outcome::Running => {
                let is_at_later_level =
                    game.state().whereabouts().is_some_and(|(level, _)| level as usize > self.level);
                is_at_later_level && !self.request.is_for_whole_game
            }
        }
    }

    /// The fields of the help that leave positions out. `has_pruned` says whether any was called hopeless.
    pub fn relied_on(&self, start: &Game, has_pruned: bool) -> Vec<&'static str> {
        let is_taken_on_trust =
            |name: &String| start.compiled().is_read_in_ticks(name) || start.rules().cell_variable(name).is_ok();
        let fields = [
            ("counters", self.help.counters.iter().any(is_taken_on_trust)),
            ("interchangeable", self.help.interchangeable.first().is_some()),
            ("hopeless", has_pruned),
        ];
        fields.into_iter().filter(|&(_, is_used)| is_used).map(|(field, _)| field).collect()
    }
}
