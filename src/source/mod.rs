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
pub use encoding::{decode_text, encoding_warning, reread_as_windows_1252};
pub use exact_case::{ExactCase, differ_only_by_case};
pub use fields::{Fields, identifier, plain_name};
pub use files::{
    FileInfo, FileSource, MemoryFiles, NoUserFiles, Seekable, UserFiles, child_path, decode_read_result,
    join_pack_path, read_limited, show_path,
};
pub use names::{
    did_you_mean, first_unused_name, index_of_name, is_windows_device, name_as_words, nearest_name, ordinal,
    split_words, unknown_name,
};
pub use node::{LayerId, Named, Node, NodeData};
pub use parse::file_too_large;
pub use report::{Report, Reported};
pub use rewrite::{RewritableText, TextPart};
pub use sanitise::{escape_controls, escape_controls_in_lines, printable, printable_lines};
pub use span::{Span, TextFile};
pub use stray_characters::unexpected_character;
