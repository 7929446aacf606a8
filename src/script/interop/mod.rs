//! Sets up Rhai's engine (start with `sandbox.rs`), and holds the workarounds for Rhai, each explained in its file.
//!
//! | What Rhai does | Workaround |
//! | --- | --- |
//! | Some built-in functions can hang, overrun a limit, hide an error or show a hash | `built_ins.rs` |
//! | It refuses read-only methods on constants, and keeps a constant's copy read-only | `constant_values.rs` |
//! | Functions do not see top-level constants; captured variables are locked, and leak | `name_resolver.rs` |
//! | All layers' functions share one namespace | `name_tags.rs` |
//! | `**` gives different results on different systems | `powers.rs` |
//! | `switch` never matches a custom type | `switches.rs` |
//! | Its errors name Rust's types | `type_errors.rs` |
//! | It does not always write a changed property back | `write_backs.rs` |
//! | It locks a variable while its method runs a closure | `copy_captured_roots` in `writes/` |
//! | It silently loses a change to a copy | `writes/`, and `GUARD` in `api/` |
//! | Its positions name no file, its trees cannot be changed, and its walks miss nodes | `syntax/` |
//! | Its limits miss closures, time, memory and the native stack | `meter/` |
//!
//! The last four are elsewhere because they need the API or type inference, or because this folder builds on them.

pub mod built_ins;
mod constant_values;
mod name_resolver;
mod name_tags;
pub mod powers;
pub mod sandbox;
mod switches;
mod type_errors;
mod write_backs;

pub use built_ins::CallScript;
pub use name_resolver::{NameResolver, THIS, name_and_index};
pub use name_tags::{missing_name, tag, without_tags};
pub use powers::rewrite_powers;
pub use sandbox::{KEYWORD_FUNCTIONS, standard_module};
pub use switches::{SwitchCases, rewrite_switches};
pub use type_errors::{unsortable, wrong_arguments, wrong_index, wrong_key_argument, wrong_result, wrong_type};
pub use write_backs::{VariableRef, WriteBack, WriteBacks};
