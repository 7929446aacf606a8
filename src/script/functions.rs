//! Which functions the scripts define, and where.
//!
//! Rhai positions name no file, so each file is compiled at its own range of line numbers.

use std::collections::BTreeMap;
use std::sync::Arc;

use rhai::Position;

use super::cases::Cases;
use super::exponents::Insertions;
use crate::source::{LayerId, Span, TextFile, suggestion};

/// What `super::` becomes in a layer: the name of a module with the functions of all the layers below.
pub const BELOW: &str = "below_layer_";

/// Rhai makes a function of each closure, under a name that no script could write.
pub fn is_closure(name: &str) -> bool {
    name.contains('$')
}

pub struct Function {
    pub parameters: Vec<String>,
    pub position: Position,
    pub layer: LayerId,
}

struct ScriptFile {
    lines_before: usize,
    layer: LayerId,
    source: Arc<TextFile>,
}

/// The functions in force, and the files that positions refer to.
#[derive(Default)]
pub struct Functions {
    /// By name, then by number of parameters.
    by_name: BTreeMap<String, BTreeMap<usize, Function>>,
    files: Vec<ScriptFile>,
    pub cases: Cases,
    pub insertions: Insertions,
}

impl Functions {
    /// Files are added in the order of their line numbers.
    pub fn add_file(&mut self, source: &Arc<TextFile>, layer: LayerId, lines_before: usize) {
        self.files.push(ScriptFile { lines_before, layer, source: source.clone() });
    }

    /// Replaces any function with the same name and number of parameters.
    pub fn define(&mut self, name: &str, function: Function) {
        self.by_name.entry(name.to_owned()).or_default().insert(function.parameters.len(), function);
    }

    pub fn span(&self, position: Position) -> Option<Span> {
        let line = position.line()?;
        let file = self.files.iter().rfind(|file| file.lines_before < line)?;
        let column = self.insertions.written_column(line, position.position().unwrap_or(1));
        Some(file.source.span_at(line - file.lines_before, column))
    }

    pub fn get(&self, name: &str, parameters: usize) -> Option<&Function> {
        self.by_name.get(name)?.get(&parameters)
    }

    pub fn arities(&self, name: &str) -> impl Iterator<Item = usize> {
        self.by_name.get(name).into_iter().flat_map(|functions| functions.keys().copied())
    }

    /// Where a function is defined.
    pub fn place(&self, name: &str, parameters: usize) -> Option<Span> {
        self.header(name, self.get(name, parameters)?.position)
    }

    /// The name in a function's header, which stands shortly before its body.
    pub fn header(&self, name: &str, body: Position) -> Option<Span> {
        let body = self.span(body)?;
        let text = &body.file.text;
        let at = text[..body.range.start].rfind(&format!("fn {name}")).map(|at| at + "fn ".len());
        Some(at.map_or(body.clone(), |at| body.file.span_of(&text[at..at + name.len()])))
    }

    /// The functions of the layers above this script's, highest first.
    pub fn above(&self, script: &Arc<TextFile>) -> impl Iterator<Item = (&str, &Function)> {
        let file = self.files.iter().find(|file| Arc::ptr_eq(&file.source, script));
        let all = self
            .by_name
            .iter()
            .flat_map(|(name, functions)| functions.values().map(move |function| (name.as_str(), function)));
        let mut later: Vec<_> =
            all.filter(|(_, function)| file.is_some_and(|file| function.layer > file.layer)).collect();
        later.sort_by_key(|(_, function)| std::cmp::Reverse(function.layer));
        later.into_iter()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.by_name.keys().map(String::as_str)
    }

    /// Checks that the engine can call `name` with these arguments.
    pub fn expect(&self, name: &str, parameters: &[&str]) -> Result<(), String> {
        if self.get(name, parameters.len()).is_some() {
            return Ok(());
        }
        let wanted = format!("`fn {name}({})`", parameters.join(", "));
        Err(match self.arities(name).next() {
            Some(count) => {
                let place = self.place(name, count).map(|span| format!(" at {span}")).unwrap_or_default();
                format!("`{name}`{place} has the wrong number of parameters ({count}); expected {wanted}")
            }
            None => format!("no script defines {wanted}{}", suggestion(name, self.names())),
        })
    }
}
