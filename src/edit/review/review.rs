//! Runs validation, the solver and a bot on the current level, a little in each frame.

use std::time::Duration;

use super::validation::{LevelProblem, Validation, validate_level};
use crate::edit::assets::EditorAssets;
use crate::edit::document::Document;
use crate::edit::painting::CharGrid;
use crate::game::{CompiledGame, FrameBudget, Game};
use crate::limits;
use crate::pack::{Clock, LevelData};
use crate::play::{Bot, LoadOptions, default_bot_ticks, list_bots};
use crate::search::{SlicedSearch, SolveRequest, Verdict};
use crate::source::{Diagnostic, Report};
use crate::world::{Cell, Outcome};

/// After a validation, the next one waits this many times as long as it took, so that the window stays responsive.
const IDLE_FACTOR: u32 = 3;

/// What the solver has found so far. Each number is the length of a solution, in moves.
#[derive(Default)]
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
    /// A script failed during the search.
    Failed(Diagnostic),
}

/// What is known about the current level: its problems, whether it can be won, and how often a bot wins it.
#[derive(Default)]
pub struct LevelReview {
    seed: u64,
    win_rate: Option<WinRate>,
    /// The cells, data and index of the level that `validation` is for. `None` if it or the rules have changed since.
    validated: Option<(CharGrid, LevelData, usize)>,
    /// The latest result, which stays on screen until the next even if it is out of date.
    validation: Validation,
    idle_until: Duration,
    search: SlicedSearch,
    solvability: Solvability,
    /// Which of the pack's bots was asked last.
    bot_index: usize,
}

impl LevelReview {
    pub fn new(seed: u64) -> LevelReview {
        LevelReview { seed, ..LevelReview::default() }
    }

    /// Restarts the review, unless this is the level that was validated last.
    pub fn set_level(&mut self, grid: &CharGrid, document: &Document) {
        let (level, data) = (document.level(), document.version().data(document.level()));
        if !self.validated.as_ref().is_some_and(|known| (&known.0, &known.1, known.2) == (grid, &data, level)) {
            self.restart();
        }
    }

    pub fn restart(&mut self) {
        self.validated = None;
        self.search.stop();
        self.solvability = Solvability::Searching;
        self.win_rate = None;
    }

    pub fn is_validation_due(&self, assets: &EditorAssets) -> bool {
        self.validated.is_none() && assets.load_options.platform.metrics.now() >= self.idle_until
    }

    /// Validates the level, unless that has been done already.
    pub fn validate(&mut self, grid: &CharGrid, document: &Document, assets: &EditorAssets) {
        if self.validated.is_some() {
            return;
        }
        let metrics = &assets.load_options.platform.metrics;
        let began = metrics.now();
        self.validation = validate_level(grid, document, self.seed, assets);
        let ended = metrics.now();
        self.idle_until = ended + (ended - began) * IDLE_FACTOR;
        self.validated = Some((grid.clone(), document.version().data(document.level()), document.level()));
    }

    /// Does one frame's share of the work. A bot runs before the solver, and neither runs while the user is painting.
    pub fn advance(&mut self, is_painting: bool) {
        if !is_painting && let Some(win_rate) = self.win_rate.as_mut().filter(|win_rate| !win_rate.is_done()) {
            win_rate.advance();
            return;
        }
        self.search.free_some_memory();
        if !is_painting && self.validated.is_some() {
            self.advance_search();
        }
    }

