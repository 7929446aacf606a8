//! Decides which definition each name in a script stands for, so that a layer's names stay in that layer.
//!
//! Rhai has one namespace for all files. So each definition belongs to a `Symbol`, and a symbol whose name is already
//! in use gets another name for Rhai. Start with `symbols.rs`, which has the rules for resolving a name.

mod declare;
pub mod hooks;
mod rename;
mod runtime_lookups;
mod symbols;
mod visibility;

pub use declare::declare_symbols;
pub use hooks::{BOT_FUNCTION, ENTITY_PARAMETERS, GAME_PARAMETERS, GameHook};
pub use rename::rename;
pub use runtime_lookups::{FUNCTION_POINTER, register_lookups};
pub use symbols::{Definition, Natives, Resolution, Symbol, SymbolId, Symbols};
pub use visibility::Visibility;
