//! Shortest walks on the board as it is now. Many walkers with one goal share the work.

use std::cell::Cell as Counter;
use std::collections::VecDeque;
use std::sync::Arc;

use super::geometry::Cell;
use super::indexed::World;
use super::kinds::KindSet;
use super::path_queries::{PathQuery, Region};
use super::routes::Route;
use super::sets::Area;

const UNREACHABLE: u32 = u32::MAX;

impl World {
    pub fn area_in(&self, region: &Region) -> Arc<Area> {
        if let (Some(cells), KindSet::EMPTY) = (&region.cells, region.kinds) {
            return cells.clone();
        }
        let mut area = self.area_of(region.kinds);
        region.cells.iter().for_each(|cells| area.union_with(cells));
        Arc::new(area)
    }

    /// Of several shortest walks, it takes the one whose first step comes first in the errand's ways.
    pub fn shortest_walk(&self, start: Cell, path_query: &PathQuery) -> Option<Route> {
        let grid_size = self.state.grid_size;
        let changes = self.index.changes_of(path_query.goal.kinds | path_query.avoided.kinds | path_query.blockers);
        let mut path_queries = self.path_queries.borrow_mut();
        let known = path_queries.entry(path_query, changes);
        if known.work > grid_size.area() {
            let distances = known.distances.get_or_insert_with(|| self.distances(path_query));
            return self.walk_down(start, path_query, distances);
        }
        let work = Counter::new(0);
        let is_goal = |number| {
            work.update(|work| work + 1);
            self.is_in(&path_query.goal, number)
        };
        let (route, _) =
            grid_size.explore(start, path_query.ways, |number| self.may_enter(path_query, number), is_goal);
        known.work += work.get();
        route
    }

    #[inline(always)]
    fn is_in(&self, region: &Region, number: usize) -> bool {
        !self.is_open_at(number, region.kinds) || region.cells.as_ref().is_some_and(|cells| cells[number])
    }

    #[inline(always)]
    fn may_enter(&self, path_query: &PathQuery, number: usize) -> bool {
        let is_free = self.is_open_at(number, path_query.blockers)
            || path_query.may_end_shut && self.is_in(&path_query.goal, number);
        is_free && !self.is_in(&path_query.avoided, number)
    }

    fn distances(&self, path_query: &PathQuery) -> Arc<[u32]> {
        let grid_size = self.state.grid_size;
        let mut distances = vec![UNREACHABLE; grid_size.area()];
        let mut queue = VecDeque::new();
        for number in self.area_in(&path_query.goal).ones().filter(|&number| self.may_enter(path_query, number)) {
            distances[number] = 0;
            queue.push_back((grid_size.cell(number), 0));
        }
        while let Some((cell, steps)) = queue.pop_front() {
            for next in path_query.ways.iter().map(|&way| grid_size.next(cell, way)) {
                let is_new = |&number: &usize| distances[number] == UNREACHABLE && self.may_enter(path_query, number);
                if let Some(number) = grid_size.number(next).filter(is_new) {
                    distances[number] = steps + 1;
                    queue.push_back((next, steps + 1));
                }
            }
        }
        distances.into()
    }

    fn walk_down(&self, start: Cell, path_query: &PathQuery, distances: &[u32]) -> Option<Route> {
        let grid_size = self.state.grid_size;
        if grid_size.number(start).is_some_and(|number| self.is_in(&path_query.goal, number)) {
            return Some(Route { first: None, steps: 0 });
        }
        let steps = path_query
            .ways
            .iter()
            .filter_map(|&way| Some((way, distances[grid_size.number(grid_size.next(start, way))?])));
        let (way, rest) = steps.min_by_key(|&(_, rest)| rest).filter(|&(_, rest)| rest != UNREACHABLE)?;
        Some(Route { first: Some(way), steps: rest as usize + 1 })
    }
}

#[cfg(test)]
mod tests {
    use index_vec::IndexVec;
    use proptest::prelude::{any, prop_assert, prop_assert_eq, proptest};

    use super::*;
    use crate::testing::seeded;
    use crate::world::geometry::{GridSize, Way};
    use crate::world::ids::PlaneId;
    use crate::world::kinds::KindId;
    use crate::world::random::Random;
    use crate::world::state::State;

    const WALL: KindId = KindId(1);
    const FOOD: KindId = KindId(2);
    const FIRE: KindId = KindId(20);

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn shared_distances_give_the_walks_that_single_searches_give(
            wraps in any::<(bool, bool)>(), has_diagonals: bool, may_end_shut: bool, seed: u64,
        ) {
            let grid_size = GridSize::new(11, 8, wraps).unwrap();
            let mut world = World::new(State::new(grid_size, 2, IndexVec::new(), 0, 0));
            let path_query = PathQuery {
                goal: Region { cells: Some(grid_size.rectangle(Cell::new(1, 1), Cell::new(1, 1)).into()), kinds: FOOD.into() },
                avoided: Region { cells: None, kinds: FIRE.into() },
                blockers: WALL.into(),
                may_end_shut,
                ways: if has_diagonals { &Way::ALL } else { &Way::STRAIGHT },
            };
            let mut random = Random::new(seed);
            let mut has_shared = false;
            for (plane, kind, count) in [(0, WALL, 15), (1, FOOD, 2), (1, FIRE, 5), (0, WALL, 10), (0, KindId::NOTHING, 30)] {
                for _ in 0..count {
                    world.set_tile(PlaneId::new(plane), grid_size.cell(random.below(88) as usize), kind);
                }
                for start in (0..grid_size.area()).map(|number| grid_size.cell(number)) {
                    let alone = World::new(world.state().clone()).shortest_walk(start, &path_query);
                    prop_assert_eq!(world.shortest_walk(start, &path_query), alone);
                }
                has_shared |= world.path_queries.borrow_mut().entry(&path_query, world.index.changes_of([WALL, FOOD, FIRE].into_iter().collect())).distances.is_some();
            }
            prop_assert!(has_shared);
        }
    }
}
