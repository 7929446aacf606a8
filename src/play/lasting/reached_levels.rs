//! The levels that a player has reached, in a game whose levels unlock in order.
//!
//! They are remembered by their rows, their titles and their number, so one stays open when the author moves it or
//! redraws it.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::pack::{LevelRows, Setup};
use crate::play::store::Fingerprint;

/// The levels that the player has reached in one game, on any of its maps and with any settings.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ReachedLevels {
    /// For each map, how many of its levels have been reached.
    counts: BTreeMap<String, usize>,
    /// The `LevelMarks` of those levels.
    marks: BTreeSet<Fingerprint>,
}

impl ReachedLevels {
    /// The first `count` levels of the setup's map.
    pub fn first(count: usize, setup: &Setup) -> ReachedLevels {
        let marks = LevelMarks::of_each_level(setup).iter().take(count).flat_map(LevelMarks::iter).collect();
        ReachedLevels { counts: BTreeMap::from([(map_key(setup), count)]), marks }
    }

    pub fn add(&mut self, other: ReachedLevels) {
        for (map, count) in other.counts {
            let own = self.counts.entry(map).or_default();
            *own = count.max(*own);
        }
        self.marks.extend(other.marks);
    }

    /// For each level of the setup's map, whether it has been reached. The first always has.
    pub fn of_each_level(&self, setup: &Setup) -> Vec<bool> {
        let count = self.counts.get(&map_key(setup)).copied().unwrap_or(0).max(1);
        let is_reached =
            |(index, marks): (usize, &LevelMarks)| index < count || marks.iter().any(|mark| self.marks.contains(&mark));
        LevelMarks::of_each_level(setup).iter().enumerate().map(is_reached).collect()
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
