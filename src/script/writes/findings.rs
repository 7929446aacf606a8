//! Collects what the checks find: diagnostics, and guards where only running the script can tell.

use rustc_hash::FxHashSet;

use super::mutations::Mutation;
use crate::script::api::GUARD;
use crate::script::inference::ScriptModel;
use crate::script::syntax::{Insertions, Node};
use crate::script::value::MAX_FINDINGS;
use crate::source::Diagnostic;
use crate::world::Value;

pub struct Findings<'m, 'a> {
    model: &'m ScriptModel<'a>,
    insertions: &'m mut Insertions,
    /// The nodes that have a diagnostic or a guard.
    seen: FxHashSet<Node<'a>>,
    pub diagnostics: Vec<Diagnostic>,
}

impl<'m, 'a> Findings<'m, 'a> {
    pub fn new(model: &'m ScriptModel<'a>, insertions: &'m mut Insertions) -> Findings<'m, 'a> {
        Findings { model, insertions, seen: FxHashSet::default(), diagnostics: Vec::new() }
    }

    pub fn is_full(&self) -> bool {
        self.diagnostics.iter().filter(|known| known.is_error).count() >= MAX_FINDINGS
    }

    pub fn add(&mut self, node: Node<'a>, diagnostic: Diagnostic) {
        let alike = self.diagnostics.iter().filter(|known| known.is_error == diagnostic.is_error);
        if alike.count() < MAX_FINDINGS && self.seen.insert(node) {
            self.diagnostics.push(diagnostic.at(self.model.span(node).as_ref()));
        }
    }

    /// Reports a change that is lost unless one of its unsure links turns out to be an entity's or a cell's.
    pub fn add_lost(&mut self, mutation: &Mutation<'a>, diagnostic: Diagnostic) {
        let unsure = &mutation.unsure_links;
        let is_a_known_key =
            |link: &Node| link.property_name().is_some_and(|name| self.model.keys.is_written_out(name));
        match unsure.last() {
            None => self.add(mutation.marked, diagnostic),
            Some(last) if diagnostic.is_error => {
                // In `item.stats.hp`, where an entity's `stats` is a table, the entity can only be `item`.
                let link = *unsure.iter().find(|link| self.holds_a_collection(**link)).unwrap_or(last);
                if self.seen.insert(link) {
                    self.insertions.before(link.position(), &format!("{GUARD}."));
                }
            }
            Some(_) if unsure.iter().all(is_a_known_key) => {
                self.add(
                    mutation.marked,
                    diagnostic.note("this holds for a table; a change to an entity or cell is kept"),
                );
            }
            Some(_) => {}
        }
    }

    /// Whether the link names a variable whose first value is a list or table.
    fn holds_a_collection(&self, link: Node) -> bool {
        link.property_name().is_some_and(|name| {
            self.model.first_values(name).any(|value| matches!(value, Value::List(_) | Value::Table(_)))
        })
    }
}
