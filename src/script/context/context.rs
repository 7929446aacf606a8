//! What the API works on while a script runs, and what the run leaves behind.

use std::rc::Rc;
use std::sync::Arc;

use index_vec::IndexVec;
use smol_str::SmolStr;

use crate::limits;
use crate::pack::{Map, Rules, Setup};
use crate::script::cache::{ConvertedValues, Observation, RandomDraw, ReadLog, UncacheableReason};
use crate::script::interop::{SwitchCases, WriteBacks};
use crate::script::link::{Natives, Symbols, Visibility};
use crate::script::meter::Meter;
use crate::script::syntax::SourceMap;
use crate::script::value::{
    BoardChange, CellRef, DebugMark, EmittedEvent, EntityRef, Field, Made, Mover, Predicate, Query, ScriptError,
    ScriptResult, StepKind, Viewpoint,
};
use crate::source::{LayerId, Report, printable};
use crate::world::{Cell, EntityKey, GridSize, Input, KindId, KindSet, Random, Slot, State, Value, Way, World};

/// The inspector lists no more than this of one decision's reads.
const MAX_OBSERVATIONS: usize = 256;

/// Why a script is running, which settles what it may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CallRole {
    Hook,
    Decision,
    Validation,
    /// Draws, or plays as a bot.
    ReadOnlyScripts,
}

pub struct ScriptContext {
    pub setup: Arc<Setup>,
    pub meter: Rc<Meter>,
    pub symbols: Rc<Symbols>,
    pub cases: Rc<SwitchCases>,
    /// The layer of the script that is calling the API. It is only set for a declaration that `needs_caller`.
    pub caller: LayerId,
    pub role: CallRole,
    /// Lent for the length of a call. In between it is an empty stand-in.
    pub world: Rc<World>,
    pub random: Random,
    pub input: Input,
    pub mover: Mover,
    pub log: ReadLog,
    pub observations: Option<Vec<Observation>>,
    pub marks: Option<Vec<DebugMark>>,
    pub has_marks: bool,
    pub is_tick_stopped: bool,
    /// Whether the rules have ever read an entity's id. It is never cleared, since a cached call would not set it again.
    pub has_read_ids: bool,
    /// Whether a hook has ever called `reset`, which reads an entity's home.
    pub has_called_reset: bool,
    pub events: Vec<EmittedEvent>,
    /// Entities that a hook stepped into another cell.
    pub arrivals: Vec<EntityKey>,
    /// The further steps that hooks have asked for.
    pub steps: Vec<StepKind>,
    pub board_change: Option<Box<BoardChange>>,
    /// The one that `validate` is judging.
    pub judged_map: Option<Arc<Map>>,
    pub loans: WriteBacks,
    pub fetched: ConvertedValues,
    pub printed: Vec<String>,
    pub findings: Report,
}

impl ScriptContext {
    pub fn new(setup: Arc<Setup>, meter: Rc<Meter>) -> ScriptContext {
        ScriptContext {
            symbols: Rc::new(Symbols::new(SourceMap::default(), Visibility::new(&setup, None), Natives::default())),
            setup,
            meter,
            cases: Rc::default(),
            caller: LayerId::default(),
            role: CallRole::ReadOnlyScripts,
            world: Rc::new(World::new(State::new(GridSize::default(), 0, IndexVec::new(), 0, 0))),
            random: Random::new(0),
            input: Input::default(),
            mover: Mover::NOBODY,
            log: ReadLog::default(),
            observations: None,
            marks: None,
            has_marks: false,
            is_tick_stopped: false,
            has_read_ids: false,
            has_called_reset: false,
            events: Vec::new(),
            arrivals: Vec::new(),
            steps: Vec::new(),
            board_change: None,
            judged_map: None,
            loans: WriteBacks::default(),
            fetched: ConvertedValues::default(),
            printed: Vec::new(),
            findings: Report::default(),
        }
    }

    pub fn rules(&self) -> &Rules {
        &self.setup.rules
    }

    /// The engine's name for the function that the calling script means by `name`.
    pub fn hook(&self, name: &str, parameters: &[&str]) -> ScriptResult<SmolStr> {
        Ok(self.symbols.hook(self.caller, name, parameters)?.engine_name.as_str().into())
    }

