//! Level data: the values, such as a par, that a ruleset declares in `map.data` and that each level sets in its file.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::level::WrittenDatum;
use crate::limits;
use crate::pack::gameplay::read_value;
use crate::source::{Diagnostic, Fields, Node, TextFile, identifier, index_of_name, printable};
use crate::world::{Value, ValueBudget};

/// One entry of a ruleset's `map.data`.
#[derive(Debug)]
pub struct DataField {
    pub name: String,
    /// The value in a level that sets none. It also decides the field's type.
    pub default: Value,
}

impl DataField {
    fn read(_: &Fields, name: &str, node: &Node) -> Result<DataField, Diagnostic> {
        if name.eq_ignore_ascii_case("title") {
            let message = "`title` cannot be level data, because a `; Title:` line gives a level its title";
            return Err(node.key_span(name).error(message));
        }
        let default = read_value(node)?;
        match &default {
            Value::Int(_) | Value::Bool(_) | Value::Text(_) => {}
            Value::List(list) if list.items.iter().all(|item| matches!(item, Value::Int(_))) => {}
            _ => return Err(node.expected("a whole number, true or false, text, or a list of whole numbers")),
        }
        Ok(DataField { name: identifier(name, node)?, default })
    }

    /// What a value of this field must be, such as "a whole number".
    pub fn expectation(&self) -> &'static str {
        match self.default {
            Value::Int(_) => "a whole number",
            Value::Bool(_) => "true or false",
            Value::List(_) => "whole numbers with commas between them",
            _ => "text",
        }
    }

    /// Reads a value as a map file has it.
    pub fn parse(&self, text: &str) -> Result<Value, String> {
        let mismatch = || format!("`{}` must be {}, not `{}`", self.name, self.expectation(), printable(text, 40));
        let number = |text: &str| text.trim().parse().map(Value::Int).map_err(|_| mismatch());
        match self.default {
            Value::Int(_) => number(text),
            Value::Bool(_) => text.to_ascii_lowercase().parse().map(Value::Bool).map_err(|_| mismatch()),
            Value::List(_) => {
                let inside = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(text);
                let items: Vec<Value> = inside.trim().split_terminator(',').map(number).collect::<Result<_, _>>()?;
                ValueBudget::default().enter(items.len())?;
                Ok(Value::list(items))
            }
            _ => {
                let unquoted = serde_json::from_str(text).unwrap_or_else(|_| text.replace("\\n", "\n"));
                ValueBudget::check_text(&unquoted).map(Value::Text)
            }
        }
    }
}

/// A ruleset's `map.data`.
#[derive(Debug, Default)]
pub struct DataFields {
    fields: Vec<DataField>,
}

impl DataFields {
    pub fn read(map: &mut Fields) -> DataFields {
        DataFields { fields: map.table("data", limits::MAX_LEVEL_DATA_FIELDS, DataField::read) }
    }

    pub fn all(&self) -> &[DataField] {
        &self.fields
    }

    pub fn is_empty(&self) -> bool {
        self.fields.is_empty()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.fields.iter().map(|field| field.name.as_str())
    }

    /// The index of a field, by the name that a script or a placeholder has for it.
    pub fn index_of(&self, name: &str) -> Result<usize, String> {
        if self.is_empty() {
            return Err(format!("unknown level data `{}`; the ruleset has no `map.data`", printable(name, 60)));
        }
        index_of_name("level data", name, self.names())
    }

    /// The field that a map file means by `name`, which may be in upper or lower case.
    pub fn written_as(&self, name: &str) -> Option<&DataField> {
        let exact = self.fields.iter().find(|field| field.name == name);
        exact.or_else(|| self.fields.iter().find(|field| field.name.eq_ignore_ascii_case(name)))
    }

    /// The errors in the data that a level of `file` sets: bad values, and names that are set twice.
    pub fn errors_in(&self, written: &[WrittenDatum], file: &Arc<TextFile>) -> Vec<Diagnostic> {
        let mut errors = Vec::new();
        let mut first_offsets = BTreeMap::new();
        for datum in written {
            let first = *first_offsets.entry(&datum.name).or_insert(datum.range.start);
            if first != datum.range.start {
                let error = file.span_of(file.text[datum.range.clone()].trim());
                let error = error.error(format!("this level sets `{}` twice", datum.name));
                errors.push(error.note(format!("it is also set at {}", file.span_of_character(first))));
                break;
            }
            if let Some(Err(cause)) = self.written_as(&datum.name).map(|field| field.parse(&datum.value)) {
                errors.push(file.span_of(&file.text[datum.value_range.clone()]).error(cause));
            }
        }
        errors
    }

    /// The value of each field in a level that sets `data`.
    pub fn values(&self, data: &LevelData) -> Result<Arc<[Value]>, String> {
        let value = |field: &DataField| data.get(&field.name).map_or(Ok(field.default.clone()), |set| field.parse(set));
        self.fields.iter().map(value).collect()
    }
}

/// The data that one level sets, as its file has them. Replays, saves and the editor's drafts store this.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct LevelData(BTreeMap<String, String>);

impl LevelData {
    pub fn of(written: &[WrittenDatum]) -> LevelData {
        LevelData(written.iter().map(|datum| (datum.name.clone(), datum.value.clone())).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    /// Sets a value, which must be one line. With `None`, the level takes the ruleset's default.
    pub fn set(&mut self, name: &str, value: Option<&str>) {
        match value {
            Some(value) => self.0.insert(name.to_owned(), value.trim().to_owned()),
            None => self.0.remove(name),
        };
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The lines that set these data in a map file, each with its line feed.
    pub fn to_lines(&self) -> String {
        self.iter().map(|(name, value)| format!("; {name}: {value}").trim_end().to_owned() + "\n").collect()
    }
}
