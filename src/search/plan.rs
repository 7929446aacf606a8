//! What a search is for, and what it goes by.

use super::key::Keyer;
use crate::game::Game;
use crate::pack::Help;
use crate::world::Outcome;

#[derive(Clone, Copy, Debug, Default)]
pub struct Request {
    pub wants_shortest: bool,
    /// Whether the ruleset's `solver` is ignored.
    pub is_unaided: bool,
    /// Where levels are played as one game, whether to go on past the present one.
    pub is_for_whole_game: bool,
    pub most_bytes: usize,
}

/// The same for every thread of one search.
pub struct Plan {
    pub request: Request,
    pub help: Help,
    pub keyer: Keyer,
    level: usize,
}

impl Plan {
    /// Help that was written for other rules may still lead to a win, but it can prove nothing.
    pub fn first(start: &Game, request: Request) -> Plan {
        let solver = &start.rules().solver;
        match request {
            Request { is_unaided: true, .. } => Plan::new(start, request, Help::default()),
            Request { wants_shortest: true, .. } => {
                Plan::new(start, request, Help { estimate: None, ..solver.current.clone() })
            }
            _ => Plan::new(start, request, solver.written.clone()),
        }
    }

    /// What to go on with if this one finds no win, or its help fails.
    pub fn second(&self, start: &Game) -> Option<Plan> {
        if self.help.is_outdated {
            Some(Plan::new(start, self.request, start.rules().solver.current.clone()))
        } else {
            None
        }
    }

    fn new(start: &Game, request: Request, help: Help) -> Plan {
        Plan { request, keyer: Keyer::new(start.compiled(), &help), help, level: start.level() }
    }

    pub fn is_won(&self, game: &Game) -> bool {
        let is_at_next_level = game.state().whereabouts().is_some_and(|(level, _)| level as usize == self.level + 1);
        is_at_next_level && !self.request.is_for_whole_game || game.state().outcome() == Outcome::Won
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
