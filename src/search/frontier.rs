//! Chooses the position to go on from.
//!
//! Two orders take turns. One follows the pack's estimate, or without one goes breadth first. The other gives the same
//! attention to each group of like positions, which leads out of a misleading estimate and into the depths of a long game.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use rustc_hash::FxHashMap;

use super::plan::Plan;
use super::trial::{Group, NodeId};

/// Without an estimate, a search goes breadth first for so many trials, so that a small puzzle gets its shortest solution.
const BREADTH_FIRST_TRIALS: u64 = 100_000;
/// The groups get one in so many. Where the estimate is good, more would only slow the search down.
const TURNS_WITH_AN_ESTIMATE: u64 = 8;
const BYTES_PER_GROUP: usize = 192;

pub struct Frontier {
    /// Ties go to the oldest. A node stays in both orders when the other one takes it.
    by_estimate: BinaryHeap<Reverse<(i32, NodeId)>>,
    /// `None` in a search for the shortest solution.
    groups: Option<Groups>,
    has_estimate: bool,
    taken: u64,
    has_skipped_ahead: bool,
}

#[derive(Default)]
struct Groups {
    members: FxHashMap<Group, Members>,
    /// Those with members: the least visited first, and of those the one that has waited longest.
    queue: BinaryHeap<Reverse<(u32, NodeId, Group)>>,
    waiting: usize,
}

#[derive(Default)]
struct Members {
    nodes: VecDeque<NodeId>,
    visits: u32,
}

impl Frontier {
    pub fn new(plan: &Plan) -> Frontier {
        Frontier {
            by_estimate: BinaryHeap::new(),
            groups: if plan.request.wants_shortest { None } else { Some(Groups::default()) },
            has_estimate: plan.help.estimate.is_some(),
            taken: 0,
            has_skipped_ahead: false,
        }
    }

    pub fn add(&mut self, node: NodeId, estimate: i32, group: Group) {
        self.by_estimate.push(Reverse((estimate, node)));
        if let Some(groups) = &mut self.groups {
            groups.add(node, group);
        }
    }

    /// `None` when no node is open.
    pub fn take(&mut self, trials: u64, is_open: impl Fn(NodeId) -> bool) -> Option<NodeId> {
        self.taken += 1;
        let is_turn_of_groups = if self.has_estimate {
            self.taken.is_multiple_of(TURNS_WITH_AN_ESTIMATE)
        } else {
            self.taken.is_multiple_of(2) && trials > BREADTH_FIRST_TRIALS
        };
        if let Some(groups) = self.groups.as_mut().filter(|_| is_turn_of_groups) {
            self.has_skipped_ahead = true;
            return groups.take(is_open);
        }
        std::iter::from_fn(|| self.by_estimate.pop()).map(|Reverse((_, node))| node).find(|&node| is_open(node))
    }

    /// Whether positions have so far been taken in the order of their distance from the start.
    pub fn is_breadth_first(&self) -> bool {
        !self.has_estimate && !self.has_skipped_ahead
    }

    pub fn bytes(&self) -> usize {
        let of_groups =
            |groups: &Groups| groups.members.len() * BYTES_PER_GROUP + 2 * groups.waiting * size_of::<NodeId>();
        self.by_estimate.len() * size_of::<(i32, NodeId)>() + self.groups.as_ref().map_or(0, of_groups)
    }
}

impl Groups {
    fn add(&mut self, node: NodeId, group: Group) {
        let members = self.members.entry(group).or_default();
        if members.nodes.is_empty() {
            self.queue.push(Reverse((members.visits, node, group)));
        }
        members.nodes.push_back(node);
        self.waiting += 1;
    }

    fn take(&mut self, is_open: impl Fn(NodeId) -> bool) -> Option<NodeId> {
        loop {
            let Reverse((_, _, group)) = self.queue.pop()?;
            let members = self.members.get_mut(&group)?;
            let before = members.nodes.len();
            let found = std::iter::from_fn(|| members.nodes.pop_front()).find(|&node| is_open(node));
            self.waiting -= before - members.nodes.len();
            members.visits += 1;
            if let Some(&next) = members.nodes.front() {
                self.queue.push(Reverse((members.visits, next, group)));
            }
            if found.is_some() {
                return found;
            }
        }
    }
}
