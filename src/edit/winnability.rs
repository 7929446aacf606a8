//! Finds out whether a turn-based level can be won, and then in how few moves.

use crate::game::Game;
use crate::limits;
use crate::search::{SlicedSearch, SolveRequest, Verdict};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Prospect {
    #[default]
    Thinking,
    /// A way is known, and the shortest is being looked for.
    Improving(u64),
    /// The search for the shortest has given up.
    AtMost(u64),
    Exactly(u64),
    NoWay,
    CannotTell,
    /// With the script's error that the search has met.
    Failed(String),
}

#[derive(Default)]
pub struct Winnability {
    pub prospect: Prospect,
    search: SlicedSearch,
}

impl Winnability {
    /// For another level.
    pub fn start_again(&mut self) {
        self.search.stop();
        self.prospect = Prospect::Thinking;
    }

    /// A frame's share of the work. Without a game, it only frees what earlier searches left.
    pub fn think(&mut self, game: Option<&Game>) {
        self.search.shed();
        let Some(game) = game else { return };
        let known = match self.prospect {
            Prospect::Thinking => None,
            Prospect::Improving(moves) => Some(moves),
            _ => return,
        };
        let request = SolveRequest {
            wants_shortest: known.is_some(),
            max_bytes: limits::EDITOR_SEARCH_BYTES,
            ..SolveRequest::default()
        };
        let Some(answer) = self.search.go_on(game, request, limits::EDITOR_SEARCH_TIME) else { return };
        let moves = answer.inputs.ticks();
        self.prospect = match (answer.verdict, known) {
            (Verdict::Solved { is_shortest: true }, _) => Prospect::Exactly(moves),
            (Verdict::Solved { .. }, None) => Prospect::Improving(moves),
            (Verdict::Failed(fault), _) => {
                let place = fault.span.map(|span| format!(" ({span})")).unwrap_or_default();
                Prospect::Failed(format!("{}{place}", fault.message))
            }
            (_, Some(known)) => Prospect::AtMost(known),
            (Verdict::Unsolvable, None) => Prospect::NoWay,
            (Verdict::GaveUp(_), None) => Prospect::CannotTell,
        };
    }
}
