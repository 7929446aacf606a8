//! Reads a ruleset's `maps`, each of which is one file or a list of other maps.

use crate::limits;
use crate::pack::load::{Layers, resource_at, was_removed};
use crate::pack::maps::MapRules;
use crate::source::{Diagnostic, Fields, Named, Node, NodeData};

#[derive(Debug)]
pub struct NamedMap {
    pub name: String,
    /// One path, or for a list, the path of each level.
    pub paths: Vec<Named>,
    /// Whether players can start on this map. If not, only `load_map` or a list leads to it.
    pub is_start: bool,
}

pub fn read_named_maps(ruleset: &mut Fields, map: &MapRules, layers: &Layers) -> Vec<NamedMap> {
    let table = ruleset.node.get("maps");
    let levels = if map.levels.is_some() { ruleset.node.get("map").and_then(|map| map.get("levels")) } else { None };
    let path = |node: &Node| resource_at(node.text()?, node);
    let path_of_item = |item: &Node| -> Result<Named, Diagnostic> {
        let written = item.text()?;
        let entry = table.and_then(|table| table.get(written)).unwrap_or(item);
        path(entry.get("file").unwrap_or(entry))
    };
    let mut maps = ruleset.table("maps", limits::MAX_TABLE_ENTRIES, |ruleset, name, node| {
        let mut is_start = true;
        let paths = match &node.data {
            NodeData::List(_) if levels.is_some_and(|levels| !knew_about(node, levels, layers)) => Vec::new(),
            NodeData::List(_) if map.levels.is_some() => {
                let message = "a list of maps cannot be used with `map.levels`; put the levels in one file";
                return Err(node.span.error(message));
            }
            NodeData::List(_) => {
                let items = node.list(Ok)?.into_iter().filter(|item| !was_removed(item, table));
                items.map(path_of_item).collect::<Result<_, _>>()?
            }
            NodeData::Table(_) => ruleset.nested(node, |fields| {
                is_start = fields.get("start", Node::boolean).unwrap_or(true);
                Vec::from_iter(fields.required("file", path))
            }),
            _ => vec![path(node)?],
        };
        Ok(NamedMap { name: name.to_owned(), paths, is_start })
    });
    maps.retain(|map| !map.paths.is_empty());
    maps
}

/// Whether the author of `list` knew about `levels`. If not, the list is dropped without an error.
fn knew_about(list: &Node, levels: &Node, layers: &Layers) -> bool {
    let (list_layer, levels_layer) = (&layers[list.layer], &layers[levels.layer]);
    // A bundled game builds on its parent even where a mod has replaced that parent's file.
    let is_replaced_parent = list_layer.mod_name.is_none() && levels_layer.mod_name.is_some();
    levels.layer <= list.layer && list_layer.builds_on(levels_layer) && !is_replaced_parent
}
