//! The tools for declaring a function of the API. Start with `declare!` in `declaration.rs`. `arguments.rs` has the
//! types that parameters can have.

mod arguments;
mod declaration;

pub use arguments::{
    Anything, Argument, Arguments, Array, Cells, EntityKinds, Function, GameOrEntity, HookName, InPlace, KindOrName,
    MapName, NameRole, NumberSet, Parameter, Text, WayOrName, WayOrNothing,
};
pub(crate) use declaration::declare;
pub use declaration::{ApiBody, Declaration, Form, GameBody, HelperBody, HelperContext, Section};
