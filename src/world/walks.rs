//! Shortest walks on the board as it is now. Many walkers with one goal share the work.

use std::cell::Cell as Counter;
use std::collections::VecDeque;
use std::sync::Arc;

use super::errands::{Errand, Region};
use super::geometry::Cell;
use super::indexed::World;
use super::kinds::KindSet;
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
    pub fn shortest_walk(&self, start: Cell, errand: &Errand) -> Option<Route> {
        let shape = self.state.shape;
        let changes = self.index.changes_of(errand.goal.kinds | errand.avoided.kinds | errand.blockers);
        let mut errands = self.errands.borrow_mut();
        let known = errands.entry(errand, changes);
        if known.work > shape.area() {
            let distances = known.distances.get_or_insert_with(|| self.distances(errand));
            return self.walk_down(start, errand, distances);
        }
        let work = Counter::new(0);
        let is_goal = |number| {
            work.update(|work| work + 1);
            self.is_in(&errand.goal, number)
        };
        let (route, _) = shape.explore(start, errand.ways, |number| self.may_enter(errand, number), is_goal);
        known.work += work.get();
        route
    }

    #[inline(always)]
    fn is_in(&self, region: &Region, number: usize) -> bool {
        !self.is_open_at(number, region.kinds) || region.cells.as_ref().is_some_and(|cells| cells[number])
    }

    #[inline(always)]
    fn may_enter(&self, errand: &Errand, number: usize) -> bool {
        let is_free =
            self.is_open_at(number, errand.blockers) || errand.may_end_shut && self.is_in(&errand.goal, number);
        is_free && !self.is_in(&errand.avoided, number)
    }

    fn distances(&self, errand: &Errand) -> Arc<[u32]> {
        let shape = self.state.shape;
        let mut distances = vec![UNREACHABLE; shape.area()];
        let mut queue = VecDeque::new();
        for number in self.area_in(&errand.goal).ones().filter(|&number| self.may_enter(errand, number)) {
            distances[number] = 0;
            queue.push_back((shape.cell(number), 0));
        }
        while let Some((cell, steps)) = queue.pop_front() {
            for next in errand.ways.iter().map(|&way| shape.next(cell, way)) {
                let is_new = |&number: &usize| distances[number] == UNREACHABLE && self.may_enter(errand, number);
                if let Some(number) = shape.number(next).filter(is_new) {
                    distances[number] = steps + 1;
                    queue.push_back((next, steps + 1));
                }
            }
        }
        distances.into()
    }

    fn walk_down(&self, start: Cell, errand: &Errand, distances: &[u32]) -> Option<Route> {
        let shape = self.state.shape;
        if shape.number(start).is_some_and(|number| self.is_in(&errand.goal, number)) {
            return Some(Route { first: None, steps: 0 });
        }
        let steps = errand.ways.iter().filter_map(|&way| Some((way, distances[shape.number(shape.next(start, way))?])));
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
    use crate::world::{KindId, PlaneId, Random, Shape, State, Way};

    const WALL: KindId = KindId(1);
    const FOOD: KindId = KindId(2);
    const FIRE: KindId = KindId(20);

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn shared_distances_give_the_walks_that_single_searches_give(
            wraps in any::<(bool, bool)>(), has_diagonals: bool, may_end_shut: bool, seed: u64,
        ) {
            let shape = Shape::new(11, 8, wraps).unwrap();
            let mut world = World::new(State::new(shape, 2, IndexVec::new(), 0, 0));
            let errand = Errand {
                goal: Region { cells: Some(shape.rectangle(Cell::new(1, 1), Cell::new(1, 1)).into()), kinds: FOOD.into() },
                avoided: Region { cells: None, kinds: FIRE.into() },
                blockers: WALL.into(),
                may_end_shut,
                ways: if has_diagonals { &Way::ALL } else { &Way::STRAIGHT },
            };
            let mut random = Random::new(seed);
            let mut has_shared = false;
            for (plane, kind, count) in [(0, WALL, 15), (1, FOOD, 2), (1, FIRE, 5), (0, WALL, 10), (0, KindId::NOTHING, 30)] {
                for _ in 0..count {
                    world.set_tile(PlaneId::new(plane), shape.cell(random.below(88) as usize), kind);
                }
                for start in (0..shape.area()).map(|number| shape.cell(number)) {
                    let alone = World::new(world.state().clone()).shortest_walk(start, &errand);
                    prop_assert_eq!(world.shortest_walk(start, &errand), alone);
                }
                has_shared |= world.errands.borrow_mut().entry(&errand, world.index.changes_of([WALL, FOOD, FIRE].into_iter().collect())).distances.is_some();
            }
            prop_assert!(has_shared);
        }
    }
}
