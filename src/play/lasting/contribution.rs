//! What one run has changed in the lasting variables, and how such changes combine under each rule.

use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};

use crate::limits;
use crate::pack::{Lasting, LastingRule, LastingType, LastingValues, LastingVariable, PlainValue};
use crate::world::Value;

/// A contribution keeps changes to this many variables, which leaves room for some that an author has since removed.
const MAX_CHANGES: usize = 4 * limits::MAX_LASTING_VARIABLES;

/// The change of one variable. It applies only to a variable with the same name, rule and type.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Change {
    name: String,
    rule: LastingRule,
    #[serde(rename = "type")]
    value_type: LastingType,
    /// The difference for a total, the added items for a set, and otherwise the new value. For a table of numbers, it
    /// has only the entries that have changed.
    value: PlainValue,
    /// The ledger's clock when the change was recorded.
    at: u64,
}

impl Change {
    fn key(&self) -> (&str, LastingRule, LastingType) {
        (&self.name, self.rule, self.value_type)
    }

    fn is_of(&self, variable: &LastingVariable) -> bool {
        self.key() == (&variable.name, variable.rule, variable.value_type)
    }
}

/// The changes that one run, or several together, have made. It has at most one for each variable.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Contribution(Vec<Change>);

impl Contribution {
    /// Adds what a run has done to a variable, which it started at `start`. An unchanged variable adds nothing.
    pub(super) fn add_change(&mut self, variable: &LastingVariable, start: &Value, now: &Value) {
        if let Some(value) = difference(variable.rule, start, now).map(PlainValue) {
            let LastingVariable { rule, value_type, .. } = *variable;
            self.0.push(Change { name: variable.name.clone(), rule, value_type, value, at: 0 });
        }
    }

    /// This contribution as the replacement of `old`, at the time `now`. A change that `old` has too keeps its time.
    /// Changes in `old` to any variable that is not among the `counted` ones are kept as they are.
    pub(super) fn replacing(&self, old: &Contribution, counted: &[String], now: u64) -> Contribution {
        let dated = |change: &Change| {
            let same = old.0.iter().find(|other| other.key() == change.key() && other.value == change.value);
            Change { at: same.map_or(now, |same| same.at), ..change.clone() }
        };
        let uncounted = old.0.iter().filter(|change| !counted.contains(&change.name)).cloned();
        let mut changes: Vec<Change> = self.0.iter().map(dated).chain(uncounted).take(MAX_CHANGES).collect();
        changes.sort_by(|a, b| a.key().cmp(&b.key()));
        Contribution(changes)
    }

    /// Combines contributions into one. Their order does not matter, since each change has its time.
    pub(super) fn combined<'a>(all: impl IntoIterator<Item = &'a Contribution>) -> Contribution {
        let mut changes: Vec<&Change> = all.into_iter().flat_map(|contribution| &contribution.0).collect();
        changes.sort_by_key(|change| change.at);
        let mut by_variable = BTreeMap::new();
        for change in changes {
            let merge = |earlier: &mut Change| {
                earlier.value = PlainValue(combine(change.rule, &earlier.value.0, &change.value.0));
                earlier.at = change.at;
            };
            by_variable.entry(change.key()).and_modify(merge).or_insert_with(|| change.clone());
        }
        let mut combined: Vec<Change> = by_variable.into_values().collect();
        combined.sort_by_key(|change| change.at);
        combined.drain(..combined.len().saturating_sub(MAX_CHANGES));
        Contribution(combined)
    }

    /// The values after these changes, for variables that had `before`, or else their declared values.
    pub fn applied_to(&self, before: &LastingValues, lasting: &Lasting) -> LastingValues {
        let mut values = lasting.complete(before);
        for variable in &lasting.variables {
            let Some(change) = self.0.iter().find(|change| change.is_of(variable)) else { continue };
            let Some(PlainValue(value)) = values.get_mut(&variable.name) else { continue };
            // A declared value is no result, so the first game's lowest time is not compared with a declared 0.
            let is_placeholder = |old: &Value, declared: Option<&Value>| {
                matches!(variable.rule, LastingRule::Highest | LastingRule::Lowest) && Some(old) == declared
            };
            *value = match (&*value, &change.value.0, &variable.declared) {
                (Value::Table(old), Value::Table(new), Value::Table(declared)) => {
                    let mut old = old.items.clone();
                    old.retain(|key, item| {
                        !new.items.contains_key(key) || !is_placeholder(item, declared.items.get(key))
                    });
                    combine(variable.rule, &Value::table(old), &change.value.0)
                }
                (old, new, declared) if is_placeholder(old, Some(declared)) => new.clone(),
                (old, new, _) => combine(variable.rule, old, new),
            };
        }
        lasting.complete(&values)
    }

    /// A measure of the room that the contribution takes in a file, in items.
    pub(super) fn weight(&self) -> usize {
        self.0.iter().map(|change| 1 + change.value.0.weight()).sum()
    }
}

