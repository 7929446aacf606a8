//! Reads the names that effects, cues and the window mention.
//!
//! A name that a higher layer has removed with `None` drops out, so that no mere ornament keeps a mod from loading.

use super::placeholders::{Placeholders, TextPiece};
use crate::limits;
use crate::pack::gameplay::{BoardLayerId, Number};
use crate::pack::looks::{Part, split_placeholders};
use crate::source::{Data, Diagnostic, Node};
use crate::world::KindSet;

#[derive(Clone, Copy)]
pub struct Mentions<'a> {
    pub names: Placeholders<'a>,
    /// With all its layers merged.
    pub ruleset: &'a Node,
}

impl Mentions<'_> {
    /// A kind or tag, or a list of them.
    pub fn kinds(self, node: &Node) -> Result<KindSet, Diagnostic> {
        let groups = node.list(|name| match self.names.kinds.group(name.text()?) {
            Err(_) if self.is_removed(name.text()?, "kinds") => Ok(KindSet::EMPTY),
            found => found.map_err(|cause| name.span.error(cause)),
        })?;
        Ok(groups.into_iter().fold(KindSet::EMPTY, |all, kinds| all | kinds))
    }

    /// For one that is removed, the lowest.
    pub fn layer(self, node: &Node) -> Result<BoardLayerId, Diagnostic> {
        if self.is_removed(node.text()?, "layers") {
            return Ok(BoardLayerId::default());
        }
        self.names.kinds.layer(node.text()?).map_err(|cause| node.span.error(cause))
    }

    pub fn number_of_people(self, node: &Node) -> Result<Number, Diagnostic> {
        if node.text().is_ok_and(|name| self.is_removed(name, "settings")) {
            return Ok(Number::Fixed(1.0));
        }
        Number::read(node, self.names.settings, 1.0..=limits::PLAYERS as f64)
    }

    /// None of it, if it has the icon of a kind that is removed.
    pub fn text(self, node: &Node) -> Result<Vec<TextPiece>, Diagnostic> {
        let text = node.text()?;
        let is_removed_icon = |part: &Part| match part {
            Part::Placeholder(name) => name.strip_prefix("icon:").is_some_and(|kind| self.is_removed(kind, "kinds")),
            Part::Text(_) => false,
        };
        if split_placeholders(text).is_ok_and(|parts| parts.iter().any(is_removed_icon)) {
            return Ok(Vec::new());
        }
        self.names.for_layer(node.layer).parse(text).map_err(|cause| node.span.error(cause))
    }

    fn is_removed(self, name: &str, table: &str) -> bool {
        let entry = self.ruleset.get(table).and_then(|table| table.get(name));
        entry.is_some_and(|entry| matches!(entry.data, Data::None))
    }
}
