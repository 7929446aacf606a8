//! Shortest paths on the current board, with a cache that lets many entities with one goal share the work.

use std::collections::VecDeque;
use std::sync::Arc;

use super::spatial_index::SpatialIndex;
use crate::world::grid::{Area, Cell, GridSize, Route, Way};
use crate::world::state::{KindSet, State};

/// Kept small, because each cached query may hold four bytes for every cell.
const MAX_CACHED_QUERIES: usize = 4;
const UNREACHABLE: u32 = u32::MAX;

/// Some given cells, plus all cells that hold one of `kinds`. A search tests for the kinds only in the cells it visits.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CellSelector {
    pub cells: Option<Arc<Area>>,
    pub kinds: KindSet,
}

/// Everything that a shortest path depends on, apart from its start and the board.
#[derive(Clone, Debug, PartialEq)]
pub struct PathQuery {
    pub goal: CellSelector,
    pub avoided: CellSelector,
    pub blockers: KindSet,
    /// Whether the last step may enter a goal cell that holds one of `blockers`.
    pub may_end_on_blocker: bool,
    pub ways: &'static [Way],
}

impl CellSelector {
    #[inline(always)]
    fn contains(&self, cell: usize, index: &SpatialIndex) -> bool {
        index.kinds_in(cell).intersects(self.kinds) || self.cells.as_ref().is_some_and(|cells| cells[cell])
    }

    pub fn to_area(&self, state: &State, index: &SpatialIndex) -> Arc<Area> {
        if let (Some(cells), KindSet::EMPTY) = (&self.cells, self.kinds) {
            return cells.clone();
        }
        let mut area = index.area_of(self.kinds, state);
        self.cells.iter().for_each(|cells| area.union_with(cells));
        Arc::new(area)
    }
}

impl PathQuery {
    #[inline(always)]
    fn may_enter(&self, cell: usize, index: &SpatialIndex) -> bool {
        let is_free = !index.kinds_in(cell).intersects(self.blockers)
            || self.may_end_on_blocker && self.goal.contains(cell, index);
        is_free && !self.avoided.contains(cell, index)
    }

    /// For each cell, the number of steps to the nearest goal.
    fn distance_map(&self, state: &State, index: &SpatialIndex) -> Arc<[u32]> {
        let size = state.grid_size;
        let mut distances = vec![UNREACHABLE; size.cell_count()];
        let mut queue = VecDeque::new();
        for goal in self.goal.to_area(state, index).ones().filter(|&goal| self.may_enter(goal, index)) {
            distances[goal] = 0;
            queue.push_back((size.cell_at(goal), 0));
        }
        while let Some((cell, steps)) = queue.pop_front() {
            for next in self.ways.iter().map(|&way| size.next(cell, way)) {
                let is_new = |&cell: &usize| distances[cell] == UNREACHABLE && self.may_enter(cell, index);
                if let Some(next_index) = size.index_of(next).filter(is_new) {
                    distances[next_index] = steps + 1;
                    queue.push_back((next, steps + 1));
                }
            }
        }
        distances.into()
    }

    /// Reads the route from `start` off a distance map.
    fn route_from_distances(
        &self,
        distances: &[u32],
        start: Cell,
        size: GridSize,
        index: &SpatialIndex,
    ) -> Option<Route> {
        if size.index_of(start).is_some_and(|cell| self.goal.contains(cell, index)) {
            return Some(Route { first_step: None, steps: 0 });
        }
        let steps = self.ways.iter().filter_map(|&way| Some((way, distances[size.index_of(size.next(start, way))?])));
        let (way, rest) = steps.min_by_key(|&(_, rest)| rest).filter(|&(_, rest)| rest != UNREACHABLE)?;
        Some(Route { first_step: Some(way), steps: rest as usize + 1 })
    }
}

#[derive(Clone, Debug)]
struct CachedQuery {
    query: PathQuery,
    /// `SpatialIndex::change_count` of the query's kinds. The entry is stale once that differs.
    change_count: u64,
    /// How many cells the single searches for this query have visited in all.
    cells_visited: usize,
    /// Computed once the single searches have cost as much as this map does.
    distance_map: Option<Arc<[u32]>>,
}

