//! Carries a game in progress over to new rules.

use super::history::HistorySegment;
use super::play::Play;
use super::replay::StoredState;
use crate::game::{CompiledGame, Game, Output};
use crate::pack::{Rules, Setup};
use crate::source::Diagnostic;

/// How many earlier sets of rules are remembered for comparing. The earliest matter, as they differ first.
const MAX_STRETCHES: usize = 4;

/// What a reload did to the game in progress.
pub enum Reloaded {
    /// With whatever the new rules have no place for.
    Kept(Vec<String>),
    Restarted {
        cause: String,
        former: Box<Play>,
    },
}

impl Play {
    /// Starts a new stretch of history there. After a fault the game goes on under its old rules.
    pub fn reload(&mut self, compiled: &CompiledGame) -> Output<Reloaded> {
        let old = self.game.setup();
        if old.plays_like(&compiled.setup) {
            self.game = Game::resume(compiled, self.game.state().clone());
            return Output::silent(Ok(Reloaded::Kept(Vec::new())));
        }
        let lines_under = |setup: &Setup| setup.map_of(self.game.state()).map(|map| map.map(|map| map.lines.clone()));
        match lines_under(&compiled.setup) {
            Err(fault) => return Output::silent(Err(fault)),
            new if new != lines_under(old) => return self.restart_under(compiled, "the map changed".to_owned()),
            Ok(_) => {}
        }
        if self.tick() == 0 {
            return Game::start(compiled, self.seed).map(|game| {
                self.go_on_with(game);
                Reloaded::Kept(Vec::new())
            });
        }
        let fit = match self.game.snapshot().fit(compiled) {
            Ok(fit) => fit,
            Err(cause) => return self.restart_under(compiled, cause),
        };
        let variables = lost_variables(&old.rules, &compiled.setup.rules);
        let mut dropped: Vec<String> = fit.dropped.into_iter().collect();
        dropped.extend(variables.iter().map(|name| format!("the variable `{name}`")));
        if !dropped.is_empty()
            && let Some(fault) = sign_of_a_typo(compiled, &variables)
        {
            return Output::silent(Err(fault.note(format!("the game in progress would lose {}", dropped.join(", ")))));
        }
        self.go_on_with(Game::resume(compiled, fit.state));
        Output::silent(Ok(Reloaded::Kept(dropped)))
    }

    fn restart_under(&mut self, compiled: &CompiledGame, cause: String) -> Output<Reloaded> {
        Play::start(compiled, self.seed)
            .map(|play| Reloaded::Restarted { cause, former: Box::new(std::mem::replace(self, play)) })
    }

    fn go_on_with(&mut self, game: Game) {
        let old = self.game.setup().clone();
        let mut past = std::mem::take(&mut self.past);
        let start = self.history.first().tick;
        let end = self.history.inputs.ticks();
        // Stretches that have joined the history play the same under its rules.
        past.retain(|stretch| stretch.first.tick < start);
        let follows_on = past.last().map_or(start == 0, |last| self.has_advanced && last.end == start);
        if follows_on && end > start && past.len() < MAX_STRETCHES {
            past.push(HistorySegment {
                setup: old.clone(),
                first: self.history.first().clone(),
                inputs: self.history.inputs.clone(),
                end,
            });
        }
        let inputs = self.history.inputs.translated(&old.rules, game.rules());
        let backlog = self.backlog.under_new_rules(StoredState::of(game.state(), game.rules()));
        *self = Play {
            past,
            was_edited: game.state().tick > 0,
            assists: self.assists,
            furthest_level: self.furthest_level,
            ticks_played: self.ticks_played,
            changes_of_rules: self.changes_of_rules + 1,
            ..Play::with_backlog(game, self.seed, inputs, backlog)
        };
    }
}

/// What the scripts still speak of was most likely dropped by mistake.
fn sign_of_a_typo(compiled: &CompiledGame, lost_variables: &[&str]) -> Option<Diagnostic> {
    if let Some(fault) = compiled.lint().errors().next() {
        return Some(fault.clone());
    }
    compiled.use_of_undeclared(lost_variables)
}

fn lost_variables<'a>(old: &'a Rules, new: &Rules) -> Vec<&'a str> {
    let of_game = old.variables.iter().map(|variable| &variable.name.name).filter(|name| new.variable(name).is_err());
    let of_entities = old.kinds.variables.iter().filter(|name| !new.kinds.variables.contains(name));
    let of_cells = old.cell_variables.iter().map(|variable| &variable.name.name);
    let of_cells = of_cells.filter(|name| new.cell_variable(name).is_err());
    of_game.chain(of_entities).chain(of_cells).map(|name| name.as_str()).collect()
}
