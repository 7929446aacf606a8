//! A list that a hook has offered, for which the game waits.

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use crate::limits;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Offer {
    pub title: SmolStr,
    pub options: Vec<SmolStr>,
    /// Gets the place of the option that is picked.
    pub hook: SmolStr,
    /// The place of the option that backing out picks.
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
        self.way_out.map_or(Ok(()), |place| self.check_place(place as i64).map(drop))
    }

    pub fn check_place(&self, place: i64) -> Result<u8, String> {
        let known = u8::try_from(place).ok().filter(|&place| usize::from(place) < self.options.len());
        known.ok_or_else(|| format!("the options have the places 0 to {}, not {place}", self.options.len() - 1))
    }
}
