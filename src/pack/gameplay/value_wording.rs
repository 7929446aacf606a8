//! How the menu writes a setting's values, and reads those that a player types.

use super::settings::{SettingType, SettingValue, to_six_places};
use crate::source::{Fields, Node};

#[derive(Debug, Default)]
pub struct ValueWording {
    /// The values that are shown by name. If a value is listed twice, its first name counts.
    pub names: Vec<(SettingValue, String)>,
    /// What follows a number, such as "s".
    unit: String,
    /// Whether a fraction is shown as a percentage, so that 0.4 is "40%".
    is_percentage: bool,
}

impl ValueWording {
    /// Reads all but the `names`, whose values can be read only once the setting's type is known.
    pub fn read(fields: &mut Fields) -> ValueWording {
        fields.get("names", Node::entries);
        let (unit, is_percentage) =
            (fields.or_default("unit", Node::string), fields.or_default("percent", Node::boolean));
        ValueWording { names: Vec::new(), unit, is_percentage }
    }

    pub fn name_of(&self, value: &SettingValue) -> Option<&str> {
        self.names.iter().find(|(named, _)| named == value).map(|(_, name)| name.as_str())
    }

    /// A value as players see it, such as "Fast", "40%" or "7 s".
    pub fn describe(&self, value: &SettingValue) -> String {
        if let Some(name) = self.name_of(value) {
            return name.to_owned();
        }
        let number = match value {
            SettingValue::Switch(is_on) => return if *is_on { "On" } else { "Off" }.to_owned(),
            SettingValue::Text(text) => return text.clone(),
            SettingValue::Fraction(share) if self.is_percentage => return format!("{}%", self.shown_fraction(*share)),
            SettingValue::Numbers(numbers) => Vec::from_iter(numbers.iter().map(i64::to_string)).join(", "),
            SettingValue::Number(_) | SettingValue::Fraction(_) => value.to_string(),
        };
        let space = if self.unit.starts_with(char::is_alphabetic) { " " } else { "" };
        format!("{number}{space}{}", self.unit)
    }

    /// The number that players see and type for a fraction.
    pub fn shown_fraction(&self, fraction: f64) -> f64 {
        if self.is_percentage { to_six_places(100.0 * fraction) } else { fraction }
    }

    /// Turns what a player has typed into the text that would follow `--set NAME=`. It undoes `describe`.
    pub fn typed_as_argument(&self, typed: &str, allowed: &SettingType) -> String {
        if let Some((value, _)) = self.names.iter().find(|(_, name)| name.eq_ignore_ascii_case(typed.trim())) {
            return value.to_string();
        }
        let number = typed.trim().trim_end_matches(self.unit.as_str()).trim_end_matches(['%', ' ']);
        match (allowed, number.parse::<f64>()) {
            (SettingType::Text(_), _) => typed.to_owned(),
            (SettingType::Fraction(_), Ok(percent)) if self.is_percentage => to_six_places(percent / 100.0).to_string(),
            (SettingType::Numbers(_), _) => {
                let numbers = number.split([' ', ',', '[', ']']).filter(|number| !number.is_empty());
                format!("[{}]", Vec::from_iter(numbers).join(", "))
            }
            _ => number.to_owned(),
        }
    }
}
