//! TODO: say what this folder does, and where to start reading.

mod call_cache;
mod converted_values;
mod decision_cache;
mod hud_texts;
mod observation;
mod read_log;

pub use call_cache::{CallCache, CallKey, Returned};
pub use converted_values::ConvertedValues;
pub use decision_cache::{DecisionCache, TreeId};
pub use hud_texts::HudTextCache;
pub use observation::Observation;
pub use read_log::{Logging, MAX_REMEMBERED_WEIGHT, RandomDraw, ReadLog, UncacheableReason};