    pub fn grid_size(&self) -> GridSize {
        self.world.state().grid_size
    }

    /// Looking through this leaves no trace in the log, so it goes with `read_unrepeatable`.
    pub fn viewpoint(&self) -> Viewpoint<'_> {
        Viewpoint { world: &self.world, input: &self.input, mover: self.mover }
    }

    #[inline(always)]
    pub fn read(&mut self, question: Query) -> ScriptResult<Value> {
        let answer = self.viewpoint().answer(&question).ok_or(REMOVED)?;
        if self.is_noting() {
            self.note(&question, &answer);
        }
        Ok(answer)
    }

    /// Counts a read, and says whether anyone wants to hear what it was.
    #[inline(always)]
    fn is_noting(&mut self) -> bool {
        self.log.touch();
        self.log.is_on() || self.observations.is_some()
    }

    #[inline(never)]
    fn note(&mut self, question: &Query, answer: &Value) {
        if self.observations.is_some() && !question.is_about_no_kinds() {
            self.observe(self.viewpoint().observe(question, answer, self.rules()));
        }
        self.log.note_answer(question, answer);
    }

    #[inline(always)]
    pub fn answer<T>(&mut self, question: Query) -> ScriptResult<Made<T>> {
        self.read(question).map(Made::from)
    }

    #[inline(always)]
    pub fn test(&mut self, test: Predicate) -> bool {
        let answer = self.viewpoint().test(&test);
        if self.is_noting() {
            self.note(&Query::Test(test), &Value::Bool(answer));
        }
        answer
    }

    #[inline(always)]
    pub fn kind_in(&mut self, place: CellRef, kinds: KindSet) -> KindId {
        let kind = self.viewpoint().kind_in(place, kinds);
        if self.is_noting() {
            self.note(&Query::KindIn(place, kinds), &Value::Kind(kind));
        }
        kind
    }

    /// Notes a read that has no short answer to compare, which keeps the decision from being reused.
    pub fn read_unrepeatable(&mut self, what: &'static str, describe: impl FnOnce(&Self) -> (String, String)) {
        self.log.stop(UncacheableReason::LongAnswer(what));
        self.observe_in_words(describe);
    }

    fn observe_in_words(&mut self, describe: impl FnOnce(&Self) -> (String, String)) {
        if self.observations.is_some() {
            let (question, answer) = describe(self);
            self.observe(Observation { question, answer, cell: None, is_telling: true });
        }
    }

    fn observe(&mut self, observation: Observation) {
        let observations = self.observations.get_or_insert_default();
        if observations.len() < MAX_OBSERVATIONS && !observations.contains(&observation) {
            observations.push(observation);
        }
    }

    /// A place's coordinates. For one near the mover, that is a read of where the mover is.
    #[inline]
    pub fn cell(&mut self, place: CellRef) -> ScriptResult<Cell> {
        if matches!(place, CellRef::Near(_)) && self.is_noting() {
            let me = EntityRef::Me(self.world.entity(self.mover.slot).key.kind);
            self.note(&Query::Field(me, Field::Cell), &Value::Cell(self.mover.cell));
        }
        let cell = self.viewpoint().cell(place);
        Cell::checked(cell.x.into(), cell.y.into()).ok_or_else(too_far)
    }

    pub fn key(&mut self, entity: EntityRef) -> ScriptResult<EntityKey> {
        if let EntityRef::Other(key) = entity {
            return Ok(key);
        }
        self.read(Query::Field(entity, Field::Identity))?;
        Ok(self.world.entity(self.mover.slot).key)
    }

    /// Every API function that shows a script an entity's id calls this, so that the solver starts to count ids.
    pub fn note_id_read(&mut self) {
        if self.role == CallRole::ReadOnlyScripts {
            // Drawing changes no position, but a hook must not get this call's result from the cache.
            self.log.touch();
        } else {
            self.has_read_ids = true;
        }
    }

    /// Where an entity is, as a cell that stays relative for the mover.
    #[inline]
    pub fn cell_under(&mut self, entity: EntityRef) -> ScriptResult<CellRef> {
        if let EntityRef::Me(_) = entity {
            return Ok(CellRef::Near(Cell::default()));
        }
        match self.read(Query::Field(entity, Field::Cell))? {
            Value::Cell(cell) => Ok(CellRef::At(cell)),
            _ => Err(REMOVED.into()),
        }
    }

    #[inline]
    pub fn offset(&self, place: CellRef, dx: i64, dy: i64) -> ScriptResult<CellRef> {
        let (CellRef::Near(cell) | CellRef::At(cell)) = place;
        let moved = Cell::checked(dx.saturating_add(cell.x.into()), dy.saturating_add(cell.y.into()));
        let moved = moved.ok_or_else(too_far)?;
        Ok(if let CellRef::Near(_) = place { CellRef::Near(moved) } else { CellRef::At(self.grid_size().wrap(moved)) })
    }

    #[inline]
    pub fn next(&self, place: CellRef, way: Way) -> ScriptResult<CellRef> {
        self.offset(place, way.delta().0.into(), way.delta().1.into())
    }

    pub fn world_mut(&mut self) -> ScriptResult<&mut World> {
        self.expect_hook()?;
        Ok(Rc::make_mut(&mut self.world))
    }

    pub fn expect_hook(&mut self) -> ScriptResult<()> {
        self.log.touch();
        match self.role {
            CallRole::Hook => Ok(()),
            CallRole::Decision => {
                Err("a decision only reads the game; return `act(\"hook\")` and change it in that hook".into())
            }
            CallRole::Validation | CallRole::ReadOnlyScripts => {
                Err("only a hook can change the game; this function only reads".into())
            }
        }
    }

    /// The world and the slot of an entity that a hook may change.
    pub fn entity_mut(&mut self, entity: EntityRef) -> ScriptResult<(&mut World, Slot)> {
        let slot = self.viewpoint().slot(entity).filter(|&slot| self.world.entity(slot).is_alive());
        Ok((self.world_mut()?, slot.ok_or(REMOVED)?))
    }

    /// A random number below `bound`.
    pub fn draw_random(&mut self, bound: u64) -> u64 {
        self.draw(RandomDraw { bound, within: None })
    }

    /// Gives the outcome.
    pub fn draw(&mut self, draw: RandomDraw) -> u64 {
        let number = self.random.below(draw.bound);
        let outcome = draw.outcome(number);
        self.observe_in_words(|_| (format!("a random number below {}", draw.bound), number.to_string()));
        self.log.note_draw(draw, number);
        outcome
    }

    /// Charges for work that the engine does on a script's behalf.
    pub fn charge(&self, operations: usize) -> ScriptResult<()> {
        Ok(self.meter.charge(operations as u64)?)
    }

    pub fn charge_for_board(&self) -> ScriptResult<()> {
        self.charge(self.grid_size().area() / 64)
    }

    /// For counting or combining areas, which works on whole words of bits.
    pub fn charge_for_words(&self) -> ScriptResult<()> {
        self.charge(self.grid_size().area() / 4096)
    }

    /// An array, refused before it is built when it would be past the limit.
    pub fn array<T>(&self, items: impl Iterator<Item = T>) -> ScriptResult<Vec<T>> {
        let items: Vec<T> = items.take(limits::ARRAY_ITEMS + 1).collect();
        if items.len() > limits::ARRAY_ITEMS {
            return Err(format!("past the array size limit of {} items", limits::ARRAY_ITEMS).into());
        }
        self.charge(items.len())?;
        Ok(items)
    }

    pub fn print(&mut self, line: &str) {
        self.log.stop(UncacheableReason::Print);
        match self.printed.len() {
            limits::PRINTED_LINES => {
                self.printed.push(format!("(past the limit of {} lines a tick)", limits::PRINTED_LINES))
            }
            count if count < limits::PRINTED_LINES => self.printed.push(printable(line, 1000)),
            _ => {}
        }
    }
}

const REMOVED: &str = "this entity has been removed; `in_play` tells whether one is still there";

#[cold]
fn too_far() -> ScriptError {
    format!("this cell is past the coordinate limit of {}", limits::COORDINATE).into()
}
