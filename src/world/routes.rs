//! Searches across the board.

use std::collections::VecDeque;

use super::geometry::{Cell, Shape, Way};
use super::indexed::World;
use super::kinds::KindSet;
use super::sets::Area;

impl Shape {
    /// Walks outwards from `start`, through the cells whose numbers are open, until it meets a goal.
    /// Also gives the cells that it saw.
    pub fn explore(
        self,
        start: Cell,
        ways: &[Way],
        is_open: impl Fn(usize) -> bool,
        goals: Option<&Area>,
    ) -> (Option<Route>, Area) {
        let mut seen = Area::with_capacity(self.area());
        seen.extend(self.number(start));
        let mut queue = VecDeque::from([(start, Route { first: None, steps: 0 })]);
        while let Some((cell, route)) = queue.pop_front() {
            if goals.is_some_and(|goals| self.number(cell).is_some_and(|number| goals[number])) {
                return (Some(route), seen);
            }
            for &way in ways {
                let next = self.next(cell, way);
                if self.number(next).is_some_and(|number| is_open(number) && !seen.put(number)) {
                    queue.push_back((next, Route { first: route.first.or(Some(way)), steps: route.steps + 1 }));
                }
            }
        }
        (None, seen)
    }
}

/// A shortest walk.
pub struct Route {
    /// `None` when the walk starts at its goal.
    pub first: Option<Way>,
    pub steps: usize,
}

impl World {
    pub fn area_of(&self, kinds: KindSet) -> Area {
        self.state.shape.area_where(|cell| self.kinds_at(cell).meets(kinds))
    }

    /// Like `is_open`, by the cell's number.
    #[inline(always)]
    pub fn is_open_at(&self, number: usize, blockers: KindSet) -> bool {
        !self.index.kinds_in(number).meets(blockers)
    }
}
