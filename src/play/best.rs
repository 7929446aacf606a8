//! The best result for each ruleset, list of mods, settings and map.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::platform::{BEST_FOLDER, Store};
use super::store_entry::StoreEntry;
use super::stored;
use crate::game::Game;
use crate::pack::{Clock, Map, Rules, Setting, SettingValue, Setup};
use crate::source::{Diagnostic, in_words};
use crate::view::minutes_and_seconds;
use crate::world::{Outcome, Value};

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
        let outcome = game.state().outcome();
        let counts = outcome == Outcome::Won || game.is_over() && ranks_by_highest(game.rules());
        if counts { Some(BestResult::so_far(game, outcome)) } else { None }
    }

    fn so_far(game: &Game, outcome: Outcome) -> BestResult {
        let rules = game.rules();
        let state = game.state();
        let measure = rules.best.and_then(|best| match state.values[best.variable] {
            Value::Int(value) => Some((rules.variables[best.variable].name.name.clone(), value)),
            _ => None,
        });
        BestResult { outcome, measure, ticks: state.tick, real_time: rules.clock == Clock::RealTime }
    }

    pub fn is_a_win(&self) -> bool {
        self.outcome == Outcome::Won
    }

    /// The value that it is ranked by.
    pub fn figure(&self) -> i64 {
        self.measure.as_ref().map_or(self.ticks as i64, |&(_, value)| value)
    }

    /// Such as "12 moves", "score 300" or "1:05".
    pub fn in_brief(&self) -> String {
        match &self.measure {
            Some((name, value)) => counted(*value, &in_words(name).to_lowercase()),
            None => self.time(),
        }
    }

    fn time(&self) -> String {
        if self.real_time { minutes_and_seconds(self.ticks) } else { counted(self.ticks as i64, "turns") }
    }

    /// Lower is better.
    fn rank(&self, highest: bool) -> (i128, bool, u64) {
        let value = self.measure.as_ref().map_or(0, |&(_, value)| i128::from(value));
        (if highest { -value } else { value }, self.outcome != Outcome::Won, self.ticks)
    }
}

/// Such as "score 300, won in 1:05".
impl fmt::Display for BestResult {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.measure {
            Some(_) if self.real_time && self.is_a_win() => write!(f, "{}, won in {}", self.in_brief(), self.time()),
            Some(_) => f.write_str(&self.in_brief()),
            None => write!(f, "won in {}", self.time()),
        }
    }
}

/// "3 moves" for a name that looks like a plural, and else "score 3" or "bonus 3".
fn counted(count: i64, name: &str) -> String {
    let Some(stem) = name.strip_suffix('s').filter(|stem| !stem.ends_with(['s', 'u'])) else {
        return format!("{name} {count}");
    };
    if count != 1 {
        return format!("{count} {name}");
    }
    // "pushes" and "boxes" lose two letters.
    let shorter = stem.strip_suffix('e').filter(|word| ["sh", "ch", "x", "ss"].iter().any(|end| word.ends_with(end)));
    format!("1 {}", shorter.unwrap_or(stem))
}

fn ranks_by_highest(rules: &Rules) -> bool {
    rules.best.is_some_and(|best| best.highest)
}

/// Those at their defaults are left out, so that a ruleset can gain one and keep its results.
fn changed_settings(setup: &Setup) -> BTreeMap<&str, &SettingValue> {
    let declared = setup.rules.settings.iter().zip(&setup.settings);
    let changed = declared.filter(|(setting, chosen)| setting.value(&setting.default).as_ref() != Ok(&chosen.value));
    changed.map(|(setting, chosen)| (setting.name.as_str(), &chosen.value)).collect()
}

fn entry_with(store: &Arc<dyn Store>, rules: &Rules, terms: Vec<Json>) -> StoreEntry {
    let mods: Vec<_> = rules.mods.iter().map(|stamp| (&stamp.name, &stamp.version)).collect();
    StoreEntry::new(store, BEST_FOLDER, &rules.stored_name, &json!([vec![json!(mods)], terms].concat()).to_string())
}

