//! The search tree: the visited positions, the path to each, and the trials that expand them.

use std::sync::Arc;

use index_vec::IndexVec;
use rustc_hash::FxHashSet;

use super::frontier::{Bucket, Frontier};
use super::packed_state::{MemoryCounter, PackedState};
use super::plan::SearchPlan;
use super::result::SearchProgress;
use super::state_key::StateKey;
use crate::limits;
use crate::source::Diagnostic;

const MAX_ROUND_TRIALS: usize = 4_096;
/// Bounds the memory of the positions that one round can find, because the limit is only checked between rounds.
const MAX_ROUND_BYTES: usize = 16 * limits::MIB;
const NODES_FREED_AT_ONCE: usize = 8_192;
/// What `Arc` and the allocator add to the size of an `OpenNode`.
const OPEN_OVERHEAD_BYTES: usize = 48;

index_vec::define_index_type! {
    /// Identifies a node of the search tree. Nodes are numbered in the order in which they were found.
    pub struct NodeId = u32;
}

/// What is needed to expand a node, which is to try each of its actions.
pub struct OpenNode {
    pub state: PackedState,
    pub estimate: i32,
    pub action_count: u32,
}

/// One action to play in one node's position.
pub struct Trial {
    pub edge: Edge,
    pub from: Arc<OpenNode>,
}

/// What playing a trial leads to.
pub enum Successor {
    /// A loss, a draw, or a position that has already been visited.
    DeadEnd,
    Win,
    /// A script has read an entity's id or home, which the keys leave out, so the search must restart.
    MissedRead,
    ScriptError(Box<Diagnostic>),
    /// An error in one of the script functions that the ruleset's `solver` names.
    HeuristicError(Box<Diagnostic>),
    /// A position that the pack's `hopeless` function rejects.
    Pruned(StateKey),
    New {
        key: StateKey,
        open: Arc<OpenNode>,
        bucket: Bucket,
    },
}

/// One action of a node, by its index among the actions that are possible there.
#[derive(Clone, Copy)]
pub struct Edge {
    pub node: NodeId,
    pub action: u32,
}

struct TreeNode {
    /// The edge from the node's parent. It is a dummy for the root.
    reached_by: Edge,
    /// Dropped when the node is expanded, to save memory.
    open: Option<Arc<OpenNode>>,
}

#[derive(Default)]
pub struct SearchTree {
    nodes: IndexVec<NodeId, TreeNode>,
    pub visited: Arc<VisitedSet>,
    frontier: Frontier,
    /// The next trial of a node that the last round expanded only in part.
    next_trial: Option<Trial>,
    pub memory: MemoryCounter,
    open_bytes: usize,
    largest_state_bytes: usize,
    positions: u64,
    trials: u64,
    pub has_pruned: bool,
}

impl SearchTree {
    pub fn new(plan: &SearchPlan) -> SearchTree {
        SearchTree { frontier: Frontier::new(plan), largest_state_bytes: 1, ..SearchTree::default() }
    }

    /// The next round of independent trials, which is empty when the frontier is exhausted. Its size depends only on
    /// the search so far, so the search gives the same result on any number of threads.
    pub fn next_round(&mut self) -> Vec<Trial> {
        let max_trials = (MAX_ROUND_BYTES / self.largest_state_bytes).clamp(1, MAX_ROUND_TRIALS);
        // A large round is easier to split among threads, but delays following up what it finds.
        let target_size = self.trials.isqrt() as usize / 2;
        let mut round = Vec::new();
        while round.len() < max_trials {
            if self.next_trial.is_none() && round.len() <= target_size {
                self.next_trial = self.expand_next_node();
            }
            let Some(trial) = self.next_trial.take() else { break };
            let next_edge = Edge { action: trial.edge.action + 1, ..trial.edge };
            if next_edge.action < trial.from.action_count {
                self.next_trial = Some(Trial { edge: next_edge, from: trial.from.clone() });
            }
            round.push(trial);
        }
        round
    }

    fn expand_next_node(&mut self) -> Option<Trial> {
        let node = self.frontier.pop(self.trials, |node| self.nodes[node].open.is_some())?;
        let from = self.nodes[node].open.take()?;
        self.open_bytes -= bytes_of(&from);
        Some(Trial { edge: Edge { node, action: 0 }, from })
    }

    /// Counts a trial, and adds its successor unless that has been visited. `edge` is `None` for the root.
    pub fn add(&mut self, edge: Option<Edge>, successor: Successor) {
        self.trials += u64::from(edge.is_some());
        let (Successor::Pruned(key) | Successor::New { key, .. }) = successor else { return };
        if !Arc::make_mut(&mut self.visited).insert(key) {
            return;
        }
        self.positions += 1;
        match successor {
            Successor::New { open, bucket, .. } if open.action_count > 0 => {
                self.open_bytes += bytes_of(&open);
                self.largest_state_bytes = self.largest_state_bytes.max(open.state.unpacked_bytes());
                self.frontier.push(self.nodes.next_idx(), open.estimate, bucket);
                let reached_by = edge.unwrap_or(Edge { node: NodeId::new(0), action: 0 });
                self.nodes.push(TreeNode { reached_by, open: Some(open) });
            }
            Successor::Pruned(_) => self.has_pruned = true,
            _ => {}
        }
    }

    /// The indices of the actions on the path from the root, ending with that of `last`.
    pub fn path_to(&self, last: Option<Edge>) -> Vec<u32> {
        let parent_edge = |edge: &Edge| if edge.node == 0 { None } else { Some(self.nodes[edge.node].reached_by) };
        let mut actions: Vec<u32> = std::iter::successors(last, parent_edge).map(|edge| edge.action).collect();
        actions.reverse();
        actions
    }

    /// Drops some nodes, since dropping all at once would stall a frame. Returns whether any are left.
    pub fn free_some_nodes(&mut self) -> bool {
        self.nodes.truncate(self.nodes.len().saturating_sub(NODES_FREED_AT_ONCE));
        !self.nodes.is_empty()
    }

    pub fn is_breadth_first(&self) -> bool {
        self.frontier.is_breadth_first()
    }

    pub fn progress(&self) -> SearchProgress {
        let node_bytes = self.nodes.len() * size_of::<TreeNode>() + self.positions as usize * VisitedSet::BYTES_PER_KEY;
        let bytes = node_bytes + self.open_bytes + self.memory.bytes() + self.frontier.bytes();
        SearchProgress { positions: self.positions, trials: self.trials, bytes }
    }
}

fn bytes_of(open: &OpenNode) -> usize {
    size_of::<OpenNode>() + OPEN_OVERHEAD_BYTES + open.state.bytes()
}

/// The keys of all visited positions, in shards. Growing one large table would stall a frame and double the memory.
#[derive(Clone)]
pub struct VisitedSet(Vec<FxHashSet<StateKey>>);

impl VisitedSet {
    /// The memory for one key, including the spare capacity of a table that has just grown.
    pub const BYTES_PER_KEY: usize = 40;
    const SHARDS: usize = 256;

    pub fn contains(&self, key: StateKey) -> bool {
        self.0[VisitedSet::shard_of(key)].contains(&key)
    }

    /// Adds a key, and returns whether it is new.
    pub fn insert(&mut self, key: StateKey) -> bool {
        self.0[VisitedSet::shard_of(key)].insert(key)
    }

    fn shard_of(key: StateKey) -> usize {
        key.0 as usize % VisitedSet::SHARDS
    }
}

impl Default for VisitedSet {
    fn default() -> VisitedSet {
        VisitedSet(vec![FxHashSet::default(); VisitedSet::SHARDS])
    }
}
