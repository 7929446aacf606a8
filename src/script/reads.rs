//! The questions that a script can ask of the world.
//!
//! A decision depends on nothing but the answers, so a log of them both explains it and says when it can be reused.

use smol_str::SmolStr;

use crate::pack::Rules;
use crate::world::{Cell, EntityKey, Input, KindId, KindSet, Player, Presence, Value, Way, World};

/// A cell as a script holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// An offset from the deciding entity. Such questions repeat all over the board.
    Near(Cell),
    At(Cell),
}

/// An entity as a script holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Who {
    /// The deciding entity, whichever that is.
    Me(KindId),
    Other(EntityKey),
}

impl Who {
    pub fn kind(self) -> KindId {
        match self {
            Who::Me(kind) | Who::Other(EntityKey { kind, .. }) => kind,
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
    Variable(usize),
}

/// A question whose answer is yes or no.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Test {
    Has(Place, KindSet),
    NextTo(Place, KindSet),
    Open(Place, KindSet),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Read {
    Test(Test),
    KindIn(Place, KindSet),
    EntityIn(Place, KindSet),
    First(KindSet),
    Count(KindSet),
    InPlay(Who),
    Field(Who, Field),
    Variable(usize),
    TimeLeft(Option<Who>, SmolStr),
    Tick,
    Pressed(Player),
    Held(Player),
}

/// The world from where one entity stands.
#[derive(Clone, Copy)]
pub struct Viewpoint<'a> {
    pub world: &'a World,
    pub input: &'a Input,
    /// The deciding entity's slot and cell. Outside decisions, nothing refers to them.
    pub slot: usize,
    pub origin: Cell,
}

impl Viewpoint<'_> {
    #[inline]
    pub fn cell(&self, place: Place) -> Cell {
        match place {
            Place::Near(offset) => self.world.state().shape.wrap(self.origin.offset((offset.x, offset.y))),
            Place::At(cell) => cell,
        }
    }

    pub fn slot(&self, who: Who) -> Option<usize> {
        match who {
            Who::Me(_) => Some(self.slot),
            Who::Other(key) => self.world.slot_of(key),
        }
    }

    #[inline(always)]
    pub fn test(&self, test: &Test) -> bool {
        match *test {
            Test::Has(place, kinds) => self.world.kinds_at(self.cell(place)).meets(kinds),
            Test::Open(place, blockers) => self.world.is_open(self.cell(place), blockers),
            Test::NextTo(place, kinds) => self.world.kinds_beside(self.cell(place)).meets(kinds),
        }
    }

    #[inline(always)]
    pub fn kind_in(&self, place: Place, kinds: KindSet) -> KindId {
        (self.world.kinds_at(self.cell(place)) & kinds).first().unwrap_or_default()
    }

    /// `None` when it asks about an entity that is gone.
    pub fn answer(&self, read: &Read) -> Option<Value> {
        let (world, state) = (self.world, self.world.state());
        let entity = |key: Option<EntityKey>| key.map_or(Value::Nothing, Value::Entity);
        Some(match *read {
            Read::Test(ref test) => Value::Bool(self.test(test)),
            Read::KindIn(place, kinds) => Value::Kind(self.kind_in(place, kinds)),
            Read::EntityIn(place, kinds) => {
                entity(world.entities_at(self.cell(place), kinds).map(|found| found.key).min())
            }
            Read::First(kinds) => entity(world.entities_of(kinds, Presence::OnBoard).next().map(|found| found.key)),
            Read::Count(kinds) => Value::Int(world.count(kinds) as i64),
            Read::InPlay(who) => Value::Bool(self.slot(who).is_some_and(|slot| world.entity(slot).is_on_board())),
            Read::Field(who, field) => self.field(self.slot(who)?, field),
            Read::Variable(variable) => state.values[variable].clone(),
            Read::TimeLeft(who, ref hook) => {
                let owner = if let Some(who) = who { Some(world.entity(self.slot(who)?).key) } else { None };
                world.timer(owner, hook).map_or(Value::Nothing, |timer| Value::Int(timer.left as i64))
            }
            Read::Tick => Value::Int(state.tick as i64),
            Read::Pressed(player) => Value::Int(self.input.pressed_by(player).into()),
            Read::Held(player) => Value::Int(self.input.held_by(player).into()),
        })
    }

    fn field(&self, slot: usize, field: Field) -> Value {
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

    /// A read and its answer in words.
    pub fn observe(&self, read: &Read, answer: &Value, rules: &Rules) -> Observation {
        let kinds = |kinds: &KindSet| rules.kinds.describe(*kinds);
        let name = |who: &Who| match who {
            Who::Me(_) => "me".to_owned(),
            Who::Other(key) => rules.show(&Value::Entity(*key)),
        };
        let (place, question) = match read {
            Read::Test(Test::Has(place, set)) => (Some(place), format!("has {}", kinds(set))),
            Read::Test(Test::NextTo(place, set)) => (Some(place), format!("is next to {}", kinds(set))),
            Read::Test(Test::Open(place, _)) => (Some(place), "is open".to_owned()),
            Read::KindIn(place, _) => (Some(place), "holds".to_owned()),
            Read::EntityIn(place, set) => (Some(place), format!("holds which {}", kinds(set))),
            Read::First(set) => (None, format!("first {}", kinds(set))),
            Read::Count(set) => (None, format!("count of {}", kinds(set))),
            Read::InPlay(who) => (None, format!("{}.in_play", name(who))),
            Read::Field(who, Field::Variable(variable)) => {
                (None, format!("{}.{}", name(who), rules.kinds.variables[*variable]))
            }
            Read::Field(who, field) => (None, format!("{}.{}", name(who), format!("{field:?}").to_lowercase())),
            Read::Variable(variable) => (None, format!("game.{}", rules.variables[*variable].name.name)),
            Read::TimeLeft(who, hook) => {
                (None, format!("{}.time_left({hook:?})", who.as_ref().map_or("game".into(), name)))
            }
            Read::Tick => (None, "game.tick".to_owned()),
            Read::Pressed(_) => (None, "pressed".to_owned()),
            Read::Held(_) => (None, "held".to_owned()),
        };
        let cell = place.map(|&place| self.cell(place));
        let side = Way::ALL.into_iter().find(|way| place == Some(&Place::Near(Cell::default().offset(way.delta()))));
        let subject =
            cell.map(|cell| format!("{}{cell} ", side.map(|way| format!("{} ", way.name())).unwrap_or_default()));
        let shown = match (read, answer) {
            (Read::Pressed(_) | Read::Held(_), Value::Int(bits)) => {
                let down = rules.actions.iter().enumerate().filter(|(action, _)| bits >> action & 1 == 1);
                format!("[{}]", down.map(|(_, action)| action.name.as_str()).collect::<Vec<_>>().join(", "))
            }
            _ => rules.show(answer),
        };
        let answered = if let Value::Cell(cell) = answer { Some(*cell) } else { None };
        Observation {
            question: subject.unwrap_or_default() + question.as_str(),
            answer: shown,
            cell: cell.or(answered),
        }
    }
}

/// One thing that a decision looked at.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Observation {
    pub question: String,
    pub answer: String,
    pub cell: Option<Cell>,
}
