//! The solver: a graph search for a win in a turn-based game, which plays the real tick to expand each node.
//!
//! Start with `solver.rs`. A *position* is a state without what cannot affect play (`state_key.rs`), and a *trial* is
//! one action played in one position. Trials run in batches, so a search can be spread over frames or threads.

mod frontier;
mod packed_state;
mod plan;
mod result;
mod sliced_search;
mod solver;
mod state_key;
#[cfg(test)]
mod tests;
mod tree;
mod worker;

pub use plan::SolveRequest;
pub use result::{SearchLimit, SearchProgress, SearchResult, Verdict};
pub use sliced_search::SlicedSearch;
pub use solver::Solver;
pub use worker::{SearchWorker, TrialBatch};
