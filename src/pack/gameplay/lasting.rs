//! Reads `lasting`: the game variables that outlast a game, and the rule by which games combine in each.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value as Json;

use super::variables::{Variables, find_variable, read_value};
use crate::limits;
use crate::source::{Diagnostic, Fields, Node, index_of_name};
use crate::world::{Value, ValueBudget, VariableId};

/// How the games that a player has played combine into the value that the next one starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LastingRule {
    /// What each game has gained or lost is added up.
    Total,
    Highest,
    Lowest,
    /// The game that changed the variable last decides.
    Latest,
    /// The list has every item that any game has added, once.
    Set,
}

impl LastingRule {
    const ALL: [(&str, LastingRule); 5] = [
        ("total", LastingRule::Total),
        ("highest", LastingRule::Highest),
        ("lowest", LastingRule::Lowest),
        ("latest", LastingRule::Latest),
        ("set", LastingRule::Set),
    ];

    pub fn name(self) -> &'static str {
        LastingRule::ALL[self as usize].0
    }
}

/// What a lasting variable may hold. It follows from the rule and the declared value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LastingType {
    Number,
    /// A table of whole numbers, to each of which the rule applies separately.
    Numbers,
    Switch,
    Text,
    List,
    Table,
    Any,
}

impl LastingType {
    /// The type for a rule and a declared value, or else what the rule needs.
    fn of(rule: LastingRule, declared: &Value) -> Result<LastingType, &'static str> {
        match (rule, declared) {
            (LastingRule::Set | LastingRule::Latest, Value::List(_)) => Ok(LastingType::List),
            (LastingRule::Set, _) => Err("a list"),
            (_, Value::Int(_)) | (LastingRule::Highest | LastingRule::Lowest, Value::Nothing) => {
                Ok(LastingType::Number)
            }
            (LastingRule::Latest, Value::Bool(_)) => Ok(LastingType::Switch),
            (LastingRule::Latest, Value::Text(_)) => Ok(LastingType::Text),
            (LastingRule::Latest, Value::Table(_)) => Ok(LastingType::Table),
            (LastingRule::Latest, _) => Ok(LastingType::Any),
            (_, Value::Table(_)) => Ok(LastingType::Numbers),
            _ => Err("a whole number, or a table of whole numbers"),
        }
    }

    fn admits(self, value: &Value) -> bool {
        match (self, value) {
            (LastingType::Numbers, Value::Table(table)) => {
                table.items.values().all(|item| matches!(item, Value::Int(_)))
            }
            (LastingType::Number, Value::Int(_))
            | (LastingType::Switch, Value::Bool(_))
            | (LastingType::Text, Value::Text(_))
            | (LastingType::List, Value::List(_))
            | (LastingType::Table, Value::Table(_))
            | (LastingType::Any, _) => true,
            _ => false,
        }
    }

    fn description(self) -> &'static str {
        match self {
            LastingType::Number => "a whole number",
            LastingType::Numbers => "a table of whole numbers",
            LastingType::Switch => "true or false",
            LastingType::Text => "text",
            LastingType::List => "a list",
            LastingType::Table => "a table",
            LastingType::Any => "plain values",
        }
    }
}

#[derive(Debug)]
pub struct LastingVariable {
    pub id: VariableId,
    pub name: String,
    pub rule: LastingRule,
    pub value_type: LastingType,
    /// The value in a player's first game.
    pub declared: Value,
}

impl LastingVariable {
    fn read(name: &str, node: &Node, variables: &Variables) -> Result<LastingVariable, Diagnostic> {
        let id = find_variable(name, variables).map_err(|cause| node.key_span(name).error(cause))?;
        let (rule, declared) = (node.choice("rule", &LastingRule::ALL)?, variables[id].initial.clone());
        let with_declaration = |error: Diagnostic| error.note(format!("it is declared at {}", variables[id].name.span));
        let value_type = LastingType::of(rule, &declared).map_err(|needed| {
            with_declaration(node.span.error(format!("for \"{}\", `{name}` must be declared as {needed}", rule.name())))
        })?;
        let variable = LastingVariable { id, name: name.to_owned(), rule, value_type, declared };
        variable.check(&variable.declared).map_err(|cause| with_declaration(node.key_span(name).error(cause)))?;
        Ok(variable)
    }

    /// Fails with the reason if the variable cannot hold `value`.
    pub fn check(&self, value: &Value) -> Result<(), String> {
        let name = &self.name;
        if value.weight() > limits::MAX_LASTING_ITEMS {
            let limit = limits::MAX_LASTING_ITEMS;
            return Err(format!("`{name}` would be past the limit of {limit} items in a lasting variable"));
        }
        if let Some(part) = part_tied_to_one_game(value) {
            return Err(format!("the lasting variable `{name}` cannot hold {part}; store a number or text instead"));
        }
        let is_still_unset = *value == Value::Nothing && self.declared == Value::Nothing;
        if !self.value_type.admits(value) && !is_still_unset {
            return Err(format!("the lasting variable `{name}` holds only {}", self.value_type.description()));
        }
        Ok(())
    }
}

