//! Searches for a hint, a slice in each frame, and asks the pack whether the present position is hopeless.

use crate::app::game::state::{GameChange, Status};
use crate::app::screen::AppContext;
use crate::game::Game;
use crate::limits;
use crate::script::Evaluation;
use crate::search::{SearchResult, SlicedSearch, SolveRequest, Verdict};
use crate::source::Diagnostic;
use crate::world::Input;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    Searching,
    Move { input: Input, turns_to_win: u64 },
    Unsolvable,
    SearchRanOut,
    ScriptFailed,
}

#[derive(Default)]
pub struct HintFinder {
    /// The hint for the present position, once the player has asked for one.
    hint: Option<Hint>,
    search: SlicedSearch,
    /// The latest solution. Hints follow it for as long as the player does, since a new search might choose another.
    solution: Option<SearchResult>,
    /// `None` until the pack has been asked about the present position.
    is_hopeless: Option<bool>,
    /// The pack's script failed when it was asked, so it is not asked again.
    has_evaluation_failed: bool,
}

/// Whether hints apply: a person is playing a turn-based game that has not ended.
pub fn takes_hints(status: &Status) -> bool {
    !status.is_real_time && status.is_played_by_person && !status.is_over
}

impl HintFinder {
    pub fn on_change(&mut self, change: GameChange) {
        self.hint = None;
        self.is_hopeless = None;
        self.search.stop();
        if matches!(change, GameChange::Replaced | GameChange::Reloaded { .. }) {
            self.solution = None;
            self.has_evaluation_failed = false;
        }
    }

    pub fn hint(&self) -> Option<Hint> {
        self.hint
    }

    pub fn is_hopeless(&self) -> bool {
        self.is_hopeless == Some(true)
    }

    /// Asks for a hint. Returns it if it is known at once, and otherwise starts a search.
    pub fn request(&mut self, game: &Game, status: &Status) -> Option<Hint> {
        if !takes_hints(status) || self.hint == Some(Hint::Searching) {
            return None;
        }
        let known = self.next_move_of_solution(game);
        self.hint = Some(known.unwrap_or(Hint::Searching));
        known
    }

    /// Does one frame's work. Returns the hint if a search has just ended with one.
    pub fn advance(&mut self, game: &Game, status: &Status, context: &mut AppContext) -> Option<Hint> {
        self.search.free_some_memory();
        let found = if self.hint == Some(Hint::Searching) { self.continue_search(game, context) } else { None };
        self.hint = found.or(self.hint);
        if takes_hints(status) {
            context.warn_if_err(self.evaluate(game));
        }
        found
    }

    fn continue_search(&mut self, game: &Game, context: &AppContext) -> Option<Hint> {
        let request = SolveRequest { max_bytes: limits::MAX_HINT_BYTES, ..SolveRequest::default() };
        let result = self.search.advance(game, request, limits::MAX_HINT_TIME)?;
        Some(match result.verdict {
            Verdict::Solved { .. } => {
                self.solution = Some(result);
                self.next_move_of_solution(game).unwrap_or(Hint::SearchRanOut)
            }
            Verdict::Unsolvable => Hint::Unsolvable,
            Verdict::GaveUp(_) => Hint::SearchRanOut,
            Verdict::Failed(_) => {
                if let Some(error) = result.error(game.rules()) {
                    context.log_report(&error.into_warning().into());
                }
                Hint::ScriptFailed
            }
        })
    }

    fn next_move_of_solution(&self, game: &Game) -> Option<Hint> {
        let solution = self.solution.as_ref()?;
        let played = solution.turns_to(game)?;
        Some(Hint::Move {
            input: solution.inputs.input_after_tick(played),
            turns_to_win: solution.inputs.ticks() - played,
        })
    }

    /// Asks the pack, once for each position, whether the position is hopeless.
    fn evaluate(&mut self, game: &Game) -> Result<(), Diagnostic> {
        let solver = &game.rules().solver;
        if self.is_hopeless.is_some() || self.has_evaluation_failed || solver.warning.is_none() {
            return Ok(());
        }
        let evaluation = game.with_read_only_scripts(|scripts| scripts.evaluate(&solver.up_to_date)).result;
        self.has_evaluation_failed = evaluation.is_err();
        self.is_hopeless = Some(evaluation? == Evaluation::Hopeless);
        Ok(())
    }
}
