//! The fields of a ruleset that lead from one board to the next: `carry`, and the lists among its `maps`.

use super::files::resource;
use super::maps::MapFormat;
use super::variables::{Variables, variable_among};
use crate::limits;
use crate::source::{Data, Diagnostic, Fields, Named, Node};
use crate::world::VariableId;

#[derive(Debug, Default)]
pub struct Carry {
    pub variables: Vec<VariableId>,
    /// Whether the levels of a collection are played as one game.
    pub joins_levels: bool,
}

impl Carry {
    pub(super) fn read(ruleset: &mut Fields, variables: &Variables) -> Carry {
        let levels = ruleset.node.get("map").and_then(|map| map.get("levels"));
        let declared = ruleset.node.get("variables");
        let variable = |node: &Node| variable_among(node.text()?, variables).map_err(|cause| node.span.error(cause));
        ruleset.or_default("carry", |node| {
            let names = node.list(Ok)?.into_iter().filter(|name| !is_removed(name, declared));
            // A game that adds levels to one with `carry` may be older than that field, and never asked for this.
            let joins_levels = levels.is_some_and(|levels| levels.entries().is_ok() && levels.layer <= node.layer);
            Ok(Carry { variables: names.map(variable).collect::<Result<_, _>>()?, joins_levels })
        })
    }
}

/// Each name with its path, or with the paths of the maps that it lists by name or path.
pub(super) fn read_named_maps(ruleset: &mut Fields, format: &MapFormat) -> Vec<(String, Vec<Named>)> {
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
                let items = node.list(Ok)?.into_iter().filter(|item| !is_removed(item, table));
                items.map(path_of_item).collect::<Result<_, _>>()?
            }
            _ => vec![resource(node.text()?, node)?],
        };
        Ok((name.to_owned(), paths))
    });
    maps.retain(|(_, paths)| !paths.is_empty());
    maps
}

/// Whether a layer has removed the entry that `name` speaks of, which then drops out of the lists that it inherits.
fn is_removed(name: &Node, table: Option<&Node>) -> bool {
    let entry = table.zip(name.text().ok()).and_then(|(table, name)| table.get(name));
    entry.is_some_and(|entry| matches!(entry.data, Data::None))
}
