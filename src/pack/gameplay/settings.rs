//! Reads a ruleset's `settings` and `presets`: what players can choose before a game starts.

use std::fmt;
use std::ops::RangeInclusive;

use index_vec::IndexVec;
use serde::Serialize;

use super::value_wording::ValueWording;
use crate::limits;
use crate::pack::load::resource_at;
use crate::source::{Diagnostic, Fields, Node, NodeData, identifier, name_as_words, unknown_name};

index_vec::define_index_type! {
    /// An index into `Rules::settings`.
    pub struct SettingId = u32;
}

pub type Settings = IndexVec<SettingId, Setting>;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum SettingValue {
    Number(i64),
    Fraction(f64),
    Numbers(Vec<i64>),
    Switch(bool),
    Text(String),
}

impl fmt::Display for SettingValue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            SettingValue::Number(number) => write!(f, "{number}"),
            SettingValue::Fraction(number) => write!(f, "{number}"),
            SettingValue::Numbers(numbers) => write!(f, "{numbers:?}"),
            SettingValue::Switch(switch) => write!(f, "{switch}"),
            SettingValue::Text(text) => f.write_str(text),
        }
    }
}

/// The type of a setting, with the values that it allows.
#[derive(Debug)]
pub enum SettingType {
    Number(RangeInclusive<i64>),
    Fraction(RangeInclusive<f64>),
    Numbers(RangeInclusive<i64>),
    Switch,
    /// One of these choices, or any text if the list is empty.
    Text(Vec<String>),
}

#[derive(Debug)]
pub struct Setting {
    pub name: String,
    /// The setting's name in the menu.
    pub label: String,
    pub about: String,
    pub allowed: SettingType,
    pub default: Node,
    /// How much one key press changes a number in the menu.
    pub step: f64,
    pub wording: ValueWording,
    /// Whether the menu keeps the setting on a page for modders.
    pub is_advanced: bool,
    /// Whether the menu has no row for the setting.
    pub is_hidden: bool,
}

impl Setting {
    pub const MAP: &str = "map";
    pub const LEVEL: &str = "level";

    pub fn read(ruleset: &Fields, name: &str, node: &Node) -> Result<Setting, Diagnostic> {
        if name == Setting::MAP {
            let message = "every ruleset has the setting `map`; give its default as `map.file`";
            return Err(node.key_span(name).error(message));
        }
        let name = identifier(name, node)?;
        let setting = ruleset.nested(node, |fields| {
            let has_fractions =
                ["default", "min", "max", "step"].iter().any(|key| node.get(key).is_some_and(is_fraction));
            let limit = limits::MAX_SETTING_NUMBER;
            let number = |node: &Node, min: i64| {
                if has_fractions {
                    read_fraction(node, min as f64..=limit as f64)
                } else {
                    Ok(node.integer(min..=limit)? as f64)
                }
            };
            let min = fields.or_default("min", |node| number(node, -limit));
            let max = fields.get("max", |node| number(node, -limit)).unwrap_or(1_000_000.0);
            let range = min as i64..=max as i64;
            let choices = fields.or_default("choices", |node| node.list(Node::string));
            let label = fields.get("label", Node::string).unwrap_or_else(|| name_as_words(&name));
            let about = fields.or_default("about", Node::string);
            let (min_step, default_step) = if has_fractions { (0, 0.01) } else { (1, 1.0) };
            let step = fields.get("step", |node| number(node, min_step)).unwrap_or(default_step);
            let wording = ValueWording::read(fields);
            let is_advanced = fields.or_default("advanced", Node::boolean);
            let is_hidden = fields.or_default("hidden", Node::boolean);
            let default = fields.get("default", Ok)?.clone();
            let allowed = match default.data {
                NodeData::Bool(_) => SettingType::Switch,
                NodeData::Text(_) => SettingType::Text(choices),
                NodeData::List(_) => SettingType::Numbers(range),
                _ if has_fractions => SettingType::Fraction(min..=max),
                _ => SettingType::Number(range),
            };
            Some(Setting { name, label, about, allowed, default, step, wording, is_advanced, is_hidden })
        });
        let mut setting = setting.ok_or_else(|| node.span.error("a setting needs a `default`"))?;
        ruleset.report_if_err(setting.parse_value(&setting.default));
        setting.wording.names = setting.read_value_names(ruleset, node);
        if let SettingType::Text(choices) = &setting.allowed {
            let as_words = choices.iter().map(|choice| (SettingValue::Text(choice.clone()), name_as_words(choice)));
            setting.wording.names.extend(as_words);
        }
        Ok(setting)
    }

