//! Which levels are locked, in a game whose levels unlock in order.
//!
//! A level is open if the player has reached it, or has solved it or the one before it. The store remembers the reached
//! levels by their rows, their titles and their number, so one stays open when the author moves it or redraws it.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::app::screen::AppContext;
use crate::game::Game;
use crate::pack::{LevelRows, Setup};
use crate::play::{BEST_FOLDER, Fingerprint, LevelRecords, StoreEntry};
use crate::world::Outcome;

const NOUN: &str = "list of unlocked levels";

/// The levels that the player has reached in one game, on any of its maps and with any settings.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct ReachedLevels {
    /// For each map, how many of its levels have been reached.
    counts: BTreeMap<String, usize>,
    /// The `marks` of those levels.
    marks: BTreeSet<Fingerprint>,
}

impl ReachedLevels {
    /// The entry's name leaves out the versions of mods, because an update must lock nothing.
    fn entry(setup: &Setup, context: &AppContext) -> StoreEntry {
        let rules = &setup.rules;
        let mods = Vec::from_iter(rules.mods.iter().map(|used| &used.name));
        let key = if rules.is_exported { String::new() } else { json!(mods).to_string() };
        StoreEntry::new(&context.store, &format!("{BEST_FOLDER}/reached"), &rules.stored_name, &key)
    }

    /// Reads the entry. A damaged one is set aside, and the solved levels still unlock those after them.
    fn read(entry: &StoreEntry, context: &mut AppContext) -> ReachedLevels {
        if !entry.is_present() {
            return ReachedLevels::default();
        }
        context
            .warn_if_err(entry.read_as(NOUN).map_err(|error| entry.set_aside(error.of_damaged(NOUN))))
            .unwrap_or_default()
    }
}

/// What a level can be recognised by in a later version of its file. Whatever another level shares is `None`.
struct LevelMarks {
    rows: Option<Fingerprint>,
    title: Option<Fingerprint>,
}

impl LevelMarks {
    fn of_each_level(setup: &Setup) -> Vec<LevelMarks> {
        let levels = setup.map.iter().filter_map(|map| LevelRows::read_all(&map.file, &setup.rules.map).ok()).flatten();
        let both = |level: LevelRows| {
            // A title with a digit in it is often only the level's number, which changes when levels are inserted.
            let is_distinctive = !level.title.is_empty() && !level.title.contains(|c: char| c.is_ascii_digit());
            let title = if is_distinctive { Some(Fingerprint::of(&format!("; {}", level.title))) } else { None };
            [Some(Fingerprint::of(&level.rows.join("\n"))), title]
        };
        let all: Vec<_> = levels.map(both).collect();
        let mut uses: BTreeMap<Fingerprint, usize> = BTreeMap::new();
        for &mark in all.iter().flatten().flatten() {
            *uses.entry(mark).or_default() += 1;
        }
        let if_unique = |mark: Option<Fingerprint>| mark.filter(|mark| uses[mark] == 1);
        all.iter().map(|&[rows, title]| LevelMarks { rows: if_unique(rows), title: if_unique(title) }).collect()
    }

    fn iter(&self) -> impl Iterator<Item = Fingerprint> {
        self.rows.into_iter().chain(self.title)
    }
}

fn map_key(setup: &Setup) -> String {
    json!(setup.map_origin).to_string()
}

pub struct LevelLocks {
    /// The marks of each level. The list is empty if the game locks no levels.
    levels: Vec<LevelMarks>,
    reached: ReachedLevels,
    reached_count: usize,
    /// The level that the player is on, from 1. It is open however they came to it.
    current: usize,
}

impl LevelLocks {
    pub fn read(setup: &Setup, current: usize, context: &mut AppContext) -> LevelLocks {
        if !setup.rules.map.unlocks_in_order() {
            return LevelLocks { levels: Vec::new(), reached: ReachedLevels::default(), reached_count: 0, current };
        }
        let reached = ReachedLevels::read(&ReachedLevels::entry(setup, context), context);
        let reached_count = reached.counts.get(&map_key(setup)).copied().unwrap_or(0).max(1);
        LevelLocks { levels: LevelMarks::of_each_level(setup), reached, reached_count, current }
    }

    /// Whether the level with this index, from 0, is locked. `records` must be for the same levels.
    pub fn is_locked(&self, index: usize, records: &LevelRecords) -> bool {
        let Some(marks) = self.levels.get(index) else { return false };
        // Levels with the same rows share their record, which therefore does not say which of them was solved.
        let is_solved = |index: usize| {
            let record = || records.results.of_level(&records.setup_of(index).ok()?).ok();
            self.levels[index].rows.is_some() && record().is_some_and(|record| record.is_solved)
        };
        let is_reached = index < self.reached_count || marks.iter().any(|mark| self.reached.marks.contains(&mark));
        !(is_reached || index + 1 == self.current || is_solved(index) || is_solved(index - 1))
    }

    /// What a player is told who asks for a locked level.
    pub fn refusal(index: usize) -> String {
        format!("Level {} is locked. Solve level {index} to open it.", index + 1)
    }
}

/// Unlocks the levels up to the one that `game` has come to. Call this when a level or the game has just ended.
pub fn unlock_reached_levels(game: &Game, context: &mut AppContext) {
    let setup = game.setup();
    let count = game.level() + usize::from(game.state().outcome() == Outcome::Won);
    if !setup.rules.map.unlocks_in_order() || count == setup.start_level() {
        return;
    }
    let (entry, _lock) = (ReachedLevels::entry(setup, context), context.store.lock());
    let before = ReachedLevels::read(&entry, context);
    let mut reached = before.clone();
    let stored_count = reached.counts.entry(map_key(setup)).or_default();
    *stored_count = count.max(*stored_count);
    reached.marks.extend(LevelMarks::of_each_level(setup).iter().take(count).flat_map(LevelMarks::iter));
    if reached != before {
        let written = entry.encode(&reached).and_then(|text| entry.write(&text));
        context.warn_if_err(
            written.map_err(|error| error.with_plain_text("The level that you unlocked could not be saved.")),
        );
    }
}