    /// Looks for any solution, and then for the shortest.
    fn advance_search(&mut self) {
        let Some((_, game)) = self.validation.playable.as_ref().filter(|(_, game)| takes_turns(game)) else { return };
        let known = match self.solvability {
            Solvability::Searching => None,
            Solvability::Improving(moves) => Some(moves),
            _ => return,
        };
        let max_bytes = limits::MAX_EDITOR_SEARCH_BYTES;
        let request = SolveRequest { wants_shortest: known.is_some(), max_bytes, ..SolveRequest::default() };
        let Some(result) = self.search.advance(game, request, limits::MAX_EDITOR_SEARCH_TIME) else { return };
        let moves = result.inputs.ticks();
        self.solvability = match (result.verdict, known) {
            (Verdict::Solved { is_shortest: true }, _) => Solvability::Exactly(moves),
            (Verdict::Solved { .. }, None) => Solvability::Improving(moves),
            (Verdict::Failed(error), _) => Solvability::Failed(error),
            (_, Some(known)) => Solvability::AtMost(known),
            (Verdict::Unsolvable, None) => Solvability::Unsolvable,
            (Verdict::GaveUp(_), None) => Solvability::Unknown,
        };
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
        let cells: Vec<Cell> = self.problems().iter().flat_map(|problem| &problem.cells).copied().collect();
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
        if takes_turns(game) { Some(&self.solvability) } else { None }
    }

    /// The level as a game of its own, or why it cannot be played.
    pub fn playable(&self) -> Result<&(LoadOptions, Game), String> {
        let cause = self.problems().first().map_or("", |problem| &problem.message);
        self.validation.playable.as_ref().ok_or_else(|| format!("This cannot be played yet: {cause}"))
    }

    /// Starts the bot that was asked last, or the next bot if that one has already played this level.
    pub fn ask_bot(&mut self, assets: &EditorAssets) -> Result<(), String> {
        if self.win_rate.is_some() {
            self.bot_index += 1;
        }
        let bots = list_bots(assets.files(), assets.rules());
        let (name, _) = bots.get(self.bot_index % bots.len().max(1)).ok_or("There is no bot.")?;
        self.win_rate = Some(WinRate::new(&self.playable()?.0, name, assets).map_err(|error| error.message)?);
        Ok(())
    }
}

fn takes_turns(game: &Game) -> bool {
    game.rules().clock != Clock::RealTime
}

/// Counts a bot's wins in one level. The games are the same as those of `gridling simulate --games 100`.
pub struct WinRate {
    pub bot: String,
    pub played: u64,
    pub won: u64,
    /// A script's error, after which no more games are played.
    pub error: Option<Diagnostic>,
    compiled: CompiledGame,
    /// The game in progress.
    current: Option<(Game, Bot)>,
    budget: FrameBudget,
}

impl WinRate {
    pub const GAMES: u64 = 100;

    pub fn new(level: &LoadOptions, bot: &str, assets: &EditorAssets) -> Result<WinRate, Diagnostic> {
        let load_options = LoadOptions { bot: Some(bot.to_owned()), ..level.clone() };
        let compiled = Report::first_error_of(|report| load_options.load_with(assets.files(), assets.rules(), report))?;
        let budget = FrameBudget::default();
        Ok(WinRate { bot: bot.to_owned(), played: 0, won: 0, error: None, compiled, current: None, budget })
    }

    pub fn is_done(&self) -> bool {
        self.played == WinRate::GAMES || self.error.is_some()
    }

    /// Plays for one frame's share of time.
    pub fn advance(&mut self) {
        let metrics = self.compiled.options().metrics.clone();
        let Some(deadline) = self.budget.begin_slice(&*metrics) else { return };
        while !self.is_done() {
            self.error = self.play_tick().err();
            if deadline.has_passed() {
                break;
            }
        }
        self.budget.end_slice(&*metrics);
    }

    fn play_tick(&mut self) -> Result<(), Diagnostic> {
        let Some((game, bot)) = &mut self.current else {
            let game = Game::start(&self.compiled, self.played).result?;
            let bot = Bot::of(&game, self.played).ok_or_else(|| Diagnostic::error("the bot did not load"))?;
            self.current = Some((game, bot));
            return Ok(());
        };
        if !game.is_over() && game.state().tick < default_bot_ticks(game.rules().clock) {
            let input = bot.input(game).result?;
            return game.tick(input).result;
        }
        self.won += u64::from(game.state().outcome() == Outcome::Won);
        self.played += 1;
        self.current = None;
        Ok(())
    }
}
