//! Remembers results by what was read on the way to them, in one tree for each kind or call.
//!
//! A script asks its next question only on the strength of earlier answers. Following the world's answers down the
//! tree therefore ends at what the script would return, or at a branch that has not been seen yet.

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::read_log::{RandomDraw, Read};
use crate::script::meter::Meter;
use crate::script::value::{CellRef, Predicate, Query, Viewpoint};
use crate::world::{KindId, NeighbourQuery, Random, Value};

/// The trees start over when they take about this much memory.
const MAX_BYTES: usize = 4 << 20;
/// A tree is judged over this many searches...
const TRIAL: u32 = 4_096;
/// ...and rests for this many when fewer than one in sixteen found anything.
const REST: u32 = 16 * TRIAL;

index_vec::define_index_type! {
    struct NodeId = u32;
    DISABLE_MAX_INDEX_CHECK = true;
}

index_vec::define_index_type! {
    pub struct TreeId = u32;
}

/// Where there is a `NodeId`, the nodes for the answers lie side by side from there on, by the answer's number.
///
/// The first four are nearly all that a crowd asks, and are small and quick for that reason.
#[derive(Clone, Copy, PartialEq)]
enum Node {
    Has(NeighbourQuery, NodeId),
    NextTo(NeighbourQuery, NodeId),
    /// The opposite of `Test::Open`, so that the usual answer is 0 here too.
    Shut(NeighbourQuery, NodeId),
    Look(NeighbourQuery, NodeId),
    /// By its place in `Reuse::draws`.
    Draw(u32, NodeId),
    /// By its place in `Reuse::questions`. Its branches are in `Reuse::branches`.
    Ask(u32),
    /// By its place in `Reuse::results`.
    Done(u32),
    Unseen,
}

#[derive(Clone, Copy, Default)]
struct Tree {
    root: Option<NodeId>,
    tries: u32,
    hits: u32,
    resting: u32,
}

pub struct DecisionCache<T> {
    trees: IndexVec<TreeId, Tree>,
    nodes: IndexVec<NodeId, Node>,
    draws: Vec<RandomDraw>,
    questions: Vec<Query>,
    branches: FxHashMap<(NodeId, Value), NodeId>,
    results: Vec<T>,
    /// What those hold on the heap.
    held_bytes: usize,
}

impl<T> Default for DecisionCache<T> {
    fn default() -> DecisionCache<T> {
        DecisionCache::with_trees(0)
    }
}

impl From<KindId> for TreeId {
    fn from(kind: KindId) -> TreeId {
        TreeId::from_raw_unchecked(kind.0.into())
    }
}

impl<T> DecisionCache<T> {
    pub fn with_trees(count: usize) -> DecisionCache<T> {
        DecisionCache {
            trees: index_vec::index_vec![Tree::default(); count],
            nodes: IndexVec::new(),
            draws: Vec::new(),
            questions: Vec::new(),
            branches: FxHashMap::default(),
            results: Vec::new(),
            held_bytes: 0,
        }
    }

    pub fn add_tree(&mut self) -> TreeId {
        self.trees.push(Tree::default())
    }

    pub fn is_worth_searching(&self, tree: TreeId) -> bool {
        self.trees[tree].resting == 0 && self.trees[tree].root.is_some()
    }

    /// Whether to search this tree now. It is switched off for a while where it does not pay.
    #[inline]
    pub fn wants(&mut self, tree: TreeId) -> bool {
        let resting = &mut self.trees[tree].resting;
        let is_awake = *resting == 0;
        *resting = resting.saturating_sub(1);
        is_awake
    }

    #[inline]
    pub fn count_searches(&mut self, tree: TreeId, tries: u32, hits: u32) {
        let tree = &mut self.trees[tree];
        tree.tries += tries;
        tree.hits += hits;
        if tree.tries >= TRIAL {
            let resting = if tree.hits < tree.tries / 16 { REST } else { 0 };
            *tree = Tree { root: tree.root, resting, ..Tree::default() };
        }
    }

