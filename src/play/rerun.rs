//! Plays the same inputs under old and new rules side by side, to find where they part.

use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

use super::Play;
use crate::game::{Comparison, Difference, Game, InputLog};
use crate::pack::{Diagnostic, Report, Setup};
use crate::script::{Options, Runtime};
use crate::world::State;

/// A part of a game that was played under one set of rules.
#[derive(Clone)]
pub struct Stretch {
    pub setup: Arc<Setup>,
    pub first: State,
    pub inputs: InputLog,
    pub end: u64,
}

pub struct Rerun {
    /// The one being played comes first.
    stretches: VecDeque<Stretch>,
    comparison: Comparison,
    pub old: Game,
    pub new: Play,
}

pub enum Verdict {
    Same,
    Differs(Vec<Difference>),
}

impl Rerun {
    /// `stretches` is not empty, and starts at the tick where `new` stands.
    pub fn new(stretches: Vec<Stretch>, new: Play) -> Result<Rerun, Diagnostic> {
        let (old, comparison) = open(&stretches[0], &new)?;
        Ok(Rerun { stretches: stretches.into(), comparison, old, new })
    }

    /// Compares the present tick, and plays the next if there is no verdict yet.
    pub fn step(&mut self) -> Result<Option<Verdict>, Diagnostic> {
        let differences = self.comparison.differences(&self.old, self.new.game());
        if !differences.is_empty() {
            return Ok(Some(Verdict::Differs(differences)));
        }
        let done = self.new.tick();
        if self.stretches.pop_front_if(|stretch| done >= stretch.end).is_some() {
            let Some(next) = self.stretches.front() else { return Ok(Some(Verdict::Same)) };
            (self.old, self.comparison) = open(next, &self.new)?;
        }
        let Some(stretch) = self.stretches.front() else { return Ok(Some(Verdict::Same)) };
        self.old.tick(stretch.inputs.after(done))?;
        let has_more = self.new.redo()?;
        self.new.game().runtime().take_printed();
        Ok((!has_more).then_some(Verdict::Same))
    }
}

fn open(stretch: &Stretch, new: &Play) -> Result<(Game, Comparison), Diagnostic> {
    let runtime = Runtime::new(stretch.setup.clone(), Options::default(), &mut Report::default());
    let runtime = runtime.map_err(|_| Diagnostic::error("the earlier rules no longer compile"))?;
    Ok((
        Game::resume(&Rc::new(runtime), stretch.first.clone()),
        Comparison::new(&stretch.setup.rules, new.game().rules()),
    ))
}
