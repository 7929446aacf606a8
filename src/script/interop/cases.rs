//! The names that each `switch` has as cases, so that a misspelt one is an error when the `switch` runs.

use rhai::Position;
use rustc_hash::FxHashMap;

use crate::script::syntax::{ParsedFile, find_switches};

/// By the position of the `+` that has been inserted after each `switch`.
#[derive(Default)]
pub struct SwitchCases(FxHashMap<Position, Vec<(String, Position)>>);

impl SwitchCases {
    /// `files` are the scripts as they run.
    pub fn of<'a>(files: impl Iterator<Item = &'a ParsedFile>) -> SwitchCases {
        let mut cases = FxHashMap::default();
        for ParsedFile { tree, tokens, .. } in files {
            for switch in find_switches(tree, tokens) {
                cases.extend(tokens.position_after(switch.keyword).map(|operator| (operator, switch.names)));
            }
        }
        SwitchCases(cases)
    }

    pub fn names_at(&self, operator: Position) -> &[(String, Position)] {
        self.0.get(&operator).map_or(&[], Vec::as_slice)
    }
}
