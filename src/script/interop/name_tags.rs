//! Tags, which are suffixes that keep names apart. Users never see one.
//!
//! Rhai has one namespace for all functions, so two layers' unrelated functions of one name would replace each other.

use std::fmt::Display;

/// The start of every tag. Lower-case letters or digits follow it, up to the end of the name.
const MARKER: &str = "__gridling_";

/// The suffix to add to a name.
pub fn tag(label: impl Display) -> String {
    format!("{MARKER}{label}")
}

/// A name that no script defines, for a use that must not reach another layer's definition of `name`.
pub fn missing_name(name: &str) -> String {
    format!("{name}{}", tag("missing"))
}

/// Removes the tags from a name or a whole message, so that each name is as its script wrote it.
pub fn without_tags(text: &str) -> String {
    let mut parts = text.split(MARKER);
    let first = parts.next();
    let others = parts.map(|part| part.trim_start_matches(|c: char| c.is_ascii_lowercase() || c.is_ascii_digit()));
    first.into_iter().chain(others).collect()
}
