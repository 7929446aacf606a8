//! Describes a script's reads in words, for the inspector.

use crate::pack::Rules;
use crate::script::value::{CellRef, EntityField, EntityRef, Predicate, Query, Viewpoint};
use crate::world::{ActionSet, Cell, KindSet, Value, Way};

/// One read by a decision as the inspector shows it, such as the question "game.tick" with the answer "12".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Observation {
    pub question: String,
    pub answer: String,
    pub cell: Option<Cell>,
    /// False for the deciding entity's own cell and identity, which whoever inspects it already knows.
    pub is_informative: bool,
}

impl Observation {
    pub fn of(query: &Query, answer: &Value, viewpoint: &Viewpoint, rules: &Rules) -> Observation {
        let kinds = |kinds: &KindSet| rules.kinds.describe(*kinds);
        let name = |entity: &EntityRef| match entity {
            EntityRef::Me(_) => "me".to_owned(),
            EntityRef::Other(key) => rules.format_value(&Value::Entity(*key)),
        };
        let (cell_ref, question) = match query {
            Query::Test(Predicate::Has(cell_ref, set)) => (Some(cell_ref), format!("has {}", kinds(set))),
            Query::Test(Predicate::NextTo(cell_ref, set)) => (Some(cell_ref), format!("is next to {}", kinds(set))),
            Query::Test(Predicate::Open(cell_ref, _)) => (Some(cell_ref), "is open".to_owned()),
            Query::KindIn(cell_ref, _) => (Some(cell_ref), "holds".to_owned()),
            Query::EntityIn(cell_ref, set) => (Some(cell_ref), format!("holds which {}", kinds(set))),
            Query::First(set) => (None, format!("first {}", kinds(set))),
            Query::Count(set) => (None, format!("count of {}", kinds(set))),
            Query::InPlay(entity) => (None, format!("{}.in_play", name(entity))),
            Query::Field(entity, EntityField::Variable(id)) => {
                (None, format!("{}.{}", name(entity), rules.kinds.variables[*id]))
            }
            Query::Field(entity, field) => (None, format!("{}.{}", name(entity), format!("{field:?}").to_lowercase())),
            Query::Variable(variable) => (None, format!("game.{}", rules.variables[*variable].name.name)),
            Query::TimeLeft(entity, hook) => {
                (None, format!("{}.time_left({hook:?})", entity.as_ref().map_or("game".into(), name)))
            }
            Query::CellVariable(cell_ref, id) => (Some(cell_ref), rules.cell_variables[*id].name.name.clone()),
            Query::Pointer => (None, "game.pointer".to_owned()),
            Query::DraggedFrom => (None, "game.dragged_from".to_owned()),
            Query::Tick => (None, "game.tick".to_owned()),
            Query::Pressed(_) => (None, "pressed".to_owned()),
            Query::Held(_) => (None, "held".to_owned()),
        };
        let cell = cell_ref.map(|&cell_ref| viewpoint.cell(cell_ref));
        let leads_there = |way: &Way| cell_ref == Some(&CellRef::Near(Cell::default().offset(way.delta())));
        let side = Way::ALL.into_iter().find(leads_there).map(|way| format!("{} ", way.name())).unwrap_or_default();
        let subject = cell.map(|cell| format!("{side}{cell} "));
        let shown = match (query, answer) {
            (Query::Pressed(_) | Query::Held(_), Value::Int(bits)) => {
                let down = ActionSet(*bits as u32).iter().map(|action| rules.actions[action].name.as_str());
                format!("[{}]", down.collect::<Vec<_>>().join(", "))
            }
            (Query::CellVariable(_, id), Value::Int(number)) => {
                rules.format_value(&rules.cell_variables[*id].decode(*number as i32))
            }
            _ => rules.format_value(answer),
        };
        let answered = if let Value::Cell(cell) = answer { Some(*cell) } else { None };
        Observation {
            question: subject.unwrap_or_default() + question.as_str(),
            answer: shown,
            cell: cell.or(answered),
            is_informative: !matches!(query, Query::Field(EntityRef::Me(_), EntityField::Cell | EntityField::Identity)),
        }
    }
}