    /// Reads `names`. A name whose value a higher layer no longer allows is left out without an error.
    fn read_value_names(&self, ruleset: &Fields, node: &Node) -> Vec<(SettingValue, String)> {
        let top_layer = node.descendants().iter().map(|field| field.layer).max();
        let read = |(key, name): &(String, Node)| {
            let span = name.key_span(key);
            let written = match self.allowed {
                SettingType::Text(_) => Node { data: NodeData::Text(key.clone()), ..name.clone() },
                _ => Node::from_argument(key, key),
            };
            let value = self.parse_value(&written).map_err(|error| span.error(error.message));
            let value = if Some(name.layer) < top_layer { value.ok() } else { ruleset.report_if_err(value) };
            Some((value?, ruleset.report_if_err(name.string())?))
        };
        node.entries_in("names").iter().take(limits::MAX_TABLE_ENTRIES).filter_map(read).collect()
    }

    pub fn is_default(&self, value: &SettingValue) -> bool {
        self.parse_value(&self.default).as_ref() == Ok(value)
    }

    /// All the values that the setting allows, if it has only a few and each is a word to the player.
    pub fn listed_values(&self) -> Option<Vec<SettingValue>> {
        match &self.allowed {
            SettingType::Switch => Some(vec![SettingValue::Switch(false), SettingValue::Switch(true)]),
            SettingType::Text(choices) if !choices.is_empty() => {
                Some(choices.iter().cloned().map(SettingValue::Text).collect())
            }
            SettingType::Number(range) if !range.is_empty() => {
                let named =
                    |number| self.wording.name_of(&SettingValue::Number(number)).map(|_| SettingValue::Number(number));
                range.clone().map(named).collect()
            }
            _ => None,
        }
    }

    /// What a player may type as the value, such as "a whole number from 1 to 9".
    pub fn describe_allowed(&self) -> String {
        match &self.allowed {
            SettingType::Number(range) => format!("a whole number from {} to {}", range.start(), range.end()),
            SettingType::Numbers(range) => format!("whole numbers from {} to {}", range.start(), range.end()),
            SettingType::Fraction(range) => {
                let [min, max] = [range.start(), range.end()].map(|&end| self.wording.shown_fraction(end));
                format!("a number from {min} to {max}")
            }
            SettingType::Switch | SettingType::Text(_) => match self.parse_value(&self.default) {
                Ok(default) if !default.to_string().is_empty() => format!("a value such as {default}"),
                _ => "a value".to_owned(),
            },
        }
    }

    /// What is wrong with this setting's value according to `error`, or `None` if that is about something else.
    pub fn problem_in<'a>(&self, error: &'a Diagnostic) -> Option<&'a str> {
        error.message.strip_prefix(&self.error_message(""))
    }

    /// The message of an error in this setting's value.
    pub fn error_message(&self, problem: &str) -> String {
        format!("setting `{}`: {problem}", self.name)
    }

    /// The built-in `level` setting, which a ruleset gets if its map files hold several levels.
    pub fn level(declared_at: &Node) -> Setting {
        Setting {
            name: Setting::LEVEL.to_owned(),
            label: "Start at level".to_owned(),
            about: "The level to start at".to_owned(),
            allowed: SettingType::Number(1..=1_000_000),
            default: Node { data: NodeData::Int(1), ..declared_at.clone() },
            step: 1.0,
            wording: ValueWording::default(),
            is_advanced: false,
            is_hidden: false,
        }
    }

    /// Reads a value for this setting, and checks that it is allowed.
    pub fn parse_value(&self, node: &Node) -> Result<SettingValue, Diagnostic> {
        let value = match &self.allowed {
            SettingType::Number(range) => node.integer(range.clone()).map(SettingValue::Number).map_err(|error| {
                if is_fraction(node) && matches!(self.default.data, NodeData::Float(_)) {
                    return error.note("a setting takes fractions when its `default` or `step` has one, such as 0.1");
                }
                error
            }),
            SettingType::Fraction(range) => read_fraction(node, range.clone()).map(SettingValue::Fraction),
            SettingType::Numbers(_) if node.items().len() > limits::MAX_SETTING_LIST_ITEMS => {
                Err(node.span.error(format!("past the limit of {} numbers", limits::MAX_SETTING_LIST_ITEMS)))
            }
            SettingType::Numbers(range) => {
                let numbers = node.items().iter().map(|item| item.integer(range.clone()));
                numbers.collect::<Result<_, _>>().map(SettingValue::Numbers)
            }
            SettingType::Switch => node.boolean().map(SettingValue::Switch),
            SettingType::Text(choices) => node.string().and_then(|text| {
                if choices.is_empty() || choices.contains(&text) {
                    return Ok(SettingValue::Text(text));
                }
                Err(node.span.error(unknown_name("choice", &text, choices.iter().map(String::as_str))))
            }),
        };
        value.map_err(|error| Diagnostic { message: self.error_message(&error.message), ..error })
    }
}

