//! Reads the names that effects, cues and the window mention.
//!
//! A name that a higher layer has removed with `None` drops out, so that no mere ornament keeps a mod from loading.

use super::kinds::BoardLayerId;
use super::settings::Number;
use super::vocabulary::Vocabulary;
use crate::limits;
use crate::source::{Data, Diagnostic, Node};
use crate::world::KindSet;

#[derive(Clone, Copy)]
pub(super) struct Mentions<'a> {
    pub names: Vocabulary<'a>,
    /// With all its layers merged.
    pub ruleset: &'a Node,
}

impl Mentions<'_> {
    /// A kind or tag, or a list of them.
    pub fn kinds(self, node: &Node) -> Result<KindSet, Diagnostic> {
        let groups = node.list(|name| match self.names.kinds.group(name.text()?) {
            Err(_) if self.is_removed(name, "kinds") => Ok(KindSet::EMPTY),
            found => found.map_err(|cause| name.span.error(cause)),
        })?;
        Ok(groups.into_iter().fold(KindSet::EMPTY, |all, kinds| all | kinds))
    }

    /// For one that is removed, the lowest.
    pub fn layer(self, node: &Node) -> Result<BoardLayerId, Diagnostic> {
        if self.is_removed(node, "layers") {
            return Ok(BoardLayerId::default());
        }
        self.names.kinds.layer(node.text()?).map_err(|cause| node.span.error(cause))
    }

    pub fn number_of_people(self, node: &Node) -> Result<Number, Diagnostic> {
        if self.is_removed(node, "settings") {
            return Ok(Number::Fixed(1.0));
        }
        Number::read(node, self.names.settings, 1.0..=limits::PLAYERS as f64)
    }

    fn is_removed(self, name: &Node, table: &str) -> bool {
        let entry = self.ruleset.get(table).zip(name.text().ok()).and_then(|(table, name)| table.get(name));
        entry.is_some_and(|entry| matches!(entry.data, Data::None))
    }
}
