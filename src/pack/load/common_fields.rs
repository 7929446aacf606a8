//! Reads the values that several kinds of file have: the `format` number, and paths of resources.

use std::ops::RangeInclusive;

use crate::source::{Diagnostic, Named, Node};

/// The newest format of rulesets, manifests and scenarios that this version reads.
pub const FORMAT: i64 = 1;

pub fn read_format(node: &Node) -> Result<i64, Diagnostic> {
    let format = node.integer(1..=i64::MAX)?;
    if format > FORMAT {
        return Err(node.span.error(format!("format {format} needs a newer Gridling; this one reads format {FORMAT}")));
    }
    Ok(format)
}

/// Resolves `written` relative to `resources/FOLDER`, and rejects a path that would leave `resources/`.
pub fn resource_path(folder: &str, written: &str) -> Result<String, Diagnostic> {
    let outside = || Diagnostic::error(format!("the path `{written}` leads outside the pack's folders"));
    if written.starts_with(['/', '\\']) || written.contains(':') {
        return Err(outside());
    }
    let mut parts = Vec::new();
    for part in folder.split('/').chain(written.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop().ok_or_else(outside)?,
            _ => parts.push(part),
        }
    }
    Ok(format!("resources/{}", parts.join("/")))
}

/// Resolves `written`, a path from `node`, relative to `resources/`, and keeps the node's span with it.
pub fn resource_at(written: &str, node: &Node) -> Result<Named, Diagnostic> {
    let name = resource_path("", written).map_err(|error| error.or_span(Some(&node.span)))?;
    Ok(Named { name, span: node.span.clone() })
}

/// The factors that the name of a high-resolution image can have, such as the 4 of `bat@4x.png`.
pub const HIGH_RESOLUTION_FACTORS: RangeInclusive<i32> = 2..=8;

/// The image that `path` is a high-resolution version of, if its name says so: `bat.png` for `bat@4x.png`.
pub fn ordinary_image_of(path: &str) -> Option<String> {
    let (stem, factor) = path.strip_suffix("x.png")?.rsplit_once('@')?;
    HIGH_RESOLUTION_FACTORS.contains(&factor.parse().ok()?).then(|| format!("{stem}.png"))
}
