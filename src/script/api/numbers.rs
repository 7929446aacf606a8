//! The numbers that a script selects cells by.

use std::ops::{Range, RangeInclusive};

use rhai::{Array, Dynamic};

use crate::script::convert::handle;
use crate::script::error::ScriptResult;
use crate::script::types::mismatch;

/// One number, a range or an array. False and true are 0 and 1.
pub enum Numbers {
    Between(RangeInclusive<i64>),
    /// Sorted.
    Listed(Vec<i64>),
}

impl Numbers {
    pub fn of(value: &Dynamic) -> ScriptResult<Numbers> {
        let one = |value: &Dynamic| {
            let number = value.as_int().or(value.as_bool().map(i64::from));
            number.map_err(|_| mismatch("a whole number, a range or an array of whole numbers", value))
        };
        if let Some(range) = handle::<RangeInclusive<i64>>(value) {
            return Ok(Numbers::Between(range));
        }
        if let Some(range) = handle::<Range<i64>>(value) {
            return Ok(Numbers::Between(range.start..=range.end.saturating_sub(1)));
        }
        let Some(items) = value.read_lock::<Array>() else { return Ok(Numbers::Listed(vec![one(value)?])) };
        let mut numbers = items.iter().map(one).collect::<ScriptResult<Vec<i64>>>()?;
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
