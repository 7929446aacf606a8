//! What the player has achieved in each game and level: whether it is solved, the best result, and its replay.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::result_names::{OldResults, ResultKey};
use super::saves::Saves;
use super::shared_maps::SharedMaps;
use super::write_batch::WriteBatch;
use crate::game::Game;
use crate::pack::{Clock, Rules, Setup};
use crate::play::play::{Play, UnrankedReason};
use crate::play::replay::Replay;
use crate::play::store::{ReadMap, Store, StoreEntry, from_stored_text};
use crate::source::{Diagnostic, TextFile, name_as_words};
use crate::view::minutes_and_seconds;
use crate::world::{Outcome, Value};

/// The player's results under one ruleset and list of mods.
pub struct Results {
    store: Arc<dyn Store>,
    rules: Arc<Rules>,
    saves: Saves,
    old: OldResults,
}

/// What the player has achieved in one game or level.
#[derive(Clone, Default)]
pub struct ProgressRecord {
    /// Whether the game or level has been won. A win that sets no best result, as after a hint, counts too.
    pub is_solved: bool,
    pub best: Option<BestResult>,
    /// The file that has the replay of the best result. Results in formats 1 and 2 have no replay.
    replay: Option<StoreEntry>,
}

impl ProgressRecord {
    pub fn has_replay(&self) -> bool {
        self.replay.is_some()
    }

    fn is_empty(&self) -> bool {
        !self.is_solved && self.best.is_none()
    }
}

/// A record as it is stored. Since it includes the fields of its replay, the file can also be read as a replay.
#[derive(Serialize)]
struct RecordFile {
    solved: bool,
    best: Option<BestResult>,
    /// The version of the topmost mod when the best result was set.
    version: String,
    #[serde(flatten)]
    replay: Option<Replay>,
}

/// The fields of a record's file that can be read without its maps.
#[derive(Deserialize)]
struct RecordFields {
    solved: bool,
    best: Option<BestResult>,
    version: String,
    inputs: Option<IgnoredAny>,
}

impl Results {
    pub fn of(store: &Arc<dyn Store>, rules: &Arc<Rules>) -> Results {
        let (saves, old) = (Saves::of(store, rules), OldResults::of(store, rules));
        Results { store: store.clone(), rules: rules.clone(), saves, old }
    }

    /// The record of a whole game on this setup.
    pub fn of_game(&self, setup: &Setup) -> Result<ProgressRecord, Diagnostic> {
        self.look_up(ResultKey::Game(setup))
    }

    /// The record of the setup's first level alone.
    pub fn of_level(&self, setup: &Setup) -> Result<ProgressRecord, Diagnostic> {
        let cleared = match &setup.map {
            Some(map) if has_level_records(setup) => self.look_up(ResultKey::Level(setup, map))?,
            _ => ProgressRecord::default(),
        };
        if !cleared.is_empty() || setup.joins_levels() { Ok(cleared) } else { self.of_game(setup) }
    }

    /// The replay of a record's best result, with all its maps.
    pub fn replay(&self, record: &ProgressRecord) -> Result<Replay, Diagnostic> {
        let entry = record.replay.as_ref().ok_or_else(|| Diagnostic::error("this result has no replay"))?;
        Replay::from_text_and_maps(&entry.read(BestResult::NOUN)?, &|file_name| self.maps().read(file_name))
    }

    /// Records how an ended game went, and returns whether that is the best result so far.
    pub fn record_ending(&self, play: &Play) -> Result<bool, Diagnostic> {
        match BestResult::of(play.game()) {
            Some(result) => self.record_result(ResultKey::Game(play.game().setup()), result, play),
            None => Ok(false),
        }
    }

    /// Records a level that has just been won, where the result of the whole game would not show that.
    pub fn record_cleared_level(&self, play: &Play, level: usize) -> Result<(), Diagnostic> {
        let setup = play.game().setup();
        if has_level_records(setup) {
            let result = BestResult::with_outcome(play.game(), Outcome::Won);
            self.record_result(ResultKey::Level(setup, &*setup.level_map(level)?), result, play)?;
        }
        Ok(())
    }

