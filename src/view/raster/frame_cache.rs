//! A cache of things that are made from an image or a font, with a limit on how much of them one frame may use.

use std::any::Any;
use std::collections::hash_map::Entry;
use std::hash::Hash;
use std::sync::{Arc, Weak};

use rustc_hash::FxHashMap;

const FRAMES_BETWEEN_SWEEPS: u64 = 30;
/// A value that has not been used for this many frames is dropped.
const MAX_UNUSED_FRAMES: u64 = 300;
/// The cost of an entry apart from its value.
const ENTRY_COST: i64 = 64;

/// A frame pays for each value that it uses, even for one that was made earlier. What the limit leaves out of a picture
/// therefore does not depend on the pictures before it.
pub struct FrameCache<K, V> {
    /// The values, by the address of their source and by what else they depend on.
    entries: FxHashMap<(usize, K), Cached<V>>,
    total_cost: i64,
    frame: u64,
    /// What the present frame may still use.
    budget: i64,
}

struct Cached<V> {
    value: V,
    /// Reserves the address in the key, but keeps no image or font alive after a reload.
    source: Weak<dyn Any + Send + Sync>,
    cost: i64,
    last_frame: u64,
}

impl<K, V> Default for FrameCache<K, V> {
    fn default() -> FrameCache<K, V> {
        FrameCache { entries: FxHashMap::default(), total_cost: 0, frame: 0, budget: 0 }
    }
}

impl<K: Eq + Hash, V> FrameCache<K, V> {
    /// Starts a frame that may use values up to this cost. The cache never holds much more than twice as much.
    pub fn begin_frame(&mut self, budget: i64) {
        let is_full = self.total_cost > budget;
        if is_full || self.frame.is_multiple_of(FRAMES_BETWEEN_SWEEPS) {
            let oldest = self.frame.saturating_sub(if is_full { 0 } else { MAX_UNUSED_FRAMES });
            self.entries.retain(|_, cached| cached.last_frame >= oldest && cached.source.strong_count() > 0);
            self.total_cost = self.entries.values().map(|cached| cached.cost).sum();
        }
        self.frame += 1;
        self.budget = budget;
    }

    /// The value for `source` and `key`, or `None` if the frame has spent its budget on others. `make` returns the
    /// value and its cost, which must be at least the number of pixels that it holds.
    #[inline]
    pub fn get<S: Any + Send + Sync>(
        &mut self,
        source: &Arc<S>,
        key: K,
        make: impl FnOnce() -> (V, usize),
    ) -> Option<&V> {
        let cached = match self.entries.entry((Arc::as_ptr(source).addr(), key)) {
            Entry::Occupied(entry) if entry.get().last_frame == self.frame => return Some(&entry.into_mut().value),
            _ if self.budget < 0 => return None,
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let (value, cost) = make();
                let cost = cost as i64 + ENTRY_COST;
                self.total_cost += cost;
                entry.insert(Cached { value, source: Arc::downgrade(source) as _, cost, last_frame: 0 })
            }
        };
        cached.last_frame = self.frame;
        self.budget -= cached.cost;
        Some(&cached.value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Runs a frame with a budget for three values, and returns those of `keys` that it could use.
    fn frame(cache: &mut FrameCache<i32, i32>, source: &Arc<()>, keys: &[i32]) -> Vec<i32> {
        cache.begin_frame(2500);
        keys.iter().filter_map(|&key| cache.get(source, key, || (key, 1000)).copied()).collect()
    }

    #[test]
    fn a_frame_gets_the_same_values_whatever_is_cached_and_the_cache_stays_small() {
        let (mut cache, source) = (FrameCache::default(), Arc::new(()));
        for first in 0..50 {
            let [a, b, c, d] = [0, 1, 2, 3].map(|offset| first + offset);
            assert_eq!(frame(&mut cache, &source, &[d, c, d, b, a, c]), [d, c, d, b, c]);
            assert!(cache.entries.len() <= 6);
        }
    }

    #[test]
    fn a_value_is_dropped_once_its_source_is_gone_or_it_is_no_longer_used() {
        let (mut cache, kept) = (FrameCache::default(), Arc::new(()));
        frame(&mut cache, &kept, &[1]);
        frame(&mut cache, &Arc::new(()), &[1]);
        for (frames, entries) in [(0, 2), (FRAMES_BETWEEN_SWEEPS, 1), (MAX_UNUSED_FRAMES + 1, 0)] {
            (0..frames).for_each(|_| cache.begin_frame(2500));
            assert_eq!(cache.entries.len(), entries);
        }
    }
}
