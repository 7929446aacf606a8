//! `ScriptContext`: what API functions read and change while a script runs.

use std::rc::Rc;
use std::sync::Arc;

use index_vec::IndexVec;
use smol_str::SmolStr;

use super::convert::{CellArgument, describe_area, kinds};
use crate::limits;
use crate::pack::{Map, Rules, Setup};
use crate::script::cache::{ConvertedValues, Observation, RandomDraw, ReadLog, UncacheableReason};
use crate::script::interop::{SwitchCases, WriteBacks};
use crate::script::link::{Natives, Symbols, Visibility};
use crate::script::meter::Meter;
use crate::script::syntax::SourceMap;
use crate::script::value::{
    AreaHandle, BoardChange, CellRef, DebugMark, EmittedEvent, EntityField, EntityRef, Mover, Predicate, Query,
    ScriptError, ScriptResult, ScriptValue, StepKind, Typed, Viewpoint,
};
use crate::source::{LayerId, Report, printable};
use crate::world::{
    Area, Cell, CellSelector, EntityKey, GridSize, Input, KindId, KindSet, Random, Slot, State, Value, Way, World,
};

/// The inspector lists at most this many of one decision's reads.
const MAX_OBSERVATIONS: usize = 256;
pub const HOVERED_IS_HIDDEN: &str = "only the functions of cues and HUD items can read `game.hovered`, because it is \
    not part of the game; for the cell of a click, use `game.pointer`";
const REMOVED: &str = "this entity has been removed; `in_play` tells whether one is still there";

/// Why a script is running, which decides what it may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CallRole {
    Hook,
    Decision,
    Validation,
    /// The function of a cue or a HUD item. It only reads, and may read the hovered cell.
    Display,
    /// Any other function that only reads, such as one that picks a look, plays as a bot or helps the solver.
    ReadOnly,
}

