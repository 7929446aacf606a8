//! The questions that a script can ask of the world.
//!
//! A decision depends on nothing but the answers, so a log of them both explains it and says when it can be reused.

use smol_str::SmolStr;

use crate::world::{
    Cell, CellVariableId, EntityKey, EntityVariableId, Input, KindId, KindSet, Player, Presence, Slot, Value,
    VariableId, World,
};

/// A cell as a script holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellRef {
    /// An offset from the deciding entity. Such questions repeat all over the board.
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Identity,
    Cell,
    Home,
    Heading,
    /// In units, or nothing for its kind's own.
    Speed,
    Aligned,
    Variable(EntityVariableId),
}

/// A question whose answer is yes or no.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Predicate {
    Has(CellRef, KindSet),
    NextTo(CellRef, KindSet),
    Open(CellRef, KindSet),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Query {
    Test(Predicate),
    KindIn(CellRef, KindSet),
    EntityIn(CellRef, KindSet),
    First(KindSet),
    Count(KindSet),
    InPlay(EntityRef),
    Field(EntityRef, Field),
    Variable(VariableId),
    /// As the number that is stored, and 0 off the board.
    CellVariable(CellRef, CellVariableId),
    TimeLeft(Option<EntityRef>, SmolStr),
    Tick,
    Pressed(Player),
    Held(Player),
    Pointer,
    DraggedFrom,
}

/// The world from where one entity stands.
#[derive(Clone, Copy)]
pub struct Viewpoint<'a> {
    pub world: &'a World,
    pub input: &'a Input,
    pub mover: Mover,
}

/// The deciding entity.
#[derive(Clone, Copy)]
pub struct Mover {
    pub slot: Slot,
    pub cell: Cell,
}

impl Mover {
    /// Outside decisions, no question refers to the mover.
    pub const NOBODY: Mover = Mover { slot: Slot::from_raw_unchecked(0), cell: Cell { x: 0, y: 0 } };
}

impl Viewpoint<'_> {
    #[inline]
    pub fn cell(&self, place: CellRef) -> Cell {
        match place {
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
            Predicate::Has(place, kinds) => self.world.kinds_at(self.cell(place)).meets(kinds),
            Predicate::Open(place, blockers) => self.world.is_open(self.cell(place), blockers),
            Predicate::NextTo(place, kinds) => self.world.kinds_beside(self.cell(place)).meets(kinds),
        }
    }

    #[inline(always)]
    pub fn kind_in(&self, place: CellRef, kinds: KindSet) -> KindId {
        (self.world.kinds_at(self.cell(place)) & kinds).first().unwrap_or_default()
    }

    /// `None` when it asks about an entity that is gone.
    pub fn answer(&self, read: &Query) -> Option<Value> {
        let world = self.world;
        let state = self.world.state();
        let entity = |key: Option<EntityKey>| key.map_or(Value::Nothing, Value::Entity);
        Some(match *read {
            Query::Test(ref test) => Value::Bool(self.test(test)),
            Query::KindIn(place, kinds) => Value::Kind(self.kind_in(place, kinds)),
            Query::EntityIn(place, kinds) => {
                entity(world.entities_at(self.cell(place), kinds).map(|found| found.key).min())
            }
            Query::First(kinds) => entity(world.entities_of(kinds, Presence::OnBoard).next().map(|found| found.key)),
            Query::Count(kinds) => Value::Int(world.count(kinds) as i64),
            Query::InPlay(entity) => {
                Value::Bool(self.slot(entity).is_some_and(|slot| world.entity(slot).is_on_board()))
            }
            Query::Field(entity, field) => self.field(self.slot(entity)?, field),
            Query::Variable(variable) => state.values[variable].clone(),
            Query::CellVariable(place, variable) => {
                let number = state.grid_size.number(self.cell(place));
                Value::Int(number.map_or(0, |number| state.cell_values[variable].numbers()[number].into()))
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

    fn field(&self, slot: Slot, field: Field) -> Value {
        let entity = self.world.entity(slot);
        match field {
            Field::Identity => Value::Entity(entity.key),
            Field::Cell => Value::Cell(entity.cell),
            Field::Home => Value::Cell(entity.home),
            Field::Heading => entity.heading.map_or(Value::Nothing, Value::Way),
            Field::Speed => entity.speed.map_or(Value::Nothing, |speed| Value::Int(speed.0.into())),
            Field::Aligned => Value::Bool(entity.position.is_aligned()),
            Field::Variable(variable) => self.world.state().values_of(slot)[variable].clone(),
        }
    }
}
