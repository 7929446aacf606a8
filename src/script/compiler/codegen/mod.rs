//! The compile-time half of the compiler, which walks each function's syntax tree once and builds its `Code`.
//!
//! Start with `compiler.rs`. A `Compiler` joins the game's `NameTable` to one function's `FunctionScope`, and the other
//! files each compile one group of constructs with it.

mod calls;
mod chains;
mod closures;
mod compiler;
mod expressions;
mod name_table;
mod scope;
mod statements;

pub use compiler::compile;
