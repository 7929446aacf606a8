//! A ruleset's `maps`, each of which is a file or a list of others.

use crate::limits;
use crate::pack::load::{Layers, resource, was_removed};
use crate::pack::maps::MapRules;
use crate::source::{Data, Diagnostic, Fields, Named, Node};

#[derive(Debug)]
pub struct NamedMap {
    pub name: String,
    /// One, or those of the maps that it lists, each of which is a level.
    pub paths: Vec<Named>,
    /// False for one that only `load_map` or a list leads to.
    pub is_start: bool,
}

pub fn read_named_maps(ruleset: &mut Fields, format: &MapRules, layers: &Layers) -> Vec<NamedMap> {
    let table = ruleset.node.get("maps");
    let path = |node: &Node| resource(node.text()?, node);
    let path_of_item = |item: &Node| -> Result<Named, Diagnostic> {
        let written = item.text()?;
        let entry = table.and_then(|table| table.get(written)).unwrap_or(item);
        path(entry.get("file").unwrap_or(entry))
    };
    let mut maps = ruleset.table("maps", limits::TABLE_ENTRIES, |ruleset, name, node| {
        let mut is_start = true;
        let paths = match (&node.data, ruleset.node.get("map").and_then(|map| map.get("levels"))) {
            (Data::List(_), Some(levels)) if format.levels.is_some() && !knows_of(node, levels, layers) => Vec::new(),
            (Data::List(_), _) if format.levels.is_some() => {
                return Err(node.span.error("with `map.levels`, the levels that follow each other stand in one file"));
            }
            (Data::List(_), _) => {
                let items = node.list(Ok)?.into_iter().filter(|item| !was_removed(item, table));
                items.map(path_of_item).collect::<Result<_, _>>()?
            }
            (Data::Table(_), _) => ruleset.nested(node, |fields| {
                is_start = fields.get("start", Node::switch).unwrap_or(true);
                Vec::from_iter(fields.required("file", path))
            }),
            _ => vec![path(node)?],
        };
        Ok(NamedMap { name: name.to_owned(), paths, is_start })
    });
    maps.retain(|map| !map.paths.is_empty());
    maps
}

/// Whether the author of `list` knew of `levels`. If not, the list is no mistake, and only drops out.
fn knows_of(list: &Node, levels: &Node, layers: &Layers) -> bool {
    let (own, other) = (&layers[list.layer], &layers[levels.layer]);
    // A bundled game builds on its parent even where a mod has replaced that parent's file.
    let is_replaced_parent = own.mod_name.is_none() && other.mod_name.is_some();
    levels.layer <= list.layer && own.builds_on(other) && !is_replaced_parent
}
