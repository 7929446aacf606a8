//! Reads the fields about a game from start to finish: `fair_start`, `carry` from board to board, and `best` result.

use super::variables::{Variables, find_variable};
use crate::pack::load::was_removed;
use crate::source::{Fields, Named, Node};
use crate::world::VariableId;

/// The conditions that a random start must meet. The window tries new seeds until it finds such a start.
#[derive(Debug)]
pub struct FairStart {
    /// A script function that returns whether a start is acceptable.
    pub judge: Option<Named>,
    /// The player must be able to play this many ticks without losing.
    pub survive: usize,
}

impl FairStart {
    pub fn read(fields: &mut Fields) -> FairStart {
        FairStart {
            judge: fields.get("judge", Node::named),
            survive: fields.or_default("survive", |node| node.integer(0..=100)) as usize,
        }
    }
}

/// The game variables that keep their values from one board to the next.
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
        let variable = |node: &Node| node.parse_text(|name| find_variable(name, variables));
        ruleset.or_default("carry", |node| {
            let names = node.list(Ok)?.into_iter().filter(|name| !was_removed(name, declared));
            // Levels that a higher layer adds are not joined, because that layer did not ask for `carry`.
            let joins_collection = levels.is_some_and(|levels| levels.entries().is_ok() && levels.layer <= node.layer);
            Ok(Carry { variables: names.map(variable).collect::<Result<_, _>>()?, joins_collection })
        })
    }
}

/// A ruleset's `best`: the variable by which results are ranked.
#[derive(Debug)]
pub struct Ranking {
    pub variable: VariableId,
    pub highest: bool,
    /// What the variable counts, in the plural, such as "gold coins".
    pub unit: Option<String>,
    /// Whether a loss sets no result, however high the variable is.
    pub wins_only: bool,
    /// Whether the player is asked for initials when a game earns a place in the score table.
    pub has_initials: bool,
}

impl Ranking {
    pub fn read(fields: &mut Fields, variables: &Variables) -> Option<Ranking> {
        let variable = |node: &Node| Ok((node.parse_text(|name| find_variable(name, variables))?, node.layer));
        let (highest, lowest) = (fields.get("highest", variable), fields.get("lowest", variable));
        let unit = fields.get("unit", |node| Ok((node.string()?, node.layer)));
        let wins_only = fields.get("wins_only", |node| Ok((node.boolean()?, node.layer)));
        let has_initials = fields.or_default("initials", Node::boolean);
        let (variable, layer) = highest.or(lowest)?;
        // A layer that ranks by another variable does not inherit `unit` or `wins_only` from the one below.
        let unit = unit.filter(|&(_, unit_layer)| unit_layer >= layer).map(|(unit, _)| unit);
        let wins_only = wins_only.is_some_and(|(is_set, own_layer)| is_set && own_layer >= layer);
        Some(Ranking { variable, highest: highest.is_some(), unit, wins_only, has_initials })
    }
}
