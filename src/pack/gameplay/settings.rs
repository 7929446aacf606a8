//! Settings: what a ruleset lets players choose before a game starts.

use std::fmt;
use std::ops::RangeInclusive;

use index_vec::IndexVec;
use serde::Serialize;

use crate::limits;
use crate::pack::load::resource;
use crate::source::{Data, Diagnostic, Fields, Node, identifier, in_words, unknown};

index_vec::define_index_type! {
    /// A place in `Rules::settings`.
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

#[derive(Debug)]
pub enum SettingType {
    Number(RangeInclusive<i64>),
    Fraction(RangeInclusive<f64>),
    Numbers(RangeInclusive<i64>),
    Switch,
    /// Any text when there are no choices.
    Text(Vec<String>),
}

#[derive(Debug)]
pub struct Setting {
    pub name: String,
    /// What the menu calls it.
    pub label: String,
    pub about: String,
    pub allowed: SettingType,
    pub default: Node,
    /// How far one key press moves a number in the menu.
    pub step: f64,
}

impl Setting {
    pub const MAP: &str = "map";
    pub const LEVEL: &str = "level";

    pub fn read(ruleset: &Fields, name: &str, node: &Node) -> Result<Setting, Diagnostic> {
        if name == Setting::MAP {
            return Err(node
                .key_span(name)
                .error("every ruleset has the setting `map`; give its default as `map.file`"));
        }
        let name = identifier(name, node)?;
        let setting = ruleset.nested(node, |fields| {
            let has_fractions =
                ["default", "min", "max", "step"].iter().any(|key| node.get(key).is_some_and(is_fraction));
            let most = limits::SETTING_NUMBER;
            let number = |node: &Node, least: i64| {
                if has_fractions {
                    fraction(node, least as f64..=most as f64)
                } else {
                    Ok(node.whole(least..=most)? as f64)
                }
            };
            let min = fields.or_default("min", |node| number(node, -most));
            let max = fields.get("max", |node| number(node, -most)).unwrap_or(1_000_000.0);
            let range = min as i64..=max as i64;
            let choices = fields.or_default("choices", |node| node.list(Node::string));
            let label = fields.get("label", Node::string).unwrap_or_else(|| in_words(&name));
            let about = fields.or_default("about", Node::string);
            let (least_step, usual_step) = if has_fractions { (0, 0.01) } else { (1, 1.0) };
            let step = fields.get("step", |node| number(node, least_step)).unwrap_or(usual_step);
            let default = fields.get("default", Ok)?.clone();
            let allowed = match default.data {
                Data::Bool(_) => SettingType::Switch,
                Data::Text(_) => SettingType::Text(choices),
                Data::List(_) => SettingType::Numbers(range),
                _ if has_fractions => SettingType::Fraction(min..=max),
                _ => SettingType::Number(range),
            };
            Some(Setting { name, label, about, allowed, default, step })
        });
        let setting = setting.ok_or_else(|| node.span.error("a setting needs a `default`"))?;
        ruleset.report_if_err(setting.value(&setting.default));
        Ok(setting)
    }

    /// The setting that a ruleset gets when its maps hold many levels.
    pub fn level(declared_at: &Node) -> Setting {
        Setting {
            name: Setting::LEVEL.to_owned(),
            label: "Start at level".to_owned(),
            about: "The level to start at".to_owned(),
            allowed: SettingType::Number(1..=1_000_000),
            default: Node { data: Data::Int(1), ..declared_at.clone() },
            step: 1.0,
        }
    }

    pub fn value(&self, node: &Node) -> Result<SettingValue, Diagnostic> {
        let value = match &self.allowed {
            SettingType::Number(range) => node.whole(range.clone()).map(SettingValue::Number).map_err(|error| {
                if is_fraction(node) && matches!(self.default.data, Data::Float(_)) {
                    return error.note("a setting takes fractions when its `default` or `step` has one, such as 0.1");
                }
                error
            }),
            SettingType::Fraction(range) => fraction(node, range.clone()).map(SettingValue::Fraction),
            SettingType::Numbers(_) if node.items().len() > limits::SETTING_LIST => {
                Err(node.span.error(format!("past the limit of {} numbers", limits::SETTING_LIST)))
            }
            SettingType::Numbers(range) => node
                .items()
                .iter()
                .map(|item| item.whole(range.clone()))
                .collect::<Result<_, Diagnostic>>()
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

fn is_fraction(node: &Node) -> bool {
    matches!(node.data, Data::Float(number) if number.fract() != 0.0)
}

/// Takes `0.5` and `"0.5"` alike.
fn fraction(node: &Node, range: RangeInclusive<f64>) -> Result<f64, Diagnostic> {
    let quoted = node.text().ok().and_then(|text| text.trim().parse().ok()).filter(|number| range.contains(number));
    quoted.map_or_else(|| node.decimal(range), Ok).map(to_six_places)
}

/// So few digits are written and read again exactly, so a replay has the very setting that its game had.
pub fn to_six_places(number: f64) -> f64 {
    (number * 1e6).round() / 1e6
}

/// A number in a ruleset, which may be left to a setting.
#[derive(Clone, Copy, Debug)]
pub enum Number {
    Fixed(f64),
    Setting(SettingId),
}

impl Default for Number {
    fn default() -> Number {
        Number::Fixed(0.0)
    }
}

impl Number {
    pub fn read(node: &Node, settings: &Settings, range: RangeInclusive<f64>) -> Result<Number, Diagnostic> {
        let Data::Text(name) = &node.data else { return node.decimal(range).map(Number::Fixed) };
        let is_number =
            |setting: &Setting| matches!(setting.allowed, SettingType::Number(_) | SettingType::Fraction(_));
        let found = settings.position(|setting| setting.name == *name && is_number(setting));
        let known = settings.iter().filter(|setting| is_number(setting)).map(|setting| setting.name.as_str());
        found.map(Number::Setting).ok_or_else(|| node.span.error(unknown("number setting", name, known)))
    }
}

#[derive(Debug)]
pub struct Preset {
    pub name: String,
    pub about: String,
    pub settings: Vec<(String, Node)>,
}

pub fn read_preset(ruleset: &Fields, name: &str, node: &Node, settings: &Settings) -> Result<Preset, Diagnostic> {
    Ok(ruleset.nested(node, |fields| Preset {
        name: name.to_owned(),
        about: fields.or_default("about", Node::string),
        settings: fields.table("settings", limits::TABLE_ENTRIES, |_, key, node| {
            match settings.iter().find(|setting| setting.name == key) {
                Some(setting) => _ = setting.value(node)?,
                None if key == Setting::MAP => _ = resource(node.text()?, node)?,
                None => {
                    let known = settings.iter().map(|setting| setting.name.as_str());
                    return Err(node.key_span(key).error(unknown("setting", key, known)));
                }
            }
            Ok((key.to_owned(), node.clone()))
        }),
    }))
}
