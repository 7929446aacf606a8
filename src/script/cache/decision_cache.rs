//! Caches results by the reads that led to them, in one decision tree for each kind or call.
//!
//! A script's next query depends only on the answers to its earlier ones. Following the world's answers down the tree
//! therefore ends at what the script would return, or at a branch that has not been seen yet.

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::read_log::{RandomDraw, Read};
use crate::script::meter::Meter;
use crate::script::value::{CellRef, Predicate, Query, Viewpoint};
use crate::world::{KindId, NeighbourQuery, Random, Value};

/// All trees are emptied when they take about this much memory.
const MAX_BYTES: usize = 4 << 20;
/// A tree's hit rate is measured over this many lookups.
const LOOKUPS_PER_SAMPLE: u32 = 4_096;
/// A tree whose hit rate is below one in sixteen is suspended for this many lookups.
const SUSPENDED_LOOKUPS: u32 = 16 * LOOKUPS_PER_SAMPLE;

index_vec::define_index_type! {
    struct NodeId = u32;
    DISABLE_MAX_INDEX_CHECK = true;
}

index_vec::define_index_type! {
    pub struct TreeId = u32;
}

/// A node of a tree. Where a variant has a `NodeId`, that is its first child, and answer `n` leads to `first + n`.
///
/// The first four variants cover nearly all queries of a large crowd, which is why they are small and fast.
#[derive(Clone, Copy, PartialEq)]
enum CacheNode {
    Has(NeighbourQuery, NodeId),
    NextTo(NeighbourQuery, NodeId),
    /// The opposite of `Predicate::Open`, so that the usual answer is 0 here too.
    Blocked(NeighbourQuery, NodeId),
    KindIn(NeighbourQuery, NodeId),
    /// A random draw, by its index in `DecisionCache::draws`.
    Draw(u32, NodeId),
    /// Any other query, by its index in `DecisionCache::queries`. Its children are in `DecisionCache::branches`.
    Query(u32),
    /// A result, by its index in `DecisionCache::results`.
    Result(u32),
    Unseen,
}

#[derive(Clone, Copy, Default)]
struct CacheTree {
    root: Option<NodeId>,
    lookups: u32,
    hits: u32,
    suspended_for: u32,
}

pub struct DecisionCache<T> {
    trees: IndexVec<TreeId, CacheTree>,
    nodes: IndexVec<NodeId, CacheNode>,
    draws: Vec<RandomDraw>,
    queries: Vec<Query>,
    branches: FxHashMap<(NodeId, Value), NodeId>,
    results: Vec<T>,
    /// The heap memory that `results` hold.
    heap_bytes: usize,
}

impl<T> Default for DecisionCache<T> {
    fn default() -> DecisionCache<T> {
        DecisionCache::with_tree_count(0)
    }
}

impl From<KindId> for TreeId {
    fn from(kind: KindId) -> TreeId {
        TreeId::from_raw_unchecked(kind.0.into())
    }
}

impl<T> DecisionCache<T> {
    pub fn with_tree_count(count: usize) -> DecisionCache<T> {
        DecisionCache {
            trees: index_vec::index_vec![CacheTree::default(); count],
            nodes: IndexVec::new(),
            draws: Vec::new(),
            queries: Vec::new(),
            branches: FxHashMap::default(),
            results: Vec::new(),
            heap_bytes: 0,
        }
    }

    pub fn add_tree(&mut self) -> TreeId {
        self.trees.push(CacheTree::default())
    }

    /// Whether the tree has any entries and is not suspended.
    pub fn is_active(&self, tree: TreeId) -> bool {
        self.trees[tree].suspended_for == 0 && self.trees[tree].root.is_some()
    }

    /// Whether to look in this tree now. A suspended tree says no, and counts down to the end of its suspension.
    #[inline]
    pub fn begin_lookup(&mut self, tree: TreeId) -> bool {
        let suspended_for = &mut self.trees[tree].suspended_for;
        let is_active = *suspended_for == 0;
        *suspended_for = suspended_for.saturating_sub(1);
        is_active
    }

