//! What a scenario expects of the solver.

use super::solving::{Search, expect_turns};
use crate::game::Game;
use crate::limits;
use crate::pack::Rules;
use crate::search::{SolveRequest, Verdict};
use crate::source::{Diagnostic, Fields, Span};

pub struct Solvability {
    request: SolveRequest,
    /// As a failure shows it.
    wanted: String,
    span: Span,
}

impl Solvability {
    /// A step's `solvable` and `shortest`.
    pub fn read(fields: &mut Fields, rules: &Rules) -> Vec<Solvability> {
        let is_unaided = fields.or_default("unaided", |node| node.switch());
        let expect = |wants_shortest, wanted, span: &Span| {
            expect_turns(rules).map_err(|refusal| refusal.at(Some(span)))?;
            let request = SolveRequest {
                wants_shortest,
                is_unaided,
                max_bytes: limits::SCENARIO_SEARCH_BYTES,
                ..SolveRequest::default()
            };
            Ok(Solvability { request, wanted, span: span.clone() })
        };
        let solvable = fields.get("solvable", |node| expect(false, node.switch()?.to_string(), &node.span));
        let shortest = fields.get("shortest", |node| expect(true, node.whole(0..=i64::MAX)?.to_string(), &node.span));
        solvable.into_iter().chain(shortest).collect()
    }

    pub fn check(&self, game: &Game) -> Result<(), Diagnostic> {
        let search = Search { request: self.request, max_time: limits::SCENARIO_SEARCH_TIME, threads: 1 };
        let (answer, _) = search.run(game, |_| {});
        if let Some(fault) = answer.fault(game.rules()) {
            return Err(fault);
        }
        if let Some(error) = answer.wrong_help() {
            return Err(error.at(Some(&self.span)).note(format!("this wins: {}", answer.words(game.rules()))));
        }
        let found = match (&answer.verdict, self.request.wants_shortest) {
            (Verdict::GaveUp(limit), _) => format!("no answer within the limit on {}", limit.name()),
            (Verdict::Solved { .. }, true) => answer.inputs.ticks().to_string(),
            (_, true) => "no solution".to_owned(),
            (_, false) => answer.has_a_way().to_string(),
        };
        if found == self.wanted {
            return Ok(());
        }
        let name = if self.request.wants_shortest { "shortest solution" } else { "solvable" };
        let (tick, wanted) = (game.state().tick, &self.wanted);
        let mut fault = self.span.error(format!("{name} after tick {tick}: expected `{wanted}`, found `{found}`"));
        if answer.has_a_way() {
            fault = fault.note(format!("this wins: {}", answer.words(game.rules())));
        }
        if !answer.relied_on.is_empty() {
            let fields = answer.relied_on.join(", ");
            fault =
                fault.note(format!("this relies on the pack's own pruning ({fields}); `unaided: true` does without"));
        }
        Err(fault)
    }
}
