//! Has a bot play a level many times, a little in each frame.

use super::kit::EditorAssets;
use crate::game::{CompiledGame, FrameBudget, Game};
use crate::play::{Bot, LoadOptions, default_ticks};
use crate::source::{Diagnostic, Report};
use crate::world::Outcome;

/// Its games are those of `gridling simulate --games 100`.
pub struct Odds {
    pub bot: String,
    pub played: u64,
    pub won: u64,
    /// A script's error, after which no more games are played.
    pub fault: Option<Diagnostic>,
    compiled: CompiledGame,
    under_way: Option<(Game, Bot)>,
    budget: FrameBudget,
}

impl Odds {
    pub const GAMES: u64 = 100;

    pub fn new(level: &LoadOptions, bot: &str, kit: &EditorAssets) -> Result<Odds, Diagnostic> {
        let load_options = LoadOptions { bot: Some(bot.to_owned()), ..level.clone() };
        let compiled = Report::first_error_of(|report| load_options.load_with(kit.files(), kit.rules(), report))?;
        let budget = FrameBudget::default();
        Ok(Odds { bot: bot.to_owned(), played: 0, won: 0, fault: None, compiled, under_way: None, budget })
    }

    pub fn is_done(&self) -> bool {
        self.played == Odds::GAMES || self.fault.is_some()
    }

    pub fn go_on(&mut self) {
        let metrics = self.compiled.options().metrics.clone();
        let Some(deadline) = self.budget.begin_slice(&*metrics) else { return };
        while !self.is_done() {
            self.fault = self.play_tick().err();
            if deadline.has_passed() {
                break;
            }
        }
        self.budget.end_slice(&*metrics);
    }

    fn play_tick(&mut self) -> Result<(), Diagnostic> {
        let Some((game, bot)) = &mut self.under_way else {
            let game = Game::start(&self.compiled, self.played).result?;
            let bot = Bot::of(&game, self.played).ok_or_else(|| Diagnostic::error("the bot did not load"))?;
            self.under_way = Some((game, bot));
            return Ok(());
        };
        if !game.is_over() && game.state().tick < default_ticks(game.rules().clock) {
            let input = bot.input(game).result?;
            return game.tick(input).result;
        }
        self.won += u64::from(game.state().outcome() == Outcome::Won);
        self.played += 1;
        self.under_way = None;
        Ok(())
    }
}
