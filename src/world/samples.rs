//! The recent values of one line of a plot.

use std::collections::VecDeque;
use std::sync::Arc;

/// Oldest first. Copies share them until one changes.
#[derive(Clone, Debug, Default)]
pub struct Samples(Arc<VecDeque<i64>>);

impl Samples {
    /// Keeps the latest `most`.
    pub fn push(&mut self, number: i64, most: usize) {
        let numbers = Arc::make_mut(&mut self.0);
        numbers.push_back(number);
        numbers.drain(..numbers.len().saturating_sub(most));
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = i64> {
        self.0.iter().copied()
    }
}
