//! Parses RON and JSON into a tree of `Node`s, and rewords the parsers' errors for modders.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use super::diagnostic::Diagnostic;
use super::node::{LayerId, Node, NodeData};
use super::span::{Span, TextFile};
use super::stray_characters::stray_character;
use crate::limits;

const ANY_VALUE: &str = "a number, text, true, false, None, a list or a table";

pub(super) fn parse_ron(source: &Arc<TextFile>) -> Result<Node, Diagnostic> {
    if source.text.len() > limits::MAX_RULE_FILE_BYTES {
        return Err(file_too_large(source));
    }
    // One level of nesting in the file counts as up to three levels of recursion in ron.
    let options = ron::Options::default().with_recursion_limit(limits::MAX_NESTING_DEPTH * 4);
    options.from_str::<serde::de::IgnoredAny>(&source.text).map_err(|error| {
        let span = source.span_at(error.span.end.line, error.span.end.col);
        match error.code {
            ron::Error::ExceededRecursionLimit => too_deep(&span),
            code => syntax_error("RON", span, ron_cause(&code)),
        }
    })?;
    let whole = ron::value::RawValue::from_ron(&source.text).map_or(source.text.as_str(), Unparsed::text);
    build_node::<ron::value::RawValue>(source, whole, 0)
}

pub(super) fn parse_json(source: &Arc<TextFile>) -> Result<Node, Diagnostic> {
    if source.text.len() > limits::MAX_RULE_FILE_BYTES {
        return Err(file_too_large(source));
    }
    serde_json::from_str::<serde_json::Value>(&source.text).map_err(|error| {
        let span = source.span_of_json_error(&error);
        let is_empty = source.text.trim().is_empty();
        let is_at_comment = source.text[span.range.start..].starts_with(['/', '#']);
        // serde_json gives the cause only as text, followed by " at line N column M".
        match error.to_string().split(" at line ").next().unwrap_or_default() {
            "recursion limit exceeded" => too_deep(&span),
            _ if is_empty => span.error("invalid JSON: the file is empty; write `{}` for no settings"),
            _ if is_at_comment => span.error("invalid JSON: comments are not allowed"),
            cause => syntax_error("JSON", span, cause.to_owned()),
        }
    })?;
    build_node::<serde_json::value::RawValue>(source, source.text.trim(), 0)
}

/// The error for a RON, JSON or script file that is over `limits::MAX_RULE_FILE_BYTES`.
pub fn file_too_large(source: &TextFile) -> Diagnostic {
    let max_kib = limits::MAX_RULE_FILE_BYTES / 1024;
    Diagnostic::error(format!("{} is past the file size limit of {max_kib} KiB", source.name))
}

/// The error for a parser that stopped at `span`. If a stray character such as a curly quote explains the failure, the
/// error names that character instead of `cause`.
fn syntax_error(language: &str, span: Span, cause: String) -> Diagnostic {
    let (span, cause) = stray_character(&span).unwrap_or((span, cause));
    span.error(format!("invalid {language}: {cause}"))
}

/// Describes an error from ron, replacing the messages that speak of Rust types.
fn ron_cause(error: &ron::Error) -> String {
    match error {
        ron::Error::ExpectedRawValue => format!("expected {ANY_VALUE}"),
        ron::Error::UnclosedLineComment => "the last comment needs a line break after it".to_owned(),
        ron::Error::IntegerOutOfBounds => "this number is too large".to_owned(),
        ron::Error::InvalidValueForType { expected, .. } if expected.contains("RON-value") => {
            format!("expected {ANY_VALUE}")
        }
        ron::Error::InvalidValueForType { expected, .. } => format!("expected {expected}"),
        ron::Error::ExpectedChar => "single quotes hold one character; text needs double quotes".to_owned(),
        other => other.to_string(),
    }
}

fn too_deep(span: &Span) -> Diagnostic {
    span.error(format!("past the nesting limit of {} levels", limits::MAX_NESTING_DEPTH))
}

/// A RON or JSON value that is still text. It is a slice of the source file, which gives each node its span.
trait Unparsed {
    fn text(&self) -> &str;
    fn parse_shallow(text: &str) -> Result<Shallow<'_, Self>, String>;
}

impl Unparsed for ron::value::RawValue {
    fn text(&self) -> &str {
        self.trim().get_ron()
    }

    fn parse_shallow(text: &str) -> Result<Shallow<'_, Self>, String> {
        ron::from_str(text).map_err(|error| ron_cause(&error.code))
    }
}

impl Unparsed for serde_json::value::RawValue {
    fn text(&self) -> &str {
        self.get()
    }

