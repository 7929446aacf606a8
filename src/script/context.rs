//! What the API works on while a script runs, and what the run leaves behind.

use std::rc::Rc;
use std::sync::Arc;

use index_vec::IndexVec;

use super::error::{ScriptError, ScriptResult};
use super::functions::Functions;
use super::happening::Happening;
use super::intent::{BoardChange, Mark, Step};
use super::into_script::Answer;
use super::loans::Loans;
use super::meter::Meter;
use super::observation::Observation;
use super::reads::{CellRef, EntityRef, Field, Mover, Question, Test, Viewpoint};
use crate::limits;
use crate::pack::{Map, Rules, Setup};
use crate::source::{Report, printable};
use crate::world::{Cell, EntityKey, Input, Random, Shape, Slot, State, Value, Way, World};

/// A decision that reads more than this is not worth remembering.
const MOST_READS: usize = 128;
/// Nor is one that reads or passes on a heavier value, which would have to be kept with it.
pub const MOST_REMEMBERED_WEIGHT: usize = 8;
/// The inspector lists no more than this of one decision's reads.
const MOST_OBSERVATIONS: usize = 256;

/// Why a script is running, which settles what it may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Hook,
    Decision,
    Validation,
    /// Draws, or plays as a bot.
    Onlooker,
}

pub struct ScriptContext {
    pub setup: Arc<Setup>,
    pub meter: Rc<Meter>,
    pub functions: Rc<Functions>,
    pub role: Role,
    /// Lent for the length of a call. In between it is an empty stand-in.
    pub world: Rc<World>,
    pub random: Random,
    pub input: Input,
    pub mover: Mover,
    /// The reads so far, while the decision could still be reused.
    pub reads: Option<Vec<(Question, Value)>>,
    pub observations: Option<Vec<Observation>>,
    pub marks: Option<Vec<Mark>>,
    pub has_marks: bool,
    pub is_tick_stopped: bool,
    pub events: Vec<Happening>,
    /// Entities that a hook stepped into another cell.
    pub arrivals: Vec<EntityKey>,
    /// The further steps that hooks have asked for.
    pub steps: Vec<Step>,
    pub board_change: Option<Box<BoardChange>>,
    /// The one that `validate` is judging.
    pub judged_map: Option<Arc<Map>>,
    pub loans: Loans,
    pub printed: Vec<String>,
    pub findings: Report,
}

impl ScriptContext {
    pub fn new(setup: Arc<Setup>, meter: Rc<Meter>) -> ScriptContext {
        ScriptContext {
            setup,
            meter,
            functions: Rc::default(),
            role: Role::Onlooker,
            world: Rc::new(World::new(State::new(Shape::default(), 0, IndexVec::new(), 0, 0))),
            random: Random::new(0),
            input: Input::default(),
            mover: Mover::NOBODY,
            reads: None,
            observations: None,
            marks: None,
            has_marks: false,
            is_tick_stopped: false,
            events: Vec::new(),
            arrivals: Vec::new(),
            steps: Vec::new(),
            board_change: None,
            judged_map: None,
            loans: Loans::default(),
            printed: Vec::new(),
            findings: Report::default(),
        }
    }

    pub fn rules(&self) -> &Rules {
        &self.setup.rules
    }

    pub fn shape(&self) -> Shape {
        self.world.state().shape
    }

