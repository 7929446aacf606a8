//! What a search comes to.

use super::key::{StateHasher, StateKey};
use crate::game::{Game, InputLog};
use crate::pack::{Heuristics, Rules};
use crate::source::Diagnostic;

const MAX_BYTES_IN_A_NOTE: usize = 300;

#[derive(Clone, Debug)]
pub struct SearchResult {
    pub verdict: Verdict,
    /// Those that win, or that lead to the fault.
    pub inputs: InputLog,
    /// Of the position before each of the inputs, with no help from the pack.
    pub(super) keys: Vec<StateKey>,
    pub(super) keys_have_ids: bool,
    /// The fields of the pack's help that must be right for "unsolvable" or "shortest" to be.
    pub relied_on: Vec<&'static str>,
    /// The fields of the pack's help that hid this solution, so that one of them at least is wrong.
    pub(super) refuted: Vec<&'static str>,
    pub progress: SearchProgress,
}

impl SearchResult {
    /// Whether its inputs lead anywhere.
    pub fn has_a_way(&self) -> bool {
        matches!(self.verdict, Verdict::Solved { .. } | Verdict::Failed(_))
    }

    /// How many of its inputs lead to the position in which `game` stands, if that is on their way.
    pub fn turns_to(&self, game: &Game) -> Option<u64> {
        let key = self.key_of(game);
        self.keys.iter().position(|&known| known == key).map(|index| index as u64)
    }

    pub(super) fn key_of(&self, game: &Game) -> StateKey {
        StateHasher::new(game.compiled(), &Heuristics::default(), self.keys_have_ids).key(game.state())
    }

    /// An error for the pack's author, if the search has shown that the pack's help is wrong.
    pub fn wrong_help(&self) -> Option<Diagnostic> {
        if self.refuted.is_empty() {
            return None;
        }
        let message = format!("the pack's own pruning ({}) is wrong: it hides a solution", self.refuted.join(", "));
        Some(Diagnostic::error(message).note("correct the ruleset's `solver`, or larger levels may get wrong answers"))
    }

    /// Its inputs as the words of an input file.
    pub fn words(&self, rules: &Rules) -> String {
        self.inputs.words(0, self.inputs.ticks(), rules).join(" ")
    }

    /// The script's error that ended the search, with the inputs that reach it.
    pub fn fault(&self, rules: &Rules) -> Option<Diagnostic> {
        let Verdict::Failed(fault) = &self.verdict else { return None };
        let words = self.words(rules);
        Some(fault.clone().note(match words.len() {
            0 => "the solver met this where it began".to_owned(),
            1..=MAX_BYTES_IN_A_NOTE => format!("the solver reached this with the inputs: {words}"),
            _ => format!("the solver reached this with {} inputs, which `gridling solve` prints", self.inputs.ticks()),
        }))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// The inputs have been played again, and won.
    Solved {
        is_shortest: bool,
    },
    /// Every position that can be reached has been tried.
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
    /// The different positions that have been met.
    pub positions: u64,
    /// The turns that have been played.
    pub trials: u64,
    /// Roughly the memory that is held.
    pub bytes: usize,
}
