//! Where files come from, and how their text becomes a tree of values or a diagnostic with a place.

mod diagnostic;
mod files;
mod memory;
mod names;
mod node;
mod parse;
mod reader;
mod report;
mod span;
#[cfg(test)]
mod tests;
mod text;

pub use diagnostic::{Diagnostic, printable};
pub use files::{FileSource, Found, UserFiles, decode_read, read_limited};
pub use memory::MemoryFiles;
pub use names::{nearest, place_among, suggestion, unknown};
pub use node::{Data, LayerId, Node};
pub use parse::too_large;
pub use reader::{Fields, Named, identifier};
pub use report::{Report, Reported};
pub use span::{Span, TextFile};
pub use text::{decode, guess_warning, reread_as_windows_1252};
