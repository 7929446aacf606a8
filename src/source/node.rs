//! The tree that RON and JSON are parsed into, in which every value knows where it was written.
//!
//! A ruleset's layers are merged on this tree, so an error can point into the file of the mod that set a value.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::diagnostic::Diagnostic;
use super::names::unknown_name;
use super::parse::{parse_json, parse_ron};
use super::sanitise::printable;
use super::span::{Span, TextFile};
use crate::limits;

index_vec::define_index_type! {
    /// The index of one of a ruleset's layers. Layer 0 defines the ruleset's oldest ancestor.
    pub struct LayerId = u32;
    DEFAULT = LayerId::from_raw(0);
}

/// One RON or JSON value. The typed readers, such as `text` and `integer`, fail with an error at the value's span.
#[derive(Clone, Debug)]
pub struct Node {
    pub data: NodeData,
    pub span: Span,
    /// The ruleset layer that wrote this value.
    pub layer: LayerId,
}

/// A name or path, with the location where it was written.
#[derive(Clone, Debug)]
pub struct Named {
    pub name: String,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum NodeData {
    /// RON's `None` or JSON's `null`. In a patch, it removes the value below.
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
    pub fn from_ron(source: &Arc<TextFile>) -> Result<Node, Diagnostic> {
        parse_ron(source)
    }

    pub fn from_json(source: &Arc<TextFile>) -> Result<Node, Diagnostic> {
        parse_json(source)
    }

    /// Parses a value from the command line, as for `--set`: as JSON if possible, and otherwise as plain text.
    pub fn from_argument(origin: &str, value: &str) -> Node {
        let source = TextFile::new(origin, value);
        let span = source.span_of(&source.text);
        parse_json(&source).unwrap_or(Node { data: NodeData::Text(value.into()), span, layer: LayerId::default() })
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        let NodeData::Table(entries) = &self.data else { return None };
        entries.iter().find(|(name, _)| name == key).map(|(_, node)| node)
    }

    /// The entries of the table at `key`, or none if there is no such table.
    pub fn entries_in(&self, key: &str) -> &[(String, Node)] {
        if let Some(Node { data: NodeData::Table(entries), .. }) = self.get(key) { entries } else { &[] }
    }

    /// Like `get`, but treats a field that is set to `None` as absent.
    pub fn get_present(&self, key: &str) -> Option<&Node> {
        self.get(key).filter(|node| !node.is_none())
    }

    pub fn is_none(&self) -> bool {
        matches!(self.data, NodeData::None)
    }

    /// This node and all the nodes inside it, in the order written.
    pub fn descendants(&self) -> Vec<&Node> {
        let mut nodes = vec![self];
        match &self.data {
            NodeData::List(items) => nodes.extend(items.iter().flat_map(Node::descendants)),
            NodeData::Table(entries) => nodes.extend(entries.iter().flat_map(|(_, entry)| entry.descendants())),
            _ => {}
        }
        nodes
    }

    pub fn text(&self) -> Result<&str, Diagnostic> {
        if let NodeData::Text(text) = &self.data { Ok(text) } else { Err(self.expected("text in quotes")) }
    }

    /// Reads text and converts it, for example by looking up a name. An error from `convert` gets this node's span.
    pub fn parse_text<T>(&self, convert: impl FnOnce(&str) -> Result<T, String>) -> Result<T, Diagnostic> {
        convert(self.text()?).map_err(|cause| self.span.error(cause))
    }

    pub fn string(&self) -> Result<String, Diagnostic> {
        self.text().map(str::to_owned)
    }

    pub fn named(&self) -> Result<Named, Diagnostic> {
        Ok(Named { name: self.string()?, span: self.span.clone() })
    }

    pub fn boolean(&self) -> Result<bool, Diagnostic> {
        if let NodeData::Bool(value) = self.data { Ok(value) } else { Err(self.expected("true or false")) }
    }

    /// Reads a whole number within `range`. It may be written as `2`, `2.0` or `"2"`.
    pub fn integer(&self, range: RangeInclusive<i64>) -> Result<i64, Diagnostic> {
        let from_float =
            |number: f64| if number.fract() == 0.0 && number.abs() < 9e15 { Some(number as i64) } else { None };
        let number = match &self.data {
            NodeData::Int(number) => Some(*number),
            NodeData::Float(number) => from_float(*number),
            // "1.000" means a thousand in many countries, so it is rejected as ambiguous.
            NodeData::Text(text) if text.trim().ends_with(".000") => None,
            NodeData::Text(text) => text.trim().parse().ok().and_then(from_float),
            _ => None,
        };
        let is_huge = matches!(self.data, NodeData::Float(number) if number.abs() >= 9e15);
        let expected = || match (*range.start(), *range.end()) {
            (_, i64::MAX) if is_huge => "a whole number of up to 18 plain digits".to_owned(),
            (i64::MIN, i64::MAX) => "a whole number".to_owned(),
            (min, i64::MAX) => format!("a whole number of {min} or more"),
            (min, max) => format!("a whole number from {min} to {max}"),
        };
        number.filter(|number| range.contains(number)).ok_or_else(|| self.expected(&expected()))
    }

    pub fn decimal(&self, range: RangeInclusive<f64>) -> Result<f64, Diagnostic> {
        match self.data {
            NodeData::Int(number) if range.contains(&(number as f64)) => Ok(number as f64),
            NodeData::Float(number) if range.contains(&number) => Ok(number),
            _ => Err(self.expected(&format!("a number from {} to {}", range.start(), range.end()))),
        }
    }

    /// Reads text that must be one of the names in `choices`, and returns its value. `what` is the noun for errors.
    pub fn choice<T: Copy>(&self, what: &str, choices: &[(&str, T)]) -> Result<T, Diagnostic> {
        let text = self.text()?;
        let found = choices.iter().find(|(name, _)| *name == text).map(|&(_, value)| value);
        found.ok_or_else(|| self.span.error(unknown_name(what, text, choices.iter().map(|(name, _)| *name))))
    }

    /// The items of a list. Any other value counts as a list of one item.
    pub fn items(&self) -> &[Node] {
        if let NodeData::List(items) = &self.data { items } else { std::slice::from_ref(self) }
    }

    pub fn list<'a, T>(&'a self, read: impl FnMut(&'a Node) -> Result<T, Diagnostic>) -> Result<Vec<T>, Diagnostic> {
        if self.items().len() > limits::MAX_TABLE_ENTRIES {
            return Err(self.span.error(format!("past the limit of {} entries", limits::MAX_TABLE_ENTRIES)));
        }
        self.items().iter().map(read).collect()
    }

    pub fn entries(&self) -> Result<&[(String, Node)], Diagnostic> {
        if let NodeData::Table(entries) = &self.data { Ok(entries) } else { Err(self.expected("a table")) }
    }

    /// The span of `key`, the key just before this value. Falls back to the value's own span.
    pub fn key_span(&self, key: &str) -> Span {
        let source = &self.span.file;
        let before = source.text[..self.span.range.start].trim_end_matches(|c: char| c.is_whitespace() || c == ':');
        let before = before.strip_suffix(['"', '\'']).unwrap_or(before);
        if before.ends_with(key) { source.span_of(&before[before.len() - key.len()..]) } else { self.span.clone() }
    }

    /// The span of `part`, which must be a slice of this node's text. Falls back to the node's own span.
    pub fn span_of_part(&self, part: &str) -> Span {
        let (Ok(text), written) = (self.text(), self.span.text()) else { return self.span.clone() };
        let start = (part.as_ptr() as usize).wrapping_sub(text.as_ptr() as usize);
        let inside = written.split_once('"').map_or("", |(_, inside)| inside);
        let offset_in_file = |offset: usize| {
            if inside.starts_with(text) {
                return Some(offset);
            }
            let mut characters = text.get(..offset)?.chars();
            characters.try_fold(0, |offset, _| Some(offset + written_length(inside.get(offset..)?)?))
        };
        let range = offset_in_file(start).zip(offset_in_file(start.saturating_add(part.len())));
        let found = range.and_then(|(start, end)| inside.get(start..end));
        found.filter(|_| !inside.is_empty()).map_or_else(|| self.span.clone(), |part| self.span.file.span_of(part))
    }

    /// The error "expected `what`, found ...", which describes this value.
    pub fn expected(&self, what: &str) -> Diagnostic {
        let found = match &self.data {
            NodeData::None => "nothing".to_owned(),
            NodeData::Bool(value) => value.to_string(),
            NodeData::Int(value) => value.to_string(),
            NodeData::Float(value) => format!("{value:?}"),
            NodeData::Text(text) => format!("the text {:?}", printable(text, 40)),
            NodeData::List(_) => "a list".to_owned(),
            NodeData::Table(_) => "a table".to_owned(),
        };
        self.span.error(format!("expected {what}, found {found}"))
    }
}

/// The bytes with which the first character of a RON string is written, which may be an escape such as `\"`.
fn written_length(written: &str) -> Option<usize> {
    match written.as_bytes() {
        [b'\\', b'u', ..] => Some(written.find('}')? + 1),
        [b'\\', b'x', ..] => Some(4),
        [b'\\', ..] => Some(2),
        _ => written.chars().next().map(char::len_utf8),
    }
}
