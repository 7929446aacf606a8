//! Listens in on decisions, for the debug overlay and the inspector.

use std::collections::BTreeMap;
use std::fmt;

use crate::limits;
use crate::script::{Decision, Detail, Intent, Mark, Observation, Runtime};
use crate::source::visible;
use crate::world::{Cell, EntityKey, Slot, Value, World};

/// The marks of more entities than this would only hide the board.
const MOST_MARKED_ENTITIES: usize = 256;

/// Off by default, so that normal play pays nothing.
#[derive(Debug, Default)]
pub struct Probe {
    /// The marks of each entity's latest decision, when they are wanted.
    pub marks: Option<BTreeMap<EntityKey, Vec<Mark>>>,
    /// The id of an entity whose decisions are to be explained.
    pub subject: Option<u32>,
    pub explanation: Option<Explanation>,
}

/// One decision: where it was made, what it read and what it chose.
#[derive(Clone, Debug)]
pub struct Explanation {
    pub tick: u64,
    pub function: String,
    pub place: String,
    pub from: Cell,
    pub observations: Vec<Observation>,
    pub marks: Vec<Mark>,
    pub choice: String,
    /// The cell that it chose to move to.
    pub towards: Option<Cell>,
}

impl Probe {
    pub fn is_on(&self) -> bool {
        self.marks.is_some() || self.subject.is_some()
    }

    pub fn all_marks(&self) -> Vec<Mark> {
        self.marks.iter().flat_map(BTreeMap::values).flatten().copied().take(limits::MARKS).collect()
    }

    #[inline]
    pub(super) fn detail(&self, key: EntityKey) -> Detail {
        match self.marks {
            _ if self.subject == Some(key.id) => Detail::Everything,
            Some(_) => Detail::Marks,
            None => Detail::None,
        }
    }

    pub(super) fn record(&mut self, runtime: &Runtime, world: &World, slot: Slot, function: &str, decision: &Decision) {
        let entity = world.entity(slot);
        let Decision { intent, marks, observations } = decision;
        match &mut self.marks {
            Some(all) if marks.is_empty() => _ = all.remove(&entity.key),
            Some(all) if all.len() < MOST_MARKED_ENTITIES || all.contains_key(&entity.key) => {
                _ = all.insert(entity.key, marks.clone())
            }
            _ => {}
        }
        if self.subject != Some(entity.key.id) {
            return;
        }
        let show = |value: &Value| runtime.setup.rules.show(value);
        let (choice, way) = match intent {
            Intent::Stay => ("stay".to_owned(), None),
            Intent::Move(way) => (format!("move {}", way.name()), Some(*way)),
            Intent::Act(action) => {
                (format!("{}({})", action.hook, action.arguments.iter().map(show).collect::<Vec<_>>().join(", ")), None)
            }
        };
        self.explanation = Some(Explanation {
            tick: world.state().tick,
            function: function.to_owned(),
            place: runtime.place_of(function, 2).map(|span| span.to_string()).unwrap_or_default(),
            from: entity.cell,
            observations: observations.clone(),
            marks: marks.clone(),
            choice,
            towards: way.map(|way| world.state().shape.next(entity.cell, way)),
        });
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "decided in tick {} at {}: {}", self.tick, self.from, visible(&self.choice))?;
        writeln!(f, "by `{}` at {}", self.function, self.place)?;
        self.observations
            .iter()
            .try_for_each(|seen| writeln!(f, "  read {}: {}", visible(&seen.question), visible(&seen.answer)))
    }
}
