//! Resolves the names in effects, cues, the window and the HUD's tree, and ignores those that a higher layer has
//! removed with `None`. Otherwise a purely decorative field would stop a mod from loading.

use super::placeholders::{Placeholders, TextPiece};
use crate::limits;
use crate::pack::gameplay::{Action, BoardLayerId, NumberOrSetting};
use crate::pack::looks::{TemplatePart, split_placeholders};
use crate::source::{Diagnostic, LayerId, Node, NodeData, split_words};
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

    /// Returns an item of the HUD's tree without the fields that name what a higher layer has removed, or `None` if it
    /// has no purpose without them.
    pub fn hud_item(self, mut item: Node, actions: &[Action]) -> Option<Node> {
        if let NodeData::Table(fields) = &mut item.data {
            for (field, _) in fields.extract_if(.., |(field, node)| self.names_removed(field, node, actions)) {
                if !["tooltip", "enabled", "selected"].contains(&field.as_str()) {
                    return None;
                }
            }
        }
        Some(item)
    }

    /// Whether a field of a HUD item names something that a layer above its own has removed.
    fn names_removed(self, field: &str, node: &Node, actions: &[Action]) -> bool {
        let text = node.text().unwrap_or_default();
        let is_gone = |name: &str| {
            self.names.for_layer(node.layer).resolve(name).is_err()
                && split_words(name).any(|word| self.is_placeholder_removed_above(word, node.layer))
        };
        let entry = |table: &str, name: &str| self.ruleset.get(table)?.get(name);
        let is_removed = |entry: &Node| entry.is_none() && entry.layer > node.layer;
        match field {
            "text" | "tooltip" => {
                split_placeholders(text).unwrap_or_default().iter().filter_map(TemplatePart::placeholder).any(is_gone)
            }
            "when" | "bar" | "max" | "list" | "table" | "log" | "count" | "enabled" | "selected" => {
                is_gone(text) || node.entries().unwrap_or_default().iter().any(|(name, _)| is_gone(name))
            }
            "plot" => node.entries().unwrap_or_default().iter().any(|(name, _)| is_gone(name)),
            "button" => entry("actions", text).is_some_and(|action| {
                // An action that has been moved to the mouse needs a cell, so for a button it is as good as removed.
                let points = actions.iter().any(|action| action.name == text && action.gesture.is_some());
                is_removed(action) || points && action.descendants().iter().any(|part| part.layer > node.layer)
            }),
            "image" | "icons" => {
                text.split_once(':').and_then(|(sheet, _)| entry("sheets", sheet)).is_some_and(is_removed)
            }
            _ => false,
        }
    }

    /// Whether a layer above `layer` has removed a kind, a setting, level data or any sort of variable with this name.
    fn is_placeholder_removed_above(self, name: &str, layer: LayerId) -> bool {
        let of_game = ["kinds", "variables", "cell_variables", "settings"].map(|table| self.ruleset.get(table));
        let of_kinds = self.ruleset.entries_in("kinds").iter().map(|(_, kind)| kind.get("variables"));
        let of_levels = self.ruleset.get("map").map(|map| map.get("data"));
        let mut entries = of_game.into_iter().chain(of_kinds).chain(of_levels).filter_map(|table| table?.get(name));
        entries.any(|entry| entry.is_none() && entry.layer > layer)
    }

    fn is_removed(self, name: &str, table: &str) -> bool {
        self.ruleset.get(table).and_then(|table| table.get(name)).is_some_and(Node::is_none)
    }
}
