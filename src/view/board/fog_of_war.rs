//! What the player is shown of each cell, in a game that hides what is not seen.

use crate::game::Game;
use crate::source::{Diagnostic, printable};
use crate::world::{Value, VariableId};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Knowing {
    Seen,
    Remembered,
    Unknown,
}

/// Without a `sight` in the ruleset, every cell is seen.
pub struct Knowledge<'a> {
    visible: Option<&'a Value>,
    remembered: Option<&'a Value>,
    /// Nothing is hidden, and what is not seen is only dimmed.
    is_debugging: bool,
}

impl<'a> Knowledge<'a> {
    pub fn of(game: &'a Game, is_debugging: bool) -> Knowledge<'a> {
        let sight = game.rules().presentation.window.viewing.sight;
        let value = |variable: VariableId| &game.state().values[variable];
        Knowledge {
            visible: sight.map(|sight| value(sight.visible)),
            remembered: sight.and_then(|sight| sight.remembered).map(value),
            is_debugging,
        }
    }

    pub fn is_partial(&self) -> bool {
        self.visible.is_some()
    }

    #[inline]
    pub fn of_cell(&self, number: usize) -> Knowing {
        let holds_it = |value: &Value| matches!(value, Value::Area(area) if area.contains(number));
        if self.visible.is_none_or(holds_it) {
            Knowing::Seen
        } else if self.is_debugging || self.remembered.is_some_and(holds_it) {
            Knowing::Remembered
        } else {
            Knowing::Unknown
        }
    }

    pub fn shows_entities_at(&self, number: usize) -> bool {
        self.is_debugging || self.of_cell(number) == Knowing::Seen
    }
}

/// Any other value would leave the board black, with no hint of why.
pub fn check_sight(game: &Game) -> Result<(), Diagnostic> {
    let rules = game.rules();
    let Some(sight) = rules.presentation.window.viewing.sight else { return Ok(()) };
    for variable in sight.remembered.into_iter().chain([sight.visible]) {
        let value = &game.state().values[variable];
        if !matches!(value, Value::Area(_) | Value::Nothing) {
            let name = &rules.variables[variable].name;
            let shown = printable(&rules.show(value), 40);
            let message = format!("`window.sight` needs an area or () in `{}`, which holds {shown}", name.name);
            return Err(name.span.error(message).note("`game.area(cells)` makes an area of a list"));
        }
    }
    Ok(())
}
