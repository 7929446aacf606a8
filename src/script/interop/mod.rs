//! TODO: say what this folder does, and where to start reading.

mod cases;
mod closure_names;
mod keywords;
mod name_tags;
mod names;
pub mod powers;
mod readers;
mod rewrites;
pub mod sandbox;
pub mod switches;
mod write_backs;
mod writers;
mod wrong_types;

pub use cases::SwitchCases;
pub use keywords::{DISABLED, KEYWORD_FUNCTIONS};
pub use name_tags::{missing_name, tag, without_tags};
pub use names::{NameResolver, THIS, name_and_index};
pub use rewrites::rewrite_operators;
pub use sandbox::standard_module;
pub use write_backs::{VariableRef, WriteBack, WriteBacks};
pub use wrong_types::{unsortable, wrong_arguments, wrong_index, wrong_key_argument, wrong_result, wrong_type};
