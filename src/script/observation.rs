//! A script's reads in words, for the inspector.

use super::reads::{CellRef, EntityRef, Field, Question, Test, Viewpoint};
use crate::pack::Rules;
use crate::world::{ActionSet, Cell, KindSet, Value, Way};

impl Question {
    /// Its answer is the same on any board.
    pub fn is_about_no_kinds(&self) -> bool {
        matches!(
            self,
            Question::Test(Test::Has(_, KindSet::EMPTY) | Test::NextTo(_, KindSet::EMPTY))
                | Question::EntityIn(_, KindSet::EMPTY)
                | Question::First(KindSet::EMPTY)
                | Question::Count(KindSet::EMPTY)
        )
    }
}

impl Viewpoint<'_> {
    /// A read and its answer in words.
    pub fn observe(&self, read: &Question, answer: &Value, rules: &Rules) -> Observation {
        let kinds = |kinds: &KindSet| rules.kinds.describe(*kinds);
        let name = |entity: &EntityRef| match entity {
            EntityRef::Me(_) => "me".to_owned(),
            EntityRef::Other(key) => rules.show(&Value::Entity(*key)),
        };
        let (place, question) = match read {
            Question::Test(Test::Has(place, set)) => (Some(place), format!("has {}", kinds(set))),
            Question::Test(Test::NextTo(place, set)) => (Some(place), format!("is next to {}", kinds(set))),
            Question::Test(Test::Open(place, _)) => (Some(place), "is open".to_owned()),
            Question::KindIn(place, _) => (Some(place), "holds".to_owned()),
            Question::EntityIn(place, set) => (Some(place), format!("holds which {}", kinds(set))),
            Question::First(set) => (None, format!("first {}", kinds(set))),
            Question::Count(set) => (None, format!("count of {}", kinds(set))),
            Question::InPlay(entity) => (None, format!("{}.in_play", name(entity))),
            Question::Field(entity, Field::Variable(variable)) => {
                (None, format!("{}.{}", name(entity), rules.kinds.variables[*variable]))
            }
            Question::Field(entity, field) => {
                (None, format!("{}.{}", name(entity), format!("{field:?}").to_lowercase()))
            }
            Question::Variable(variable) => (None, format!("game.{}", rules.variables[*variable].name.name)),
            Question::TimeLeft(entity, hook) => {
                (None, format!("{}.time_left({hook:?})", entity.as_ref().map_or("game".into(), name)))
            }
            Question::CellVariable(place, variable) => (Some(place), rules.cell_variables[*variable].name.name.clone()),
            Question::Pointer => (None, "game.pointer".to_owned()),
            Question::DraggedFrom => (None, "game.dragged_from".to_owned()),
            Question::Tick => (None, "game.tick".to_owned()),
            Question::Pressed(_) => (None, "pressed".to_owned()),
            Question::Held(_) => (None, "held".to_owned()),
        };
        let cell = place.map(|&place| self.cell(place));
        let side = Way::ALL.into_iter().find(|way| place == Some(&CellRef::Near(Cell::default().offset(way.delta()))));
        let subject =
            cell.map(|cell| format!("{}{cell} ", side.map(|way| format!("{} ", way.name())).unwrap_or_default()));
        let shown = match (read, answer) {
            (Question::Pressed(_) | Question::Held(_), Value::Int(bits)) => {
                let down = ActionSet(*bits as u32).iter().map(|action| rules.actions[action].name.as_str());
                format!("[{}]", down.collect::<Vec<_>>().join(", "))
            }
            (Question::CellVariable(_, variable), Value::Int(number)) => {
                rules.show(&rules.cell_variables[*variable].value_of(*number as i32))
            }
            _ => rules.show(answer),
        };
        let answered = if let Value::Cell(cell) = answer { Some(*cell) } else { None };
        Observation {
            question: subject.unwrap_or_default() + question.as_str(),
            answer: shown,
            cell: cell.or(answered),
            is_telling: !matches!(read, Question::Field(EntityRef::Me(_), Field::Cell | Field::Identity)),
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
