//! The queries through which a script reads the world.
//!
//! A decision depends only on their answers, so a log of them both explains it and says when it can be reused.

use smol_str::SmolStr;

use crate::world::{
    Cell, CellVariableId, EntityKey, EntityVariableId, Input, KindId, KindSet, Player, Presence, Slot, Value,
    VariableId, World,
};

/// A cell as a script holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellRef {
    /// An offset from the deciding entity. Queries about offsets repeat all over the board, so they cache well.
    Near(Cell),
    At(Cell),
}

/// An entity as a script holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntityRef {
    /// The deciding entity, whichever that is.
    Me(KindId),
    Other(EntityKey),
}

impl EntityRef {
    pub fn kind(self) -> KindId {
        match self {
            EntityRef::Me(kind) | EntityRef::Other(EntityKey { kind, .. }) => kind,
        }
    }
}

/// A property of an entity that a `Query` can read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntityField {
    Identity,
    Cell,
    Home,
    Heading,
    /// The entity's own `Speed`, or nothing if it moves at its kind's speed.
    Speed,
    Aligned,
    Variable(EntityVariableId),
}

/// A query whose answer is true or false.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Predicate {
    Has(CellRef, KindSet),
    NextTo(CellRef, KindSet),
    Open(CellRef, KindSet),
}

/// One read of the world by a script.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Query {
    Test(Predicate),
    KindIn(CellRef, KindSet),
    EntityIn(CellRef, KindSet),
    First(KindSet),
    Count(KindSet),
    InPlay(EntityRef),
    Field(EntityRef, EntityField),
    Variable(VariableId),
    /// The answer is the stored number, or 0 for a cell off the board.
    CellVariable(CellRef, CellVariableId),
    TimeLeft(Option<EntityRef>, SmolStr),
    Tick,
    Pressed(Player),
    Held(Player),
    Pointer,
    DraggedFrom,
}

impl Query {
    /// Whether this asks about an empty set of kinds, and so has the same answer on any board.
    pub fn is_about_no_kinds(&self) -> bool {
        use Predicate::{Has, NextTo};
        match *self {
            Query::Test(Has(_, kinds) | NextTo(_, kinds)) => kinds == KindSet::EMPTY,
            Query::EntityIn(_, kinds) | Query::First(kinds) | Query::Count(kinds) => kinds == KindSet::EMPTY,
            _ => false,
        }
    }
}

/// Answers queries about the world and the input, as the deciding entity sees them.
#[derive(Clone, Copy)]
pub struct Viewpoint<'a> {
    pub world: &'a World,
    pub input: &'a Input,
    pub mover: Mover,
}

/// The entity that is making a decision.
#[derive(Clone, Copy)]
pub struct Mover {
    pub slot: Slot,
    pub cell: Cell,
}

impl Mover {
    /// A placeholder for calls other than decisions, in which no query refers to the mover.
    pub const NOBODY: Mover = Mover { slot: Slot::from_raw_unchecked(0), cell: Cell { x: 0, y: 0 } };
}

impl Viewpoint<'_> {
    #[inline]
    pub fn cell(&self, cell_ref: CellRef) -> Cell {
        match cell_ref {
            CellRef::Near(offset) => self.world.state().grid_size.wrap(self.mover.cell.offset((offset.x, offset.y))),
            CellRef::At(cell) => cell,
        }
    }

    pub fn slot(&self, entity: EntityRef) -> Option<Slot> {
        match entity {
            EntityRef::Me(_) => Some(self.mover.slot),
            EntityRef::Other(key) => self.world.slot_of(key),
        }
    }

    #[inline(always)]
    pub fn test(&self, test: &Predicate) -> bool {
        match *test {
            Predicate::Has(cell_ref, kinds) => self.world.kinds_at(self.cell(cell_ref)).intersects(kinds),
            Predicate::Open(cell_ref, blockers) => self.world.is_open(self.cell(cell_ref), blockers),
            Predicate::NextTo(cell_ref, kinds) => self.world.kinds_beside(self.cell(cell_ref)).intersects(kinds),
        }
    }

    #[inline(always)]
    pub fn kind_in(&self, cell_ref: CellRef, kinds: KindSet) -> KindId {
        (self.world.kinds_at(self.cell(cell_ref)) & kinds).first().unwrap_or_default()
    }

    /// Returns `None` if the query is about an entity that has been removed.
    pub fn answer(&self, query: &Query) -> Option<Value> {
        let world = self.world;
        let state = self.world.state();
        let entity = |key: Option<EntityKey>| key.map_or(Value::Nothing, Value::Entity);
        Some(match *query {
            Query::Test(ref test) => Value::Bool(self.test(test)),
            Query::KindIn(cell_ref, kinds) => Value::Kind(self.kind_in(cell_ref, kinds)),
            Query::EntityIn(cell_ref, kinds) => {
                entity(world.entities_at(self.cell(cell_ref), kinds).map(|found| found.key).min())
            }
            Query::First(kinds) => entity(world.entities_of(kinds, Presence::OnBoard).next().map(|found| found.key)),
            Query::Count(kinds) => Value::Int(world.count(kinds) as i64),
            Query::InPlay(entity) => {
                Value::Bool(self.slot(entity).is_some_and(|slot| world.entity(slot).is_on_board()))
            }
            Query::Field(entity, field) => self.field(self.slot(entity)?, field),
            Query::Variable(variable) => state.values[variable].clone(),
            Query::CellVariable(cell_ref, variable) => {
                let index = state.grid_size.index_of(self.cell(cell_ref));
                Value::Int(index.map_or(0, |index| state.cell_values[variable].numbers()[index].into()))
            }
            Query::Pointer => self.input.pointer.map_or(Value::Nothing, |pointer| Value::Cell(pointer.cell)),
            Query::DraggedFrom => self.input.pointer.map_or(Value::Nothing, |pointer| Value::Cell(pointer.from)),
            Query::TimeLeft(entity, ref hook) => {
                let owner = if let Some(entity) = entity { Some(world.entity(self.slot(entity)?).key) } else { None };
                world.timer(owner, hook).map_or(Value::Nothing, |timer| Value::Int(timer.left as i64))
            }
            Query::Tick => Value::Int(state.tick as i64),
            Query::Pressed(player) => Value::Int(self.input.pressed_by(player).0.into()),
            Query::Held(player) => Value::Int(self.input.held_by(player).0.into()),
        })
    }

    fn field(&self, slot: Slot, field: EntityField) -> Value {
        let entity = self.world.entity(slot);
        match field {
            EntityField::Identity => Value::Entity(entity.key),
            EntityField::Cell => Value::Cell(entity.cell),
            EntityField::Home => Value::Cell(entity.home),
            EntityField::Heading => entity.heading.map_or(Value::Nothing, Value::Way),
            EntityField::Speed => entity.speed.map_or(Value::Nothing, |speed| Value::Int(speed.0.into())),
            EntityField::Aligned => Value::Bool(entity.position.is_aligned()),
            EntityField::Variable(variable) => self.world.state().values_of(slot)[variable].clone(),
        }
    }
}
