//! Searches across the board.

use std::collections::VecDeque;

use super::entity::Presence;
use super::geometry::{Cell, GridSize, Way};
use super::indexed::World;
use super::kinds::KindSet;
use super::sets::Area;

impl GridSize {
    /// Walks outwards from `start`, through the cells whose numbers are open, until it meets a goal.
    /// Also gives the cells that it saw.
    pub fn explore(
        self,
        start: Cell,
        ways: &[Way],
        is_open: impl Fn(usize) -> bool,
        is_goal: impl Fn(usize) -> bool,
    ) -> (Option<Route>, Area) {
        let mut seen = Area::with_capacity(self.area());
        seen.extend(self.number(start));
        let mut queue = VecDeque::from([(start, Route { first: None, steps: 0 })]);
        while let Some((cell, route)) = queue.pop_front() {
            if self.number(cell).is_some_and(&is_goal) {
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
#[derive(Debug, PartialEq)]
pub struct Route {
    /// `None` when the walk starts at its goal.
    pub first: Option<Way>,
    pub steps: usize,
}

impl World {
    pub fn area_of(&self, kinds: KindSet) -> Area {
        let cells = self.state.grid_size.area();
        let are_few_entities = |kind| {
            let slots = self.slots_of(kind).len();
            self.index.count(kind) <= slots && slots < cells / 16
        };
        if !kinds.iter().all(are_few_entities) {
            return self.index.cells_with(kinds);
        }
        let mut area = Area::with_capacity(cells);
        area.extend(self.entities_of(kinds, Presence::OnBoard).map(|entity| self.number_of(entity.cell)));
        area
    }

    /// Like `is_open`, by the cell's number.
    #[inline(always)]
    pub fn is_open_at(&self, number: usize, blockers: KindSet) -> bool {
        !self.index.kinds_in(number).meets(blockers)
    }
}
