//! What the API works on while a script runs, and what the run leaves behind.

use std::rc::Rc;
use std::sync::Arc;

use smol_str::SmolStr;

use super::meter::{Limit, Meter};
use super::program::Functions;
use super::reads::{Field, Observation, Place, Read, Test, Viewpoint, Who};
use crate::limits;
use crate::pack::{Colour, EventId, Report, Rules, Setup, printable};
use crate::world::{Cell, EntityKey, Input, Random, Shape, State, Value, Way, World};

/// An API call's result, or the message for the script's author.
pub type Api<T> = Result<T, String>;

/// A decision that reads more than this is not worth remembering.
const MOST_READS: usize = 128;

/// Why a script is running, which settles what it may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Hook,
    Decision,
    Validation,
    /// Draws, or plays as a bot.
    Onlooker,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Intent {
    Stay,
    Move(Way),
    /// A hook of the pack's own, with its extra arguments.
    Act(Rc<(SmolStr, Vec<Value>)>),
}

/// Something for the debug overlay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Cell(Cell, Colour),
    Line(Cell, Cell, Colour),
    /// A line that follows the entity as it moves.
    Tether(EntityKey, Cell, Colour),
}

pub struct Stage {
    pub setup: Arc<Setup>,
    pub meter: Rc<Meter>,
    pub functions: Rc<Functions>,
    pub role: Role,
    /// Lent for the length of a call. In between it is an empty stand-in.
    pub world: Rc<World>,
    pub random: Random,
    pub input: Input,
    /// The deciding entity's slot and cell.
    pub mover: (usize, Cell),
    /// The reads so far, while the decision could still be reused.
    pub reads: Option<Vec<(Read, Value)>>,
    pub observations: Option<Vec<Observation>>,
    pub marks: Option<Vec<Mark>>,
    pub has_marks: bool,
    pub is_tick_stopped: bool,
    pub events: Vec<EventId>,
    /// Entities that a hook stepped into another cell.
    pub arrivals: Vec<EntityKey>,
    pub printed: Vec<String>,
    pub findings: Report,
}

impl Stage {
    pub fn new(setup: Arc<Setup>, meter: Rc<Meter>) -> Stage {
        Stage {
            setup,
            meter,
            functions: Rc::default(),
            role: Role::Onlooker,
            world: Rc::new(World::new(State::new(Shape::default(), 0, Vec::new(), 0, 0))),
            random: Random::new(0),
            input: Input::default(),
            mover: (0, Cell::default()),
            reads: None,
            observations: None,
            marks: None,
            has_marks: false,
            is_tick_stopped: false,
            events: Vec::new(),
            arrivals: Vec::new(),
            printed: Vec::new(),
            findings: Report::default(),
        }
    }

    pub fn rules(&self) -> &Rules {
        &self.setup.rules
    }

    pub fn shape(&self) -> Shape {
        self.setup.shape
    }

