//! Records decisions for the debug overlay and the inspector.

use std::collections::BTreeMap;

use crate::limits;
use crate::pack::Rules;
use crate::script::{DebugMark, Decision, DecisionInputs, Intent, LoadedScripts, Observation, TraceLevel};
use crate::world::{Cell, Entity, EntityKey, Slot, Value, Way, World};

/// Marks are kept for at most this many entities, since more would only hide the board.
const MAX_MARKED_ENTITIES: usize = 256;

/// Says which decisions to record, and holds the records. It is off by default, so that normal play pays nothing.
#[derive(Default)]
pub struct DecisionProbe {
    /// The marks of each entity's latest decision, or `None` if marks are not wanted.
    pub marks: Option<BTreeMap<EntityKey, Vec<DebugMark>>>,
    /// The id of the entity whose decisions are traced.
    pub subject: Option<u32>,
    /// The subject's latest decision.
    pub latest_decision: Option<DecisionTrace>,
    /// The subject's latest decision in which it had more than one way to go.
    pub latest_free_choice: Option<DecisionTrace>,
}

/// One decision: where it was made, what it read and what it chose.
#[derive(Clone)]
pub struct DecisionTrace {
    pub tick: u64,
    pub function: String,
    /// Where the function is defined, as file, line and column.
    pub location: String,
    pub from: Cell,
    pub observations: Vec<Observation>,
    pub marks: Vec<DebugMark>,
    pub choice: String,
    /// The cell that the entity chose to move to.
    pub towards: Option<Cell>,
    /// Whether the entity took the only way forward, as in a corridor.
    pub is_forced: bool,
    pub inputs: Option<DecisionInputs>,
}

impl DecisionProbe {
    pub fn is_on(&self) -> bool {
        self.marks.is_some() || self.subject.is_some()
    }

    pub fn all_marks(&self) -> Vec<DebugMark> {
        self.marks.iter().flat_map(BTreeMap::values).flatten().copied().take(limits::MAX_DEBUG_MARKS).collect()
    }

    #[inline]
    pub fn trace_level(&self, key: EntityKey) -> TraceLevel {
        match self.marks {
            _ if self.subject == Some(key.id) => TraceLevel::Everything,
            Some(_) => TraceLevel::Marks,
            None => TraceLevel::None,
        }
    }

    pub fn record(&mut self, scripts: &LoadedScripts, world: &World, slot: Slot, function: &str, decision: &Decision) {
        let entity = world.entity(slot);
        let Decision { intent, marks, observations, inputs } = decision;
        if let Some(all) = &mut self.marks {
            if marks.is_empty() {
                all.remove(&entity.key);
            } else if all.len() < MAX_MARKED_ENTITIES || all.contains_key(&entity.key) {
                all.insert(entity.key, marks.clone());
            }
        }
        if self.subject != Some(entity.key.id) {
            return;
        }
        let show = |value: &Value| scripts.setup.rules.format_value(value);
        let (choice, way) = match intent {
            Intent::Stay => ("stay".to_owned(), None),
            Intent::Move(way) => (format!("move {}", way.name()), Some(*way)),
            Intent::Act(action) => {
                (format!("{}({})", action.hook, action.arguments.iter().map(show).collect::<Vec<_>>().join(", ")), None)
            }
        };
        let is_forced = way.is_some_and(|way| is_only_way_forward(way, entity, world, &scripts.setup.rules));
        self.latest_decision = Some(DecisionTrace {
            tick: world.state().tick,
            function: function.to_owned(),
            location: scripts.function_span(function, 2).map(|span| span.to_string()).unwrap_or_default(),
            from: entity.cell,
            observations: observations.clone(),
            marks: marks.clone(),
            choice,
            towards: way.map(|way| world.state().grid_size.next(entity.cell, way)),
            is_forced,
            inputs: inputs.clone(),
        });
        if !is_forced {
            self.latest_free_choice.clone_from(&self.latest_decision);
        }
    }
}

/// Whether every other direction is blocked, or leads back.
fn is_only_way_forward(way: Way, entity: &Entity, world: &World, rules: &Rules) -> bool {
    let blockers = rules.kinds[entity.key.kind].blocked_by;
    let is_open = |way: Way| world.is_open(world.state().grid_size.next(entity.cell, way), blockers);
    let back = entity.heading.map(|heading| heading.turned(2));
    rules.board.ways().iter().all(|&other| other == way || Some(other) == back || !is_open(other))
}
