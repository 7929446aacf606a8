//! Tells apart the results of twins: levels with the same rows, which their level data can make easy or hard.
//!
//! The data themselves cannot name a result, or correcting a level's message would lose its scores. Twins in one map
//! are told apart by their order, and twins in two maps by the later map's name. A result also notes the data that it
//! was set with, so that it follows its level if the twins are reordered. In a game that declares no level data, twins
//! are the same level, and share their results.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

use crate::pack::{LevelData, LevelRows, Map, MapOrigin, Setup, SetupPlan};
use crate::play::store::{Fingerprint, hash_of_level};
use crate::source::{NoUserFiles, Report, TextFile};

/// Results are also looked for at this many positions past a level's last twin, since twins may have been removed.
const SPARE_POSITIONS: usize = 2;
/// More twins than this go only by their order, because finding one result means reading those of all its twins.
const MAX_MATCHED_TWINS: usize = 32;

/// What tells a level from its twins.
#[derive(Clone)]
pub struct Twin {
    /// How many levels before it in its map have the same rows, or had them when its result was first stored.
    pub order: usize,
    /// A hash of the level's data, if the game declares any.
    pub data_hash: Option<Fingerprint>,
    /// The `data_hash` of each level in its map that has the same rows, including this one.
    pub group: Vec<Fingerprint>,
    /// The name of its map, if an earlier map of the game has the same rows with other data.
    pub map: Option<String>,
    /// The level numbers that are nearer to this level than to any twin in its map.
    pub nearest_numbers: RangeInclusive<usize>,
}

impl Twin {
    /// A level that has no twins.
    pub const NONE: Twin =
        Twin { order: 0, data_hash: None, group: Vec::new(), map: None, nearest_numbers: 1..=usize::MAX };

    /// Whether the level's results are named by its rows alone, as they were before it had any twin.
    pub fn is_first(&self) -> bool {
        self.order == 0 && self.map.is_none()
    }

    /// Gives the twin the `order` under which its result is stored. `stored_hash` returns the `data_hash` in the result
    /// that a twin names. Twins whose data match no result take the remaining positions in turn.
    pub fn matched_to_results(self, stored_hash: impl Fn(&Twin) -> Option<Fingerprint>) -> Twin {
        if !(1..=MAX_MATCHED_TWINS).contains(&self.group.len()) {
            return self;
        }
        let with_hash = |order: usize| (order, stored_hash(&Twin { order, ..self.clone() }));
        let mut free: Vec<_> = (0..self.group.len() + SPARE_POSITIONS).map(with_hash).collect();
        let mut matches: Vec<Option<usize>> = vec![None; self.group.len()];
        // Twins may have the same data too, so those that match the result in their own position go first.
        for may_move in [false, true] {
            for (own, found) in matches.iter_mut().enumerate().filter(|(_, found)| found.is_none()) {
                let fits =
                    |&(order, stored): &(usize, _)| (may_move || order == own) && stored == Some(self.group[own]);
                *found = free.iter().position(fits).map(|index| free.remove(index).0);
            }
        }
        let unmatched_before = matches.iter().take(self.order).filter(|found| found.is_none()).count();
        let order = matches.get(self.order).copied().flatten().unwrap_or(free[unmatched_before].0);
        Twin { order, ..self }
    }
}

/// The hash of a level's rows, and its data.
type LevelSummary = (Fingerprint, LevelData);
type MapSummary = Arc<[LevelSummary]>;

/// Finds the twins of levels. It remembers the maps that it has read, since the level picker asks about every level.
#[derive(Default)]
pub struct TwinFinder {
    map_file: RefCell<Option<(Arc<TextFile>, MapSummary)>>,
    pack_maps: RefCell<Vec<(MapOrigin, MapSummary)>>,
}

