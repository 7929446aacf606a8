//! Decides which definition each name in a script stands for, so that a layer's names stay in that layer.
//!
//! Rhai has one namespace for all files. So each definition belongs to a `Symbol`, and a symbol whose name is already
//! in use gets another name for Rhai. Start with `symbols.rs`, which has the rules for resolving a name.

mod by_text;
mod declare;
pub mod hooks;
mod rename;
mod symbol;
mod symbols;
mod visibility;

pub use by_text::{FUNCTION_POINTER, register_lookups};
pub use declare::declare_symbols;
pub use hooks::{BOT_FUNCTION, GameHook, OF_ENTITY, OF_GAME};
pub use rename::rename;
pub use symbol::{Definition, Symbol, SymbolId};
pub use symbols::{Natives, Resolution, Symbols};
pub use visibility::Visibility;