    #[inline]
    pub fn count_lookups(&mut self, tree: TreeId, lookups: u32, hits: u32) {
        let tree = &mut self.trees[tree];
        tree.lookups += lookups;
        tree.hits += hits;
        if tree.lookups >= LOOKUPS_PER_SAMPLE {
            let suspended_for = if tree.hits < tree.lookups / 16 { SUSPENDED_LOOKUPS } else { 0 };
            *tree = CacheTree { root: tree.root, suspended_for, ..CacheTree::default() };
        }
    }

    /// Looks up the result for the world as it is. `random` is a copy of the generator, to be kept only on a hit.
    #[inline(always)]
    pub fn find(&self, tree: TreeId, viewpoint: &Viewpoint, random: &mut Random, meter: &Meter) -> Option<&T> {
        let near = viewpoint.world.surroundings(viewpoint.mover.cell);
        let mut node = self.trees[tree].root?;
        loop {
            node = match self.nodes[node] {
                CacheNode::Has(query, first) => branch_at(first, near.has(query).into()),
                CacheNode::NextTo(query, first) => branch_at(first, near.is_next_to(query).into()),
                CacheNode::Blocked(query, first) => branch_at(first, (!near.is_open(query)).into()),
                CacheNode::KindIn(query, first) => branch_at(first, near.kind(query)),
                CacheNode::Draw(draw, first) => first + self.draws[draw as usize].make(random) as usize,
                CacheNode::Query(query) => self.follow_query(node, &self.queries[query as usize], viewpoint, meter)?,
                CacheNode::Result(result) => return Some(&self.results[result as usize]),
                CacheNode::Unseen => return None,
            };
        }
    }

    #[inline(never)]
    fn follow_query(&self, node: NodeId, query: &Query, viewpoint: &Viewpoint, meter: &Meter) -> Option<NodeId> {
        meter.poll().ok()?;
        self.branches.get(&(node, viewpoint.answer(query)?)).copied()
    }

    pub fn insert(&mut self, tree: TreeId, reads: &[Read], result: T, heap_bytes: usize) {
        if self.bytes() > MAX_BYTES {
            let trees = self.trees.iter().map(|tree| CacheTree { root: None, ..*tree }).collect();
            *self = DecisionCache { trees, ..DecisionCache::default() };
        }
        let mut node = *self.trees[tree].root.get_or_insert_with(|| self.nodes.push(CacheNode::Unseen));
        for read in reads {
            // Rhai cannot tell that a draw is only compared, so it may have logged another draw than compiled code.
            let is_another_draw = match (self.nodes[node], read) {
                (CacheNode::Draw(cached, _), Read::Draw(draw, _)) => self.draws[cached as usize] != *draw,
                _ => false,
            };
            if self.nodes[node] == CacheNode::Unseen || is_another_draw {
                self.nodes[node] = self.node_for(read);
            }
            node = self.branch(node, read);
        }
        if self.nodes[node] == CacheNode::Unseen {
            self.nodes[node] = CacheNode::Result(self.results.len() as u32);
            self.results.push(result);
            self.heap_bytes += heap_bytes;
        }
    }

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.results.is_empty()
    }

    fn bytes(&self) -> usize {
        size_of_val(self.nodes.as_raw_slice())
            + size_of_val(&*self.draws)
            + size_of_val(&*self.queries)
            + size_of_val(&*self.results)
            + self.heap_bytes
            + self.branches.len() * size_of::<((NodeId, Value), NodeId)>()
    }

    fn node_for(&mut self, read: &Read) -> CacheNode {
        let query = match read {
            Read::Query(query, _) => query,
            Read::Draw(draw, _) => {
                self.draws.push(draw.clone());
                return CacheNode::Draw(self.draws.len() as u32 - 1, self.add_unseen(draw.outcomes() as usize));
            }
        };
        use Predicate::{Has, NextTo, Open};
        let near = match *query {
            Query::Test(Has(cell, kinds) | NextTo(cell, kinds) | Open(cell, kinds)) | Query::KindIn(cell, kinds)
                if let CellRef::Near(offset) = cell =>
            {
                NeighbourQuery::new(offset, kinds)
            }
            _ => None,
        };
        match (query, near) {
            (Query::Test(Has(..)), Some(near)) => CacheNode::Has(near, self.add_unseen(2)),
            (Query::Test(NextTo(..)), Some(near)) => CacheNode::NextTo(near, self.add_unseen(2)),
            (Query::Test(Open(..)), Some(near)) => CacheNode::Blocked(near, self.add_unseen(2)),
            (Query::KindIn(..), Some(near)) => CacheNode::KindIn(near, self.add_unseen(near.kind_answer_count())),
            _ => {
                self.queries.push(query.clone());
                CacheNode::Query(self.queries.len() as u32 - 1)
            }
        }
    }

    /// Adds `count` unseen nodes in a row, and returns the first.
    fn add_unseen(&mut self, count: usize) -> NodeId {
        let first = self.nodes.next_idx();
        self.nodes.resize(first.index() + count, CacheNode::Unseen);
        first
    }

    /// The child of node `parent` that the read's answer leads to.
    fn branch(&mut self, parent: NodeId, read: &Read) -> NodeId {
        match (self.nodes[parent], read) {
            (CacheNode::Has(_, first) | CacheNode::NextTo(_, first), Read::Query(_, Value::Bool(yes))) => {
                first + usize::from(*yes)
            }
            (CacheNode::Blocked(_, first), Read::Query(_, Value::Bool(is_open))) => first + usize::from(!is_open),
            (CacheNode::KindIn(_, first), Read::Query(_, Value::Kind(kind))) => first + kind.index(),
            (CacheNode::Draw(_, first), Read::Draw(_, outcome)) => first + *outcome as usize,
            (CacheNode::Query(_), Read::Query(_, answer)) => {
                *self.branches.entry((parent, answer.clone())).or_insert_with(|| self.nodes.push(CacheNode::Unseen))
            }
            _ => {
                debug_assert!(false, "the same answers led to a different query");
                self.add_unseen(1)
            }
        }
    }
}

