//! TODO: say what this folder does, and where to start reading.

mod arguments;
mod declaration;
mod numbers;
mod owner;
mod roles;

pub use arguments::{
    Anything, Argument, Arguments, Array, Cells, EntityKinds, Function, HookName, InPlace, KindOrName, MapName, Text,
    WayOrName, WayOrNothing,
};
pub(crate) use declaration::declare;
pub use declaration::{Body, Declaration, Form, GameBody, HelperBody, HelperContext, Parameter, Section};
pub use numbers::Numbers;
pub use owner::Owner;
pub use roles::NameRole;