fn is_fraction(node: &Node) -> bool {
    matches!(node.data, NodeData::Float(number) if number.fract() != 0.0)
}

/// Reads a number within `range`. It may be written as `0.5` or `"0.5"`.
fn read_fraction(node: &Node, range: RangeInclusive<f64>) -> Result<f64, Diagnostic> {
    let quoted = node.text().ok().and_then(|text| text.trim().parse().ok()).filter(|number| range.contains(number));
    quoted.map_or_else(|| node.decimal(range), Ok).map(to_six_places)
}

/// Rounds to six decimal places. Such a number survives being written and read, so a replay gets the exact setting.
pub fn to_six_places(number: f64) -> f64 {
    (number * 1e6).round() / 1e6
}

/// A number in a ruleset, which is either written out or taken from a setting, as in `speed: "pace"`.
#[derive(Clone, Copy, Debug)]
pub enum NumberOrSetting {
    Fixed(f64),
    Setting(SettingId),
}

impl Default for NumberOrSetting {
    fn default() -> NumberOrSetting {
        NumberOrSetting::Fixed(0.0)
    }
}

impl NumberOrSetting {
    pub fn read(node: &Node, settings: &Settings, range: RangeInclusive<f64>) -> Result<NumberOrSetting, Diagnostic> {
        let NodeData::Text(name) = &node.data else { return node.decimal(range).map(NumberOrSetting::Fixed) };
        let is_number = |s: &Setting| matches!(s.allowed, SettingType::Number(_) | SettingType::Fraction(_));
        let found = settings.position(|setting| setting.name == *name && is_number(setting));
        let known = settings.iter().filter(|setting| is_number(setting)).map(|setting| setting.name.as_str());
        found.map(NumberOrSetting::Setting).ok_or_else(|| node.span.error(unknown_name("number setting", name, known)))
    }
}

/// A named set of values for settings, such as "hard".
#[derive(Debug)]
pub struct Preset {
    pub name: String,
    pub about: String,
    pub settings: Vec<(String, Node)>,
}

impl Preset {
    pub fn sets_map(&self) -> bool {
        self.settings.iter().any(|(key, _)| key == Setting::MAP)
    }

    /// The settings to which the preset gives another value than their default.
    pub fn changes<'a>(&self, settings: &'a Settings) -> Vec<(&'a str, SettingValue)> {
        let change = |setting: &'a Setting| {
            let (_, node) = self.settings.iter().find(|(key, _)| *key == setting.name)?;
            let value = setting.parse_value(node).ok()?;
            if setting.is_default(&value) { None } else { Some((setting.name.as_str(), value)) }
        };
        settings.iter().filter_map(change).collect()
    }
}

pub fn read_preset(ruleset: &Fields, name: &str, node: &Node, settings: &Settings) -> Result<Preset, Diagnostic> {
    Ok(ruleset.nested(node, |fields| Preset {
        name: name.to_owned(),
        about: fields.or_default("about", Node::string),
        settings: fields.table("settings", limits::MAX_TABLE_ENTRIES, |_, key, node| {
            match settings.iter().find(|setting| setting.name == key) {
                Some(setting) => _ = setting.parse_value(node)?,
                None if key == Setting::MAP => _ = resource_at(node.text()?, node)?,
                None => {
                    let known = settings.iter().map(|setting| setting.name.as_str());
                    return Err(node.key_span(key).error(unknown_name("setting", key, known)));
                }
            }
            Ok((key.to_owned(), node.clone()))
        }),
    }))
}
