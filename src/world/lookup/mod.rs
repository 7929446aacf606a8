//! Indices and caches that answer questions about a `State` quickly, and can always be rebuilt from it.
//! Start with `spatial_index.rs`, on which the other files build.

mod neighbour_query;
mod pathfinding;
mod spatial_index;

pub use neighbour_query::{NeighbourQuery, Surroundings};
pub use pathfinding::{CellSelector, PathCache, PathQuery};
pub use spatial_index::SpatialIndex;