    /// `random` is a copy of the generator, which is to be kept if there is a result.
    #[inline(always)]
    pub fn find(&self, tree: TreeId, viewpoint: &Viewpoint, random: &mut Random, meter: &Meter) -> Option<&T> {
        let near = viewpoint.world.surroundings(viewpoint.mover.cell);
        let mut at = self.trees[tree].root?;
        loop {
            at = match self.nodes[at] {
                Node::Has(neighbour_query, first) => branch_at(first, near.has(neighbour_query).into()),
                Node::NextTo(neighbour_query, first) => branch_at(first, near.is_next_to(neighbour_query).into()),
                Node::Shut(neighbour_query, first) => branch_at(first, (!near.is_open(neighbour_query)).into()),
                Node::Look(neighbour_query, first) => branch_at(first, near.kind(neighbour_query)),
                Node::Draw(draw, first) => first + self.draws[draw as usize].make(random) as usize,
                Node::Ask(question) => self.ask(at, &self.questions[question as usize], viewpoint, meter)?,
                Node::Done(result) => return Some(&self.results[result as usize]),
                Node::Unseen => return None,
            };
        }
    }

    #[inline(never)]
    fn ask(&self, at: NodeId, question: &Query, viewpoint: &Viewpoint, meter: &Meter) -> Option<NodeId> {
        meter.poll().ok()?;
        self.branches.get(&(at, viewpoint.answer(question)?)).copied()
    }

    pub fn remember(&mut self, tree: TreeId, reads: &[Read], result: T, held_bytes: usize) {
        if self.bytes() > MAX_BYTES {
            let trees = self.trees.iter().map(|tree| Tree { root: None, ..*tree }).collect();
            *self = DecisionCache { trees, ..DecisionCache::default() };
        }
        let mut at = *self.trees[tree].root.get_or_insert_with(|| self.nodes.push(Node::Unseen));
        for read in reads {
            // Rhai cannot tell that a draw is only compared, so it may have left another question here.
            let is_another_draw = match (self.nodes[at], read) {
                (Node::Draw(known, _), Read::Drawn(draw, _)) => self.draws[known as usize] != *draw,
                _ => false,
            };
            if self.nodes[at] == Node::Unseen || is_another_draw {
                self.nodes[at] = self.node_for(read);
            }
            at = self.branch(at, read);
        }
        if self.nodes[at] == Node::Unseen {
            self.nodes[at] = Node::Done(self.results.len() as u32);
            self.results.push(result);
            self.held_bytes += held_bytes;
        }
    }

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.results.is_empty()
    }

    fn bytes(&self) -> usize {
        size_of_val(self.nodes.as_raw_slice())
            + size_of_val(&*self.draws)
            + size_of_val(&*self.questions)
            + size_of_val(&*self.results)
            + self.held_bytes
            + self.branches.len() * size_of::<((NodeId, Value), NodeId)>()
    }

    fn node_for(&mut self, read: &Read) -> Node {
        let question = match read {
            Read::Asked(question, _) => question,
            Read::Drawn(draw, _) => {
                self.draws.push(draw.clone());
                return Node::Draw(self.draws.len() as u32 - 1, self.add_unseen(draw.outcomes() as usize));
            }
        };
        match (question, neighbour_query_of(question)) {
            (Query::Test(Predicate::Has(..)), Some(neighbour_query)) => Node::Has(neighbour_query, self.add_unseen(2)),
            (Query::Test(Predicate::NextTo(..)), Some(neighbour_query)) => {
                Node::NextTo(neighbour_query, self.add_unseen(2))
            }
            (Query::Test(Predicate::Open(..)), Some(neighbour_query)) => {
                Node::Shut(neighbour_query, self.add_unseen(2))
            }
            (Query::KindIn(..), Some(neighbour_query)) => {
                Node::Look(neighbour_query, self.add_unseen(neighbour_query.kinds_possible()))
            }
            _ => {
                self.questions.push(question.clone());
                Node::Ask(self.questions.len() as u32 - 1)
            }
        }
    }

    /// Gives the first of them.
    fn add_unseen(&mut self, count: usize) -> NodeId {
        let first = self.nodes.next_idx();
        self.nodes.resize(first.index() + count, Node::Unseen);
        first
    }

    /// Where a read's answer leads from its node.
    fn branch(&mut self, at: NodeId, read: &Read) -> NodeId {
        match (self.nodes[at], read) {
            (Node::Has(_, first) | Node::NextTo(_, first), Read::Asked(_, Value::Bool(yes))) => {
                first + usize::from(*yes)
            }
            (Node::Shut(_, first), Read::Asked(_, Value::Bool(is_open))) => first + usize::from(!is_open),
            (Node::Look(_, first), Read::Asked(_, Value::Kind(kind))) => first + kind.index(),
            (Node::Draw(_, first), Read::Drawn(_, outcome)) => first + *outcome as usize,
            (Node::Ask(_), Read::Asked(_, answer)) => {
                *self.branches.entry((at, answer.clone())).or_insert_with(|| self.nodes.push(Node::Unseen))
            }
            _ => {
                debug_assert!(false, "the same answers led to another question");
                self.add_unseen(1)
            }
        }
    }
}

