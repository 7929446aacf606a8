//! Settings: what a ruleset lets players choose before a game starts.

use std::fmt;
use std::ops::RangeInclusive;

use serde::Serialize;

use super::{Data, Fields, Node, Read, identifier, unknown};
use crate::limits;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum SettingValue {
    Number(i64),
    Numbers(Vec<i64>),
    Switch(bool),
    Text(String),
}

impl fmt::Display for SettingValue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            SettingValue::Number(number) => write!(f, "{number}"),
            SettingValue::Numbers(numbers) => write!(f, "{numbers:?}"),
            SettingValue::Switch(switch) => write!(f, "{switch}"),
            SettingValue::Text(text) => f.write_str(text),
        }
    }
}

#[derive(Debug)]
pub enum SettingType {
    Number(RangeInclusive<i64>),
    Numbers(RangeInclusive<i64>),
    Switch,
    /// Any text when there are no choices.
    Text(Vec<String>),
}

#[derive(Debug)]
pub struct Setting {
    pub name: String,
    pub about: String,
    pub allowed: SettingType,
    pub default: Node,
    /// How far one key press moves a number in the menu.
    pub step: i64,
}

impl Setting {
    pub const MAP: &str = "map";
    pub const LEVEL: &str = "level";

    pub(super) fn read(ruleset: &Fields, name: &str, node: &Node) -> Read<Setting> {
        if name == Setting::MAP {
            return Err(node
                .key_span(name)
                .error("every ruleset has the setting `map`; give its default as `map.file`"));
        }
        let name = identifier(name, node)?;
        let setting = ruleset.nested(node, |fields| {
            let bound = |node: &Node| node.whole(-limits::SETTING_NUMBER..=limits::SETTING_NUMBER);
            let range = fields.or_default("min", bound)..=fields.get("max", bound).unwrap_or(1_000_000);
            let choices = fields.or_default("choices", |node| node.list(Node::string));
            let about = fields.or_default("about", Node::string);
            let step = fields.get("step", |node| node.whole(1..=limits::SETTING_NUMBER)).unwrap_or(1);
            let default = fields.get("default", Ok)?.clone();
            let allowed = match default.data {
                Data::Bool(_) => SettingType::Switch,
                Data::Text(_) => SettingType::Text(choices),
                Data::List(_) => SettingType::Numbers(range),
                _ => SettingType::Number(range),
            };
            Some(Setting { name, about, allowed, default, step })
        });
        let setting = setting.ok_or_else(|| node.span.error("a setting needs a `default`"))?;
        ruleset.take(setting.value(&setting.default));
        Ok(setting)
    }

    /// The setting that a ruleset gets when its maps hold many levels.
    pub(super) fn level(declared_at: &Node) -> Setting {
        Setting {
            name: Setting::LEVEL.to_owned(),
            about: "The level to start at".to_owned(),
            allowed: SettingType::Number(1..=1_000_000),
            default: Node { data: Data::Int(1), ..declared_at.clone() },
            step: 1,
        }
    }

    pub fn value(&self, node: &Node) -> Read<SettingValue> {
        let value = match &self.allowed {
            SettingType::Number(range) => node.whole(range.clone()).map(SettingValue::Number),
            SettingType::Numbers(_) if node.items().len() > limits::SETTING_LIST => {
                Err(node.span.error(format!("past the limit of {} numbers", limits::SETTING_LIST)))
            }
            SettingType::Numbers(range) => node
                .items()
                .iter()
                .map(|item| item.whole(range.clone()))
                .collect::<Read<_>>()
                .map(SettingValue::Numbers),
            SettingType::Switch => node.switch().map(SettingValue::Switch),
            SettingType::Text(choices) => node.string().and_then(|text| {
                if choices.is_empty() || choices.contains(&text) {
                    return Ok(SettingValue::Text(text));
                }
                Err(node.span.error(unknown("choice", &text, choices.iter().map(String::as_str))))
            }),
        };
        value.map_err(|mut error| {
            error.message = format!("setting `{}`: {}", self.name, error.message);
            error
        })
    }
}
