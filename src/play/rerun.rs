//! Plays the same inputs under old and new rules side by side, to find where they part.

use std::collections::VecDeque;

use super::history::HistorySegment;
use super::play::Play;
use crate::game::{CompiledGame, Difference, Game, Output, RulesetMapping};
use crate::script::RuntimeOptions;
use crate::source::{Diagnostic, Report};

pub struct Rerun {
    /// The one being played comes first.
    stretches: VecDeque<HistorySegment>,
    comparison: RulesetMapping,
    pub old: Game,
    pub new: Play,
}

pub enum RerunResult {
    Same,
    Differs(Vec<Difference>),
}

impl Rerun {
    /// `stretches` is not empty, and starts at the tick where `new` stands.
    pub fn new(stretches: Vec<HistorySegment>, new: Play) -> Result<Rerun, Diagnostic> {
        let (old, comparison) = open(&stretches[0], &new)?;
        Ok(Rerun { stretches: stretches.into(), comparison, old, new })
    }

    /// Compares the present tick, and plays the next unless that settles it.
    pub fn step(&mut self) -> Output<Option<RerunResult>> {
        let differences = self.comparison.differences(&self.old, self.new.game());
        if !differences.is_empty() {
            return Output::silent(Ok(Some(RerunResult::Differs(differences))));
        }
        if let Err(fault) = self.follow_reload() {
            return Output::silent(Err(fault));
        }
        let Some(stretch) = self.stretches.front() else { return Output::silent(Ok(Some(RerunResult::Same))) };
        let old_tick = self.old.tick(stretch.inputs.after(self.new.tick())).hushed();
        let new_tick = old_tick.and_then(|()| self.new.redo().hushed());
        new_tick.map(|has_played| if has_played { None } else { Some(RerunResult::Same) })
    }

    /// At the end of a stretch, the old game goes on under the rules that came next.
    fn follow_reload(&mut self) -> Result<(), Diagnostic> {
        let done = self.new.tick();
        if self.stretches.pop_front_if(|stretch| done >= stretch.end).is_some()
            && let Some(next) = self.stretches.front()
        {
            let (old, comparison) = open(next, &self.new)?;
            self.old = old;
            self.comparison = comparison;
        }
        Ok(())
    }
}

fn open(stretch: &HistorySegment, new: &Play) -> Result<(Game, RulesetMapping), Diagnostic> {
    let options = RuntimeOptions { reuse: true, bot: None, ..new.game().compiled().options().clone() };
    let compiled = CompiledGame::unchecked(stretch.setup.clone(), options, &mut Report::default());
    let compiled = compiled.map_err(|_| Diagnostic::error("the earlier rules no longer compile"))?;
    Ok((Game::resume(&compiled, stretch.first.clone()), RulesetMapping::new(&stretch.setup.rules, new.game().rules())))
}

impl Play {
    /// Sets out to play the recorded inputs from tick 0 under the present rules. `None` if the rules have not changed.
    pub fn rerun(&self) -> Output<Option<Rerun>> {
        if self.past.is_empty() {
            return Output::silent(Ok(None));
        }
        Game::start(self.game.compiled(), self.seed).hushed().and_then(|game| {
            let new = Play::from_game(game, self.seed, self.history.inputs.clone()).with_assists_of(self);
            Output::silent(Rerun::new(self.past.clone(), new).map(Some))
        })
    }
}
