//! Runs validation, the solver and a bot on the current level in the background.

use std::time::Duration;

use crate::edit::{
    CharGrid, EditorAssets, LevelProblem, MapVersion, Solvability, SolvabilitySearch, Validation, WinRate,
    validate_level,
};
use crate::game::Game;
use crate::pack::Clock;
use crate::play::{LoadOptions, bots};
use crate::source::Diagnostic;
use crate::world::Cell;

/// After a validation, the next one waits this many times as long as it took, so that the window stays responsive.
const IDLE_FACTOR: u32 = 3;

/// What is known about the current level: its problems, whether it can be won, and how often a bot wins it.
#[derive(Default)]
pub struct LevelReview {
    seed: u64,
    win_rate: Option<WinRate>,
    /// The cells and index of the level that `validation` is for. `None` if the level or the rules have changed since.
    validated: Option<(CharGrid, usize)>,
    /// The latest result, which stays on screen until the next even if it is out of date.
    validation: Validation,
    idle_until: Duration,
    search: SolvabilitySearch,
    /// Which of the pack's bots was asked last.
    bot_index: usize,
}

impl LevelReview {
    pub fn new(seed: u64) -> LevelReview {
        LevelReview { seed, ..LevelReview::default() }
    }

    /// Restarts the review, unless this is the level that was validated last.
    pub fn set_level(&mut self, grid: &CharGrid, level: usize) {
        if !self.validated.as_ref().is_some_and(|(known, index)| known == grid && *index == level) {
            self.restart();
        }
    }

    pub fn restart(&mut self) {
        self.validated = None;
        self.search.restart();
        self.win_rate = None;
    }

    pub fn is_validation_due(&self, assets: &EditorAssets) -> bool {
        self.validated.is_none() && assets.load_options.platform.metrics.now() >= self.idle_until
    }

    /// Validates the level, unless that has been done already.
    pub fn validate(&mut self, grid: &CharGrid, version: &MapVersion, level: usize, assets: &EditorAssets) {
        if self.validated.is_some() {
            return;
        }
        let metrics = &assets.load_options.platform.metrics;
        let began = metrics.now();
        self.validation = validate_level(grid, version, level, self.seed, assets);
        let ended = metrics.now();
        self.idle_until = ended + (ended - began) * IDLE_FACTOR;
        self.validated = Some((grid.clone(), level));
    }

    /// Does one frame's share of the work. A bot runs before the solver, and neither runs while the user is painting.
    pub fn advance(&mut self, is_painting: bool) {
        let game = self.validation.playable.as_ref().map(|(_, game)| game);
        match &mut self.win_rate {
            Some(win_rate) if !win_rate.is_done() && !is_painting => win_rate.advance(),
            _ if is_painting || self.validated.is_none() => self.search.advance(None),
            _ => self.search.advance(game.filter(|game| takes_turns(game))),
        }
    }

    /// The seed on which a game with chance is validated and played.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn win_rate(&self) -> Option<&WinRate> {
        self.win_rate.as_ref()
    }

    /// The cell of the next problem after those at `cursor`, or else of the first.
    pub fn next_marked_cell(&self, cursor: Cell) -> Option<Cell> {
        let cells: Vec<Cell> = self.problems().iter().filter_map(|problem| problem.cell).collect();
        let next = cells.iter().rposition(|&cell| cell == cursor).map_or(0, |index| index + 1);
        cells.get(next).or(cells.first()).copied()
    }

    pub fn problems(&self) -> &[LevelProblem] {
        &self.validation.problems
    }

    pub fn has_errors(&self) -> bool {
        self.validation.playable.is_none()
    }

    /// What the solver has found. `None` if the level has errors, or the game runs in real time.
    pub fn solvability(&self) -> Option<&Solvability> {
        let (_, game) = self.validation.playable.as_ref()?;
        if takes_turns(game) { Some(self.search.solvability()) } else { None }
    }

    /// The level as a game of its own, or why it cannot be played.
    pub fn playable(&self) -> Result<&(LoadOptions, Game), Diagnostic> {
        let cause = self.problems().first().map_or("", |problem| &problem.message);
        self.validation
            .playable
            .as_ref()
            .ok_or_else(|| Diagnostic::error(format!("This cannot be played yet: {cause}")))
    }

    /// Starts the bot that was asked last, or the next bot if that one has already played this level.
    pub fn ask_bot(&mut self, assets: &EditorAssets) -> Result<(), Diagnostic> {
        if self.win_rate.is_some() {
            self.bot_index += 1;
        }
        let bots = bots(assets.files(), assets.rules());
        let (name, _) =
            bots.get(self.bot_index % bots.len().max(1)).ok_or_else(|| Diagnostic::error("There is no bot."))?;
        self.win_rate = Some(WinRate::new(&self.playable()?.0, name, assets)?);
        Ok(())
    }
}

fn takes_turns(game: &Game) -> bool {
    game.rules().clock != Clock::RealTime
}
