//! The values of one cell variable.

use std::sync::Arc;

/// A number for each cell in reading order, with 0 and 1 for false and true. Copies share them until one changes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellValues(Arc<Vec<i32>>);

impl CellValues {
    pub fn filled(number: i32, cells: usize) -> CellValues {
        CellValues(Arc::new(vec![number; cells]))
    }

    pub fn numbers(&self) -> &[i32] {
        &self.0
    }

    pub fn numbers_mut(&mut self) -> &mut [i32] {
        Arc::make_mut(&mut self.0).as_mut_slice()
    }

    pub fn sum(&self) -> i64 {
        self.0.iter().copied().map(i64::from).sum()
    }
}
