//! The caches that spare calls of scripts. They never change what a game does, only how fast it runs.
//!
//! Start with `read_log.rs`, which records what a call reads. A cached result is used again while those reads have the
//! same answers; `decision_cache.rs` finds it. `observation.rs` describes reads for the inspector.

mod call_cache;
mod converted_values;
mod decision_cache;
mod hud_cache;
mod observation;
mod read_log;

pub use call_cache::{CachedCall, CallCache, CallKey};
pub use converted_values::ConvertedValues;
pub use decision_cache::{DecisionCache, TreeId};
pub use hud_cache::{DisplayResult, HudCache};
pub use observation::Observation;
pub use read_log::{Logging, RandomDraw, ReadLog, UncacheableReason};
