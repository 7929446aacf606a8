//! Adds tags to the names in the scripts, so that Rhai finds the symbol that each name resolves to.

use rhai::Position;

use super::runtime_lookups::{FUNCTION_POINTER, IS_DEFINED};
use super::symbols::{Resolution, Symbols};
use crate::script::interop::missing_name;
use crate::script::syntax::{Bindings, CallExpr, Insertions, ParsedFile, SyntaxNode};
use crate::script::value::MAX_FINDINGS;
use crate::source::{Diagnostic, LayerId};

/// Inserts the tags, and returns an error for each ambiguous name. This must be the last pass to add to `insertions`,
/// because nothing may come between a name and its tag.
pub fn rename(
    symbols: &Symbols,
    files: &[ParsedFile],
    bindings: &Bindings,
    may_be_in_a_map: impl Fn(&str, LayerId) -> bool,
    insertions: &mut Insertions,
) -> Vec<Diagnostic> {
    let mut renamer = Renamer { symbols, insertions, errors: Vec::new() };
    for symbol in symbols.all() {
        for definition in &symbol.definitions {
            renamer.add_tag(definition.position, &symbol.name, &symbol.rhai_name);
        }
    }
    for node in files.iter().flat_map(|file| file.tree.nodes()) {
        match (node.call(), node.variable_name()) {
            // Rhai looks for a method among a map's keys first, which have no tags.
            (Some(call), _) if call.is_method && may_be_in_a_map(call.name(), node.layer()) => {}
            (Some(call), _) => renamer.rename_call(call, node),
            (_, Some(name)) if bindings.variable(node).is_none() => renamer.rename_global(name, node),
            _ => {}
        }
    }
    renamer.errors
}

struct Renamer<'a> {
    symbols: &'a Symbols,
    insertions: &'a mut Insertions,
    errors: Vec<Diagnostic>,
}

impl Renamer<'_> {
    fn rename_call(&mut self, call: CallExpr, node: SyntaxNode) {
        match (call.name(), call.argument_count(), call.is_method) {
            ("Fn", 1, false) => self.add_tag(node.position(), "Fn", FUNCTION_POINTER),
            ("is_def_fn", 2, false) => self.add_tag(node.position(), "is_def_fn", IS_DEFINED),
            (name, ..) => self.rename_reference(node.position(), name, self.symbols.resolve_call(node.layer(), call)),
        }
    }

    /// Tags a constant, or a function that is passed by name.
    fn rename_global(&mut self, name: &str, node: SyntaxNode) {
        let constant = self.symbols.resolve_constant(node.layer(), name);
        match (constant, &self.symbols.overloads(node.layer(), name)[..]) {
            (Resolution::Missing, [only]) => self.add_tag(node.position(), name, &only.rhai_name),
            // Rhai would pick an arbitrary overload. With `Fn("name")`, the number of arguments decides.
            (Resolution::Missing, [_, _, ..]) => {
                self.insertions.insert_before(node.position(), &format!("{FUNCTION_POINTER}(\""));
                self.insertions.insert_after(node.position(), name.len(), "\")");
            }
            _ => self.rename_reference(node.position(), name, constant),
        }
    }

    fn rename_reference(&mut self, position: Position, name: &str, resolution: Resolution) {
        match resolution {
            Resolution::Script(symbol) => self.add_tag(position, name, &symbol.rhai_name),
            Resolution::Ambiguous(one, other) if self.errors.len() < MAX_FINDINGS => {
                let error = Diagnostic::error(self.symbols.ambiguity_message(one, other));
                self.errors.push(error.or_span(self.symbols.sources.written_span(position).as_ref()));
            }
            Resolution::Missing if self.symbols.named(name).any(|symbol| symbol.rhai_name == name) => {
                self.add_tag(position, name, &missing_name(name));
            }
            _ => {}
        }
    }

    /// Turns `name` into `tagged`, which must begin with `name`.
    fn add_tag(&mut self, position: Position, name: &str, tagged: &str) {
        if tagged != name {
            self.insertions.insert_after(position, name.len(), &tagged[name.len()..]);
        }
    }
}
