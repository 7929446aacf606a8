//! Works out a hint for the moment on screen, a little in each frame, and whether that moment is hopeless.

use crate::game::Game;
use crate::limits;
use crate::script::Evaluation;
use crate::search::{SearchResult, SlicedSearch, SolveRequest, Verdict};
use crate::source::Diagnostic;
use crate::world::Input;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    Thinking,
    Move {
        input: Input,
        turns_to_win: u64,
    },
    NoWay,
    CannotTell,
    /// The search has met a script's error.
    Failed,
}

#[derive(Default)]
pub struct Adviser {
    pub hint: Option<Hint>,
    search: SlicedSearch,
    /// Hints keep to it for as long as the player does, since each new search might set out another way.
    solution: Option<SearchResult>,
    /// `None` until this moment has been judged.
    is_hopeless: Option<bool>,
    has_judging_failed: bool,
}

impl Adviser {
    pub fn leave_tick(&mut self) {
        self.hint = None;
        self.is_hopeless = None;
        self.search.stop();
    }

    /// For another game, or other rules.
    pub fn forget(&mut self) {
        self.leave_tick();
        self.solution = None;
        self.has_judging_failed = false;
    }

    pub fn ask(&mut self, game: &Game) {
        if self.hint != Some(Hint::Thinking) {
            self.hint = self.known_move(game).or(Some(Hint::Thinking));
        }
    }

    fn known_move(&self, game: &Game) -> Option<Hint> {
        let solution = self.solution.as_ref()?;
        let done = solution.turns_to(game)?;
        Some(Hint::Move { input: solution.inputs.after(done), turns_to_win: solution.inputs.ticks() - done })
    }

    /// A frame's share of the search. It fails with a script's error that the search has met.
    pub fn think(&mut self, game: &Game) -> Result<(), Diagnostic> {
        self.search.shed();
        if self.hint != Some(Hint::Thinking) {
            return Ok(());
        }
        let request = SolveRequest { max_bytes: limits::HINT_BYTES, ..SolveRequest::default() };
        let Some(answer) = self.search.go_on(game, request, limits::HINT_TIME) else { return Ok(()) };
        self.hint = Some(Hint::CannotTell);
        match answer.verdict {
            Verdict::Solved { .. } => {
                self.solution = Some(answer);
                self.hint = self.known_move(game).or(self.hint);
            }
            Verdict::Unsolvable => self.hint = Some(Hint::NoWay),
            Verdict::GaveUp(_) => {}
            Verdict::Failed(_) => {
                self.hint = Some(Hint::Failed);
                return answer.fault(game.rules()).map_or(Ok(()), Err);
            }
        }
        Ok(())
    }

    /// Asks the pack once for each moment, and never again after a fault.
    pub fn judge(&mut self, game: &Game) -> Result<(), Diagnostic> {
        let solver = &game.rules().solver;
        if self.is_hopeless.is_some() || self.has_judging_failed || solver.warning.is_none() {
            return Ok(());
        }
        let appraisal =
            game.with_read_only_scripts(|read_only_scripts| read_only_scripts.appraise(&solver.current)).result;
        self.has_judging_failed = appraisal.is_err();
        self.is_hopeless = Some(appraisal? == Evaluation::Hopeless);
        Ok(())
    }

    pub fn is_hopeless(&self) -> bool {
        self.is_hopeless == Some(true)
    }
}
