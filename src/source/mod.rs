//! Where files come from, and how their text becomes a tree of values or a diagnostic with a place.

mod archive;
mod diagnostic;
mod encoding;
mod exact_case;
mod fields;
mod files;
mod names;
mod node;
mod parse;
mod printable;
mod report;
mod rewrite;
mod span;
mod stray_characters;
#[cfg(test)]
mod tests;

pub use archive::{Archive, is_named_like_a_zip};
pub use diagnostic::{Diagnostic, printable, printable_lines};
pub use encoding::{decode, guess_warning, reread_as_windows_1252};
pub use exact_case::{ExactCase, differ_only_by_case, path_in};
pub use fields::{Fields, Named, identifier};
pub use files::{
    FileSource, Found, MemoryFiles, Seekable, UserFiles, decode_read, join_parts, read_limited, show_path,
};
pub use names::{in_words, nearest, place_among, suggestion, unknown};
pub use node::{Data, LayerId, Node};
pub use parse::too_large;
pub use printable::{visible, visible_lines};
pub use report::{Report, Reported};
pub use rewrite::{SavedText, TextPart};
pub use span::{Span, TextFile};
pub use stray_characters::unexpected_character;
