//! The frontier of a search, which chooses the node to expand next.
//!
//! Two orders take turns. One is best first by the pack's estimate, or breadth first without one. The other visits all
//! buckets of similar positions equally, which escapes a misleading estimate and reaches deep into a long game.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use rustc_hash::FxHashMap;

use super::plan::SearchPlan;
use super::tree::NodeId;

/// Without an estimate, this many trials are purely breadth first, so that a small puzzle gets its shortest solution.
const BREADTH_FIRST_TRIALS: u64 = 100_000;
/// With an estimate, one node in this many comes from the buckets. More would only slow a well-guided search down.
const BUCKET_INTERVAL: u64 = 8;
const BYTES_PER_BUCKET: usize = 192;

/// A hash that similar positions share: those with the same estimate, level, variables and count of each kind.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bucket(pub u64);

#[derive(Default)]
pub struct Frontier {
    /// The lowest estimate first, then the oldest node. A node that the buckets have chosen stays here, and is skipped.
    by_estimate: BinaryHeap<Reverse<(i32, NodeId)>>,
    /// `None` in a search for the shortest solution.
    buckets: Option<Buckets>,
    has_estimate: bool,
    pop_count: u64,
    has_used_buckets: bool,
}

#[derive(Default)]
struct Buckets {
    by_bucket: FxHashMap<Bucket, BucketNodes>,
    /// The buckets that have nodes: the least visited first, and among those the one with the oldest node.
    queue: BinaryHeap<Reverse<(u32, NodeId, Bucket)>>,
    node_count: usize,
}

#[derive(Default)]
struct BucketNodes {
    nodes: VecDeque<NodeId>,
    visits: u32,
}

impl Frontier {
    pub fn new(plan: &SearchPlan) -> Frontier {
        let buckets = if plan.request.wants_shortest { None } else { Some(Buckets::default()) };
        Frontier { buckets, has_estimate: plan.heuristics.estimate.is_some(), ..Frontier::default() }
    }

    pub fn push(&mut self, node: NodeId, estimate: i32, bucket: Bucket) {
        self.by_estimate.push(Reverse((estimate, node)));
        if let Some(buckets) = &mut self.buckets {
            buckets.push(node, bucket);
        }
    }

    /// Removes the next node to expand, or returns `None` if no node is open. `trials` counts those played so far.
    pub fn pop(&mut self, trials: u64, is_open: impl Fn(NodeId) -> bool) -> Option<NodeId> {
        self.pop_count += 1;
        let is_turn_of_buckets = if self.has_estimate {
            self.pop_count.is_multiple_of(BUCKET_INTERVAL)
        } else {
            self.pop_count.is_multiple_of(2) && trials > BREADTH_FIRST_TRIALS
        };
        if is_turn_of_buckets && let Some(buckets) = &mut self.buckets {
            self.has_used_buckets = true;
            return buckets.pop(is_open);
        }
        std::iter::from_fn(|| self.by_estimate.pop()).map(|Reverse((_, node))| node).find(|&node| is_open(node))
    }

    /// Whether all nodes so far have been expanded in the order of their distance from the start.
    pub fn is_breadth_first(&self) -> bool {
        !self.has_estimate && !self.has_used_buckets
    }

    pub fn bytes(&self) -> usize {
        let bucket_bytes = |buckets: &Buckets| {
            buckets.by_bucket.len() * BYTES_PER_BUCKET + 2 * buckets.node_count * size_of::<NodeId>()
        };
        self.by_estimate.len() * size_of::<(i32, NodeId)>() + self.buckets.as_ref().map_or(0, bucket_bytes)
    }
}

impl Buckets {
    fn push(&mut self, node: NodeId, bucket: Bucket) {
        let entry = self.by_bucket.entry(bucket).or_default();
        if entry.nodes.is_empty() {
            self.queue.push(Reverse((entry.visits, node, bucket)));
        }
        entry.nodes.push_back(node);
        self.node_count += 1;
    }

    fn pop(&mut self, is_open: impl Fn(NodeId) -> bool) -> Option<NodeId> {
        loop {
            let Reverse((_, _, bucket)) = self.queue.pop()?;
            let entry = self.by_bucket.get_mut(&bucket)?;
            let before = entry.nodes.len();
            let found = std::iter::from_fn(|| entry.nodes.pop_front()).find(|&node| is_open(node));
            self.node_count -= before - entry.nodes.len();
            entry.visits += 1;
            if let Some(&next) = entry.nodes.front() {
                self.queue.push(Reverse((entry.visits, next, bucket)));
            }
            if found.is_some() {
                return found;
            }
        }
    }
}
