//! The part of the API that works on plain values, such as directions and kinds. Start with `values.rs`.

pub mod guard;
pub mod helpers;
pub mod values;

pub use guard::GUARD;
pub use values::{ApiConstant, api_constants};
