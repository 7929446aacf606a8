//! The positions that a search has found, each with the way to it.

use std::sync::Arc;

use index_vec::IndexVec;

use super::answer::SearchProgress;
use super::frontier::Frontier;
use super::plan::Plan;
use super::position::Tally;
use super::trial::{Finding, NodeId, Open, Seen, Trial};
use crate::limits;

const MAX_TRIALS_IN_A_ROUND: usize = 4_096;
/// For the positions that one round may find, which are held before the limit on memory is looked at.
const MAX_BYTES_OF_A_ROUND: usize = 16 * limits::MIB;
const NODES_SHED_AT_ONCE: usize = 8_192;
/// What `Arc` and the allocator add to an open position.
const OPEN_OVERHEAD_BYTES: usize = 48;

/// An action in a position.
#[derive(Clone, Copy)]
pub struct Edge {
    pub node: NodeId,
    pub action: u32,
}

struct Node {
    /// It means nothing for the first node.
    reached_by: Edge,
    /// Let go of once its actions are being tried.
    open: Option<Arc<Open>>,
}

pub struct Tree {
    nodes: IndexVec<NodeId, Node>,
    pub seen: Arc<Seen>,
    frontier: Frontier,
    /// The next trial of a position that the last round stopped in the middle of.
    next: Option<Trial>,
    pub tally: Tally,
    open_bytes: usize,
    largest_state_bytes: usize,
    positions: u64,
    trials: u64,
    pub has_pruned: bool,
}

impl Tree {
    pub fn new(plan: &Plan) -> Tree {
        Tree {
            nodes: IndexVec::new(),
            seen: Arc::default(),
            frontier: Frontier::new(plan),
            next: None,
            tally: Tally::default(),
            open_bytes: 0,
            largest_state_bytes: 1,
            positions: 0,
            trials: 0,
            has_pruned: false,
        }
    }

    /// Trials that do not depend on each other, and none once all have been made. How many there are depends on the
    /// search alone, so that it goes the same way on any number of threads.
    pub fn next_round(&mut self) -> Vec<Trial> {
        let most = (MAX_BYTES_OF_A_ROUND / self.largest_state_bytes).clamp(1, MAX_TRIALS_IN_A_ROUND);
        // A large round is easier to share out, but slow to follow up what it finds.
        let wanted = self.trials.isqrt() as usize / 2;
        let mut round = Vec::new();
        while round.len() < most {
            if self.next.is_none() && round.len() <= wanted {
                self.next = self.first_trial_of_next_position();
            }
            let Some(trial) = self.next.take() else { break };
            if trial.action + 1 < trial.from.actions {
                self.next = Some(Trial { node: trial.node, from: trial.from.clone(), action: trial.action + 1 });
            }
            round.push(trial);
        }
        round
    }

    fn first_trial_of_next_position(&mut self) -> Option<Trial> {
        let node = self.frontier.take(self.trials, |node| self.nodes[node].open.is_some())?;
        let from = self.nodes[node].open.take()?;
        self.open_bytes -= bytes_of(&from);
        Some(Trial { node, from, action: 0 })
    }

    /// Keeps a position that is new. `edge` is `None` for the first.
    pub fn add(&mut self, edge: Option<Edge>, finding: Finding) {
        self.trials += u64::from(edge.is_some());
        let (Finding::Hopeless(key) | Finding::New { key, .. }) = finding else { return };
        if !Arc::make_mut(&mut self.seen).insert(key) {
            return;
        }
        self.positions += 1;
        match finding {
            Finding::New { open, group, .. } if open.actions > 0 => {
                self.open_bytes += bytes_of(&open);
                self.largest_state_bytes = self.largest_state_bytes.max(open.position.whole_bytes());
                self.frontier.add(self.nodes.next_idx(), open.estimate, group);
                let reached_by = edge.unwrap_or(Edge { node: NodeId::new(0), action: 0 });
                self.nodes.push(Node { reached_by, open: Some(open) });
            }
            Finding::Hopeless(_) => self.has_pruned = true,
            _ => {}
        }
    }

    /// The numbers of the actions from the start up to this one.
    pub fn way_to(&self, last: Option<Edge>) -> Vec<u32> {
        let before = |edge: &Edge| if edge.node == 0 { None } else { Some(self.nodes[edge.node].reached_by) };
        let mut actions: Vec<u32> = std::iter::successors(last, before).map(|edge| edge.action).collect();
        actions.reverse();
        actions
    }

    /// Lets go of some positions, since all at once would hold up a frame. Says whether any are left.
    pub fn shed(&mut self) -> bool {
        self.nodes.truncate(self.nodes.len().saturating_sub(NODES_SHED_AT_ONCE));
        !self.nodes.is_empty()
    }

    pub fn is_breadth_first(&self) -> bool {
        self.frontier.is_breadth_first()
    }

    pub fn progress(&self) -> SearchProgress {
        let of_nodes = self.nodes.len() * size_of::<Node>() + self.positions as usize * Seen::BYTES_PER_KEY;
        let bytes = of_nodes + self.open_bytes + self.tally.bytes() + self.frontier.bytes();
        SearchProgress { positions: self.positions, trials: self.trials, bytes }
    }
}

fn bytes_of(open: &Open) -> usize {
    size_of::<Open>() + OPEN_OVERHEAD_BYTES + open.position.bytes()
}
