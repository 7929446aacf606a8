//! The result of a search, and its progress so far.

use super::state_key::{StateHasher, StateKey};
use crate::game::{Game, InputLog};
use crate::pack::{Heuristics, Rules};
use crate::source::Diagnostic;

const MAX_NOTE_BYTES: usize = 300;

#[derive(Clone, Debug)]
pub struct SearchResult {
    pub verdict: Verdict,
    /// The inputs that win, or that lead to the error.
    pub inputs: InputLog,
    /// The key of the position before each of `inputs`, computed without the pack's heuristics.
    pub(super) keys: Vec<StateKey>,
    pub(super) keys_have_ids: bool,
    /// The fields of the ruleset's `solver` that must be correct for a verdict of "unsolvable" or "shortest" to hold.
    pub relied_on: Vec<&'static str>,
    /// The fields of the ruleset's `solver` that pruned this solution away, so that at least one of them is wrong.
    pub(super) refuted_fields: Vec<&'static str>,
    pub progress: SearchProgress,
}

impl SearchResult {
    /// Whether `inputs` is a path to a win or to an error.
    pub fn has_path(&self) -> bool {
        matches!(self.verdict, Verdict::Solved { .. } | Verdict::Failed(_))
    }

    /// How many of `inputs` lead to the position of `game`, or `None` if that position is not on their path.
    pub fn turns_to(&self, game: &Game) -> Option<u64> {
        let key = self.key_of(game);
        self.keys.iter().position(|&other| other == key).map(|index| index as u64)
    }

    pub(super) fn key_of(&self, game: &Game) -> StateKey {
        StateHasher::new(game.compiled(), &Heuristics::default(), self.keys_have_ids).key(game.state())
    }

    /// An error for the pack's author, if the search has shown that the pack's heuristics prune a solution.
    pub fn heuristics_error(&self) -> Option<Diagnostic> {
        if self.refuted_fields.is_empty() {
            return None;
        }
        let fields = self.refuted_fields.join(", ");
        let message = format!("the pack's own pruning ({fields}) is wrong: it hides a solution");
        Some(Diagnostic::error(message).note("correct the ruleset's `solver`, or larger levels may get wrong answers"))
    }

    /// The inputs, written as in an input file.
    pub fn words(&self, rules: &Rules) -> String {
        self.inputs.words(0, self.inputs.ticks(), rules).join(" ")
    }

    /// The error that ended the search, with a note on the inputs that reach it.
    pub fn error(&self, rules: &Rules) -> Option<Diagnostic> {
        let Verdict::Failed(error) = &self.verdict else { return None };
        let words = self.words(rules);
        Some(error.clone().note(match words.len() {
            0 => "the solver met this error before its first turn".to_owned(),
            1..=MAX_NOTE_BYTES => format!("the solver reached this with the inputs: {words}"),
            _ => format!("the solver reached this with {} inputs, which `gridling solve` prints", self.inputs.ticks()),
        }))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// A win was found, and was confirmed by replaying its inputs.
    Solved {
        is_shortest: bool,
    },
    /// Every reachable position was expanded without finding a win.
    Unsolvable,
    GaveUp(SearchLimit),
    Failed(Diagnostic),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchLimit {
    Time,
    Memory,
}

impl SearchLimit {
    pub fn name(self) -> &'static str {
        ["time", "memory"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SearchProgress {
    /// The number of distinct positions that have been visited.
    pub positions: u64,
    /// The number of turns that have been played.
    pub trials: u64,
    /// An estimate of the memory that the search holds.
    pub bytes: usize,
}
