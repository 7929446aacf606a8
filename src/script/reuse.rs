//! Remembers decisions by what they read, in one tree for each kind.
//!
//! A script asks its next question only on the strength of earlier answers. Following the world's answers down the
//! tree therefore ends at what the script would decide, or at a branch that has not been seen yet.

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::intent::Intent;
use super::meter::Meter;
use super::reads::{CellRef, Question, Test, Viewpoint};
use crate::limits;
use crate::world::{KindId, KindSet, Value};

/// The trees start over when they have this many nodes, which keeps them to a few MiB.
const MOST_NODES: usize = 24_000;
/// A kind is judged over this many decisions...
const TRIAL: u32 = 4_096;
/// ...and rests for this many when fewer than one in sixteen were reused.
const REST: u32 = 16 * TRIAL;

index_vec::define_index_type! {
    #[derive(Default)]
    struct NodeId = u32;
}

/// No node links to the first, which is a placeholder.
const UNSEEN: NodeId = NodeId::from_raw_unchecked(0);

#[derive(Clone)]
pub struct Remembered {
    pub intent: Intent,
    pub operations: u64,
    /// It has marks for the debug overlay, which only a real run can give.
    pub has_marks: bool,
}

enum DecisionNode {
    /// With the nodes for no and yes.
    Test(Test, [NodeId; 2]),
    /// Which kind is in a cell, with a node for each answer seen so far. Too common to pay for hashing.
    Look(CellRef, KindSet, Vec<(KindId, NodeId)>),
    /// Its branches are in `Reuse::branches`.
    Ask(Question),
    Done(Remembered),
}

#[derive(Clone, Copy, Default)]
struct Tree {
    root: NodeId,
    tries: u32,
    hits: u32,
    resting: u32,
}

pub struct Reuse {
    nodes: IndexVec<NodeId, DecisionNode>,
    branches: FxHashMap<(NodeId, Value), NodeId>,
    trees: Vec<Tree>,
}

impl Reuse {
    pub fn new() -> Reuse {
        Reuse {
            nodes: index_vec::index_vec![DecisionNode::Ask(Question::Tick)],
            branches: FxHashMap::default(),
            trees: vec![Tree::default(); limits::KINDS + 1],
        }
    }

    /// Whether reuse is on for this decision. It is switched off for a while where it does not pay.
    #[inline]
    pub fn wants(&mut self, kind: KindId) -> bool {
        let tree = &mut self.trees[kind.index()];
        if tree.resting > 0 {
            tree.resting -= 1;
            return false;
        }
        tree.tries += 1;
        if tree.tries == TRIAL {
            *tree = Tree { root: tree.root, resting: if tree.hits < TRIAL / 16 { REST } else { 0 }, ..Tree::default() };
        }
        true
    }

    #[inline]
    pub fn find(&mut self, kind: KindId, viewpoint: &Viewpoint, meter: &Meter) -> Option<&Remembered> {
        let tree = &mut self.trees[kind.index()];
        let mut at = tree.root;
        while at != UNSEEN {
            at = match &self.nodes[at] {
                DecisionNode::Test(test, next) => next[usize::from(viewpoint.test(test))],
                DecisionNode::Look(place, kinds, next) => {
                    let found = viewpoint.kind_in(*place, *kinds);
                    next.iter().find(|(kind, _)| *kind == found)?.1
                }
                DecisionNode::Ask(read) => {
                    meter.poll().ok()?;
                    *self.branches.get(&(at, viewpoint.answer(read)?))?
                }
                DecisionNode::Done(remembered) => {
                    tree.hits += 1;
                    return Some(remembered);
                }
            };
        }
        None
    }

    pub fn remember(&mut self, kind: KindId, reads: &[(Question, Value)], decision: Remembered) {
        if self.nodes.len() + reads.len() >= MOST_NODES {
            self.nodes.truncate(1);
            self.branches.clear();
            for tree in &mut self.trees {
                tree.root = UNSEEN;
            }
        }
        let mut at = UNSEEN;
        let mut previous_answer = None;
        for (question, answer) in reads {
            at = self.follow(kind, at, previous_answer, DecisionNode::asking(question));
            previous_answer = Some(answer);
        }
        self.follow(kind, at, previous_answer, DecisionNode::Done(decision));
    }

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.trees.iter().all(|tree| tree.root == UNSEEN)
    }

    /// Where an answer leads from a node, or the kind's root when there is no answer. `fresh` goes there if nothing is.
    fn follow(&mut self, kind: KindId, from: NodeId, answer: Option<&Value>, fresh: DecisionNode) -> NodeId {
        let fresh_id = self.nodes.next_idx();
        let link = match (&mut self.nodes[from], answer) {
            (_, None) => &mut self.trees[kind.index()].root,
            (DecisionNode::Test(_, next), Some(answer)) => &mut next[usize::from(*answer == Value::Bool(true))],
            (DecisionNode::Look(.., next), Some(&Value::Kind(found))) => {
                let branch = next.iter().position(|(kind, _)| *kind == found).unwrap_or(next.len());
                if branch == next.len() {
                    next.push((found, UNSEEN));
                }
                &mut next[branch].1
            }
            (_, Some(answer)) => self.branches.entry((from, answer.clone())).or_insert(UNSEEN),
        };
        if *link != UNSEEN {
            return *link;
        }
        *link = fresh_id;
        self.nodes.push(fresh)
    }
}

impl DecisionNode {
    fn asking(question: &Question) -> DecisionNode {
        match question {
            Question::Test(test) => DecisionNode::Test(*test, [UNSEEN; 2]),
            Question::KindIn(place, kinds) => DecisionNode::Look(*place, *kinds, Vec::new()),
            question => DecisionNode::Ask(question.clone()),
        }
    }
}
#[cfg(test)]
mod tests {
    use super::*;
    use crate::script::reads::Mover;
    use crate::testing::{Frozen, start_toy, toy};
    use crate::world::{Input, Way};

    const KIND: KindId = KindId(1);

    /// Remembers a move that depends on the tick alone.
    fn remember(reuse: &mut Reuse, tick: usize) {
        let decision = Remembered { intent: Intent::Move(Way::Up), operations: 1, has_marks: false };
        reuse.remember(KIND, &[(Question::Tick, Value::Int(tick as i64))], decision);
    }

    fn finds_tick_0(reuse: &mut Reuse) -> bool {
        let play = start_toy(&toy("turns", "a", "", "fn decide(me, game) {}"));
        let viewpoint = Viewpoint { world: play.game().world(), input: &Input::default(), mover: Mover::NOBODY };
        reuse.find(KIND, &viewpoint, &Meter::new(std::sync::Arc::new(Frozen))).is_some()
    }

    #[test]
    fn full_trees_forget_their_decisions_and_learn_anew() {
        let mut reuse = Reuse::new();
        for tick in 0..MOST_NODES / 2 {
            remember(&mut reuse, tick);
        }
        assert!(finds_tick_0(&mut reuse));
        for tick in MOST_NODES / 2..MOST_NODES {
            remember(&mut reuse, tick);
        }
        assert!(!finds_tick_0(&mut reuse));
        remember(&mut reuse, 0);
        assert!(finds_tick_0(&mut reuse));
    }

    #[test]
    fn a_kind_whose_decisions_never_repeat_rests_and_is_then_tried_again() {
        let mut reuse = Reuse::new();
        assert!((0..TRIAL).all(|_| reuse.wants(KIND)));
        assert!(reuse.wants(KindId(2)));
        assert!((0..REST).all(|_| !reuse.wants(KIND)));
        assert!(reuse.wants(KIND));
    }
}