    /// Merges the text of a record's file from another store into the entry of the same name.
    pub(super) fn import(&self, entry: &StoreEntry, file: &Arc<TextFile>, read_map: ReadMap) -> Result<(), Diagnostic> {
        let RecordFields { solved, best, version, .. } = from_stored_text(file, BestResult::NOUN)?;
        let best = if version == self.version() { best } else { None };
        self.merge(entry, solved, best, || Replay::from_text_and_maps(file, read_map).ok()).map(|_| ())
    }

    fn record_result(&self, key: ResultKey, result: BestResult, play: &Play) -> Result<bool, Diagnostic> {
        let unranked = play.unranked_reason();
        // In an export, the rules change only when its author updates it, which is not the player's doing.
        let is_edited_by_player = unranked == Some(UnrankedReason::RulesEdited) && !self.rules.is_exported;
        let marks_level = result.is_a_win() && self.rules.features().has_levels && !is_edited_by_player;
        if unranked.is_some() && !marks_level {
            return Ok(false);
        }
        let entry = key.entry(&self.store);
        let migrated = self.migrate(key, &entry);
        let is_solved = result.is_a_win();
        let best = if unranked.is_none() { Some(result) } else { None };
        let is_best = self.merge(&entry, is_solved, best, || Some(play.to_replay()))?;
        migrated.and(Ok(is_best))
    }

    fn look_up(&self, key: ResultKey) -> Result<ProgressRecord, Diagnostic> {
        let entry = key.entry(&self.store);
        let unmigrated = self.migrate(key, &entry)?;
        let record = self.read(&entry)?;
        match unmigrated {
            Some(best) if record.is_empty() => {
                Ok(ProgressRecord { is_solved: best.is_a_win(), best: Some(best), replay: None })
            }
            _ => Ok(record),
        }
    }

    /// Moves the results in formats 1 and 2 into `entry`, and returns one that could not be written there, if any. Each
    /// old file is removed only afterwards, so the result survives if the process is killed at any point.
    fn migrate(&self, key: ResultKey, entry: &StoreEntry) -> Result<Option<BestResult>, Diagnostic> {
        // A game that has gained an `id` gets a copy, since another game of its name may still use the original.
        if let Some(without_id) = key.entry_without_id(&self.store)
            && !entry.is_present()
            && let Ok(file) = without_id.read(BestResult::NOUN)
        {
            self.import(entry, &file, &|file_name| self.maps().read(file_name))?;
        }
        for old in self.old.entries_for(key) {
            let best: BestResult = old.read_as(BestResult::NOUN).map_err(|error| old.set_aside(error))?;
            if self.merge(entry, best.is_a_win(), Some(best.clone()), || None).is_err() {
                return Ok(Some(best));
            }
            old.remove();
        }
        Ok(None)
    }

    /// Adds to what `entry` holds, and returns whether `best` beats the best result there.
    fn merge(
        &self,
        entry: &StoreEntry,
        is_solved: bool,
        best: Option<BestResult>,
        replay_of_best: impl FnOnce() -> Option<Replay>,
    ) -> Result<bool, Diagnostic> {
        let _lock = self.store.lock();
        let read = self.read(entry);
        let stored = read.clone().unwrap_or_default();
        let order = match (&best, &stored.best) {
            (Some(best), Some(stored)) => best.compare(stored, &self.rules),
            (Some(_), None) => Ordering::Greater,
            (None, _) => Ordering::Less,
        };
        let (solved, version) = (is_solved || stored.is_solved, self.version());
        let file = if order.is_gt() || order.is_eq() && !stored.has_replay() {
            RecordFile { solved, best, version, replay: replay_of_best() }
        } else if solved != stored.is_solved {
            RecordFile { solved, replay: self.replay(&stored).ok(), best: stored.best, version }
        } else {
            return Ok(false);
        };
        let cleared = if read.is_err() && entry.is_present() { entry.set_aside_unreadable() } else { Ok(()) };
        let written = cleared.and_then(|()| self.write(entry, file));
        written.map_err(|error| error.note("the result is not kept").into_warning())?;
        read.map(|_| order.is_gt())
    }