/// What to record for a variable that went from `start` to `now`, or `None` if there is nothing.
fn difference(rule: LastingRule, start: &Value, now: &Value) -> Option<Value> {
    match (rule, start, now) {
        _ if start == now => None,
        (LastingRule::Latest, ..) => Some(now.clone()),
        (LastingRule::Total, Value::Int(start), Value::Int(now)) => Some(Value::Int(now.saturating_sub(*start))),
        (_, Value::List(start), Value::List(now)) => {
            let added = new_items(&start.items, &now.items);
            if added.is_empty() { None } else { Some(Value::list(added)) }
        }
        (_, Value::Table(start), Value::Table(now)) => {
            // In a total, an entry that is missing counts as 0. Under the other rules, it is no result.
            let missing = if rule == LastingRule::Total { Value::Int(0) } else { Value::Nothing };
            let changed = start.items.keys().chain(now.items.keys()).filter_map(|key| {
                let [start, now] = [start, now].map(|table| table.items.get(key).unwrap_or(&missing));
                Some((key.clone(), difference(rule, start, now)?))
            });
            let changed: BTreeMap<_, _> = changed.collect();
            if changed.is_empty() { None } else { Some(Value::table(changed)) }
        }
        (_, _, Value::Int(_)) => Some(now.clone()),
        _ => None,
    }
}

/// Combines an earlier value or change with a later change. A list or table stops growing at the limit on items.
fn combine(rule: LastingRule, earlier: &Value, later: &Value) -> Value {
    let mut room = limits::MAX_LASTING_ITEMS.saturating_sub(earlier.weight());
    let mut take_room = |weight: usize| room.checked_sub(weight).map(|left| room = left).is_some();
    match (rule, earlier, later) {
        (LastingRule::Latest, ..) => later.clone(),
        (LastingRule::Total, Value::Int(a), Value::Int(b)) => Value::Int(a.saturating_add(*b)),
        (LastingRule::Highest, Value::Int(a), Value::Int(b)) => Value::Int(*a.max(b)),
        (LastingRule::Lowest, Value::Int(a), Value::Int(b)) => Value::Int(*a.min(b)),
        (_, Value::List(earlier), Value::List(later)) => {
            let added = new_items(&earlier.items, &later.items).into_iter().filter(|item| take_room(1 + item.weight()));
            Value::list(earlier.items.iter().cloned().chain(added).collect())
        }
        (_, Value::Table(earlier), Value::Table(later)) => {
            let mut items = earlier.items.clone();
            for (key, item) in &later.items {
                match items.get_mut(key) {
                    Some(old) => *old = combine(rule, old, item),
                    None if take_room(1 + Value::Text(key.clone()).weight()) => {
                        items.insert(key.clone(), item.clone());
                    }
                    None => {}
                }
            }
            Value::table(items)
        }
        _ => later.clone(),
    }
}

/// The items of `list` that are not among `known`, each once.
fn new_items(known: &[Value], list: &[Value]) -> Vec<Value> {
    let mut seen: HashSet<&Value> = known.iter().collect();
    list.iter().filter(|item| seen.insert(item)).cloned().collect()
}
