//! The numbers that a script selects cells by.

use std::ops::{Range, RangeInclusive};

use crate::script::value::{ScriptResult, ScriptValue, mismatch};

/// One number, a range or an array. False and true are 0 and 1.
pub enum Numbers {
    Between(RangeInclusive<i64>),
    /// Sorted.
    Listed(Vec<i64>),
}

impl Numbers {
    pub fn of(value: &ScriptValue) -> ScriptResult<Numbers> {
        let one = |value: &ScriptValue| match *value {
            ScriptValue::Int(number) => Ok(number),
            ScriptValue::Bool(switch) => Ok(switch.get().into()),
            _ => Err(mismatch("a whole number, a range or an array of whole numbers", value)),
        };
        if let Some(range) = value.as_other::<RangeInclusive<i64>>() {
            return Ok(Numbers::Between(range));
        }
        if let Some(range) = value.as_other::<Range<i64>>() {
            return Ok(Numbers::Between(range.start..=range.end.saturating_sub(1)));
        }
        let mut numbers = value.one_or_many().iter().map(one).collect::<ScriptResult<Vec<i64>>>()?;
        numbers.sort_unstable();
        Ok(Numbers::Listed(numbers))
    }

    pub fn contains(&self, number: i64) -> bool {
        match self {
            Numbers::Between(range) => range.contains(&number),
            Numbers::Listed(numbers) => numbers.binary_search(&number).is_ok(),
        }
    }
}