impl TwinFinder {
    /// What tells the setup's level with this number and map from its twins.
    pub fn find(&self, setup: &Setup, mut number: usize, map: &Map) -> Twin {
        if setup.rules.map.data.is_empty() {
            return Twin::NONE;
        }
        let level = (hash_of_level(&map.lines), map.data.clone());
        let mut levels = self.levels_in(setup, map);
        if levels.len() != setup.level_count() {
            // A game that was taken over from a replay has only its own level, so that is looked up in the default map.
            levels = self.pack_map(&MapOrigin::Default, setup);
            let Some(index) = levels.iter().position(|other| *other == level) else { return Twin::NONE };
            number = index + 1;
        }
        let twins = (1..).zip(&*levels).filter(|(_, other)| other.0 == level.0).map(|(number, _)| number);
        let (before, after): (Vec<usize>, Vec<usize>) =
            twins.filter(|&twin| twin != number).partition(|&twin| twin < number);
        let first = before.last().map_or(1, |twin| (twin + number) / 2 + 1);
        let last = after.first().map_or(usize::MAX, |twin| (twin + number) / 2);
        let map = self.name_of_later_map(setup, &level, before.len());
        let hash_of = |data: &LevelData| Fingerprint::of(&data.to_lines());
        let group = levels.iter().filter(|other| other.0 == level.0).map(|other| hash_of(&other.1)).collect();
        Twin { order: before.len(), data_hash: Some(hash_of(&level.1)), group, map, nearest_numbers: first..=last }
    }

    /// The name of the setup's map, if the maps before it have the rows of `level`, but never with the same data. The
    /// default map comes first, then the ruleset's `maps`, and then any other.
    fn name_of_later_map(&self, setup: &Setup, level: &LevelSummary, order: usize) -> Option<String> {
        let origin = setup.map_origin.as_ref()?;
        let (name, level) = match origin {
            MapOrigin::Default => return None,
            // A copy that sets no data may be from before the game had any.
            MapOrigin::File(_) if level.1.is_empty() || setup.rules.is_exported => return None,
            MapOrigin::File(path) => (Path::new(path).file_name()?.to_string_lossy().into_owned(), level.clone()),
            MapOrigin::Named(name) | MapOrigin::Preset(name) => {
                // A saved game may have the level's older data, so the pack's present version is the one to compare.
                let latest = self.pack_map(origin, setup);
                (name.clone(), latest.iter().filter(|other| other.0 == level.0).nth(order).unwrap_or(level).clone())
            }
        };
        let named = setup.rules.starting_maps().into_iter().map(MapOrigin::Named);
        let earlier = std::iter::once(MapOrigin::Default).chain(named).take_while(|earlier| earlier != origin);
        let maps: Vec<_> = earlier.map(|earlier| self.pack_map(&earlier, setup)).collect();
        let twins: Vec<_> = maps.iter().flat_map(|levels| &**levels).filter(|other| other.0 == level.0).collect();
        if twins.is_empty() || twins.contains(&&level) { None } else { Some(name) }
    }

    fn levels_in(&self, setup: &Setup, map: &Map) -> MapSummary {
        let mut known = self.map_file.borrow_mut();
        known.take_if(|(file, _)| !Arc::ptr_eq(file, &map.file));
        known.get_or_insert_with(|| (map.file.clone(), summarise(levels_of(setup)))).1.clone()
    }

    /// The levels of one of the pack's maps. A map that cannot be read has none.
    fn pack_map(&self, origin: &MapOrigin, setup: &Setup) -> MapSummary {
        let mut known = self.pack_maps.borrow_mut();
        if let Some((_, levels)) = known.iter().find(|(other, _)| other == origin) {
            return levels.clone();
        }
        let plan = SetupPlan::new(&setup.files, &NoUserFiles, &setup.rules, &origin.choices(), &mut Report::default());
        let list = plan.ok().and_then(|plan| plan.level_list().ok());
        let levels = summarise(list.map(|list| list.levels).unwrap_or_default());
        known.push((origin.clone(), levels.clone()));
        levels
    }
}

fn summarise(levels: Vec<LevelRows>) -> MapSummary {
    levels.into_iter().map(|level| (hash_of_level(&level.rows), level.data)).collect()
}

/// The levels of the map that `setup` was loaded with.
pub fn levels_of(setup: &Setup) -> Vec<LevelRows> {
    match &setup.map {
        Some(map) if map.level_count > 1 && !setup.map_set.is_list() => {
            LevelRows::read_all(&map.file, &setup.rules.map).unwrap_or_default()
        }
        _ => setup.listed_maps().map(|map| LevelRows::from_map(map)).collect(),
    }
}

/// For each level of the setup's map, whether it shares its results with a twin.
pub fn levels_sharing_results(setup: &Setup) -> Vec<bool> {
    let levels = summarise(levels_of(setup));
    let mut uses: BTreeMap<Fingerprint, usize> = BTreeMap::new();
    for (rows, _) in &*levels {
        *uses.entry(*rows).or_default() += 1;
    }
    levels.iter().map(|(rows, _)| uses[rows] > 1 && setup.rules.map.data.is_empty()).collect()
}
