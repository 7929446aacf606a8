//! Gets a hint from the pack's `hint` function, or else searches for one, a slice in each frame. It also asks the pack
//! whether the present position is hopeless.

use crate::app::game::state::{GameChange, Status};
use crate::app::screen::AppContext;
use crate::game::Game;
use crate::limits;
use crate::search::{SearchResult, SlicedSearch, SolveRequest, Verdict};
use crate::source::{Diagnostic, Named};
use crate::world::{Cell, Input};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    Searching,
    /// `turns_to_win` is known for a move from a search, and not for one from the pack's `hint` function.
    Move {
        input: Input,
        turns_to_win: Option<u64>,
    },
    /// The pack's `hint` function has no move to suggest, or has failed.
    NoSuggestion,
    Unsolvable,
    SearchRanOut,
    ScriptFailed,
}

#[derive(Default)]
pub struct HintFinder {
    /// The hint for the present position, once the player has asked for one.
    hint: Option<Hint>,
    search: SlicedSearch,
    /// Whether the search is for a shortest win. If that takes too long, a search for any win follows.
    wants_shortest: bool,
    /// The latest solution. Hints follow it for as long as the player does, since a new search might choose another.
    solution: Option<SearchResult>,
    /// Whether the pack has been asked if the present position is hopeless.
    is_evaluated: bool,
    /// The cells that make the present position hopeless, if the pack says that it is. It need not name any.
    hopeless_cells: Option<Vec<Cell>>,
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
        self.is_evaluated = false;
        self.hopeless_cells = None;
        self.search.stop();
        if matches!(change, GameChange::Replaced | GameChange::Reloaded { .. }) {
            self.solution = None;
            self.has_evaluation_failed = false;
        }
    }

    pub fn hint(&self) -> Option<Hint> {
        self.hint
    }

    /// The cells that the pack's warning is about, if the position is hopeless.
    pub fn warned_cells(&self) -> Option<&[Cell]> {
        self.hopeless_cells.as_deref()
    }

    /// Asks for a hint. Returns it if it is known at once, and otherwise starts a search.
    pub fn request(&mut self, game: &Game, status: &Status, context: &mut AppContext) -> Option<Hint> {
        if !takes_hints(status) || self.hint == Some(Hint::Searching) {
            return None;
        }
        let rules = game.rules();
        let known = match &rules.solver.up_to_date.hint {
            Some(function) => Some(suggestion_of(function, game, context)),
            // A search sees everything, so it must not stand in for a function that keeps the game's secrets.
            None if rules.solver.has_outdated_hint() && rules.has_hidden_information => Some(Hint::NoSuggestion),
            None => self.next_move_of_solution(game),
        };
        self.hint = Some(known.unwrap_or(Hint::Searching));
        // A par asks for the shortest win, so a hint towards a longer one would teach the wrong route.
        self.wants_shortest = game.has_par();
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
        let wants_shortest = self.wants_shortest;
        let request = SolveRequest { wants_shortest, max_bytes: limits::MAX_HINT_BYTES, ..SolveRequest::default() };
        let max_time = if wants_shortest { limits::MAX_SHORTEST_HINT_TIME } else { limits::MAX_HINT_TIME };
        let result = self.search.advance(game, request, max_time)?;
        if wants_shortest && matches!(result.verdict, Verdict::GaveUp(_)) {
            self.wants_shortest = false;
            return None;
        }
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
            turns_to_win: Some(solution.inputs.ticks() - played),
        })
    }

    /// Asks the pack, once for each position, whether the position is hopeless.
    fn evaluate(&mut self, game: &Game) -> Result<(), Diagnostic> {
        let solver = &game.rules().solver;
        if self.is_evaluated || self.has_evaluation_failed || solver.warning.is_none() {
            return Ok(());
        }
        let answer = game.with_read_only_scripts(|scripts| scripts.hopeless_cells(&solver.up_to_date)).result;
        self.is_evaluated = true;
        self.has_evaluation_failed = answer.is_err();
        self.hopeless_cells = answer?;
        Ok(())
    }
}

/// Asks the pack's `hint` function for a move. An error in it is shown as a warning, and the game goes on.
fn suggestion_of(function: &Named, game: &Game, context: &mut AppContext) -> Hint {
    let answer = game.with_read_only_scripts(|scripts| scripts.call_for_hint(function)).result;
    match context.warn_if_err(answer).flatten() {
        Some(input) => Hint::Move { input, turns_to_win: None },
        None => Hint::NoSuggestion,
    }
}
