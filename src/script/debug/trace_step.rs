//! The steps by which a script came to a decision.

use std::cmp::Reverse;

use crate::script::cache::Observation;
use crate::world::{Cell, Value};

/// A call or a read, with what came of it.
#[derive(Clone, Debug)]
pub struct TraceStep {
    /// `None` for a read.
    pub function: Option<String>,
    /// Such as "may_enter(left)".
    pub question: String,
    pub answer: String,
    /// The answer of a call, if that is a cell.
    pub cell: Option<Cell>,
    pub because: Vec<TraceStep>,
}

impl TraceStep {
    pub fn of_read(read: &Observation) -> TraceStep {
        let (question, answer) = (read.question.clone(), read.answer.clone());
        TraceStep { function: None, question, answer, cell: None, because: Vec::new() }
    }

    pub fn of_call(
        function: &str,
        question: String,
        (answer, value): (String, Option<Value>),
        because: Vec<TraceStep>,
    ) -> TraceStep {
        let mut steps: Vec<TraceStep> = Vec::new();
        for step in because {
            let is_like = |question: &str, answer: &str| step.question == question && step.answer == answer;
            // A call through `super::` that only hands its result on is no step of its own.
            if is_like(&question, &answer) {
                steps.extend(step.because);
            } else if !steps.last().is_some_and(|last| is_like(&last.question, &last.answer)) {
                steps.push(step);
            }
        }
        let cell = if let Some(Value::Cell(cell)) = value { Some(cell) } else { None };
        TraceStep { function: Some(function.to_owned()), question, answer, cell, because: steps }
    }

    /// The outermost calls that gave a cell, which is how a script names what it aims for.
    pub fn targets(reasons: &[TraceStep]) -> Vec<(&str, Cell)> {
        let mut targets = Vec::new();
        for reason in reasons {
            match reason.cell {
                Some(cell) => targets.push((reason.question.as_str(), cell)),
                None => targets.extend(TraceStep::targets(&reason.because)),
            }
        }
        targets
    }

    /// The outermost steps, and under them as many inner ones as fit in `most` lines, each with its depth.
    /// Those that lead to a target come first, then the shallow, and then the late, which are nearer to the choice.
    pub fn outline(reasons: &[TraceStep], most: usize) -> Vec<(usize, &TraceStep)> {
        let mut lines: Vec<(usize, &TraceStep)> =
            reasons[TraceStep::left_out(reasons, most)..].iter().map(|it| (0, it)).collect();
        loop {
            let can_open = |&at: &usize| {
                let (depth, reason) = lines[at];
                let is_closed = lines.get(at + 1).is_none_or(|&(next, _)| next <= depth);
                is_closed && (1..=most.saturating_sub(lines.len())).contains(&reason.because.len())
            };
            let urgency = |&at: &usize| (lines[at].1.leads_to_a_target(), Reverse(lines[at].0), at);
            let Some(at) = (0..lines.len()).filter(can_open).max_by_key(urgency) else { return lines };
            let (depth, reason) = lines[at];
            lines.splice(at + 1..at + 1, reason.because.iter().map(|inner| (depth + 1, inner)));
        }
    }

    /// How many of the first steps an outline leaves out. The last ones are those that settled the choice.
    pub fn left_out(reasons: &[TraceStep], most: usize) -> usize {
        reasons.len().saturating_sub(most)
    }

    fn leads_to_a_target(&self) -> bool {
        self.cell.is_some() || self.because.iter().any(TraceStep::leads_to_a_target)
    }

    pub fn line(&self, depth: usize) -> String {
        let between = if self.function.is_some() { " →" } else { ":" };
        format!("{}{}{between} {}", "  ".repeat(depth), self.question, self.answer)
    }
}
