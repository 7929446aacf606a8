//! The best result for each ruleset, list of mods, settings and map.

use std::fmt;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::saves::{make_room, set_aside};
use super::{DataFolder, stored};
use crate::game::Game;
use crate::pack::{Clock, Diagnostic, Setup};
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
    fn of(game: &Game) -> Option<BestResult> {
        let (rules, state) = (game.rules(), game.state());
        let measure = rules.best.and_then(|best| match state.values[best.variable] {
            Value::Int(value) => Some((rules.variables[best.variable].name.name.clone(), value)),
            _ => None,
        });
        let counts = state.outcome() == Outcome::Won || game.is_over() && rules.best.is_some_and(|best| best.highest);
        counts.then(|| BestResult {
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

impl DataFolder {
    fn best_path(&self, setup: &Setup) -> PathBuf {
        let mods: Vec<_> = setup.rules.mods.iter().map(|stamp| (&stamp.name, &stamp.version)).collect();
        // Settings at their defaults are left out, so that a ruleset can gain one and keep its results.
        let declared = setup.rules.settings.iter().zip(&setup.settings);
        let chosen = declared.filter(|(setting, (value, _))| setting.value(&setting.default).as_ref() != Ok(value));
        let settings: std::collections::BTreeMap<_, _> =
            chosen.map(|(setting, (value, _))| (&setting.name, value)).collect();
        self.file("best", &setup.rules.name, &serde_json::json!([mods, settings, setup.map_lines()]).to_string())
    }

    /// A damaged file is set aside.
    pub fn best(&self, setup: &Setup) -> Result<Option<BestResult>, Diagnostic> {
        let path = self.best_path(setup);
        path.is_file().then(|| stored::read(&path, "best result")).transpose().map_err(|error| set_aside(&path, error))
    }

    /// Keeps an ended game's result if it is the best so far, and says whether it is.
    pub fn offer_result(&self, game: &Game) -> Result<bool, Diagnostic> {
        let Some(result) = BestResult::of(game) else { return Ok(false) };
        let highest = game.rules().best.is_some_and(|best| best.highest);
        let earlier = self.best(game.setup());
        if earlier
            .as_ref()
            .is_ok_and(|best| best.as_ref().is_some_and(|best| best.rank(highest) <= result.rank(highest)))
        {
            return Ok(false);
        }
        let path = self.best_path(game.setup());
        let written = make_room(&path).and_then(|()| stored::write(&path, &result));
        written.map_err(|error| error.note("the result is not kept").into_warning()).and(earlier).map(|_| true)
    }
}
