//! Compares two games that may have different rules, by what a player could see of them.

use std::collections::BTreeMap;
use std::fmt;

use super::game::Game;
use super::stored::value_to_json;
use crate::pack::{Clock, Rules};
use crate::source::escape_controls;
use crate::world::{Cell, Entity, KindId, State, Value, VariableId, Way};

const MAX_DIFFERENCES: usize = 200;

/// One thing that differs, such as a variable or an entity's position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    pub subject: String,
    pub old: String,
    pub new: String,
    /// Where the subject is in the old game and in the new one.
    pub cells: [Option<Cell>; 2],
    pub headings: [Option<Way>; 2],
}

impl Difference {
    fn new(subject: impl Into<String>, old: impl Into<String>, new: impl Into<String>) -> Difference {
        Difference { subject: subject.into(), old: old.into(), new: new.into(), cells: [None; 2], headings: [None; 2] }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [old, new] = [&self.old, &self.new].map(|text| if text.is_empty() { "\"\"" } else { text });
        f.write_str(&escape_controls(&format!("{}: was {old}, now {new}", self.subject)))
    }
}

/// Matches one ruleset's kinds and variables with another's by name. Variables that only one has are ignored.
pub struct RulesetMapping {
    /// For each old kind, the new kind of the same name.
    kinds: Vec<Option<KindId>>,
    variables: Vec<(VariableId, VariableId)>,
}

impl RulesetMapping {
    pub fn new(old: &Rules, new: &Rules) -> RulesetMapping {
        let kinds = old.kinds.iter().map(|(_, kind)| new.kinds.named(&kind.name).ok());
        let kinds = std::iter::once(Some(KindId::NOTHING)).chain(kinds).collect();
        let ids =
            old.variables.iter_enumerated().filter_map(|(id, old)| Some((id, new.variable(&old.name.name).ok()?)));
        RulesetMapping { kinds, variables: ids.collect() }
    }

    pub fn differences(&self, old: &Game, new: &Game) -> Vec<Difference> {
        let before = old.state();
        let after = new.state();
        let mut found = Vec::new();
        if before.outcome() != after.outcome() {
            found.push(Difference::new("outcome", before.outcome().name(), after.outcome().name()));
        }
        for &(from, to) in &self.variables {
            let a = &before.values[from];
            let b = &after.values[to];
            // Kinds are numbered differently in each ruleset, so values that may hold one are compared by name.
            let differs = match a {
                Value::Kind(_) | Value::Entity(_) | Value::List(_) | Value::Table(_) => {
                    value_to_json(a, old.rules()) != value_to_json(b, new.rules())
                }
                _ => a != b,
            };
            if differs {
                let name = &old.rules().variables[from].name.name;
                found.push(Difference::new(name, old.rules().format_value(a), new.rules().format_value(b)));
            }
        }
        self.compare_entities(old, new, &mut found);
        let size = |state: &State| format!("{} by {}", state.grid_size.width, state.grid_size.height);
        if (before.grid_size.width, before.grid_size.height) == (after.grid_size.width, after.grid_size.height) {
            self.compare_tiles(old, new, &mut found);
            compare_cell_variables(old, new, &mut found);
        } else {
            found.push(Difference::new("board", size(before), size(after)));
        }
        found.truncate(MAX_DIFFERENCES);
        found
    }

    fn compare_entities(&self, old: &Game, new: &Game, found: &mut Vec<Difference>) {
        fn entities_on_board(game: &Game) -> impl Iterator<Item = &Entity> {
            game.state().entities.iter().filter(|entity| entity.is_on_board())
        }
        let renamed = |entity: &Entity| self.kinds[entity.key.kind.index()];
        let olds = entities_on_board(old).map(|entity| (entity.key.id, renamed(entity), entity.position));
        if olds.eq(entities_on_board(new).map(|entity| (entity.key.id, Some(entity.key.kind), entity.position))) {
            return;
        }
        let mut pairs: BTreeMap<(u32, &str), [Option<&Entity>; 2]> = BTreeMap::new();
        for (side, game) in [old, new].into_iter().enumerate() {
            for entity in entities_on_board(game) {
                let kind = &game.rules().kinds[entity.key.kind].name;
                pairs.entry((entity.key.id, kind)).or_default()[side] = Some(entity);
            }
        }
        let describe = |entity: Option<&Entity>| match entity {
            None => "not on the board".to_owned(),
            Some(entity) if new.rules().clock == Clock::Turns => format!("at {}", entity.cell),
            Some(entity) => {
                format!("{} at pixel {:?}", entity.heading.map_or("still", Way::name), entity.position.pixels())
            }
        };
        let position = |entity: &Option<&Entity>| entity.map(|entity| entity.position);
        let moved = pairs.into_iter().filter(|(_, [a, b])| position(a) != position(b));
        found.extend(moved.take(MAX_DIFFERENCES).map(|((id, kind), pair)| Difference {
            subject: format!("{kind} #{id}"),
            old: describe(pair[0]),
            new: describe(pair[1]),
            cells: pair.map(|entity| entity.map(|entity| entity.cell)),
            headings: pair.map(|entity| entity.and_then(|entity| entity.heading)),
        }));
    }

    fn compare_tiles(&self, old: &Game, new: &Game, found: &mut Vec<Difference>) {
        let before = old.state();
        let after = new.state();
        let renamed = before.tiles.iter().map(|tile| self.kinds[tile.index()]);
        if renamed.eq(after.tiles.iter().copied().map(Some)) {
            return;
        }
        fn names_at(game: &Game, index: usize) -> Vec<&str> {
            let tiles = game.state().tiles.iter().skip(index).step_by(game.state().grid_size.cell_count());
            let mut names: Vec<&str> =
                tiles.filter(|&&tile| tile != KindId::NOTHING).map(|&tile| &*game.rules().kinds[tile].name).collect();
            names.sort_unstable();
            names
        }
        let shown = |names: Vec<&str>| if names.is_empty() { "empty".to_owned() } else { names.join(" and ") };
        let changed = (0..before.grid_size.cell_count()).filter(|&index| names_at(old, index) != names_at(new, index));
        for index in changed.take(MAX_DIFFERENCES) {
            let cell = before.grid_size.cell_at(index);
            let [was, now] = [old, new].map(|game| shown(names_at(game, index)));
            found.push(Difference { cells: [Some(cell); 2], ..Difference::new(format!("cell {cell}"), was, now) });
        }
    }
}

fn compare_cell_variables(old: &Game, new: &Game, found: &mut Vec<Difference>) {
    for (variable, before) in old.rules().cell_variables.iter().zip(&old.state().cell_values) {
        let Ok(id) = new.rules().cell_variable(&variable.name.name) else { continue };
        let pairs = before.numbers().iter().zip(new.state().cell_values[id].numbers()).enumerate();
        for (index, (&was, &now)) in pairs.filter(|(_, (was, now))| was != now).take(MAX_DIFFERENCES) {
            let cell = old.state().grid_size.cell_at(index);
            let subject = format!("{} of cell {cell}", variable.name.name);
            let was = old.rules().format_value(&variable.decode(was));
            let now = new.rules().format_value(&new.rules().cell_variables[id].decode(now));
            found.push(Difference { cells: [Some(cell); 2], ..Difference::new(subject, was, now) });
        }
    }
}