    /// Looking through this leaves no trace in the log, so it goes with `read_unrepeatable`.
    pub fn viewpoint(&self) -> Viewpoint<'_> {
        Viewpoint { world: &self.world, input: &self.input, mover: self.mover }
    }

    pub fn read(&mut self, question: Question) -> ScriptResult<Value> {
        let answer = self.viewpoint().answer(&question).ok_or(REMOVED)?;
        if self.observations.is_some() && !question.is_about_no_kinds() {
            self.observe(self.viewpoint().observe(&question, &answer, self.rules()));
        }
        match &mut self.reads {
            Some(reads) if reads.iter().any(|(earlier, _)| *earlier == question) => {}
            Some(reads) if reads.len() < MOST_READS && answer.weight() <= MOST_REMEMBERED_WEIGHT => {
                reads.push((question, answer.clone()))
            }
            _ => self.reads = None,
        }
        Ok(answer)
    }

    pub fn answer<T>(&mut self, question: Question) -> ScriptResult<Answer<T>> {
        self.read(question).map(Answer::from)
    }

    pub fn test(&mut self, test: Test) -> ScriptResult<bool> {
        Ok(self.read(Question::Test(test))? == Value::Bool(true))
    }

    /// Notes a read that has no short answer to compare, which keeps the decision from being reused.
    pub fn read_unrepeatable(&mut self, describe: impl FnOnce(&Rules) -> (String, String)) {
        self.reads = None;
        if self.observations.is_some() {
            let (question, answer) = describe(self.rules());
            self.observe(Observation { question, answer, cell: None, is_telling: true });
        }
    }

    fn observe(&mut self, observation: Observation) {
        let observations = self.observations.get_or_insert_default();
        if observations.len() < MOST_OBSERVATIONS && !observations.contains(&observation) {
            observations.push(observation);
        }
    }

    /// A place's coordinates. For one near the mover, that is a read of where the mover is.
    pub fn cell(&mut self, place: CellRef) -> ScriptResult<Cell> {
        if let CellRef::Near(_) = place {
            self.read(Question::Field(EntityRef::Me(self.world.entity(self.mover.slot).key.kind), Field::Cell))?;
        }
        let cell = self.viewpoint().cell(place);
        Cell::checked(cell.x.into(), cell.y.into()).ok_or_else(too_far)
    }

    pub fn key(&mut self, entity: EntityRef) -> ScriptResult<EntityKey> {
        if let EntityRef::Other(key) = entity {
            return Ok(key);
        }
        self.read(Question::Field(entity, Field::Identity))?;
        Ok(self.world.entity(self.mover.slot).key)
    }

    /// Where an entity is, as a cell that stays relative for the mover.
    pub fn cell_under(&mut self, entity: EntityRef) -> ScriptResult<CellRef> {
        if let EntityRef::Me(_) = entity {
            return Ok(CellRef::Near(Cell::default()));
        }
        match self.read(Question::Field(entity, Field::Cell))? {
            Value::Cell(cell) => Ok(CellRef::At(cell)),
            _ => Err(REMOVED.into()),
        }
    }

    pub fn offset(&self, place: CellRef, dx: i64, dy: i64) -> ScriptResult<CellRef> {
        let (CellRef::Near(cell) | CellRef::At(cell)) = place;
        let moved = Cell::checked(dx.saturating_add(cell.x.into()), dy.saturating_add(cell.y.into()));
        let moved = moved.ok_or_else(too_far)?;
        Ok(if let CellRef::Near(_) = place { CellRef::Near(moved) } else { CellRef::At(self.shape().wrap(moved)) })
    }

    pub fn next(&self, place: CellRef, way: Way) -> ScriptResult<CellRef> {
        self.offset(place, way.delta().0.into(), way.delta().1.into())
    }

    pub fn world_mut(&mut self) -> ScriptResult<&mut World> {
        self.expect_hook()?;
        Ok(Rc::make_mut(&mut self.world))
    }

    pub fn expect_hook(&self) -> ScriptResult<()> {
        match self.role {
            Role::Hook => Ok(()),
            Role::Decision => {
                Err("a decision only reads the game; return `act(\"hook\")` and change it in that hook".into())
            }
            Role::Validation | Role::Onlooker => {
                Err("only a hook can change the game; this function only reads".into())
            }
        }
    }

    /// The world and the slot of an entity that a hook may change.
    pub fn entity_mut(&mut self, entity: EntityRef) -> ScriptResult<(&mut World, Slot)> {
        let slot = self.viewpoint().slot(entity).filter(|&slot| self.world.entity(slot).is_alive());
        Ok((self.world_mut()?, slot.ok_or(REMOVED)?))
    }

    pub fn draw_random(&mut self, bound: u64) -> u64 {
        let number = self.random.below(bound);
        self.read_unrepeatable(|_| (format!("a random number below {bound}"), number.to_string()));
        number
    }

    /// Charges for work that the engine does on a script's behalf.
    pub fn charge(&self, operations: usize) -> ScriptResult<()> {
        Ok(self.meter.charge(operations as u64)?)
    }

    pub fn charge_for_board(&self) -> ScriptResult<()> {
        self.charge(self.shape().area() / 64)
    }

    /// For counting or combining areas, which works on whole words of bits.
    pub fn charge_for_words(&self) -> ScriptResult<()> {
        self.charge(self.shape().area() / 4096)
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
        self.reads = None;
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

fn too_far() -> ScriptError {
    format!("this cell is past the coordinate limit of {}", limits::COORDINATE).into()
}
