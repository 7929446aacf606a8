//! Turns Rhai's syntax trees into closures, which do and count the same as its interpreter, in less time.
//!
//! There are three ways of leaving something to Rhai, so that only the common cases need to be known here:
//!
//! - A function with an unknown construct is not compiled, and Rhai runs it.
//! - A standard function or an operator that has no code here is called in Rhai, with converted values.
//! - At an error, or at anything doubtful, compiled code gives up. `Runtime` then undoes the call and has Rhai make it.

mod callbacks;
mod calls;
mod chains;
mod closures;
mod draws;
mod expressions;
mod library;
mod links;
mod machine;
mod natives;
mod operators;
mod remembering;
mod scope;
mod standard;
mod statements;
mod through_rhai;

pub use library::compile;
pub use machine::{Bailout, CompiledFunctions, Function, FunctionId, Machine};
