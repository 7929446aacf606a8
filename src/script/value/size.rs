//! What a value counts towards the size limits.

use crate::limits;

/// It includes everything inside the value.
#[derive(Clone, Copy, Debug, Default)]
pub struct ValueSize {
    pub items: usize,
    pub entries: usize,
    pub bytes: usize,
    /// No less than the number of arrays and maps inside each other.
    pub depth: usize,
}

impl ValueSize {
    /// What is past its limit, in the words of Rhai's own error.
    #[inline]
    pub fn excess(self) -> Option<&'static str> {
        if self.bytes > limits::STRING_BYTES {
            Some("Length of string")
        } else if self.items > limits::ARRAY_ITEMS {
            Some("Size of array")
        } else if self.entries > limits::MAP_ENTRIES {
            Some("Size of map")
        } else {
            None
        }
    }

    #[inline]
    pub fn add(&mut self, inner: ValueSize) {
        self.items += inner.items;
        self.entries += inner.entries;
        self.bytes += inner.bytes;
        self.depth = self.depth.max(inner.depth + 1);
    }

    pub fn subtract(&mut self, inner: ValueSize) {
        self.items -= inner.items;
        self.entries -= inner.entries;
        self.bytes -= inner.bytes;
    }
}
