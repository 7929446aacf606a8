//! Where files come from, and how their text becomes a tree of values or a diagnostic with a place.

mod archive;
mod characters;
mod diagnostic;
mod exact_case;
mod files;
mod memory;
mod names;
mod node;
mod parse;
mod paths;
mod rationed;
mod reader;
mod report;
mod rewriting;
mod span;
mod stray_characters;
#[cfg(test)]
mod tests;
mod text;
mod visible;

pub use archive::{Archive, is_named_like_a_zip};
pub use characters::unexpected_character;
pub use diagnostic::{Diagnostic, printable, printable_lines};
pub use exact_case::{ExactCase, differ_only_by_case, path_in};
pub use files::{FileSource, Found, Seekable, UserFiles, decode_read, read_limited};
pub use memory::MemoryFiles;
pub use names::{in_words, nearest, place_among, suggestion, unknown};
pub use node::{Data, LayerId, Node};
pub use parse::too_large;
pub use paths::{join_parts, show_path};
pub use reader::{Fields, Named, identifier};
pub use report::{Report, Reported};
pub use rewriting::{SavedText, TextPart};
pub use span::{Span, TextFile};
pub use text::{decode, guess_warning, reread_as_windows_1252};
pub use visible::{visible, visible_lines};
