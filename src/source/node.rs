//! RON and JSON as one tree that remembers where each value was written.
//!
//! Layers merge on this tree, and reading it reports every fault in a file rather than the first.

use super::diagnostic::{Diagnostic, printable};
use super::span::Span;

index_vec::define_index_type! {
    /// One of a ruleset's layers, counted from the one that defines its oldest ancestor.
    pub struct LayerId = u32;
    DEFAULT = LayerId::from_raw(0);
}

#[derive(Clone, Debug)]
pub struct Node {
    pub data: Data,
    pub span: Span,
    /// Which of a ruleset's layers wrote it.
    pub layer: LayerId,
}

#[derive(Clone, Debug)]
pub enum Data {
    None,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(String),
    List(Vec<Node>),
    /// A RON struct or map, or a JSON object, in the order written.
    Table(Vec<(String, Node)>),
}

impl Node {
    pub fn get(&self, key: &str) -> Option<&Node> {
        let Data::Table(entries) = &self.data else { return None };
        entries.iter().find(|(name, _)| name == key).map(|(_, node)| node)
    }

    /// The entries of the table at `key`, or none if there is no such table.
    pub fn entries_in(&self, key: &str) -> &[(String, Node)] {
        match self.get(key).map(|table| &table.data) {
            Some(Data::Table(entries)) => entries,
            _ => &[],
        }
    }

    pub fn expected(&self, what: &str) -> Diagnostic {
        let found = match &self.data {
            Data::None => "nothing".to_owned(),
            Data::Bool(value) => value.to_string(),
            Data::Int(value) => value.to_string(),
            Data::Float(value) => format!("{value:?}"),
            Data::Text(text) => format!("the text {:?}", printable(text, 40)),
            Data::List(_) => "a list".to_owned(),
            Data::Table(_) => "a table".to_owned(),
        };
        self.span.error(format!("expected {what}, found {found}"))
    }
}
