//! Typed reading of a `Node`, collecting every fault on the way.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use super::diagnostic::Diagnostic;
use super::names::unknown;
use super::node::{Data, LayerId, Node};
use super::report::Report;
use super::span::Span;
use crate::limits;

/// A name together with the place where it was written.
#[derive(Clone, Debug)]
pub struct Named {
    pub name: String,
    pub span: Span,
}

impl Node {
    pub fn text(&self) -> Result<&str, Diagnostic> {
        if let Data::Text(text) = &self.data { Ok(text) } else { Err(self.expected("text in quotes")) }
    }

    pub fn string(&self) -> Result<String, Diagnostic> {
        self.text().map(str::to_owned)
    }

    pub fn named(&self) -> Result<Named, Diagnostic> {
        Ok(Named { name: self.string()?, span: self.span.clone() })
    }

    pub fn switch(&self) -> Result<bool, Diagnostic> {
        if let Data::Bool(value) = self.data { Ok(value) } else { Err(self.expected("true or false")) }
    }

    /// Takes `2`, `2.0` and `"2"` alike.
    pub fn whole(&self, range: RangeInclusive<i64>) -> Result<i64, Diagnostic> {
        let from_float =
            |number: f64| if number.fract() == 0.0 && number.abs() < 9e15 { Some(number as i64) } else { None };
        let number = match &self.data {
            Data::Int(number) => Some(*number),
            Data::Float(number) => from_float(*number),
            // "1.000" is a thousand in much of the world, so it is not guessed at.
            Data::Text(text) if text.trim().ends_with(".000") => None,
            Data::Text(text) => text.trim().parse().ok().and_then(from_float),
            _ => None,
        };
        let is_huge = matches!(self.data, Data::Float(number) if number.abs() >= 9e15);
        let wanted = || match (*range.start(), *range.end()) {
            (_, i64::MAX) if is_huge => "a whole number of up to 18 plain digits".to_owned(),
            (i64::MIN, i64::MAX) => "a whole number".to_owned(),
            (least, i64::MAX) => format!("a whole number of {least} or more"),
            (least, most) => format!("a whole number from {least} to {most}"),
        };
        number.filter(|number| range.contains(number)).ok_or_else(|| self.expected(&wanted()))
    }

    pub fn decimal(&self, range: RangeInclusive<f64>) -> Result<f64, Diagnostic> {
        match self.data {
            Data::Int(number) if range.contains(&(number as f64)) => Ok(number as f64),
            Data::Float(number) if range.contains(&number) => Ok(number),
            _ => Err(self.expected(&format!("a number from {} to {}", range.start(), range.end()))),
        }
    }

    /// The value that goes with the text, out of a fixed few.
    pub fn choice<T: Copy>(&self, what: &str, choices: &[(&str, T)]) -> Result<T, Diagnostic> {
        let text = self.text()?;
        let found = choices.iter().find(|(name, _)| *name == text).map(|&(_, value)| value);
        found.ok_or_else(|| self.span.error(unknown(what, text, choices.iter().map(|(name, _)| *name))))
    }

    /// A list, or a single value standing for a list of one.
    pub fn items(&self) -> &[Node] {
        if let Data::List(items) = &self.data { items } else { std::slice::from_ref(self) }
    }

    pub fn list<'a, T>(&'a self, read: impl FnMut(&'a Node) -> Result<T, Diagnostic>) -> Result<Vec<T>, Diagnostic> {
        if self.items().len() > limits::TABLE_ENTRIES {
            return Err(self.span.error(format!("past the limit of {} entries", limits::TABLE_ENTRIES)));
        }
        self.items().iter().map(read).collect()
    }

    pub fn entries(&self) -> Result<&[(String, Node)], Diagnostic> {
        if let Data::Table(entries) = &self.data { Ok(entries) } else { Err(self.expected("a table")) }
    }
}

impl Report {
    /// Reads a table's fields, filing the faults here.
    pub fn read<T>(&mut self, node: &Node, read: impl FnOnce(&mut Fields) -> T) -> T {
        let shared = RefCell::new(std::mem::take(self));
        let result = read(&mut Fields::new(node, &shared));
        *self = shared.into_inner();
        result
    }
}

/// The fields of one table. Those that nobody asked for are reported when it is dropped.
pub struct Fields<'a> {
    pub node: &'a Node,
    report: &'a RefCell<Report>,
    asked: Vec<&'static str>,
}

