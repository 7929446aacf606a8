//! What a walk is for, and what is known of the latest walks.

use std::sync::Arc;

use super::geometry::Way;
use super::kinds::KindSet;
use super::sets::Area;

/// Each may hold four bytes for every cell.
const MAX_KEPT: usize = 4;

/// Some cells, and wherever some kinds are. Those are only looked for where a search gets to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Region {
    pub cells: Option<Arc<Area>>,
    pub kinds: KindSet,
}

/// All that a walk depends on, besides its start and the board.
#[derive(Clone, Debug, PartialEq)]
pub struct PathQuery {
    pub goal: Region,
    pub avoided: Region,
    pub blockers: KindSet,
    /// Whether the last step may be into a cell that blocks.
    pub may_end_shut: bool,
    pub ways: &'static [Way],
}

#[derive(Clone, Debug)]
pub struct KnownPathQuery {
    path_query: PathQuery,
    /// `Index::changes_of` the errand's kinds, when the rest was true.
    changes: u64,
    /// The cells that searches have looked at.
    pub work: usize,
    /// By cell, the steps to the nearest goal. It is worked out once single searches have cost as much.
    pub distances: Option<Arc<[u32]>>,
}

/// The latest errands, oldest first.
#[derive(Clone, Debug, Default)]
pub struct KnownPathQueries(Vec<KnownPathQuery>);

impl KnownPathQueries {
    pub fn entry(&mut self, path_query: &PathQuery, changes: u64) -> &mut KnownPathQuery {
        let fresh = || KnownPathQuery { path_query: path_query.clone(), changes, work: 0, distances: None };
        let place = self.0.iter().position(|known| known.path_query == *path_query).unwrap_or_else(|| {
            if self.0.len() == MAX_KEPT {
                self.0.remove(0);
            }
            self.0.push(fresh());
            self.0.len() - 1
        });
        if self.0[place].changes != changes {
            self.0[place] = fresh();
        }
        &mut self.0[place]
    }
}