    /// Writes a record. If its replay is past the limits on stored files, it is written without that.
    fn write(&self, entry: &StoreEntry, file: RecordFile) -> Result<(), Diagnostic> {
        let (maps, has_replay) = (self.maps(), file.replay.is_some());
        let encoded = maps.encode(&file).or_else(|_| maps.encode(&RecordFile { replay: None, ..file }));
        // On a disk, deleting games may free no space. Only a save, which then stops trying, is worth that risk.
        let may_delete_games = has_replay && self.store.frees_space_at_once();
        WriteBatch { may_delete_games, ..self.saves.batch() }
            .write(&encoded.map_err(|cause| entry.cannot_write(&cause))?, entry)
    }

    /// Reads a record, and sets its file aside if that is damaged.
    fn read(&self, entry: &StoreEntry) -> Result<ProgressRecord, Diagnostic> {
        if !entry.is_present() {
            return Ok(ProgressRecord::default());
        }
        let read = entry.read_as(BestResult::NOUN);
        let RecordFields { solved, best, version, inputs } = read.map_err(|error| entry.set_aside(error))?;
        if version != self.version() {
            return Ok(ProgressRecord { is_solved: solved, ..ProgressRecord::default() });
        }
        let replay = if inputs.is_some() { Some(entry.clone()) } else { None };
        Ok(ProgressRecord { is_solved: solved, best, replay })
    }

    /// The version of the topmost mod. A new version starts its best results afresh.
    fn version(&self) -> String {
        self.rules.mods.last().map(|topmost| topmost.version.clone()).unwrap_or_default()
    }

    fn maps(&self) -> SharedMaps {
        SharedMaps::of(&self.store, &self.rules.stored_name)
    }
}

/// Whether a level that is won gets a record apart from that of the whole game.
fn has_level_records(setup: &Setup) -> bool {
    setup.level_count() > 1 && (setup.joins_levels() || ranks_by_highest(&setup.rules))
}

/// How well a game or a level went.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BestResult {
    outcome: Outcome,
    /// The ruleset's `best` variable, with its value.
    measure: Option<(String, i64)>,
    ticks: u64,
    real_time: bool,
}

impl BestResult {
    /// What error messages call a result's file.
    pub const NOUN: &str = "best result";

    /// The result of an ended game, if it counts. Only wins do, unless the ruleset ranks by a highest value.
    pub fn of(game: &Game) -> Option<BestResult> {
        let outcome = game.state().outcome();
        let counts = outcome == Outcome::Won || game.is_over() && ranks_by_highest(game.rules());
        if counts { Some(BestResult::with_outcome(game, outcome)) } else { None }
    }

    pub(super) fn with_outcome(game: &Game, outcome: Outcome) -> BestResult {
        let rules = game.rules();
        let state = game.state();
        let measure = rules.best.and_then(|best| match state.values[best.variable] {
            Value::Int(value) => Some((rules.variables[best.variable].name.name.clone(), value)),
            _ => None,
        });
        BestResult { outcome, measure, ticks: state.tick, real_time: rules.clock == Clock::RealTime }
    }

    /// How far a game has come, such as "Level 3, 12 moves" or "340 points, 1:05".
    pub fn describe_progress(game: &Game) -> String {
        let so_far = BestResult::with_outcome(game, game.state().outcome());
        let mut parts = vec![so_far.summary()];
        if game.setup().level_count() > 1 {
            parts.insert(0, format!("Level {}", game.level()));
        } else if so_far.measure.is_some() && ranks_by_highest(game.rules()) {
            parts.push(so_far.time());
        }
        parts.join(", ")
    }