/// What API functions work on. They read the world only through its methods, which log each read for the caches.
pub struct ScriptContext {
    pub setup: Arc<Setup>,
    pub meter: Rc<Meter>,
    pub symbols: Rc<Symbols>,
    pub cases: Rc<SwitchCases>,
    /// The layer of the script that is calling the API. It is only set for a declaration with `needs_caller`.
    pub caller: LayerId,
    pub role: CallRole,
    /// The game's world during a call. Between calls, it is an empty placeholder.
    pub world: Rc<World>,
    pub random: Random,
    pub input: Input,
    /// The cell that the player points at. It is valid only while the role is `Display`.
    pub hovered: Option<Cell>,
    /// How many times scripts have read `hovered`.
    pub hovered_reads: u64,
    pub mover: Mover,
    pub log: ReadLog,
    /// A description of each read so far, if the inspector wants them.
    pub observations: Option<Vec<Observation>>,
    /// The debug marks that the call has drawn, if they are wanted. `has_marks` is set even if they are not.
    pub marks: Option<Vec<DebugMark>>,
    pub has_marks: bool,
    pub is_tick_stopped: bool,
    /// Whether a script has read an entity's id. It is never cleared, since a cached call would not set it again.
    pub has_read_ids: bool,
    /// Whether a hook has ever called `reset`, which reads an entity's home.
    pub has_called_reset: bool,
    pub events: Vec<EmittedEvent>,
    /// The entities that a hook has stepped into another cell.
    pub arrivals: Vec<EntityKey>,
    /// The further steps that hooks have asked for.
    pub steps: Vec<StepKind>,
    pub board_change: Option<Box<BoardChange>>,
    /// The map that the `validate` hook is checking.
    pub validated_map: Option<Arc<Map>>,
    pub write_backs: WriteBacks,
    pub(super) converted: ConvertedValues,
    pub printed: Vec<String>,
    /// The errors and warnings of the `validate` hook.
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
            role: CallRole::ReadOnly,
            world: Rc::new(World::new(State::new(GridSize::default(), 0, IndexVec::new(), 0, 0))),
            random: Random::new(0),
            input: Input::default(),
            hovered: None,
            hovered_reads: 0,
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
            validated_map: None,
            write_backs: WriteBacks::default(),
            converted: ConvertedValues::default(),
            printed: Vec::new(),
            findings: Report::default(),
        }
    }

    pub fn rules(&self) -> &Rules {
        &self.setup.rules
    }

    /// The `Symbol::engine_name` of the hook that the calling script means by `name`.
    pub fn resolve_hook(&self, name: &str, parameters: &[&str]) -> ScriptResult<SmolStr> {
        Ok(self.symbols.hook(self.caller, name, parameters)?.engine_name.as_str().into())
    }

    pub fn grid_size(&self) -> GridSize {
        self.world.state().grid_size
    }

    /// A value of the board's level data. The read needs no log, because the caches are cleared when the board changes.
    pub fn level_datum(&self, field: usize) -> Value {
        match &self.validated_map {
            Some(map) if self.role == CallRole::Validation => map.values[field].clone(),
            _ => self.setup.level_datum(self.world.state(), field),
        }
    }

    /// Like `level_datum`, and tells the inspector of the read.
    pub fn read_level_datum(&mut self, field: usize) -> Value {
        let value = self.level_datum(field);
        self.observe_in_words(|context| {
            let rules = context.rules();
            (format!("game.level_data.{}", rules.map.data.all()[field].name), rules.format_value(&value))
        });
        value
    }

    /// Reads the world without logging. A caller that shows the result to a script must also call `read_uncacheable`.
    pub fn viewpoint(&self) -> Viewpoint<'_> {
        Viewpoint { world: &self.world, input: &self.input, mover: self.mover }
    }

    /// Answers a query, and logs the read.
    #[inline(always)]
    pub fn read(&mut self, query: Query) -> ScriptResult<Value> {
        let answer = self.viewpoint().answer(&query).ok_or(REMOVED)?;
        if self.begin_read() {
            self.record_read(&query, &answer);
        }
        Ok(answer)
    }

    /// Counts a read, and returns whether the read log or the inspector wants its details.
    #[inline(always)]
    fn begin_read(&mut self) -> bool {
        self.log.touch();
        self.log.is_on() || self.observations.is_some()
    }

    #[inline(never)]
    fn record_read(&mut self, query: &Query, answer: &Value) {
        if self.observations.is_some() && !query.is_about_no_kinds() {
            self.observe(Observation::of(query, answer, &self.viewpoint(), self.rules()));
        }
        self.log.note_answer(query, answer);
    }

    #[inline(always)]
    pub fn read_typed<T>(&mut self, query: Query) -> ScriptResult<Typed<T>> {
        self.read(query).map(Typed::from)
    }

    #[inline(always)]
    pub fn test(&mut self, test: Predicate) -> bool {
        let answer = self.viewpoint().test(&test);
        if self.begin_read() {
            self.record_read(&Query::Test(test), &Value::Bool(answer));
        }
        answer
    }

    #[inline(always)]
    pub fn kind_in(&mut self, cell_ref: CellRef, kinds: KindSet) -> KindId {
        let kind = self.viewpoint().kind_in(cell_ref, kinds);
        if self.begin_read() {
            self.record_read(&Query::KindIn(cell_ref, kinds), &Value::Kind(kind));
        }
        kind
    }

    /// Records a read whose answer is too long to compare, which keeps the call from being cached.
    pub fn read_uncacheable(&mut self, what: &'static str, describe: impl FnOnce(&Self) -> (String, String)) {
        self.log.stop(UncacheableReason::LongAnswer(what));
        self.observe_in_words(describe);
    }

    fn observe_in_words(&mut self, describe: impl FnOnce(&Self) -> (String, String)) {
        if self.observations.is_some() {
            let (question, answer) = describe(self);
            self.observe(Observation { question, answer, cell: None, is_informative: true });
        }
    }

    fn observe(&mut self, observation: Observation) {
        let observations = self.observations.get_or_insert_default();
        if observations.len() < MAX_OBSERVATIONS && !observations.contains(&observation) {
            observations.push(observation);
        }
    }

    /// A cell's coordinates. For a cell relative to the mover, this logs a read of the mover's cell.
    #[inline]
    pub fn cell(&mut self, cell_ref: CellRef) -> ScriptResult<Cell> {
        if matches!(cell_ref, CellRef::Near(_)) && self.begin_read() {
            let me = EntityRef::Me(self.world.entity(self.mover.slot).key.kind);
            self.record_read(&Query::Field(me, EntityField::Cell), &Value::Cell(self.mover.cell));
        }
        let cell = self.viewpoint().cell(cell_ref);
        Cell::checked(cell.x.into(), cell.y.into()).ok_or_else(coordinate_limit_error)
    }

    /// An entity's key. For the mover, this logs a read of its identity.
    pub fn key(&mut self, entity: EntityRef) -> ScriptResult<EntityKey> {
        if let EntityRef::Other(key) = entity {
            return Ok(key);
        }
        self.read(Query::Field(entity, EntityField::Identity))?;
        Ok(self.world.entity(self.mover.slot).key)
    }

    /// Every API function that shows a script an entity's id calls this, so that the solver starts to count ids.
    pub fn note_id_read(&mut self) {
        if matches!(self.role, CallRole::Display | CallRole::ReadOnly) {
            // A read-only call cannot affect the game, but a hook must not get this call's result from the cache.
            self.log.touch();
        } else {
            self.has_read_ids = true;
        }
    }

    /// The hovered cell, if the running function may know it.
    pub fn read_hovered(&mut self) -> ScriptResult<Option<Cell>> {
        if self.role != CallRole::Display {
            return Err(HOVERED_IS_HIDDEN.into());
        }
        // A helper that reads it must not be cached by its arguments alone, where a hook could find its result.
        self.log.touch();
        self.hovered_reads += 1;
        Ok(self.hovered)
    }

    /// The cell that an entity is in. The mover's own cell stays relative.
    #[inline]
    pub fn cell_under(&mut self, entity: EntityRef) -> ScriptResult<CellRef> {
        if let EntityRef::Me(_) = entity {
            return Ok(CellRef::Near(Cell::default()));
        }
        match self.read(Query::Field(entity, EntityField::Cell))? {
            Value::Cell(cell) => Ok(CellRef::At(cell)),
            _ => Err(REMOVED.into()),
        }
    }

    /// The coordinates of a cell, or of the cell that an entity is in.
    #[inline]
    pub fn cell_of(&mut self, argument: CellArgument) -> ScriptResult<Cell> {
        let cell = match argument {
            CellArgument::Cell(cell) => cell,
            CellArgument::Entity(entity) => self.cell_under(entity)?,
        };
        self.cell(cell)
    }

    pub fn cell_on_board(&mut self, argument: CellArgument) -> ScriptResult<Cell> {
        let cell = self.cell_of(argument)?;
        if !self.grid_size().contains(cell) {
            return Err(format!("the cell {cell} is off the board").into());
        }
        Ok(cell)
    }

    #[inline]
    pub fn offset(&self, cell_ref: CellRef, dx: i64, dy: i64) -> ScriptResult<CellRef> {
        let (CellRef::Near(cell) | CellRef::At(cell)) = cell_ref;
        let moved = Cell::checked(dx.saturating_add(cell.x.into()), dy.saturating_add(cell.y.into()));
        let moved = moved.ok_or_else(coordinate_limit_error)?;
        match cell_ref {
            CellRef::Near(_) => Ok(CellRef::Near(moved)),
            CellRef::At(_) => Ok(CellRef::At(self.grid_size().wrap(moved))),
        }
    }

    #[inline]
    pub fn next(&self, cell_ref: CellRef, way: Way) -> ScriptResult<CellRef> {
        self.offset(cell_ref, way.delta().0.into(), way.delta().1.into())
    }

    /// An area, or the cells that kinds, cells, entities or an array of those stand for.
    pub fn area(&mut self, value: &ScriptValue) -> ScriptResult<AreaHandle> {
        let selector = self.cell_selector(value)?;
        Ok(self.world.selected_area(&selector))
    }

    /// Like `area`, but does not yet search the board for the kinds.
    pub fn cell_selector(&mut self, value: &ScriptValue) -> ScriptResult<CellSelector> {
        if let ScriptValue::Area(area) = value {
            return Ok(CellSelector { cells: Some(area.clone()), kinds: KindSet::EMPTY });
        }
        self.charge_for_board()?;
        self.charge(value.one_or_many().len())?;
        let grid_size = self.grid_size();
        let mut cells = None;
        let mut wanted = KindSet::EMPTY;
        for item in value.one_or_many() {
            match CellArgument::of(item) {
                Some(argument) => cells
                    .get_or_insert_with(|| Area::with_capacity(grid_size.cell_count()))
                    .extend(grid_size.index_of(self.cell_of(argument)?)),
                None => wanted = wanted | kinds(item, self.rules())?,
            }
        }
        if wanted != KindSet::EMPTY {
            self.read_uncacheable("the cells of a kind, as `area` and `way_to` do", |context| {
                let names = context.rules().kinds.describe(wanted);
                (format!("area of {names}"), describe_area(&context.world.area_of(wanted)))
            });
        }
        Ok(CellSelector { cells: cells.map(Arc::new), kinds: wanted })
    }

    pub fn world_mut(&mut self) -> ScriptResult<&mut World> {
        self.expect_hook()?;
        Ok(Rc::make_mut(&mut self.world))
    }

    /// Fails unless a hook is running. API functions call this before any change, so that the call is not cached.
    pub fn expect_hook(&mut self) -> ScriptResult<()> {
        self.log.touch();
        let message = match self.role {
            CallRole::Hook => return Ok(()),
            CallRole::Decision => "a decision only reads the game; return `act(\"hook\")` and change it in that hook",
            CallRole::Validation | CallRole::Display | CallRole::ReadOnly => {
                "only a hook can change the game; this function only reads"
            }
        };
        Err(message.into())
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

    /// Makes and logs a random draw, and returns its `RandomDraw::outcome`.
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

    /// Charges for work that visits every cell of the board.
    pub fn charge_for_board(&self) -> ScriptResult<()> {
        self.charge(self.grid_size().cell_count() / 64)
    }

    /// Charges for counting or combining areas, which is cheap because it works on whole words of bits.
    pub fn charge_for_area_operation(&self) -> ScriptResult<()> {
        self.charge(self.grid_size().cell_count() / 4096)
    }

    /// Collects items for an array, and fails as soon as there are more than the limit.
    pub fn array<T>(&self, items: impl Iterator<Item = T>) -> ScriptResult<Vec<T>> {
        let items: Vec<T> = items.take(limits::MAX_ARRAY_ITEMS + 1).collect();
        if items.len() > limits::MAX_ARRAY_ITEMS {
            return Err(format!("past the array size limit of {} items", limits::MAX_ARRAY_ITEMS).into());
        }
        self.charge(items.len())?;
        Ok(items)
    }

    pub fn print(&mut self, line: &str) {
        self.log.stop(UncacheableReason::Print);
        let limit = limits::MAX_PRINTED_LINES;
        if self.printed.len() < limit {
            self.printed.push(printable(line, 1000));
        } else if self.printed.len() == limit {
            self.printed.push(format!("(past the limit of {limit} lines a tick)"));
        }
    }
}

#[cold]
fn coordinate_limit_error() -> ScriptError {
    format!("this cell is past the coordinate limit of {}", limits::MAX_COORDINATE).into()
}
