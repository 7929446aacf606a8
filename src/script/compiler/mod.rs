//! Compiles Rhai's syntax trees to Rust closures, which give the same results and count the same operations as Rhai's
//! interpreter, in less time. `codegen/` builds the closures when a game loads, and `vm/` is what they run on.
//!
//! Only the common cases are implemented here, because there are three ways to fall back on Rhai:
//!
//! - A function with an unsupported construct is not compiled, and the interpreter runs it.
//! - A standard function or an operator that has no code here is called in Rhai, with converted values.
//! - At an error or a doubtful case, compiled code *bails out*. `Executor` then undoes the call and repeats it in Rhai.
//!
//! To support another construct, add it to the grammar in `script/tests/generator.rs` too.

mod codegen;
mod vm;

pub use codegen::compile;
pub use vm::{Bailout, CompiledFunction, CompiledFunctions, FunctionId, Vm, VmEnvironment};