impl<'a> Fields<'a> {
    fn new(node: &'a Node, report: &'a RefCell<Report>) -> Fields<'a> {
        let fields = Fields { node, report, asked: Vec::new() };
        fields.report_if_err(node.entries());
        fields
    }

    pub fn report_if_err<T>(&self, result: Result<T, Diagnostic>) -> Option<T> {
        self.report.borrow_mut().add_if_err(result).ok()
    }

    pub fn report(&self, diagnostic: Diagnostic) {
        self.report.borrow_mut().add(diagnostic);
    }

    /// How many errors have been filed so far, here or in any other table.
    pub fn errors(&self) -> usize {
        self.report.borrow().errors().count()
    }

    /// `None` when the field is absent or faulty.
    pub fn get<T>(&mut self, key: &'static str, read: impl FnOnce(&'a Node) -> Result<T, Diagnostic>) -> Option<T> {
        self.asked.push(key);
        let node = self.node.get(key).filter(|node| !matches!(node.data, Data::None))?;
        let result = read(node);
        self.report_if_err(result)
    }

    pub fn or_default<T: Default>(
        &mut self,
        key: &'static str,
        read: impl FnOnce(&'a Node) -> Result<T, Diagnostic>,
    ) -> T {
        self.get(key, read).unwrap_or_default()
    }

    pub fn required<T>(
        &mut self,
        key: &'static str,
        read: impl FnOnce(&'a Node) -> Result<T, Diagnostic>,
    ) -> Option<T> {
        if self.node.entries().is_ok() && self.node.get(key).is_none_or(|node| matches!(node.data, Data::None)) {
            self.report(self.node.span.error(format!("the field `{key}` is missing")));
        }
        self.get(key, read)
    }

    /// Reads a table inside this one.
    pub fn nested<T>(&self, node: &Node, read: impl FnOnce(&mut Fields) -> T) -> T {
        read(&mut Fields::new(node, self.report))
    }

    pub fn section_if<T>(&mut self, key: &'static str, read: impl FnOnce(&mut Fields) -> T) -> Option<T> {
        self.get(key, Ok).map(|node| self.nested(node, read))
    }

    /// A nested table, read as an empty one when it is absent.
    pub fn section<T>(&mut self, key: &'static str, read: impl FnOnce(&mut Fields) -> T) -> T {
        let empty = Node { data: Data::Table(Vec::new()), span: self.node.span.clone(), layer: LayerId::default() };
        let node = self.get(key, Ok).unwrap_or(&empty);
        self.nested(node, read)
    }

    /// A table of at most `most` named things. Faulty ones are reported and left out.
    pub fn table<T>(
        &mut self,
        key: &'static str,
        most: usize,
        mut read: impl FnMut(&Fields<'a>, &'a str, &'a Node) -> Result<T, Diagnostic>,
    ) -> Vec<T> {
        let entries = self.or_default(key, Node::entries);
        if let Some((_, node)) = entries.get(most) {
            self.report(node.span.error(format!("past the limit of {most} entries in `{key}`")));
        }
        let entries = entries.iter().take(most).filter(|(_, node)| !matches!(node.data, Data::None));
        entries.filter_map(|(name, node)| self.report_if_err(read(self, name, node))).collect()
    }
}

impl Drop for Fields<'_> {
    fn drop(&mut self) {
        for (key, node) in self.node.entries().unwrap_or_default().iter().take(limits::TABLE_ENTRIES) {
            if !self.asked.contains(&key.as_str()) {
                self.report(node.key_span(key).error(unknown("field", key, self.asked.iter().copied())));
            }
        }
    }
}

impl Node {
    /// Where the key of this value stands, which is just before it.
    pub fn key_span(&self, key: &str) -> Span {
        let source = &self.span.file;
        let before = source.text[..self.span.range.start].trim_end_matches(|c: char| c.is_whitespace() || c == ':');
        let before = before.strip_suffix(['"', '\'']).unwrap_or(before);
        if before.ends_with(key) { source.span_of(&before[before.len() - key.len()..]) } else { self.span.clone() }
    }
}

/// Checks a name that scripts write as a property, such as `game.total`.
pub fn identifier(name: &str, node: &Node) -> Result<String, Diagnostic> {
    let is_word = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if is_word && name.len() <= 64 && name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return Ok(name.to_owned());
    }
    Err(node.key_span(name).error(format!("`{name}` cannot be a name: use a letter, then letters, digits and `_`")))
}
