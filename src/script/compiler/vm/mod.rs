//! The run-time half of the compiler: the machine that compiled code runs on, and the larger pieces that the code is
//! made of, such as chains and operators. This is the hot path. Start with `vm.rs`, and then read `code.rs`.

mod calls;
mod chain;
mod closure;
mod code;
mod functions;
mod native;
mod operator;
mod rhai_fallback;
mod stack;
mod standard;
mod vm;

pub use calls::CallArguments;
pub use chain::{Assignment, ChainRoot, CompiledChain, CompiledLink, LinkKind, PropertyAccess};
pub use closure::{ArrayMethod, ClosureBody, ClosureMethod};
pub use code::{
    Code, CodeBlock, CompiledStatement, Condition, FoldedCondition, ForLoop, do_code, switch_code, while_code,
};
pub use functions::{CompiledFunction, CompiledFunctions, FunctionId, Unsupported};
pub use native::{NativeCall, Overload, Receiver};
pub use operator::{BinaryOperator, OperandSide};
pub use rhai_fallback::Snippet;
pub use vm::{Bailout, Jump, Vm, VmEnvironment};
