//! A ruleset's `maps`, each of which is a file or a list of others.

use super::files::resource;
use super::layer::Layers;
use super::maps::MapFormat;
use crate::limits;
use crate::source::{Data, Diagnostic, Fields, Named, Node};

/// Each name with its path, or with the paths of the maps that it lists by name or path.
pub(super) fn read_named_maps(ruleset: &mut Fields, format: &MapFormat, layers: &Layers) -> Vec<(String, Vec<Named>)> {
    let table = ruleset.node.get("maps");
    let path_of_item = |item: &Node| -> Result<Named, Diagnostic> {
        let written = item.text()?;
        let node = table.and_then(|table| table.get(written)).unwrap_or(item);
        resource(node.text()?, node)
    };
    let mut maps = ruleset.table("maps", limits::TABLE_ENTRIES, |ruleset, name, node| {
        let paths = match (&node.data, ruleset.node.get("map").and_then(|map| map.get("levels"))) {
            (Data::List(_), Some(levels)) if format.levels.is_some() && levels.layer > node.layer => Vec::new(),
            (Data::List(_), _) if format.levels.is_some() => {
                return Err(node.span.error("with `map.levels`, the levels that follow each other stand in one file"));
            }
            (Data::List(_), _) => {
                let items = node.list(Ok)?.into_iter().filter(|item| !layers[item.layer].has_lost(item, table));
                items.map(path_of_item).collect::<Result<_, _>>()?
            }
            _ => vec![resource(node.text()?, node)?],
        };
        Ok((name.to_owned(), paths))
    });
    maps.retain(|(_, paths)| !paths.is_empty());
    maps
}