    pub fn is_a_win(&self) -> bool {
        self.outcome == Outcome::Won
    }

    /// Whether the game was lost without a point scored.
    pub fn is_scoreless_loss(&self) -> bool {
        !self.is_a_win() && self.ranked_value() <= 0
    }

    /// The number by which the result is ranked: the `best` variable, or else the ticks.
    pub fn ranked_value(&self) -> i64 {
        self.measure.as_ref().map_or(self.ticks as i64, |&(_, value)| value)
    }

    /// A short description, such as "12 moves", "300 points" or "1:05".
    pub fn summary(&self) -> String {
        match &self.measure {
            Some((name, value)) => format_count(*value, &name_as_words(name).to_lowercase()),
            None => self.time(),
        }
    }

    fn time(&self) -> String {
        if self.real_time { minutes_and_seconds(self.ticks) } else { format_count(self.ticks as i64, "turns") }
    }

    /// Ranks two results. `Greater` means that this result is the better one.
    pub(super) fn compare(&self, other: &BestResult, rules: &Rules) -> Ordering {
        let highest = ranks_by_highest(rules);
        other.rank(highest).cmp(&self.rank(highest))
    }

    /// Whether a game under these rules could have set this result.
    pub(super) fn is_ranked_as_in(&self, rules: &Rules) -> bool {
        let variable = rules.best.map(|best| &rules.variables[best.variable].name.name);
        self.real_time == (rules.clock == Clock::RealTime) && self.measure.as_ref().map(|(name, _)| name) == variable
    }

    /// The key by which results are sorted. Lower is better.
    fn rank(&self, highest: bool) -> (i128, bool, u64) {
        let value = self.measure.as_ref().map_or(0, |&(_, value)| i128::from(value));
        (if highest { -value } else { value }, self.outcome != Outcome::Won, self.ticks)
    }
}

/// Writes a description such as "300 points, won in 1:05".
impl fmt::Display for BestResult {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.measure {
            Some(_) if self.real_time && self.is_a_win() => write!(f, "{}, won in {}", self.summary(), self.time()),
            Some(_) => f.write_str(&self.summary()),
            None => write!(f, "won in {}", self.time()),
        }
    }
}

/// Writes "1,240 points" for a score, "3 moves" for a name that looks like a plural, and otherwise "bonus 3".
fn format_count(count: i64, name: &str) -> String {
    let name = if name == "score" { "points" } else { name };
    let Some(stem) = name.strip_suffix('s').filter(|stem| !stem.ends_with(['s', 'u'])) else {
        return format!("{name} {}", with_commas(count));
    };
    if count != 1 {
        return format!("{} {name}", with_commas(count));
    }
    // "pushes" and "boxes" lose two letters.
    let shorter = stem.strip_suffix('e').filter(|word| ["sh", "ch", "x", "ss"].iter().any(|end| word.ends_with(end)));
    format!("1 {}", shorter.unwrap_or(stem))
}

/// Writes a number with a comma between its thousands, as in "1,240".
fn with_commas(number: i64) -> String {
    if number / 1000 == 0 {
        number.to_string()
    } else {
        format!("{},{:03}", with_commas(number / 1000), (number % 1000).abs())
    }
}

pub(super) fn ranks_by_highest(rules: &Rules) -> bool {
    rules.best.is_some_and(|best| best.highest)
}

#[cfg(test)]
mod tests {
    use super::format_count;

    #[test]
    fn a_count_reads_as_english() {
        let counts = [(1, "moves"), (1, "pushes"), (1, "boxes"), (2, "pushes"), (1, "bonus"), (-1_002_003, "score")];
        let expected = ["1 move", "1 push", "1 box", "2 pushes", "bonus 1", "-1,002,003 points"];
        assert_eq!(counts.map(|(count, name)| format_count(count, name)), expected);
    }
}
