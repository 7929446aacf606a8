//! Resolves the names in effects, cues and the window, and ignores those that a higher layer has removed with `None`.
//! Otherwise a purely decorative field would stop a mod from loading.

use super::placeholders::{Placeholders, TextPiece};
use crate::limits;
use crate::pack::gameplay::{BoardLayerId, NumberOrSetting};
use crate::pack::looks::split_placeholders;
use crate::source::{Diagnostic, Node};
use crate::world::KindSet;

#[derive(Clone, Copy)]
pub struct LenientNames<'a> {
    pub names: Placeholders<'a>,
    /// The merged RON of all layers.
    pub ruleset: &'a Node,
}

impl LenientNames<'_> {
    /// Reads a kind or tag, or a list of them. Removed kinds are left out.
    pub fn kinds(self, node: &Node) -> Result<KindSet, Diagnostic> {
        let groups = node.list(|name| match self.names.kinds.group(name.text()?) {
            Err(_) if self.is_removed(name.text()?, "kinds") => Ok(KindSet::EMPTY),
            found => found.map_err(|cause| name.span.error(cause)),
        })?;
        Ok(KindSet::from_iter(groups))
    }

    /// Reads the name of a board layer. A removed layer gives the lowest one.
    pub fn layer(self, node: &Node) -> Result<BoardLayerId, Diagnostic> {
        if self.is_removed(node.text()?, "layers") {
            return Ok(BoardLayerId::default());
        }
        node.parse_text(|name| self.names.kinds.layer(name))
    }

    pub fn number_of_people(self, node: &Node) -> Result<NumberOrSetting, Diagnostic> {
        if node.text().is_ok_and(|name| self.is_removed(name, "settings")) {
            return Ok(NumberOrSetting::Fixed(1.0));
        }
        NumberOrSetting::read(node, self.names.settings, 1.0..=limits::MAX_PLAYERS as f64)
    }

    /// Reads text with placeholders. The whole text is dropped if it shows the icon of a removed kind.
    pub fn text(self, node: &Node) -> Result<Vec<TextPiece>, Diagnostic> {
        let text = node.text()?;
        let parts = split_placeholders(text).unwrap_or_default();
        let mut icons = parts.iter().filter_map(|part| part.placeholder()?.strip_prefix("icon:"));
        if icons.any(|kind| self.is_removed(kind, "kinds")) {
            return Ok(Vec::new());
        }
        self.names.for_layer(node.layer).parse(text).map_err(|cause| node.span.error(cause))
    }

    fn is_removed(self, name: &str, table: &str) -> bool {
        self.ruleset.get(table).and_then(|table| table.get(name)).is_some_and(Node::is_none)
    }
}
