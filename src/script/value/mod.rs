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

pub use collections::{Entries, ScriptArray, ScriptMap, ValueSize};
pub use error::{
    ErrorDetails, MAX_FINDINGS, RhaiResult, ScriptError, ScriptResult, call_depth_message, locked_variable_message,
    look_up, too_large,
};
pub use into_script::{ConvertedOnce, IntoScript, Typed};
pub use queries::{CellRef, EntityField, EntityRef, Mover, Predicate, Query, Viewpoint};
pub use requests::{
    Act, BoardChange, BotPress, DebugMark, EmittedEvent, EventLocation, Intent, MAX_CACHED_WEIGHT, StepKind,
};
pub use types::{
    AreaHandle, BoardHandle, GameHandle, LevelDataHandle, ScriptType, SettingsHandle, describe_type, register_handles,
};
pub use value::{ScriptValue, downcast, type_mismatch};
