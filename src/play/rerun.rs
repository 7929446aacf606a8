//! Plays the same inputs under old and new rules side by side, to find the first tick at which they differ.

use std::collections::VecDeque;

use super::history::HistorySegment;
use super::play::Play;
use crate::game::{CompiledGame, Difference, Game, Output, RulesetMapping};
use crate::script::RuntimeOptions;
use crate::source::{Diagnostic, Report};

/// A comparison under way between a game under its earlier rules, `old`, and under the present rules, `new`.
pub struct Rerun {
    /// The segments that are left, starting with the one that is being played.
    segments: VecDeque<HistorySegment>,
    mapping: RulesetMapping,
    pub old: Game,
    pub new: Play,
}

pub enum RerunResult {
    Same,
    Differs(Vec<Difference>),
}

impl Rerun {
    /// `segments` must not be empty, and must start at the present tick of `new`.
    pub fn new(segments: Vec<HistorySegment>, new: Play) -> Result<Rerun, Diagnostic> {
        let (old, mapping) = resume_segment(&segments[0], &new)?;
        Ok(Rerun { segments: segments.into(), mapping, old, new })
    }

    /// Compares the two games, and plays the next tick in both. Returns the result once it is known.
    pub fn step(&mut self) -> Output<Option<RerunResult>> {
        let differences = self.mapping.differences(&self.old, self.new.game());
        if !differences.is_empty() {
            return Output::silent(Ok(Some(RerunResult::Differs(differences))));
        }
        if let Err(error) = self.switch_segment_if_ended() {
            return Output::silent(Err(error));
        }
        let Some(segment) = self.segments.front() else { return Output::silent(Ok(Some(RerunResult::Same))) };
        let old_tick = self.old.tick(segment.inputs.input_after_tick(self.new.tick())).muted();
        let new_tick = old_tick.and_then(|()| self.new.redo().muted());
        new_tick.map(|has_played| if has_played { None } else { Some(RerunResult::Same) })
    }

    /// At the end of a segment, moves the old game on to the rules that came next.
    fn switch_segment_if_ended(&mut self) -> Result<(), Diagnostic> {
        let tick = self.new.tick();
        if self.segments.pop_front_if(|segment| tick >= segment.end).is_some()
            && let Some(next) = self.segments.front()
        {
            (self.old, self.mapping) = resume_segment(next, &self.new)?;
        }
        Ok(())
    }
}

fn resume_segment(segment: &HistorySegment, new: &Play) -> Result<(Game, RulesetMapping), Diagnostic> {
    let options = RuntimeOptions { reuse: true, bot: None, ..new.game().compiled().options().clone() };
    let compiled = CompiledGame::unchecked(segment.setup.clone(), options, &mut Report::default());
    let compiled = compiled.map_err(|_| Diagnostic::error("the earlier rules no longer compile"))?;
    Ok((Game::resume(&compiled, segment.first.clone()), RulesetMapping::new(&segment.setup.rules, new.game().rules())))
}
