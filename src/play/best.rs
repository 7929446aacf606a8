//! The best result for each ruleset, list of mods, settings and map.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::platform::{BEST_FOLDER, Store};
use super::store_entry::StoreEntry;
use super::stored;
use crate::game::Game;
use crate::pack::{Clock, Setup};
use crate::source::Diagnostic;
use crate::world::{Outcome, TICKS_PER_SECOND, Value};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BestResult {
    outcome: Outcome,
    /// The ruleset's `best` variable, with its value.
    measure: Option<(String, i64)>,
    ticks: u64,
    real_time: bool,
}

impl BestResult {
    /// Only wins count, unless the ruleset ranks by a highest value.
    pub fn of(game: &Game) -> Option<BestResult> {
        let rules = game.rules();
        let state = game.state();
        let measure = rules.best.and_then(|best| match state.values[best.variable] {
            Value::Int(value) => Some((rules.variables[best.variable].name.name.clone(), value)),
            _ => None,
        });
        let counts = state.outcome() == Outcome::Won || game.is_over() && rules.best.is_some_and(|best| best.highest);
        if !counts {
            return None;
        }
        Some(BestResult {
            outcome: state.outcome(),
            measure,
            ticks: state.tick,
            real_time: rules.clock == Clock::RealTime,
        })
    }

    /// Lower is better.
    fn rank(&self, highest: bool) -> (i128, bool, u64) {
        let value = self.measure.as_ref().map_or(0, |&(_, value)| i128::from(value));
        (if highest { -value } else { value }, self.outcome != Outcome::Won, self.ticks)
    }
}

impl fmt::Display for BestResult {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let seconds = self.ticks / u64::from(TICKS_PER_SECOND);
        match (&self.measure, self.real_time) {
            (Some((name, value)), true) if self.outcome == Outcome::Won => {
                write!(f, "{name} {value}, won in {}:{:02}", seconds / 60, seconds % 60)
            }
            (Some((name, value)), _) => write!(f, "{name} {value}"),
            (None, true) => write!(f, "won in {}:{:02}", seconds / 60, seconds % 60),
            (None, false) => write!(f, "won in {} turns", self.ticks),
        }
    }
}

fn entry_for(store: &Arc<dyn Store>, setup: &Setup) -> StoreEntry {
    let mods: Vec<_> = setup.rules.mods.iter().map(|stamp| (&stamp.name, &stamp.version)).collect();
    // Settings at their defaults are left out, so that a ruleset can gain one and keep its results.
    let declared = setup.rules.settings.iter().zip(&setup.settings);
    let changed = declared.filter(|(setting, chosen)| setting.value(&setting.default).as_ref() != Ok(&chosen.value));
    let settings: BTreeMap<_, _> = changed.map(|(setting, chosen)| (&setting.name, &chosen.value)).collect();
    let mut terms = vec![json!(mods), json!(settings), json!(setup.map_lines_as_written())];
    terms.extend(setup.atlas.later.iter().map(|map| json!(map.lines)));
    StoreEntry::new(store, BEST_FOLDER, &setup.rules.name, &json!(terms).to_string())
}

/// A damaged one is set aside.
pub fn best_result(store: &Arc<dyn Store>, setup: &Setup) -> Result<Option<BestResult>, Diagnostic> {
    let entry = entry_for(store, setup);
    if !entry.is_there() {
        return Ok(None);
    }
    let best = entry.read("best result").and_then(|text| stored::from_text(&text, "best result"));
    best.map(Some).map_err(|error| entry.set_aside(error))
}

/// Keeps an ended game's result if it is the best so far, and says whether it is.
pub fn offer_result(store: &Arc<dyn Store>, game: &Game) -> Result<bool, Diagnostic> {
    let Some(result) = BestResult::of(game) else { return Ok(false) };
    let highest = game.rules().best.is_some_and(|best| best.highest);
    let _lock = store.lock();
    let earlier = best_result(store, game.setup());
    if let Ok(Some(best)) = &earlier
        && best.rank(highest) <= result.rank(highest)
    {
        return Ok(false);
    }
    let entry = entry_for(store, game.setup());
    let written = entry.encode(&result).and_then(|text| entry.write(&text));
    written.map_err(|error| error.note("the result is not kept").into_warning())?;
    earlier.map(|_| true)
}