/// Finds shortest paths, and caches the latest queries, oldest first. A new `SpatialIndex` needs a new cache.
#[derive(Clone, Debug, Default)]
pub struct PathCache(Vec<CachedQuery>);

impl PathCache {
    pub fn find_path(&mut self, start: Cell, query: &PathQuery, state: &State, index: &SpatialIndex) -> Option<Route> {
        let cached = self.entry(query, index.change_count(query.goal.kinds | query.avoided.kinds | query.blockers));
        if cached.cells_visited > state.grid_size.cell_count() {
            let distances = cached.distance_map.get_or_insert_with(|| query.distance_map(state, index));
            return query.route_from_distances(distances, start, state.grid_size, index);
        }
        let cells_visited = std::cell::Cell::new(0);
        let is_goal = |cell| {
            cells_visited.update(|count| count + 1);
            query.goal.contains(cell, index)
        };
        let (route, _) =
            state.grid_size.breadth_first_search(start, query.ways, |cell| query.may_enter(cell, index), is_goal);
        cached.cells_visited += cells_visited.get();
        route
    }

    fn entry(&mut self, query: &PathQuery, change_count: u64) -> &mut CachedQuery {
        let fresh = || CachedQuery { query: query.clone(), change_count, cells_visited: 0, distance_map: None };
        let index = self.0.iter().position(|cached| cached.query == *query).unwrap_or_else(|| {
            if self.0.len() == MAX_CACHED_QUERIES {
                self.0.remove(0);
            }
            self.0.push(fresh());
            self.0.len() - 1
        });
        if self.0[index].change_count != change_count {
            self.0[index] = fresh();
        }
        &mut self.0[index]
    }
}

#[cfg(test)]
mod tests {
    use index_vec::IndexVec;
    use proptest::prelude::{any, prop_assert, prop_assert_eq, proptest};

    use super::*;
    use crate::testing::seeded;
    use crate::world::state::{KindId, Random};

    const WALL: KindId = KindId(1);
    const FOOD: KindId = KindId(2);
    const FIRE: KindId = KindId(20);

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn a_cached_distance_map_gives_the_same_routes_as_single_searches(
            wraps in any::<(bool, bool)>(), has_diagonals: bool, may_end_on_blocker: bool, seed: u64,
        ) {
            let size = GridSize::new(11, 8, wraps).unwrap();
            let mut state = State::new(size, 2, IndexVec::new(), 0, 0);
            let mut index = SpatialIndex::new(&state);
            let mut cache = PathCache::default();
            let corner = size.rectangle(Cell::new(1, 1), Cell::new(1, 1));
            let query = PathQuery {
                goal: CellSelector { cells: Some(corner.into()), kinds: FOOD.into() },
                avoided: CellSelector { cells: None, kinds: FIRE.into() },
                blockers: WALL.into(),
                may_end_on_blocker,
                ways: if has_diagonals { &Way::ALL } else { &Way::STRAIGHT },
            };
            let mut random = Random::new(seed);
            let mut has_used_map = false;
            let edits = [(0, WALL, 15), (1, FOOD, 2), (1, FIRE, 5), (0, WALL, 10), (0, KindId::NOTHING, 30)];
            for (plane, kind, count) in edits {
                for cell in (0..count).map(|_| random.below(88) as usize) {
                    index.replace_tile(cell, std::mem::replace(&mut state.tiles[plane * 88 + cell], kind), kind);
                }
                for start in (0..size.cell_count()).map(|cell| size.cell_at(cell)) {
                    let uncached = PathCache::default().find_path(start, &query, &state, &SpatialIndex::new(&state));
                    prop_assert_eq!(cache.find_path(start, &query, &state, &index), uncached);
                }
                has_used_map |= cache.0[0].distance_map.is_some();
            }
            prop_assert!(has_used_map);
        }
    }
}
