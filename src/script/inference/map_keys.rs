//! Collects the keys that Rhai maps can have in a game, since `thing.name` may be such a key or a property of the API.

use std::collections::BTreeSet;

use rhai::{Expr, Stmt};

use crate::pack::Rules;
use crate::script::syntax::{Bindings, Chain, ChainLink, LocalVariable, ParsedFile, SyntaxNode};
use crate::source::{LayerId, Node, NodeData};
use crate::world::Value;

#[derive(Default)]
pub struct MapKeys {
    /// Whether any value in the game can be a map.
    pub has_maps: bool,
    /// The keys of map literals in scripts, and the keys to which a script assigns a function.
    in_scripts: BTreeSet<String>,
    /// The keys under which a script stores a function or closure, each with that script's layer.
    with_functions: BTreeSet<(String, LayerId)>,
    /// The keys of the tables in the ruleset's variables and in the kinds' `data`.
    in_ruleset: BTreeSet<String>,
    /// The keys in `thing.key = ..` and `thing["key"] = ..`, which add a key if the thing is a map.
    assigned: BTreeSet<String>,
}

impl MapKeys {
    pub fn of<'a>(files: &'a [ParsedFile], rules: &Rules, bindings: &Bindings<'a>) -> MapKeys {
        let mut keys = MapKeys::default();
        let of_entities = rules.kinds.iter().flat_map(|(_, kind)| &kind.initial_values);
        for value in rules.variables.iter().map(|variable| &variable.initial).chain(of_entities) {
            keys.add_from_value(value);
        }
        for data in rules.kinds.iter().flat_map(|(_, kind)| kind.data.values()) {
            keys.add_from_data(data);
        }
        for node in files.iter().flat_map(|file| file.tree.nodes()) {
            keys.add_from_script(node, bindings);
        }
        keys
    }

    pub fn is_in_a_script(&self, key: &str) -> bool {
        self.in_scripts.contains(key)
    }

    pub fn is_in_the_ruleset(&self, key: &str) -> bool {
        self.in_ruleset.contains(key)
    }

    pub fn layers_with_function(&self, key: &str) -> impl Iterator<Item = LayerId> {
        let from = self.with_functions.range((key.to_owned(), LayerId::default())..);
        from.take_while(move |(other, _)| other == key).map(|&(_, layer)| layer)
    }

    /// Whether the key appears in a map literal or a ruleset's table, or is assigned a function.
    pub fn is_declared(&self, key: &str) -> bool {
        self.in_scripts.contains(key) || self.in_ruleset.contains(key)
    }

    pub fn is_possible(&self, key: &str) -> bool {
        self.is_declared(key) || self.has_maps && self.assigned.contains(key)
    }

    fn add_from_value(&mut self, value: &Value) {
        match value {
            Value::List(list) => list.items.iter().for_each(|item| self.add_from_value(item)),
            Value::Table(table) => {
                self.has_maps = true;
                for (key, item) in &table.items {
                    self.in_ruleset.insert(key.to_string());
                    self.add_from_value(item);
                }
            }
            _ => {}
        }
    }

    fn add_from_data(&mut self, node: &Node) {
        match &node.data {
            NodeData::List(items) => items.iter().for_each(|item| self.add_from_data(item)),
            NodeData::Table(entries) => {
                self.has_maps = true;
                for (key, entry) in entries {
                    self.in_ruleset.insert(key.clone());
                    self.add_from_data(entry);
                }
            }
            _ => {}
        }
    }

    fn add_from_script<'a>(&mut self, node: SyntaxNode<'a>, bindings: &Bindings<'a>) {
        if let Some(Expr::Map(map, _)) = node.expr() {
            self.has_maps = true;
            self.in_scripts.extend(map.0.iter().map(|(key, _)| key.name.to_string()));
            let functions = map.0.iter().zip(node.children()).filter(|&(_, value)| is_a_function(value, bindings));
            self.with_functions.extend(functions.map(|((key, _), _)| (key.name.to_string(), node.layer())));
        }
        if let Some(Stmt::Assignment(_)) = node.statement()
            && let Some(target) = node.child(0).and_then(Chain::at)
        {
            let is_api_object = matches!(target.root.variable_name(), Some("me" | "game"));
            let key = match target.links[..] {
                [ChainLink::Property(..)] if is_api_object => None,
                [.., ChainLink::Property(name, _)] => Some(name),
                [.., ChainLink::Index(index)] => index.text(),
                _ => None,
            };
            let Some(key) = key.map(str::to_owned) else { return };
            if node.child(1).is_some_and(|value| is_a_function(value, bindings)) {
                self.in_scripts.insert(key.clone());
                self.with_functions.insert((key.clone(), node.layer()));
            }
            self.assigned.insert(key);
        }
    }
}

/// Whether the value is a closure, a variable that is declared with one, a call of `Fn`, or a function's name.
fn is_a_function<'a>(value: SyntaxNode<'a>, bindings: &Bindings<'a>) -> bool {
    match (bindings.variable(value), value.variable_name()) {
        (Some(LocalVariable::Let(statement)), _) => statement.child(0).is_some_and(SyntaxNode::is_closure),
        (None, Some(name)) => name != name.to_uppercase(),
        _ => value.is_closure() || value.call().is_some_and(|call| call.name() == "Fn"),
    }
}
