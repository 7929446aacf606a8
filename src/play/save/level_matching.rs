//! Matches the levels in two versions of a game's map file.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::pack::{LevelData, LevelRows};
use crate::play::store::{Fingerprint, hash_of_level};

/// What has become of a level in a later version. Each case has an index into the later version's levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LevelMatch {
    Same(usize),
    Changed(usize),
    /// The level is gone. The index is that of the level that would follow it, and may be one past the last.
    Removed(usize),
}

/// Finds `old[index]` in `new`. A level whose rows have changed is recognised by its title, or else by its position
/// between the nearest levels that both versions have.
pub fn find_matching_level(old: &[LevelRows], index: usize, new: &[LevelRows]) -> LevelMatch {
    let new_rows: BTreeSet<_> = new.iter().map(|level| &level.rows).collect();
    let same_as = |index: usize| {
        if new_rows.contains(&old[index].rows) { find_same_level(old, index, new) } else { None }
    };
    if let Some(same) = same_as(index) {
        return LevelMatch::Same(same);
    }
    let old_rows: BTreeSet<_> = old.iter().map(|level| &level.rows).collect();
    let is_new = |other: &usize| !old_rows.contains(&new[*other].rows);
    // A title with a digit in it is often only the level's number, which changes when levels are inserted.
    let title = &old[index].title;
    let is_distinctive = !title.is_empty() && !title.contains(|c: char| c.is_ascii_digit());
    if is_distinctive && let Some(titled) = (0..new.len()).filter(is_new).find(|&other| new[other].title == *title) {
        return LevelMatch::Changed(titled);
    }
    let after_anchor = (0..index).rev().find_map(|before| Some((before + 1, same_as(before)? + 1)));
    let (old_start, new_start) = after_anchor.unwrap_or((0, 0));
    let new_in_gap = (new_start..new.len()).take_while(is_new).count();
    if index - old_start < new_in_gap {
        LevelMatch::Changed(new_start + index - old_start)
    } else {
        LevelMatch::Removed(new_start + new_in_gap)
    }
}

/// The index of the level in `new` that has the rows of `old[index]`. Among several, it is recognised by its data, then
/// by its order among them, and then as the nearest.
pub fn find_same_level(old: &[LevelRows], index: usize, new: &[LevelRows]) -> Option<usize> {
    let level = old.get(index)?;
    let twins_in = |levels: &[LevelRows]| Vec::from_iter((0..levels.len()).filter(|&at| levels[at].rows == level.rows));
    let (old_twins, new_twins) = (twins_in(old), twins_in(new));
    let order = old_twins.partition_point(|&twin| twin < index);
    let in_same_order = if old_twins.len() == new_twins.len() { Some(new_twins[order]) } else { None };
    let has_same_data = |twin: usize| new[twin].data == level.data;
    let is_another_twin = |twin: usize| old_twins.iter().any(|&other| old[other].data == new[twin].data);
    let may_be_same = |&twin: &usize| has_same_data(twin) || Some(twin) == in_same_order || !is_another_twin(twin);
    let rank = |&twin: &usize| (!has_same_data(twin), Some(twin) != in_same_order, twin.abs_diff(index));
    new_twins.iter().copied().filter(may_be_same).min_by_key(rank)
}

/// Whether a level with this content has changed, or is gone, in the `latest` levels. One that has only gained its
/// first data has not changed, since it has often only taken them over from the ruleset.
pub fn has_level_changed((rows, data): (&[String], &LevelData), latest: &[LevelRows]) -> bool {
    !latest.iter().any(|level| level.rows == rows && (data.is_empty() || level.data == *data))
}

/// A hash of each level's rows.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct LevelHashes(BTreeSet<Fingerprint>);

impl LevelHashes {
    pub fn of(levels: &[LevelRows]) -> LevelHashes {
        LevelHashes(levels.iter().map(|level| hash_of_level(&level.rows)).collect())
    }

    pub fn count_shared(&self, other: &LevelHashes) -> usize {
        self.0.intersection(&other.0).count()
    }

    pub fn contains(&self, level: &LevelRows) -> bool {
        self.0.contains(&hash_of_level(&level.rows))
    }

    /// Whether these levels seem to be a later version of `old`. Either they include all of those, or the levels that
    /// both have are at least half of the shorter list and a third of the longer. Two games without any map count too.
    pub fn may_be_update_of(&self, old: &LevelHashes) -> bool {
        let shared = self.count_shared(old);
        let (shorter, longer) = (self.0.len().min(old.0.len()), self.0.len().max(old.0.len()));
        self == old || shared > 0 && (shared == old.0.len() || 2 * shared >= shorter && 3 * shared >= longer)
    }
}

#[cfg(test)]
mod tests {
    use super::LevelMatch::{Changed, Removed, Same};
    use super::*;

    /// Makes a level of each word, such as `b:Pit`: its one row, after a colon its title, and after `=` its par.
    fn levels(words: &str) -> Vec<LevelRows> {
        let level = |word: &str| {
            let (word, par) = word.split_once('=').map_or((word, None), |(word, par)| (word, Some(par)));
            let mut data = LevelData::default();
            data.set("par", par);
            let (row, title) = word.split_once(':').unwrap_or((word, ""));
            LevelRows { title: title.to_owned(), rows: vec![row.to_owned()], data }
        };
        words.split(' ').map(level).collect()
    }

    #[test]
    fn a_level_is_found_by_its_rows_its_title_or_its_neighbours() {
        for (old, index, new, expected) in [
            ("a b c", 1, "n a b c", Same(2)),
            ("a b a", 2, "a b a c", Same(2)),
            ("a b c", 1, "n a B c", Changed(2)),
            ("a b:Pit c", 1, "a n B:Pit c", Changed(2)),
            ("a:1 b:2 c:3", 1, "n:1 m:2 a:3 B:4 c:5", Changed(3)),
            ("a b c", 2, "A B C", Changed(2)),
            ("a b c", 1, "a c", Removed(1)),
            ("a b c", 2, "a B", Removed(2)),
            ("a=1 a=2", 1, "n a=1 a=2", Same(2)),
            ("a=1 a=2", 1, "n a=3 a=4", Same(2)),
            ("a=1 a=2", 1, "a=2 a=1", Same(0)),
            ("a=1 a=2 b", 1, "a=1 b", Removed(1)),
            ("a b c", 0, "b c", Removed(0)),
        ] {
            assert_eq!(find_matching_level(&levels(old), index, &levels(new)), expected, "{old} to {new}");
        }
    }
}