    fn parse_shallow(text: &str) -> Result<Shallow<'_, Self>, String> {
        serde_json::from_str(text).map_err(|error| error.to_string())
    }
}

fn build_node<R: Unparsed + ?Sized>(source: &Arc<TextFile>, text: &str, depth: usize) -> Result<Node, Diagnostic> {
    let span = source.span_of(text);
    if depth > limits::MAX_NESTING_DEPTH {
        return Err(too_deep(&span));
    }
    let child = |raw: &R| build_node::<R>(source, raw.text(), depth + 1);
    let data = match R::parse_shallow(text).map_err(|cause| span.error(cause))? {
        Shallow::Leaf(data) => data,
        Shallow::Unit if text.starts_with('(') => NodeData::Table(Vec::new()),
        Shallow::Unit if text == "null" => NodeData::None,
        Shallow::Unit if text.eq_ignore_ascii_case("true") || text.eq_ignore_ascii_case("false") => {
            return Err(span.error(format!("write `{}` in lower case", text.to_lowercase())));
        }
        Shallow::Unit => return Err(span.error(format!("a name needs quotes here: \"{text}\""))),
        Shallow::List(items) => NodeData::List(items.into_iter().map(child).collect::<Result<_, _>>()?),
        Shallow::Table(entries) => {
            let mut seen = std::collections::HashSet::new();
            if let Some((key, raw)) = entries.iter().find(|(key, _)| !seen.insert(key)) {
                return Err(source.span_of(raw.text()).error(format!("`{key}` is given twice")));
            }
            NodeData::Table(entries.into_iter().map(|(key, raw)| Ok((key, child(raw)?))).collect::<Result<_, _>>()?)
        }
    };
    Ok(Node { data, span, layer: LayerId::default() })
}

/// One parsed value whose children are still unparsed.
enum Shallow<'de, R: ?Sized> {
    Leaf(NodeData),
    /// `()`, JSON's `null`, or a bare word, which serde does not tell apart.
    Unit,
    List(Vec<&'de R>),
    Table(Vec<(String, &'de R)>),
}

impl<'de, R: ?Sized> Deserialize<'de> for Shallow<'de, R>
where
    &'de R: Deserialize<'de>,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ShallowVisitor(PhantomData))
    }
}

struct ShallowVisitor<'de, R: ?Sized>(PhantomData<&'de R>);

impl<'de, R: ?Sized> Visitor<'de> for ShallowVisitor<'de, R>
where
    &'de R: Deserialize<'de>,
{
    type Value = Shallow<'de, R>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(ANY_VALUE)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Self::Value, E> {
        Ok(Shallow::Leaf(NodeData::Bool(value)))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Self::Value, E> {
        Ok(Shallow::Leaf(NodeData::Int(value)))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Self::Value, E> {
        Ok(Shallow::Leaf(i64::try_from(value).map_or(NodeData::Float(value as f64), NodeData::Int)))
    }

    fn visit_i128<E>(self, value: i128) -> Result<Self::Value, E> {
        Ok(Shallow::Leaf(i64::try_from(value).map_or(NodeData::Float(value as f64), NodeData::Int)))
    }

    fn visit_u128<E>(self, value: u128) -> Result<Self::Value, E> {
        Ok(Shallow::Leaf(i64::try_from(value).map_or(NodeData::Float(value as f64), NodeData::Int)))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Self::Value, E> {
        Ok(Shallow::Leaf(NodeData::Float(value)))
    }

    fn visit_str<E>(self, value: &str) -> Result<Self::Value, E> {
        Ok(Shallow::Leaf(NodeData::Text(value.to_owned())))
    }

    fn visit_none<E>(self) -> Result<Self::Value, E> {
        Ok(Shallow::Leaf(NodeData::None))
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_any(self)
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(Shallow::Unit)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| seq.next_element().transpose()).collect::<Result<_, _>>().map(Shallow::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let entries = std::iter::from_fn(|| map.next_entry::<FieldName, &R>().transpose());
        entries.map(|entry| entry.map(|(key, raw)| (key.0, raw))).collect::<Result<_, _>>().map(Shallow::Table)
    }
}

/// A table's key, which may be written as an identifier, a string or a character.
struct FieldName(String);

impl<'de> Deserialize<'de> for FieldName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<FieldName, D::Error> {
        struct NameVisitor;

        impl Visitor<'_> for NameVisitor {
            type Value = FieldName;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a name in quotes")
            }

            fn visit_str<E>(self, name: &str) -> Result<FieldName, E> {
                Ok(FieldName(name.to_owned()))
            }
        }

        deserializer.deserialize_any(NameVisitor)
    }
}
