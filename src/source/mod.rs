//! Reads files, and reports errors at their exact location. This module knows nothing about games.
//!
//! A host supplies bytes through the traits in `files.rs`, and `encoding.rs` decodes them into a `TextFile`. `parse.rs`
//! turns RON or JSON into a tree of `Node`s, which `Fields` reads into Rust types. Each error is a `Diagnostic` with a
//! `Span`, collected in a `Report`. Start with `diagnostic.rs`, and then `fields.rs`.

mod archive;
mod diagnostic;
mod encoding;
mod exact_case;
mod fields;
mod files;
mod names;
mod node;
mod parse;
mod report;
mod rewrite;
mod sanitise;
mod span;
mod stray_characters;
#[cfg(test)]
mod tests;

pub use archive::{Archive, is_named_like_a_zip};
pub use diagnostic::Diagnostic;
pub use encoding::{decode, guess_warning, reread_as_windows_1252};
pub use exact_case::{ExactCase, differ_only_by_case};
pub use fields::{Fields, identifier};
pub use files::{
    FileSource, Found, MemoryFiles, Seekable, UserFiles, decode_read, join_parts, path_in, read_limited, show_path,
};
pub use names::{in_words, index_of_name, nearest, split_words, suggestion, unknown};
pub use node::{Data, LayerId, Named, Node};
pub use parse::too_large;
pub use report::{Report, Reported};
pub use rewrite::{SavedText, TextPart};
pub use sanitise::{printable, printable_lines, visible, visible_lines};
pub use span::{Span, TextFile};
pub use stray_characters::unexpected_character;
