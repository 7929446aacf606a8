//! Remembers decisions by what they read, in one tree for each kind.
//!
//! A script asks its next question only on the strength of earlier answers. Following the world's answers down the
//! tree therefore ends at what the script would decide, or at a branch that has not been seen yet.

use rustc_hash::FxHashMap;

use super::meter::Meter;
use super::reads::{Place, Read, Test, Viewpoint};
use super::stage::Intent;
use crate::limits;
use crate::world::{KindId, KindSet, Value};

/// The trees start over when they have this many nodes, which keeps them to a few MiB.
const MOST_NODES: usize = 24_000;
/// A kind is judged over this many decisions...
const TRIAL: u32 = 4_096;
/// ...and rests for this many when fewer than one in sixteen were reused.
const REST: u32 = 16 * TRIAL;

/// No node links to node 0, which is a placeholder.
const UNSEEN: u32 = 0;

#[derive(Clone)]
pub struct Remembered {
    pub intent: Intent,
    pub operations: u64,
    /// It has marks for the debug overlay, which only a real run can give.
    pub has_marks: bool,
}

enum Node {
    /// With the nodes for no and yes.
    Test(Test, [u32; 2]),
    /// Which kind is in a cell, with a node for each answer seen so far. Too common to pay for hashing.
    Look(Place, KindSet, Vec<(KindId, u32)>),
    /// Its branches are in `Reuse::branches`.
    Ask(Read),
    Done(Remembered),
}

#[derive(Clone, Copy, Default)]
struct Tree {
    root: u32,
    tries: u32,
    hits: u32,
    resting: u32,
}

pub struct Reuse {
    nodes: Vec<Node>,
    branches: FxHashMap<(u32, Value), u32>,
    trees: Vec<Tree>,
}

impl Reuse {
    pub fn new() -> Reuse {
        Reuse {
            nodes: vec![Node::Ask(Read::Tick)],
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
            at = match &self.nodes[at as usize] {
                Node::Test(test, next) => next[usize::from(viewpoint.test(test))],
                Node::Look(place, kinds, next) => {
                    let found = viewpoint.kind_in(*place, *kinds);
                    next.iter().find(|(kind, _)| *kind == found)?.1
                }
                Node::Ask(read) => {
                    meter.poll().ok()?;
                    *self.branches.get(&(at, viewpoint.answer(read)?))?
                }
                Node::Done(remembered) => {
                    tree.hits += 1;
                    return Some(remembered);
                }
            };
        }
        None
    }

    pub fn remember(&mut self, kind: KindId, reads: &[(Read, Value)], decision: Remembered) {
        if self.nodes.len() + reads.len() >= MOST_NODES {
            self.nodes.truncate(1);
            self.branches.clear();
            self.trees.iter_mut().for_each(|tree| tree.root = UNSEEN);
        }
        let mut nodes = reads.iter().map(|(read, _)| match read {
            Read::Test(test) => Node::Test(*test, [UNSEEN; 2]),
            Read::KindIn(place, kinds) => Node::Look(*place, *kinds, Vec::new()),
            read => Node::Ask(read.clone()),
        });
        let mut next_node = || nodes.next().unwrap_or_else(|| Node::Done(decision.clone()));
        let fresh = self.nodes.len() as u32;
        let root = &mut self.trees[kind.index()].root;
        let mut at = follow(root, fresh);
        let node = next_node();
        self.nodes.extend((at == fresh).then_some(node));
        for (_, answer) in reads {
            let fresh = self.nodes.len() as u32;
            let link = match (&mut self.nodes[at as usize], answer) {
                (Node::Test(_, next), _) => &mut next[usize::from(*answer == Value::Bool(true))],
                (Node::Look(.., next), &Value::Kind(found)) => {
                    let branch = next.iter().position(|(kind, _)| *kind == found).unwrap_or(next.len());
                    next.extend((branch == next.len()).then_some((found, UNSEEN)));
                    &mut next[branch].1
                }
                _ => self.branches.entry((at, answer.clone())).or_insert(UNSEEN),
            };
            at = follow(link, fresh);
            let node = next_node();
            self.nodes.extend((at == fresh).then_some(node));
        }
    }

    #[cfg(test)]
    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }
}

/// Where a link leads, after pointing it at the fresh node if it led nowhere.
fn follow(link: &mut u32, fresh: u32) -> u32 {
    if *link == UNSEEN {
        *link = fresh;
    }
    *link
}