    /// Looking through this leaves no trace in the log, so it goes with `read_unrepeatable`.
    pub fn viewpoint(&self) -> Viewpoint<'_> {
        Viewpoint { world: &self.world, input: &self.input, slot: self.mover.0, origin: self.mover.1 }
    }

    pub fn read(&mut self, read: Read) -> Api<Value> {
        let answer = self.viewpoint().answer(&read).ok_or(REMOVED)?;
        if self.observations.is_some() {
            self.observe(self.viewpoint().observe(&read, &answer, self.rules()));
        }
        match &mut self.reads {
            Some(reads) if reads.iter().any(|(earlier, _)| *earlier == read) => {}
            Some(reads) if reads.len() < MOST_READS => reads.push((read, answer.clone())),
            _ => self.reads = None,
        }
        Ok(answer)
    }

    pub fn test(&mut self, test: Test) -> Api<bool> {
        Ok(self.read(Read::Test(test))? == Value::Bool(true))
    }

    /// Notes a read that has no short answer to compare, which keeps the decision from being reused.
    pub fn read_unrepeatable(&mut self, describe: impl FnOnce(&Rules) -> (String, String)) {
        self.reads = None;
        if self.observations.is_some() {
            let (question, answer) = describe(self.rules());
            self.observe(Observation { question, answer, cell: None });
        }
    }

    fn observe(&mut self, observation: Observation) {
        let observations = self.observations.get_or_insert_default();
        if observations.len() < limits::ENTRIES && !observations.contains(&observation) {
            observations.push(observation);
        }
    }

    /// A place's coordinates. For one near the mover, that is a read of where the mover is.
    pub fn cell(&mut self, place: Place) -> Api<Cell> {
        if let Place::Near(_) = place {
            self.read(Read::Field(Who::Me(self.world.entity(self.mover.0).key.kind), Field::Cell))?;
        }
        let cell = self.viewpoint().cell(place);
        Cell::checked(cell.x.into(), cell.y.into()).ok_or_else(too_far)
    }

    pub fn cell_on_board(&mut self, place: Place) -> Api<Cell> {
        let cell = self.cell(place)?;
        if self.shape().contains(cell) { Ok(cell) } else { Err(format!("the cell {cell} is off the board")) }
    }

    pub fn key(&mut self, who: Who) -> Api<EntityKey> {
        if let Who::Other(key) = who {
            return Ok(key);
        }
        self.read(Read::Field(who, Field::Identity))?;
        Ok(self.world.entity(self.mover.0).key)
    }

    /// Where an entity is, as a place that stays relative for the mover.
    pub fn place_of(&mut self, who: Who) -> Api<Place> {
        if let Who::Me(_) = who {
            return Ok(Place::Near(Cell::default()));
        }
        match self.read(Read::Field(who, Field::Cell))? {
            Value::Cell(cell) => Ok(Place::At(cell)),
            _ => Err(REMOVED.to_owned()),
        }
    }

    pub fn offset(&self, place: Place, dx: i64, dy: i64) -> Api<Place> {
        let (Place::Near(cell) | Place::At(cell)) = place;
        let moved = Cell::checked(dx.saturating_add(cell.x.into()), dy.saturating_add(cell.y.into()));
        let moved = moved.ok_or_else(too_far)?;
        Ok(if let Place::Near(_) = place { Place::Near(moved) } else { Place::At(self.shape().wrap(moved)) })
    }

    pub fn next(&self, place: Place, way: Way) -> Api<Place> {
        self.offset(place, way.delta().0.into(), way.delta().1.into())
    }

    pub fn world_mut(&mut self) -> Api<&mut World> {
        match self.role {
            Role::Hook => Ok(Rc::make_mut(&mut self.world)),
            Role::Decision => {
                Err("a decision only reads the game; return `act(\"hook\")` and change it in that hook".into())
            }
            Role::Validation | Role::Onlooker => {
                Err("only a hook can change the game; this function only reads".into())
            }
        }
    }

    /// The world and the slot of an entity that a hook may change.
    pub fn entity_mut(&mut self, who: Who) -> Api<(&mut World, usize)> {
        let slot = self.viewpoint().slot(who).filter(|&slot| self.world.entity(slot).is_alive());
        Ok((self.world_mut()?, slot.ok_or(REMOVED)?))
    }

    pub fn draw_random(&mut self, bound: u64) -> u64 {
        let number = self.random.below(bound);
        self.read_unrepeatable(|_| (format!("a random number below {bound}"), number.to_string()));
        number
    }

    /// Charges for work that the engine does on a script's behalf.
    pub fn charge(&self, operations: usize) -> Api<()> {
        self.meter.charge(operations as u64).map_err(Limit::message)
    }

    pub fn charge_for_board(&self) -> Api<()> {
        self.charge(self.shape().area() / 64)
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

fn too_far() -> String {
    format!("this cell is past the coordinate limit of {}", limits::COORDINATE)
}
