//! Offers: lists of options that a hook shows to the player. The game waits until one is picked.

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use crate::limits;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Offer {
    pub title: SmolStr,
    pub options: Vec<SmolStr>,
    /// The script function that is called with the index of the picked option.
    pub hook: SmolStr,
    /// The index of the option that is picked when the player cancels, if cancelling is allowed.
    pub way_out: Option<usize>,
}

impl Offer {
    pub fn check(&self) -> Result<(), String> {
        if !(1..=limits::OPTIONS).contains(&self.options.len()) {
            return Err(format!("an offer has from 1 to {} options, not {}", limits::OPTIONS, self.options.len()));
        }
        if self.options.iter().chain([&self.title]).any(|text| text.len() > limits::TEXT_VALUE_BYTES) {
            return Err(format!("past the limit of {} bytes for a text of an offer", limits::TEXT_VALUE_BYTES));
        }
        self.way_out.map_or(Ok(()), |index| self.check_place(index as i64).map(drop))
    }

    // RENAME check_place -> check_index
    pub fn check_place(&self, index: i64) -> Result<u8, String> {
        let valid = u8::try_from(index).ok().filter(|&index| usize::from(index) < self.options.len());
        valid.ok_or_else(|| format!("the options have the places 0 to {}, not {index}", self.options.len() - 1))
    }
}
