//! Reads the variables that a look shows.

use crate::game::Game;
use crate::pack::{Look, read_value};
use crate::world::{Cell, EntityKey, Position, Value};

/// The cell or entity whose variables a look shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LookOwner {
    /// The look shows no variables, like an icon in the HUD.
    Nobody,
    /// The cell with this index.
    Cell(usize),
    Entity(EntityKey),
}

/// The variables that a look of one owner can show.
#[derive(Clone, Copy)]
pub struct LookVariables<'a> {
    pub game: &'a Game,
    pub owner: LookOwner,
}

impl LookVariables<'_> {
    /// Looks a name up among the variables of the owning entity, of its cell and of the game, and last in the `data` of
    /// the entity's kind.
    pub fn get(&self, name: &str) -> Value {
        let (rules, state) = (self.game.rules(), self.game.state());
        let (cell, data) = match self.owner {
            LookOwner::Nobody => return Value::Nothing,
            LookOwner::Cell(index) => (index, None),
            LookOwner::Entity(key) => {
                let Some(slot) = self.game.world().slot_of(key) else { return Value::Nothing };
                if let Some((_, value)) = rules.entity_variables(state, slot).find(|(other, _)| *other == name) {
                    return value.clone();
                }
                (self.game.world().cell_index(state.entities[slot].cell), rules.kinds[key.kind].data.get(name))
            }
        };
        if let Some((_, value)) = rules.variables_of_cell(state, cell).find(|(other, _)| *other == name) {
            return value;
        }
        if let Some((_, value)) = rules.game_variables(state).find(|(other, _)| *other == name) {
            return value.clone();
        }
        data.and_then(|node| read_value(node).ok()).unwrap_or_default()
    }

    /// A variable as a label shows it. One that holds nothing gives no text.
    pub fn text(&self, name: &str) -> String {
        match self.get(name) {
            Value::Nothing => String::new(),
            value => self.game.rules().format_value(&value),
        }
    }

    /// Whether all the conditions in the look's `when` hold.
    #[inline]
    pub fn shows(&self, look: &Look) -> bool {
        let format = |value: &Value| self.game.rules().format_value(value);
        look.conditions.iter().all(|condition| condition.holds(|variable| self.get(&variable.name), format))
    }

    /// The owner's cell, and its exact position. An entity that has left the game has neither.
    pub fn place(&self) -> Option<(Cell, Position)> {
        let world = self.game.world();
        match self.owner {
            LookOwner::Nobody => None,
            LookOwner::Cell(index) => {
                let cell = world.state().grid_size.cell_at(index);
                Some((cell, cell.into()))
            }
            LookOwner::Entity(key) => {
                world.slot_of(key).map(|slot| world.entity(slot)).map(|it| (it.cell, it.position))
            }
        }
    }
}