/// Computes `first + answer` with a branch for the usual answer 0, so that the processor can predict the next node.
#[inline(always)]
fn branch_at(first: NodeId, answer: u32) -> NodeId {
    if answer == 0 {
        return first;
    }
    std::hint::cold_path();
    first + std::hint::black_box(answer) as usize
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::script::value::Mover;
    use crate::testing::{start_toy, test_platform, toy};
    use crate::world::Input;

    const TREE: TreeId = TreeId::from_raw_unchecked(0);

    /// Caches a result that depends on the tick alone.
    fn insert_tick(cache: &mut DecisionCache<()>, tick: usize) {
        cache.insert(TREE, &[Read::Query(Query::Tick, Value::Int(tick as i64))], (), 0);
    }

    fn finds_tick_0(cache: &DecisionCache<()>) -> bool {
        let play = start_toy(&toy("turns", "a", "", "fn decide(me, game) {}"));
        let viewpoint = Viewpoint { world: play.game().world(), input: &Input::default(), mover: Mover::NOBODY };
        let meter = Meter::new(test_platform().metrics);
        meter.measure(|| cache.find(TREE, &viewpoint, &mut Random::new(0), &meter).is_some())
    }

    #[test]
    fn a_full_cache_is_emptied_and_then_fills_again() {
        let mut cache = DecisionCache::with_tree_count(1);
        for tick in 0..10_000 {
            insert_tick(&mut cache, tick);
        }
        assert!(finds_tick_0(&cache));
        for tick in 10_000..100_000 {
            insert_tick(&mut cache, tick);
        }
        assert!(!finds_tick_0(&cache));
        insert_tick(&mut cache, 0);
        assert!(finds_tick_0(&cache));
    }

    #[test]
    fn a_tree_with_few_hits_is_suspended_and_later_tried_again() {
        let mut cache = DecisionCache::<()>::with_tree_count(2);
        cache.count_lookups(TREE, LOOKUPS_PER_SAMPLE, LOOKUPS_PER_SAMPLE / 16);
        assert!(cache.begin_lookup(TREE));
        cache.count_lookups(TREE, LOOKUPS_PER_SAMPLE, LOOKUPS_PER_SAMPLE / 16 - 1);
        assert!(cache.begin_lookup(TreeId::new(1)));
        assert!((0..SUSPENDED_LOOKUPS).all(|_| !cache.begin_lookup(TREE)));
        assert!(cache.begin_lookup(TREE));
    }
}
