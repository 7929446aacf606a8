//! TODO: say what this folder does, and where to start reading.

mod dynamic;
mod emitted_event;
mod error;
mod intent;
mod into_script;
mod packed;
mod queries;
mod size;
mod types;
mod value;

pub use dynamic::handle;
pub use emitted_event::{EmittedEvent, EventLocation};
pub use error::{Cause, MAX_FINDINGS, RhaiResult, ScriptError, ScriptResult, locked, look_up, too_deep, too_large};
pub use intent::{Act, BoardChange, BotPress, CachedDecision, DebugMark, Intent, StepKind};
pub use into_script::{IntoScript, Made, Unchanging};
pub use queries::{CellRef, EntityRef, Field, Mover, Predicate, Query, Viewpoint};
pub use size::ValueSize;
pub use types::{AreaHandle, BoardHandle, GameHandle, ScriptType, SettingsHandle, register_handles, type_in_words};
pub use value::{Entries, List, ScriptValue, Table, mismatch};
