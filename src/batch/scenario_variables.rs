//! The variables that a scenario sets or expects: the game's, an entity's, a cell's, or those of all cells.

use crate::game::Game;
use crate::pack::{CellVariable, Rules, read_value};
use crate::source::{Diagnostic, Node, NodeData, printable};
use crate::view::cell_variable_rows;
use crate::world::{Cell, CellVariableId, KindSet, Presence, Slot, Value, VariableId};

/// One entry of `set` or `vars`.
pub struct VariableEntry {
    name: String,
    target: VariableTarget,
    node: Node,
}

enum VariableTarget {
    Game(VariableId),
    /// `KIND.NAME`: a variable of the first entity of that kind or tag.
    Entity(KindSet, String),
    /// `NAME@3,4`: a cell variable in one cell.
    Cell(CellVariableId, Cell),
    AllCells(CellVariableId),
}

impl VariableEntry {
    pub fn read(name: &str, node: &Node, rules: &Rules) -> Result<VariableEntry, Diagnostic> {
        let target = VariableTarget::named(name, rules).map_err(|cause| node.key_span(name).error(cause))?;
        if !matches!(target, VariableTarget::AllCells(_)) {
            read_value(node)?;
        }
        Ok(VariableEntry { name: name.to_owned(), target, node: node.clone() })
    }

    pub fn set(&self, game: &mut Game) -> Result<(), Diagnostic> {
        let rules = game.setup().rules.clone();
        let with_span = |cause: String| self.node.span.error(cause);
        match &self.target {
            VariableTarget::Game(id) => {
                let value = read_value(&self.node)?;
                rules.lasting.check_write(*id, &value).map_err(with_span)?;
                game.world_mut().set_value(*id, value).map_err(with_span)
            }
            VariableTarget::Entity(kinds, name) => {
                let is_declared =
                    |&slot: &Slot| rules.entity_variables(game.state(), slot).any(|(known, _)| known == name);
                let slot = first_slot(*kinds, game).filter(is_declared);
                let found = slot.zip(rules.kinds.variables.position(|known| known == name));
                let (slot, id) =
                    found.ok_or_else(|| with_span(format!("no entity on the board has `{}`", self.name)))?;
                game.world_mut().set_entity_value(slot, id, read_value(&self.node)?).map_err(with_span)
            }
            VariableTarget::Cell(id, cell) => {
                let index = self.cell_index(*cell, game)?;
                game.world_mut().cell_values_mut(*id)[index] = read_cell_value(&self.node, &rules.cell_variables[*id])?;
                Ok(())
            }
            VariableTarget::AllCells(id) => {
                let numbers = self.read_all_cells(&rules.cell_variables[*id], game)?;
                game.world_mut().cell_values_mut(*id).copy_from_slice(&numbers);
                Ok(())
            }
        }
    }

    pub fn check(&self, game: &Game) -> Result<(), Diagnostic> {
        let rules = game.rules();
        let state = game.state();
        let found = match &self.target {
            VariableTarget::Game(id) => Some(state.values[*id].clone()),
            VariableTarget::Entity(kinds, name) => first_slot(*kinds, game)
                .and_then(|slot| rules.entity_variables(state, slot).find(|(known, _)| known == name))
                .map(|(_, value)| value.clone()),
            VariableTarget::Cell(id, cell) => {
                let number = state.cell_values[*id].numbers()[self.cell_index(*cell, game)?];
                Some(rules.cell_variables[*id].decode(number))
            }
            VariableTarget::AllCells(id) => return self.check_all_cells(*id, game),
        };
        let expected = read_value(&self.node)?;
        if found.as_ref().is_some_and(|found| values_match(&expected, found, game)) {
            return Ok(());
        }
        let found = found.map_or("no such entity or variable".to_owned(), |found| rules.format_value(&found));
        let cause = format!("expected `{}`, found `{found}`", rules.format_value(&expected));
        Err(self.node.span.error(format!("{} after tick {}: {cause}", self.name, state.tick)))
    }

    fn check_all_cells(&self, id: CellVariableId, game: &Game) -> Result<(), Diagnostic> {
        let state = game.state();
        let variable = &game.rules().cell_variables[id];
        let expected = self.read_all_cells(variable, game)?;
        let found = state.cell_values[id].numbers();
        let Some(index) = (0..found.len()).find(|&index| expected[index] != found[index]) else { return Ok(()) };
        let [expected, found] =
            [expected[index], found[index]].map(|number| game.rules().format_value(&variable.decode(number)));
        let cell = state.grid_size.cell_at(index);
        let row = printable(&cell_variable_rows(state, id)[cell.y as usize], 200);
        let message =
            format!("{} at {cell} after tick {}: expected `{expected}`, found `{found}`", self.name, state.tick);
        Err(self.node.span.error(message).note(format!("row {} is: {row}", cell.y)))
    }

