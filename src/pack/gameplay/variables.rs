//! The variables that a ruleset declares: for the game, for a kind, or for every cell.

use std::collections::BTreeMap;

use index_vec::IndexVec;

use crate::source::{Data, Diagnostic, Fields, Named, Node, identifier, place_among};
use crate::world::{Cell, CellVariableId, Value, ValueBudget, VariableId};

pub type Variables = IndexVec<VariableId, Variable>;
pub type CellVariables = IndexVec<CellVariableId, CellVariable>;

#[derive(Debug)]
pub struct Variable {
    pub name: Named,
    pub first: Value,
}

pub fn read_variable(_: &Fields, name: &str, node: &Node) -> Result<Variable, Diagnostic> {
    Ok(Variable { first: read_value(node)?, name: declared_name(name, node)? })
}

fn declared_name(name: &str, node: &Node) -> Result<Named, Diagnostic> {
    Ok(Named { name: identifier(name, node)?, span: node.key_span(name) })
}

/// A variable's value as RON has it. The brackets tell `(3, 4)`, a cell, from `[3, 4]`, and `()`, nothing, from `{}`.
pub fn read_value(node: &Node) -> Result<Value, Diagnostic> {
    read_within(node, &mut ValueBudget::default())
}

fn read_within(node: &Node, room: &mut ValueBudget) -> Result<Value, Diagnostic> {
    let located = |cause: String| node.span.error(cause);
    // Its own closing bracket may be inside those of `Some(..)`.
    let without_round_ends =
        node.span.text().trim_end_matches(|last: char| "),".contains(last) || last.is_whitespace());
    let is_in_round_brackets = !without_round_ends.ends_with([']', '}']);
    match &node.data {
        Data::Bool(value) => Ok(Value::Bool(*value)),
        Data::Text(text) => ValueBudget::text(text).map(Value::Text).map_err(located),
        Data::Int(_) | Data::Float(_) => node.whole(i64::MIN..=i64::MAX).map(Value::Int),
        Data::None => Ok(Value::Nothing),
        Data::Table(entries) if entries.is_empty() && is_in_round_brackets => Ok(Value::Nothing),
        Data::List(_) if is_in_round_brackets => read_cell(node).map(Value::Cell),
        Data::List(nodes) => {
            room.enter(nodes.len()).map_err(located)?;
            let items = nodes.iter().map(|item| read_within(item, room)).collect::<Result<_, _>>()?;
            room.leave();
            Ok(Value::list(items))
        }
        Data::Table(entries) => {
            room.enter(entries.len()).map_err(located)?;
            let mut items = BTreeMap::new();
            for (key, entry) in entries.iter().filter(|(_, entry)| !matches!(entry.data, Data::None)) {
                items.insert(ValueBudget::text(key).map_err(located)?, read_within(entry, room)?);
            }
            room.leave();
            Ok(Value::table(items))
        }
    }
}

fn read_cell(node: &Node) -> Result<Cell, Diagnostic> {
    let wrong = || node.span.error("expected a cell such as (3, 5), or a list in square brackets");
    let [x, y] = node.items() else { return Err(wrong()) };
    let whole = |node: &Node| node.whole(i64::MIN..=i64::MAX).map_err(|_| wrong());
    Cell::checked(whole(x)?, whole(y)?).ok_or_else(wrong)
}

pub fn variable_among(name: &str, variables: &Variables) -> Result<VariableId, String> {
    place_among("variable", name, variables.iter().map(|variable| variable.name.name.as_str())).map(VariableId::new)
}

/// It holds whole numbers or else true and false, as its first value does.
#[derive(Debug)]
pub struct CellVariable {
    pub name: Named,
    pub first: i32,
    pub is_switch: bool,
}

impl CellVariable {
    pub fn read(_: &Fields, name: &str, node: &Node) -> Result<CellVariable, Diagnostic> {
        let name = declared_name(name, node)?;
        match node.data {
            Data::Bool(first) => Ok(CellVariable { name, first: first.into(), is_switch: true }),
            Data::Int(_) | Data::Float(_) => {
                let first = node.whole(i32::MIN.into()..=i32::MAX.into())? as i32;
                Ok(CellVariable { name, first, is_switch: false })
            }
            _ => Err(node.expected("a whole number, true or false, which is all that a cell variable can hold")),
        }
    }

    pub fn value_of(&self, number: i32) -> Value {
        if self.is_switch { Value::Bool(number != 0) } else { Value::Int(number.into()) }
    }

    pub fn number_of(&self, value: &Value) -> Result<i32, String> {
        let number = match (value, self.is_switch) {
            (Value::Bool(switch), true) => Some(i32::from(*switch)),
            (Value::Int(number), false) => i32::try_from(*number).ok(),
            _ => None,
        };
        number.ok_or_else(|| self.what_it_holds())
    }

    pub fn what_it_holds(&self) -> String {
        let name = &self.name.name;
        if self.is_switch {
            format!("the cell variable `{name}` holds only true or false")
        } else {
            format!("the cell variable `{name}` holds only whole numbers from {} to {}", i32::MIN, i32::MAX)
        }
    }
}

pub fn cell_variable_among(name: &str, variables: &CellVariables) -> Result<CellVariableId, String> {
    let names = variables.iter().map(|variable| variable.name.name.as_str());
    place_among("cell variable", name, names).map(CellVariableId::new)
}
