//! The data that passes between scripts and the engine: values, queries about the world, requests and errors.
//!
//! Start with `value.rs`. The API and compiled code use its `ScriptValue`, where Rhai's interpreter uses `Dynamic`.

mod collections;
mod error;
mod into_script;
mod packed;
mod queries;
mod requests;
mod types;
mod value;

pub use collections::{Entries, List, Table, ValueSize};
pub use error::{Cause, MAX_FINDINGS, RhaiResult, ScriptError, ScriptResult, locked, look_up, too_deep, too_large};
pub use into_script::{IntoScript, Made, Unchanging};
pub use queries::{CellRef, EntityRef, Field, Mover, Predicate, Query, Viewpoint};
pub use requests::{
    Act, BoardChange, BotPress, DebugMark, EmittedEvent, EventLocation, Intent, MAX_CACHED_WEIGHT, StepKind,
};
pub use types::{AreaHandle, BoardHandle, GameHandle, ScriptType, SettingsHandle, register_handles, type_in_words};
pub use value::{ScriptValue, handle, mismatch};