    fn cell_index(&self, cell: Cell, game: &Game) -> Result<usize, Diagnostic> {
        let off_the_board = || self.node.key_span(&self.name).error(format!("the cell {cell} is off the board"));
        game.state().grid_size.index_of(cell).ok_or_else(off_the_board)
    }

    /// Reads a number for every cell, from a list of rows or from one value for all cells.
    fn read_all_cells(&self, variable: &CellVariable, game: &Game) -> Result<Vec<i32>, Diagnostic> {
        let grid_size = game.state().grid_size;
        let NodeData::List(rows) = &self.node.data else {
            return Ok(vec![read_cell_value(&self.node, variable)?; grid_size.cell_count()]);
        };
        if rows.len() != grid_size.height as usize {
            return Err(self.node.span.error(format!("the board has {} rows, not {}", grid_size.height, rows.len())));
        }
        let mut numbers = Vec::new();
        for node in rows {
            let row = read_row(node, variable)?;
            if row.len() != grid_size.width as usize {
                return Err(node.span.error(format!("the board has {} columns, not {}", grid_size.width, row.len())));
            }
            numbers.extend(row);
        }
        Ok(numbers)
    }
}

impl VariableTarget {
    fn named(name: &str, rules: &Rules) -> Result<VariableTarget, String> {
        if let Some((variable, position)) = name.split_once('@') {
            let cell = Cell::parse(position).ok_or("expected a column and a row after the `@`, as in `@3,4`")?;
            return Ok(VariableTarget::Cell(rules.cell_variable(variable)?, cell));
        }
        if let Some((kinds, variable)) = name.split_once('.') {
            return Ok(VariableTarget::Entity(rules.kinds.group(kinds)?, variable.to_owned()));
        }
        let of_cells = |cause| rules.cell_variable(name).map(VariableTarget::AllCells).map_err(|_| cause);
        rules.variable(name).map(VariableTarget::Game).or_else(of_cells)
    }
}

fn first_slot(kinds: KindSet, game: &Game) -> Option<Slot> {
    let first = game.world().entities_of(kinds, Presence::OnBoard).next()?;
    game.world().slot_of(first.key)
}

fn read_cell_value(node: &Node, variable: &CellVariable) -> Result<i32, Diagnostic> {
    variable.encode(&read_value(node)?).map_err(|cause| node.span.error(cause))
}

/// Reads a row, which is a list of values or text with a digit for each cell. A dot stands for 0.
fn read_row(node: &Node, variable: &CellVariable) -> Result<Vec<i32>, Diagnostic> {
    let NodeData::Text(text) = &node.data else {
        return node.items().iter().map(|item| read_cell_value(item, variable)).collect();
    };
    let radix = if variable.is_bool { 2 } else { 10 };
    let digit =
        |character: char| if character == '.' { Some(0) } else { character.to_digit(radix).map(|digit| digit as i32) };
    let row: Option<Vec<i32>> = text.chars().map(digit).collect();
    row.ok_or_else(|| node.expected(&format!("a dot or a digit from 0 to {} for each cell", radix - 1)))
}

/// Whether a value is as expected. RON cannot write a direction, kind or entity, so single values are compared as text.
fn values_match(expected: &Value, found: &Value, game: &Game) -> bool {
    match (expected, found) {
        (Value::List(expected), Value::List(found)) => {
            expected.items.len() == found.items.len()
                && expected.items.iter().zip(&found.items).all(|(expected, found)| values_match(expected, found, game))
        }
        (Value::Table(expected), Value::Table(found)) => {
            let mut pairs = expected.items.values().zip(found.items.values());
            expected.items.keys().eq(found.items.keys()) && pairs.all(|(one, other)| values_match(one, other, game))
        }
        (Value::List(expected), Value::Area(area)) => {
            let mut cells = area.ones().map(|index| Value::Cell(game.state().grid_size.cell_at(index)));
            expected.items.len() == area.count_ones(..) && cells.all(|cell| expected.items.contains(&cell))
        }
        // RON's `[1, 2]` also matches a cell, and its `{}` also matches nothing.
        (Value::List(expected), Value::Cell(cell)) => expected.items == [cell.x, cell.y].map(|n| Value::Int(n.into())),
        (Value::Table(expected), Value::Nothing) => expected.items.is_empty(),
        (Value::List(_) | Value::Table(_), _) | (_, Value::List(_) | Value::Table(_)) => false,
        _ => game.rules().format_value(expected) == game.rules().format_value(found),
    }
}