fn entry_of_game(store: &Arc<dyn Store>, setup: &Setup) -> StoreEntry {
    let mut terms = vec![json!(changed_settings(setup)), json!(setup.map_lines_as_written())];
    terms.extend(setup.atlas.later.iter().map(|map| json!(map.lines)));
    entry_with(store, &setup.rules, terms)
}

/// For the moment when one of several levels that make a game was won, wherever that game began.
fn entry_of_clearing(store: &Arc<dyn Store>, setup: &Setup, level: &Map) -> StoreEntry {
    let mut settings = changed_settings(setup);
    settings.remove(Setting::LEVEL);
    entry_with(store, &setup.rules, vec![json!(settings), json!(level.lines), json!("cleared")])
}

/// A damaged one is set aside.
fn read(entry: &StoreEntry) -> Result<Option<BestResult>, Diagnostic> {
    if !entry.is_there() {
        return Ok(None);
    }
    let best = entry.read("best result").and_then(|text| stored::from_text(&text, "best result"));
    best.map(Some).map_err(|error| entry.set_aside(error))
}

pub fn best_result(store: &Arc<dyn Store>, setup: &Setup) -> Result<Option<BestResult>, Diagnostic> {
    read(&entry_of_game(store, setup))
}

/// Of the setup's first level alone.
pub fn best_of_level(store: &Arc<dyn Store>, setup: &Setup) -> Result<Option<BestResult>, Diagnostic> {
    let cleared = setup.map.as_ref().map(|map| read(&entry_of_clearing(store, setup, map))).transpose()?.flatten();
    if cleared.is_some() || setup.joins_levels() { Ok(cleared) } else { best_result(store, setup) }
}

/// Keeps an ended game's result if it is the best so far, and says whether it is.
pub fn offer_result(store: &Arc<dyn Store>, game: &Game) -> Result<bool, Diagnostic> {
    let Some(result) = BestResult::of(game) else { return Ok(false) };
    offer(store, &entry_of_game(store, game.setup()), &result, game.rules())
}

/// The same for a level that has just been won, where the result of the whole game would not show that.
pub fn offer_clearing(store: &Arc<dyn Store>, game: &Game, level: usize) -> Result<bool, Diagnostic> {
    let setup = game.setup();
    if setup.levels() == 1 || !setup.joins_levels() && !ranks_by_highest(&setup.rules) {
        return Ok(false);
    }
    let entry = entry_of_clearing(store, setup, &*setup.level_map(level)?);
    offer(store, &entry, &BestResult::so_far(game, Outcome::Won), &setup.rules)
}

fn offer(store: &Arc<dyn Store>, entry: &StoreEntry, result: &BestResult, rules: &Rules) -> Result<bool, Diagnostic> {
    let highest = ranks_by_highest(rules);
    let _lock = store.lock();
    let earlier = read(entry);
    if let Ok(Some(best)) = &earlier
        && best.rank(highest) <= result.rank(highest)
    {
        return Ok(false);
    }
    let room = if earlier.is_err() && entry.is_there() { entry.make_room() } else { Ok(()) };
    let written = room.and_then(|()| entry.write(&entry.encode(result)?));
    written.map_err(|error| error.note("the result is not kept").into_warning())?;
    earlier.map(|_| true)
}

#[cfg(test)]
mod tests {
    use super::counted;

    #[test]
    fn a_count_reads_as_english() {
        let counts = [(1, "moves"), (1, "pushes"), (1, "boxes"), (2, "pushes"), (1, "bonus"), (3, "score")];
        let expected = ["1 move", "1 push", "1 box", "2 pushes", "bonus 1", "score 3"];
        assert_eq!(counts.map(|(count, name)| counted(count, name)), expected);
    }
}
