//! Conditions on variables, such as `(state: "asleep", health: (below: 3))`, which say when a look or a HUD item shows.

use crate::limits;
use crate::source::{Diagnostic, Named, Node, NodeData, unknown_name};
use crate::world::Value;

/// A number that is written out or held in a variable. `V` is the form in which the variable is named.
#[derive(Debug)]
pub enum Operand<V> {
    Number(i64),
    Variable(V),
}

impl<V> Operand<V> {
    pub fn variable(&self) -> Option<&V> {
        if let Operand::Variable(variable) = self { Some(variable) } else { None }
    }

    pub fn number(&self, mut value_of: impl FnMut(&V) -> Value) -> i64 {
        match self {
            Operand::Number(number) => *number,
            Operand::Variable(variable) => value_of(variable).amount(),
        }
    }
}

/// What one variable must hold. `V` is the form in which variables are named.
#[derive(Debug)]
pub struct Condition<V> {
    variable: V,
    test: Test<V>,
}

#[derive(Debug)]
enum Test<V> {
    OneOf(Vec<Expected>),
    /// The variable's number passes all of these comparisons.
    Within(Vec<(Comparison, Operand<V>)>),
}

#[derive(Debug)]
enum Expected {
    /// The value counts as true, or as false. A value counts as false if its `Value::amount` is 0.
    Truth(bool),
    Number(i64),
    /// The value is this text, or is the direction or kind of this name.
    Name(String),
}

/// Compares a variable's number with a bound.
type Comparison = fn(&i64, &i64) -> bool;

const COMPARISONS: [(&str, Comparison); 4] =
    [("above", i64::gt), ("below", i64::lt), ("at_least", i64::ge), ("at_most", i64::le)];

/// Turns the name of a variable into the form in which a condition keeps it.
type Resolve<'a, V> = &'a dyn Fn(Named) -> Result<V, Diagnostic>;

impl<V> Condition<V> {
    /// The condition that a variable is not `false`, 0, `()` or empty.
    pub fn is_true(variable: V) -> Condition<V> {
        Condition { variable, test: Test::OneOf(vec![Expected::Truth(true)]) }
    }

    /// Reads a table with a test for each variable.
    pub fn read_table(node: &Node, resolve: Resolve<V>) -> Result<Vec<Condition<V>>, Diagnostic> {
        let entries = node.entries()?;
        if let Some((_, extra)) = entries.get(limits::MAX_CONDITIONS) {
            return Err(extra.span.error(format!("past the limit of {} conditions", limits::MAX_CONDITIONS)));
        }
        let read_entry = |(name, test): &(String, Node)| {
            let variable = resolve(Named { name: name.clone(), span: test.key_span(name) })?;
            Ok(Condition { variable, test: Test::read(test, resolve)? })
        };
        entries.iter().filter(|(_, test)| !test.is_none()).map(read_entry).collect()
    }

    pub fn variables(&self) -> impl Iterator<Item = &V> {
        let bounds = if let Test::Within(bounds) = &self.test { &bounds[..] } else { &[] };
        bounds.iter().filter_map(|(_, bound)| bound.variable()).chain([&self.variable])
    }

    /// `format` gives the text of a value, which for a direction or a kind is its name.
    pub fn holds(&self, mut value_of: impl FnMut(&V) -> Value, format: impl Fn(&Value) -> String) -> bool {
        let value = value_of(&self.variable);
        match &self.test {
            Test::OneOf(choices) => choices.iter().any(|expected| match (expected, &value) {
                (Expected::Truth(is_true), _) => (value.amount() != 0) == *is_true,
                (Expected::Number(number), _) => value == Value::Int(*number),
                (Expected::Name(name), Value::Text(text)) => name == text,
                (Expected::Name(name), Value::Way(_) | Value::Kind(_)) => *name == format(&value),
                (Expected::Name(_), _) => false,
            }),
            Test::Within(_) if value == Value::Nothing => false,
            Test::Within(bounds) => {
                bounds.iter().all(|(compare, bound)| compare(&value.amount(), &bound.number(&mut value_of)))
            }
        }
    }
}

impl<V> Test<V> {
    fn read(node: &Node, resolve: Resolve<V>) -> Result<Test<V>, Diagnostic> {
        let read_bound = |(key, bound): &(String, Node)| {
            let unknown =
                || bound.key_span(key).error(unknown_name("comparison", key, COMPARISONS.map(|(name, _)| name)));
            let (_, compare) = COMPARISONS.into_iter().find(|(name, _)| name == key).ok_or_else(unknown)?;
            match &bound.data {
                NodeData::Int(number) => Ok((compare, Operand::Number(*number))),
                NodeData::Text(_) => Ok((compare, Operand::Variable(resolve(bound.named()?)?))),
                _ => Err(bound.expected("a whole number, or a variable's name in quotes")),
            }
        };
        let read_expected = |item: &Node| match &item.data {
            NodeData::Bool(is_true) => Ok(Expected::Truth(*is_true)),
            NodeData::Int(number) => Ok(Expected::Number(*number)),
            NodeData::Text(name) => Ok(Expected::Name(name.clone())),
            _ => Err(item.expected("true, false, a whole number, text, or a comparison such as `(below: 5)`")),
        };
        match &node.data {
            NodeData::Table(bounds) if !bounds.is_empty() => bounds
                .iter()
                .filter(|(_, bound)| !bound.is_none())
                .map(read_bound)
                .collect::<Result<_, _>>()
                .map(Test::Within),
            _ => node.list(read_expected).map(Test::OneOf),
        }
    }
}
