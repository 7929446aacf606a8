//! The format number that rulesets, manifests, scenarios and settings carry.

use crate::source::{Diagnostic, Node};

/// The newest format of rulesets, manifests and scenarios that this version reads.
pub const FORMAT: i64 = 1;

pub fn format_number(node: &Node) -> Result<i64, Diagnostic> {
    match node.whole(1..=i64::MAX)? {
        format if format > FORMAT => {
            Err(node.span.error(format!("format {format} needs a newer Gridling; this one reads format {FORMAT}")))
        }
        format => Ok(format),
    }
}
