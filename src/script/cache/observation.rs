//! A script's reads in words, for the inspector.

use crate::pack::Rules;
use crate::script::value::{CellRef, EntityRef, Field, Predicate, Query, Viewpoint};
use crate::world::{ActionSet, Cell, KindSet, Value, Way};

impl Query {
    /// Its answer is the same on any board.
    pub fn is_about_no_kinds(&self) -> bool {
        matches!(
            self,
            Query::Test(Predicate::Has(_, KindSet::EMPTY) | Predicate::NextTo(_, KindSet::EMPTY))
                | Query::EntityIn(_, KindSet::EMPTY)
                | Query::First(KindSet::EMPTY)
                | Query::Count(KindSet::EMPTY)
        )
    }
}

impl Viewpoint<'_> {
    /// A read and its answer in words.
    pub fn observe(&self, read: &Query, answer: &Value, rules: &Rules) -> Observation {
        let kinds = |kinds: &KindSet| rules.kinds.describe(*kinds);
        let name = |entity: &EntityRef| match entity {
            EntityRef::Me(_) => "me".to_owned(),
            EntityRef::Other(key) => rules.show(&Value::Entity(*key)),
        };
        let (place, question) = match read {
            Query::Test(Predicate::Has(place, set)) => (Some(place), format!("has {}", kinds(set))),
            Query::Test(Predicate::NextTo(place, set)) => (Some(place), format!("is next to {}", kinds(set))),
            Query::Test(Predicate::Open(place, _)) => (Some(place), "is open".to_owned()),
            Query::KindIn(place, _) => (Some(place), "holds".to_owned()),
            Query::EntityIn(place, set) => (Some(place), format!("holds which {}", kinds(set))),
            Query::First(set) => (None, format!("first {}", kinds(set))),
            Query::Count(set) => (None, format!("count of {}", kinds(set))),
            Query::InPlay(entity) => (None, format!("{}.in_play", name(entity))),
            Query::Field(entity, Field::Variable(variable)) => {
                (None, format!("{}.{}", name(entity), rules.kinds.variables[*variable]))
            }
            Query::Field(entity, field) => (None, format!("{}.{}", name(entity), format!("{field:?}").to_lowercase())),
            Query::Variable(variable) => (None, format!("game.{}", rules.variables[*variable].name.name)),
            Query::TimeLeft(entity, hook) => {
                (None, format!("{}.time_left({hook:?})", entity.as_ref().map_or("game".into(), name)))
            }
            Query::CellVariable(place, variable) => (Some(place), rules.cell_variables[*variable].name.name.clone()),
            Query::Pointer => (None, "game.pointer".to_owned()),
            Query::DraggedFrom => (None, "game.dragged_from".to_owned()),
            Query::Tick => (None, "game.tick".to_owned()),
            Query::Pressed(_) => (None, "pressed".to_owned()),
            Query::Held(_) => (None, "held".to_owned()),
        };
        let cell = place.map(|&place| self.cell(place));
        let side = Way::ALL.into_iter().find(|way| place == Some(&CellRef::Near(Cell::default().offset(way.delta()))));
        let subject =
            cell.map(|cell| format!("{}{cell} ", side.map(|way| format!("{} ", way.name())).unwrap_or_default()));
        let shown = match (read, answer) {
            (Query::Pressed(_) | Query::Held(_), Value::Int(bits)) => {
                let down = ActionSet(*bits as u32).iter().map(|action| rules.actions[action].name.as_str());
                format!("[{}]", down.collect::<Vec<_>>().join(", "))
            }
            (Query::CellVariable(_, variable), Value::Int(number)) => {
                rules.show(&rules.cell_variables[*variable].value_of(*number as i32))
            }
            _ => rules.show(answer),
        };
        let answered = if let Value::Cell(cell) = answer { Some(*cell) } else { None };
        Observation {
            question: subject.unwrap_or_default() + question.as_str(),
            answer: shown,
            cell: cell.or(answered),
            is_telling: !matches!(read, Query::Field(EntityRef::Me(_), Field::Cell | Field::Identity)),
        }
    }
}

/// One thing that a decision looked at.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Observation {
    pub question: String,
    pub answer: String,
    pub cell: Option<Cell>,
    /// Where the mover is, and who, is no news to whoever asks about it.
    pub is_telling: bool,
}