/// Answer 0, that nothing is there, is the usual one. As a branch and not a sum, the processor need not wait for it.
#[inline(always)]
fn branch_at(first: NodeId, answer: u32) -> NodeId {
    if answer == 0 {
        return first;
    }
    std::hint::cold_path();
    first + std::hint::black_box(answer) as usize
}

fn neighbour_query_of(question: &Query) -> Option<NeighbourQuery> {
    match *question {
        Query::Test(Predicate::Has(place, kinds) | Predicate::NextTo(place, kinds) | Predicate::Open(place, kinds))
        | Query::KindIn(place, kinds) => match place {
            CellRef::Near(offset) => NeighbourQuery::new(offset, kinds),
            CellRef::At(_) => None,
        },
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::script::value::Mover;
    use crate::testing::{Frozen, start_toy, toy};
    use crate::world::Input;

    const TREE: TreeId = TreeId::from_raw_unchecked(0);

    /// Remembers a result that depends on the tick alone.
    fn remember(reuse: &mut DecisionCache<()>, tick: usize) {
        reuse.remember(TREE, &[Read::Asked(Query::Tick, Value::Int(tick as i64))], (), 0);
    }

    fn finds_tick_0(reuse: &DecisionCache<()>) -> bool {
        let play = start_toy(&toy("turns", "a", "", "fn decide(me, game) {}"));
        let viewpoint = Viewpoint { world: play.game().world(), input: &Input::default(), mover: Mover::NOBODY };
        let meter = Meter::new(std::sync::Arc::new(Frozen));
        meter.measure(|| reuse.find(TREE, &viewpoint, &mut Random::new(0), &meter).is_some())
    }

    #[test]
    fn full_trees_forget_their_decisions_and_learn_anew() {
        let mut reuse = DecisionCache::with_trees(1);
        for tick in 0..10_000 {
            remember(&mut reuse, tick);
        }
        assert!(finds_tick_0(&reuse));
        for tick in 10_000..100_000 {
            remember(&mut reuse, tick);
        }
        assert!(!finds_tick_0(&reuse));
        remember(&mut reuse, 0);
        assert!(finds_tick_0(&reuse));
    }

    #[test]
    fn a_kind_whose_decisions_never_repeat_rests_and_is_then_tried_again() {
        let mut reuse = DecisionCache::<()>::with_trees(2);
        reuse.count_searches(TREE, TRIAL, TRIAL / 16);
        assert!(reuse.wants(TREE));
        reuse.count_searches(TREE, TRIAL, TRIAL / 16 - 1);
        assert!(reuse.wants(TreeId::new(1)));
        assert!((0..REST).all(|_| !reuse.wants(TREE)));
        assert!(reuse.wants(TREE));
    }
}
