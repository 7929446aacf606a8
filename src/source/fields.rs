//! Reads the fields of a RON or JSON table, and reports every error instead of stopping at the first.

use std::cell::RefCell;

use super::diagnostic::Diagnostic;
use super::names::unknown_name;
use super::node::{LayerId, Named, Node, NodeData};
use super::report::Report;
use crate::limits;

/// A reader for the fields of one table. Asking for a field declares it: when the reader is dropped, it reports every
/// field that nothing asked for as unknown.
///
/// For example, `fields.get("size", |node| node.integer(1..=8)).unwrap_or(1)` reads an optional number.
pub struct Fields<'a> {
    pub node: &'a Node,
    report: &'a RefCell<Report>,
    known_keys: Vec<&'a str>,
}

impl<'a> Fields<'a> {
    pub(super) fn new(node: &'a Node, report: &'a RefCell<Report>) -> Fields<'a> {
        let fields = Fields { node, report, known_keys: Vec::new() };
        fields.report_if_err(node.entries());
        fields
    }

    pub fn report_if_err<T>(&self, result: Result<T, Diagnostic>) -> Option<T> {
        self.report.borrow_mut().add_if_err(result).ok()
    }

    pub fn report(&self, diagnostic: Diagnostic) {
        self.report.borrow_mut().add(diagnostic);
    }

    /// The number of errors in the whole report so far, not only in this table.
    pub fn error_count(&self) -> usize {
        self.report.borrow().errors().count()
    }

    /// Reads an optional field. Returns `None` if the field is absent, is `None`, or has an error, which is reported.
    pub fn get<T>(&mut self, key: &'a str, read: impl FnOnce(&'a Node) -> Result<T, Diagnostic>) -> Option<T> {
        self.known_keys.push(key);
        self.report_if_err(read(self.node.get_present(key)?))
    }

    pub fn or_default<T: Default>(&mut self, key: &'a str, read: impl FnOnce(&'a Node) -> Result<T, Diagnostic>) -> T {
        self.get(key, read).unwrap_or_default()
    }

    pub fn required<T>(&mut self, key: &'a str, read: impl FnOnce(&'a Node) -> Result<T, Diagnostic>) -> Option<T> {
        if self.node.entries().is_ok() && self.node.get_present(key).is_none() {
            self.report(self.node.span.error(format!("the field `{key}` is missing")));
        }
        self.get(key, read)
    }

    /// Reads the fields of another table, `node`, and adds its errors to the same report.
    pub fn nested<T>(&self, node: &Node, read: impl FnOnce(&mut Fields) -> T) -> T {
        read(&mut Fields::new(node, self.report))
    }

    /// Reads the fields of the table at `key`, if there is one.
    pub fn optional_section<T>(&mut self, key: &'a str, read: impl FnOnce(&mut Fields) -> T) -> Option<T> {
        self.get(key, Ok).map(|node| self.nested(node, read))
    }

    /// Reads the fields of the table at `key`. An absent table is read as an empty one, which gives the defaults.
    pub fn section<T>(&mut self, key: &'a str, read: impl FnOnce(&mut Fields) -> T) -> T {
        let empty = Node { data: NodeData::Table(Vec::new()), span: self.node.span.clone(), layer: LayerId::default() };
        let node = self.get(key, Ok).unwrap_or(&empty);
        self.nested(node, read)
    }

    /// Reads a table whose keys the author chooses, such as `kinds`, by calling `read` on up to `max` entries. Entries
    /// that are `None` are skipped, and entries with errors are reported and left out.
    pub fn table<T>(
        &mut self,
        key: &'a str,
        max: usize,
        mut read: impl FnMut(&Fields<'a>, &'a str, &'a Node) -> Result<T, Diagnostic>,
    ) -> Vec<T> {
        let entries = self.or_default(key, Node::entries);
        if let Some((_, node)) = entries.get(max) {
            self.report(node.span.error(format!("past the limit of {max} entries in `{key}`")));
        }
        let entries = entries.iter().take(max).filter(|(_, node)| !node.is_none());
        entries.filter_map(|(name, node)| self.report_if_err(read(self, name, node))).collect()
    }
}

impl Drop for Fields<'_> {
    fn drop(&mut self) {
        for (key, node) in self.node.entries().unwrap_or_default().iter().take(limits::MAX_TABLE_ENTRIES) {
            if !self.known_keys.contains(&key.as_str()) {
                self.report(node.key_span(key).error(unknown_name("field", key, self.known_keys.iter().copied())));
            }
        }
    }
}

/// Checks that `name`, the key of `node`, is one that scripts can write as a property, as in `game.total`.
pub fn identifier(name: &str, node: &Node) -> Result<String, Diagnostic> {
    let is_word = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if is_word && name.len() <= 64 && name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return Ok(name.to_owned());
    }
    Err(node.key_span(name).error(format!("`{name}` cannot be a name: use a letter, then letters, digits and `_`")))
}

/// Checks that `name`, the key of `node`, cannot be mistaken for a file's path. `what` is the noun for errors.
pub fn plain_name(what: &str, name: &str, node: &Node) -> Result<Named, Diagnostic> {
    let span = node.key_span(name);
    if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-') {
        return Err(span.error(format!("`{name}` cannot be the name of a {what}: use letters, digits, `_` and `-`")));
    }
    Ok(Named { name: name.to_owned(), span })
}
