//! What a chain of properties, indexes and methods does to a list or table.

use std::collections::BTreeSet;

use rhai::{Expr, FnCallExpr};

use crate::pack::Rules;
use crate::script::api::{Form, ScriptApi};
use crate::world::Value;

/// The methods of arrays and maps that change them. An entity's `remove()` and a cell's `clear(kinds)` differ from those
/// by their number of arguments.
const CHANGES: [(&str, usize); 16] = [
    ("push", 1),
    ("append", 1),
    ("insert", 2),
    ("set", 2),
    ("pad", 2),
    ("pop", 0),
    ("shift", 0),
    ("remove", 1),
    ("clear", 0),
    ("truncate", 1),
    ("chop", 1),
    ("splice", 2),
    ("splice", 3),
    ("retain", 1),
    ("drain", 1),
    ("mixin", 1),
];
/// Those among them that are also a way to read items.
const TAKINGS: [&str; 5] = ["pop", "shift", "remove", "retain", "drain"];
/// These are often used on a copy, just to read it in another order.
const REORDERINGS: [&str; 5] = ["sort", "sort_by", "sort_desc", "reverse", "dedup"];
/// These give copies of some of the items.
const PICKINGS: [&str; 5] = ["get", "find", "filter", "min_by", "max_by"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    Changes,
    Takes,
    Reorders,
}

/// `arguments` does not count what it is called on.
pub fn effect_of(call: &FnCallExpr, arguments: usize) -> Option<Effect> {
    let name = call.name.as_str();
    if REORDERINGS.contains(&name) {
        Some(Effect::Reorders)
    } else if !CHANGES.contains(&(name, arguments)) {
        None
    } else if TAKINGS.contains(&name) {
        Some(Effect::Takes)
    } else {
        Some(Effect::Changes)
    }
}

/// The properties, calls and indexes of a chain, in order.
pub fn links_of(mut rest: &Expr) -> Vec<&Expr> {
    let mut links = Vec::new();
    while let Expr::Dot(chain, ..) | Expr::Index(chain, ..) = rest {
        links.push(&chain.lhs);
        rest = &chain.rhs;
    }
    links.push(rest);
    links
}

pub fn property_name(link: &Expr) -> Option<&str> {
    if let Expr::Property(property, _) = link { Some(&property.2) } else { None }
}

/// What the names after a dot may be.
pub struct Properties<'a> {
    api: &'a ScriptApi,
    rules: &'a Rules,
    table_keys: BTreeSet<String>,
}

impl<'a> Properties<'a> {
    /// `literal_keys` are those of the maps that scripts write out.
    pub fn new(api: &'a ScriptApi, rules: &'a Rules, literal_keys: &BTreeSet<String>) -> Properties<'a> {
        let mut table_keys = literal_keys.clone();
        let of_entities = rules.kinds.iter().flat_map(|(_, kind)| &kind.values);
        for value in rules.variables.iter().map(|variable| &variable.first).chain(of_entities) {
            gather_keys(value, &mut table_keys);
        }
        Properties { api, rules, table_keys }
    }

    pub fn is_table_key(&self, name: &str) -> bool {
        self.table_keys.contains(name)
    }

    /// Of the API or the ruleset, so that it may lead to the game itself.
    pub fn is_of_the_game(&self, name: &str) -> bool {
        self.api.named(Form::Getter, name).next().is_some()
    }

    /// Whether the expression reads one of the ruleset's variables, or a part of one.
    pub fn is_stored(&self, expr: &Expr) -> bool {
        let (Expr::Dot(chain, ..) | Expr::Index(chain, ..)) = expr else { return false };
        let is_variable = |name: &str| {
            self.rules.variable(name).is_ok() || self.rules.kinds.variables.iter().any(|known| known == name)
        };
        let keeps_items = |link: &&Expr| match link {
            Expr::MethodCall(call, _) => PICKINGS.contains(&call.name.as_str()),
            _ => true,
        };
        links_of(&chain.rhs).into_iter().rev().take_while(keeps_items).filter_map(property_name).any(is_variable)
    }
}

fn gather_keys(value: &Value, keys: &mut BTreeSet<String>) {
    match value {
        Value::List(list) => list.items.iter().for_each(|item| gather_keys(item, keys)),
        Value::Table(table) => {
            for (key, item) in &table.items {
                keys.insert(key.to_string());
                gather_keys(item, keys);
            }
        }
        _ => {}
    }
}
