//! The SLC format: a collection in XML, with a `<Level Id="title">` for each level and an `<L>` for each row. Start
//! with `format.rs`.

mod format;
mod writer;

pub use format::{Slc, is_xml};
pub use writer::exact_slc_text;
