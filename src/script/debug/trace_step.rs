//! The tree of calls and reads by which a script reached a decision, as the inspector shows it.

use std::cmp::Reverse;

use crate::script::cache::Observation;
use crate::world::{Cell, Value};

/// A call or a read, with its result.
#[derive(Clone, Debug)]
pub struct TraceStep {
    /// The called function's name, or `None` for a read.
    pub function: Option<String>,
    /// The call or read in words, such as "may_enter(left)".
    pub question: String,
    pub answer: String,
    /// The answer of a call, if that is a cell.
    pub cell: Option<Cell>,
    /// The calls and reads that this call made.
    // RENAME because -> children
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
        let mut merged: Vec<TraceStep> = Vec::new();
        for step in because {
            let is_like = |question: &str, answer: &str| step.question == question && step.answer == answer;
            // A call that only passes on the result of `super::` is merged with that inner call.
            if is_like(&question, &answer) {
                merged.extend(step.because);
            } else if !merged.last().is_some_and(|last| is_like(&last.question, &last.answer)) {
                merged.push(step);
            }
        }
        let cell = if let Some(Value::Cell(cell)) = value { Some(cell) } else { None };
        TraceStep { function: Some(function.to_owned()), question, answer, cell, because: merged }
    }

    /// The outermost calls that returned a cell, which are usually the cells that a script aims for.
    pub fn targets(steps: &[TraceStep]) -> Vec<(&str, Cell)> {
        let mut targets = Vec::new();
        for step in steps {
            match step.cell {
                Some(cell) => targets.push((step.question.as_str(), cell)),
                None => targets.extend(TraceStep::targets(&step.because)),
            }
        }
        targets
    }

    /// The outermost steps, and as many inner ones as fit in `max_lines`, each with its depth. Steps that lead to a
    /// target are expanded first, then shallow ones, and then late ones, which are nearer to the choice.
    pub fn outline(steps: &[TraceStep], max_lines: usize) -> Vec<(usize, &TraceStep)> {
        let shown = &steps[TraceStep::left_out(steps, max_lines)..];
        let mut lines: Vec<(usize, &TraceStep)> = shown.iter().map(|step| (0, step)).collect();
        loop {
            let can_expand = |&index: &usize| {
                let (depth, step) = lines[index];
                let is_closed = lines.get(index + 1).is_none_or(|&(next, _)| next <= depth);
                is_closed && (1..=max_lines.saturating_sub(lines.len())).contains(&step.because.len())
            };
            let priority = |&index: &usize| (lines[index].1.leads_to_a_target(), Reverse(lines[index].0), index);
            let Some(index) = (0..lines.len()).filter(can_expand).max_by_key(priority) else { return lines };
            let (depth, step) = lines[index];
            lines.splice(index + 1..index + 1, step.because.iter().map(|inner| (depth + 1, inner)));
        }
    }

    /// How many steps an outline omits at the start. It keeps the last ones, which settled the choice.
    // RENAME left_out -> omitted_count
    pub fn left_out(steps: &[TraceStep], max_lines: usize) -> usize {
        steps.len().saturating_sub(max_lines)
    }

    fn leads_to_a_target(&self) -> bool {
        self.cell.is_some() || self.because.iter().any(TraceStep::leads_to_a_target)
    }

    pub fn line(&self, depth: usize) -> String {
        let between = if self.function.is_some() { " →" } else { ":" };
        format!("{}{}{between} {}", "  ".repeat(depth), self.question, self.answer)
    }
}