/// Names the first part of a value that could mean something else on another board, or after an edit of the rules.
fn part_tied_to_one_game(value: &Value) -> Option<&'static str> {
    match value {
        Value::Nothing | Value::Bool(_) | Value::Int(_) | Value::Text(_) => None,
        Value::Way(_) => Some("a direction"),
        Value::Cell(_) => Some("a cell"),
        Value::Kind(_) => Some("a kind"),
        Value::Entity(_) => Some("an entity"),
        Value::Area(_) => Some("an area"),
        Value::List(list) => list.items.iter().find_map(part_tied_to_one_game),
        Value::Table(table) => table.items.values().find_map(part_tied_to_one_game),
    }
}

/// A ruleset's `lasting`.
#[derive(Debug, Default)]
pub struct Lasting {
    pub variables: Vec<LastingVariable>,
}

impl Lasting {
    pub fn read(ruleset: &mut Fields, variables: &Variables) -> Lasting {
        let declared = ruleset.node.get("variables");
        let entries = ruleset.table("lasting", limits::MAX_LASTING_VARIABLES, |_, name, node| {
            let was_removed = declared.and_then(|table| table.get(name)).is_some_and(|entry| entry.is_none());
            if was_removed { Ok(None) } else { LastingVariable::read(name, node, variables).map(Some) }
        });
        Lasting { variables: entries.into_iter().flatten().collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.variables.is_empty()
    }

    /// Fails with the reason if `variable` is lasting and cannot hold `value`.
    #[inline]
    pub fn check_write(&self, variable: VariableId, value: &Value) -> Result<(), String> {
        self.variables.iter().find(|lasting| lasting.id == variable).map_or(Ok(()), |lasting| lasting.check(value))
    }

    /// Reads a value to start from, as a scenario or `--lasting` gives it.
    pub fn read_start_value(&self, name: &str, node: &Node) -> Result<Value, Diagnostic> {
        let index = index_of_name("lasting variable", name, self.variables.iter().map(|lasting| lasting.name.as_str()));
        let variable = &self.variables[index.map_err(|cause| node.key_span(name).error(cause))?];
        let value = read_value(node)?;
        variable.check(&value).map_err(|cause| node.span.error(cause))?;
        Ok(value)
    }

    /// A value for every lasting variable: the one in `values` if the variable can hold it, or else the declared one.
    pub fn complete(&self, values: &LastingValues) -> LastingValues {
        let entry = |variable: &LastingVariable| {
            let given = values.get(&variable.name).filter(|given| variable.check(&given.0).is_ok());
            (variable.name.clone(), given.cloned().unwrap_or_else(|| PlainValue(variable.declared.clone())))
        };
        self.variables.iter().map(entry).collect()
    }
}

/// Values of lasting variables, by name.
pub type LastingValues = BTreeMap<String, PlainValue>;

/// A value that `LastingVariable::check` accepts. It means the same under any rules, and is stored as plain JSON.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlainValue(pub Value);

impl Serialize for PlainValue {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let plain = |item: &Value| PlainValue(item.clone());
        match &self.0 {
            Value::Bool(flag) => serializer.serialize_bool(*flag),
            Value::Int(number) => serializer.serialize_i64(*number),
            Value::Text(text) => serializer.serialize_str(text),
            Value::List(list) => serializer.collect_seq(list.items.iter().map(plain)),
            Value::Table(table) => serializer.collect_map(table.items.iter().map(|(key, item)| (key, plain(item)))),
            _ => serializer.serialize_unit(),
        }
    }
}

impl<'de> Deserialize<'de> for PlainValue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<PlainValue, D::Error> {
        let json = Json::deserialize(deserializer)?;
        from_json(&json, &mut ValueBudget::default()).map(PlainValue).map_err(de::Error::custom)
    }
}

fn from_json(json: &Json, budget: &mut ValueBudget) -> Result<Value, String> {
    let collection = match json {
        Json::Null => return Ok(Value::Nothing),
        Json::Bool(flag) => return Ok(Value::Bool(*flag)),
        Json::Number(number) => return number.as_i64().map(Value::Int).ok_or_else(|| "not a whole number".to_owned()),
        Json::String(text) => return ValueBudget::check_text(text).map(Value::Text),
        Json::Array(items) => {
            budget.enter(items.len())?;
            Value::list(items.iter().map(|item| from_json(item, budget)).collect::<Result<_, _>>()?)
        }
        Json::Object(entries) => {
            budget.enter(entries.len())?;
            let entry = |(key, item): (&String, &Json)| Ok((ValueBudget::check_text(key)?, from_json(item, budget)?));
            Value::table(entries.iter().map(entry).collect::<Result<_, String>>()?)
        }
    };
    budget.leave();
    Ok(collection)
}
