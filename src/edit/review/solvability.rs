//! Finds out whether a turn-based level can be won, and then in how few moves.

use crate::game::Game;
use crate::limits;
use crate::search::{SlicedSearch, SolveRequest, Verdict};

/// What the solver has found so far. The numbers are moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Solvability {
    #[default]
    Searching,
    /// A solution is known, and the search for the shortest goes on.
    Improving(u64),
    /// A solution is known, but the search for the shortest reached a limit.
    AtMost(u64),
    Exactly(u64),
    Unsolvable,
    /// The search reached a limit before it found a solution.
    Unknown,
    /// A script failed during the search, with this message.
    Failed(String),
}

/// Looks for any solution of a level and then for the shortest, a little in each frame.
#[derive(Default)]
pub struct SolvabilitySearch {
    solvability: Solvability,
    search: SlicedSearch,
}

impl SolvabilitySearch {
    pub fn solvability(&self) -> &Solvability {
        &self.solvability
    }

    /// Forgets the result, because the level has changed.
    pub fn restart(&mut self) {
        self.search.stop();
        self.solvability = Solvability::Searching;
    }

    /// Searches for one frame's share of time. Without a game, this only frees the memory of earlier searches.
    pub fn advance(&mut self, game: Option<&Game>) {
        self.search.shed();
        let Some(game) = game else { return };
        let known = match self.solvability {
            Solvability::Searching => None,
            Solvability::Improving(moves) => Some(moves),
            _ => return,
        };
        let request = SolveRequest {
            wants_shortest: known.is_some(),
            max_bytes: limits::EDITOR_SEARCH_BYTES,
            ..SolveRequest::default()
        };
        let Some(answer) = self.search.go_on(game, request, limits::EDITOR_SEARCH_TIME) else { return };
        let moves = answer.inputs.ticks();
        self.solvability = match (answer.verdict, known) {
            (Verdict::Solved { is_shortest: true }, _) => Solvability::Exactly(moves),
            (Verdict::Solved { .. }, None) => Solvability::Improving(moves),
            (Verdict::Failed(error), _) => {
                let location = error.span.map(|span| format!(" ({span})")).unwrap_or_default();
                Solvability::Failed(format!("{}{location}", error.message))
            }
            (_, Some(known)) => Solvability::AtMost(known),
            (Verdict::Unsolvable, None) => Solvability::Unsolvable,
            (Verdict::GaveUp(_), None) => Solvability::Unknown,
        };
    }
}
