//! The solver. It plays the real tick, and works in slices, so that a screen can use it and a host can share it out.

mod answer;
mod explorer;
mod frontier;
mod key;
mod plan;
mod position;
mod slices;
mod solver;
#[cfg(test)]
mod tests;
mod tree;
mod trial;

pub use answer::{SearchLimit, SearchProgress, SearchResult, Verdict};
pub use explorer::{SearchWorker, TrialBatch};
pub use plan::SolveRequest;
pub use slices::SlicedSearch;
pub use solver::Solver;
