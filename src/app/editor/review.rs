//! Keeps the verdicts of `validate`, the solver and a bot up with the level that is on show.

use std::time::Duration;

use crate::edit::{EditorAssets, Finding, Grid, Judgement, Odds, Prospect, Version, Winnability, judge};
use crate::game::Game;
use crate::pack::Clock;
use crate::play::{LoadOptions, bots};
use crate::source::Diagnostic;

/// After a check, the window is left alone for so many times as long as that took.
const REST_AFTER_CHECK: u32 = 3;

pub struct Review {
    pub seed: u64,
    pub odds: Option<Odds>,
    /// The level, and its place in the file.
    subject: Option<(Grid, usize)>,
    /// A stale one stays on show until the next check.
    judgement: Judgement,
    is_stale: bool,
    resting_until: Duration,
    winnability: Winnability,
    /// The place of the last bot asked among the pack's bots.
    bot: usize,
}

impl Review {
    pub fn new(seed: u64) -> Review {
        Review {
            seed,
            odds: None,
            subject: None,
            judgement: Judgement::default(),
            is_stale: true,
            resting_until: Duration::ZERO,
            winnability: Winnability::default(),
            bot: 0,
        }
    }

    pub fn follow(&mut self, grid: &Grid, level: usize) {
        if !self.subject.as_ref().is_some_and(|(known, place)| known == grid && *place == level) {
            self.start_again();
        }
    }

    pub fn start_again(&mut self) {
        self.is_stale = true;
        self.subject = None;
        self.winnability.start_again();
        self.odds = None;
    }

    pub fn is_due(&self, kit: &EditorAssets) -> bool {
        self.is_stale && kit.load_options.platform.metrics.now() >= self.resting_until
    }

    /// Does nothing if the level has been judged already.
    pub fn judge(&mut self, grid: &Grid, version: &Version, level: usize, kit: &EditorAssets) {
        if !self.is_stale {
            return;
        }
        let metrics = &kit.load_options.platform.metrics;
        let began = metrics.now();
        self.judgement = judge(grid, version, level, self.seed, kit);
        let ended = metrics.now();
        self.resting_until = ended + (ended - began) * REST_AFTER_CHECK;
        self.subject = Some((grid.clone(), level));
        self.is_stale = false;
    }

    /// A frame's share of the work. A bot that was asked comes before the solver, and drawing before both.
    pub fn think(&mut self, is_drawing: bool) {
        let game = self.judgement.playable.as_ref().map(|(_, game)| game);
        match &mut self.odds {
            Some(odds) if !odds.is_done() && !is_drawing => odds.go_on(),
            _ => self.winnability.think(game.filter(|game| takes_turns(game) && !self.is_stale && !is_drawing)),
        }
    }

    pub fn findings(&self) -> &[Finding] {
        &self.judgement.findings
    }

    pub fn is_refused(&self) -> bool {
        self.judgement.playable.is_none()
    }

    /// `None` where the solver has nothing to say.
    pub fn prospect(&self) -> Option<&Prospect> {
        self.judgement.playable.as_ref().filter(|(_, game)| takes_turns(game)).map(|_| &self.winnability.prospect)
    }

    /// The level as a game of its own, or why it is none.
    pub fn playable(&self) -> Result<&(LoadOptions, Game), Diagnostic> {
        let cause = self.findings().first().map_or("", |finding| &finding.message);
        self.judgement.playable.as_ref().ok_or_else(|| Diagnostic::error(format!("This cannot be played yet: {cause}")))
    }

    /// Asks the bot that was asked last, or the next one if that has played this level.
    pub fn ask_bot(&mut self, kit: &EditorAssets) -> Result<(), Diagnostic> {
        self.bot += usize::from(self.odds.is_some());
        let bots = bots(kit.files(), kit.rules());
        let (name, _) = bots.get(self.bot % bots.len().max(1)).ok_or_else(|| Diagnostic::error("There is no bot."))?;
        self.odds = Some(Odds::new(&self.playable()?.0, name, kit)?);
        Ok(())
    }
}

fn takes_turns(game: &Game) -> bool {
    game.rules().clock != Clock::RealTime
}
