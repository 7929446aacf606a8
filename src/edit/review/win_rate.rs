//! Has a bot play a level many times, a little in each frame.

use crate::edit::assets::EditorAssets;
use crate::game::{CompiledGame, FrameBudget, Game};
use crate::play::{Bot, LoadOptions, default_ticks};
use crate::source::{Diagnostic, Report};
use crate::world::Outcome;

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
        if !game.is_over() && game.state().tick < default_ticks(game.rules().clock) {
            let input = bot.input(game).result?;
            return game.tick(input).result;
        }
        self.won += u64::from(game.state().outcome() == Outcome::Won);
        self.played += 1;
        self.current = None;
        Ok(())
    }
}
