//! A ruleset's `fair_start`: what the window asks of a start before it deals it.

use super::variables::{Variables, variable_among};
use crate::pack::load::was_removed;
use crate::source::{Fields, Named, Node};
use crate::world::VariableId;

#[derive(Debug)]
pub struct FairStart {
    /// A function that says whether a start will do.
    pub judge: Option<Named>,
    /// So many ticks must be playable without a loss.
    pub survive: usize,
}

impl FairStart {
    pub fn read(fields: &mut Fields) -> FairStart {
        FairStart {
            judge: fields.get("judge", Node::named),
            survive: fields.or_default("survive", |node| node.whole(0..=100)) as usize,
        }
    }
}

#[derive(Debug, Default)]
pub struct Carry {
    pub variables: Vec<VariableId>,
    /// Whether the levels in one file are played as one game.
    pub joins_collection: bool,
}

impl Carry {
    pub fn read(ruleset: &mut Fields, variables: &Variables) -> Carry {
        let levels = ruleset.node.get("map").and_then(|map| map.get("levels"));
        let declared = ruleset.node.get("variables");
        let variable = |node: &Node| variable_among(node.text()?, variables).map_err(|cause| node.span.error(cause));
        ruleset.or_default("carry", |node| {
            let names = node.list(Ok)?.into_iter().filter(|name| !was_removed(name, declared));
            // A layer that adds levels to a game with `carry` has not asked for them to be joined.
            let joins_collection = levels.is_some_and(|levels| levels.entries().is_ok() && levels.layer <= node.layer);
            Ok(Carry { variables: names.map(variable).collect::<Result<_, _>>()?, joins_collection })
        })
    }
}
