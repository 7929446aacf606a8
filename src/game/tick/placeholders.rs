//! Evaluates placeholders such as `{score}`, for the HUD's text and plots and for a simulation's series.

use crate::pack::{SettingValue, Setup, TextPiece};
use crate::source::printable;
use crate::world::{Presence, Value, World};

/// A placeholder's value. A setting that is not a whole number is given as text. Returns `None` for a variable of a
/// kind that has no entity on the board, and for what only the window knows, such as the best result.
pub fn placeholder_value(piece: &TextPiece, setup: &Setup, world: &World) -> Option<Value> {
    let state = world.state();
    let count = |count: usize| Value::Int(count as i64);
    Some(match *piece {
        TextPiece::Text(ref text) => Value::Text(text.into()),
        TextPiece::Variable(variable) => state.values[variable].clone(),
        TextPiece::EntityVariable(kinds, variable) => {
            let first = world.entities_of(kinds, Presence::OnBoard).next()?;
            state.values_of(world.slot_of(first.key)?)[variable].clone()
        }
        TextPiece::KindData(ref value) => value.clone(),
        TextPiece::Setting(setting) => match &setup.settings[setting].value {
            SettingValue::Number(number) => Value::Int(*number),
            other => Value::Text(other.to_string().into()),
        },
        TextPiece::Count(kinds) => count(world.count(kinds)),
        TextPiece::Sum(variable) => Value::Int(state.cell_values[variable].sum()),
        TextPiece::Icon(_) => Value::Text("".into()),
        TextPiece::Best | TextPiece::Rounds(_) | TextPiece::Stars(_) => return None,
        TextPiece::Tick => Value::Int(state.tick as i64),
        TextPiece::Level => count(setup.level_of(state)),
        TextPiece::Levels => count(setup.shown_level_count.unwrap_or_else(|| setup.level_count())),
        TextPiece::LevelData(field) => setup.level_datum(state, field),
        TextPiece::LevelTitle => {
            let first = setup.map.as_ref().map_or("", |map| &map.title);
            let title = state.level_progress.as_ref().map_or(first, |progress| &progress.title);
            Value::Text(printable(title, 24).into())
        }
    })
}

/// A value as a number to plot: true is 1, and a list, table or area counts as its size.
pub fn plotted_number(value: &Value) -> Option<i64> {
    match value {
        Value::Int(number) => Some(*number),
        Value::Bool(flag) => Some(i64::from(*flag)),
        Value::List(list) => Some(list.items.len() as i64),
        Value::Table(table) => Some(table.items.len() as i64),
        Value::Area(area) => Some(area.count_ones(..) as i64),
        _ => None,
    }
}

/// Adds a sample to each plotted line that is due for one.
pub fn sample_plots(setup: &Setup, world: &mut World) {
    for (index, (plot, line)) in setup.rules.presentation.plot_lines().enumerate() {
        if world.state().tick.is_multiple_of(plot.every) {
            let number = placeholder_value(&line.quantity, setup, world).as_ref().and_then(plotted_number);
            world.samples_mut()[index].push(number.unwrap_or(0), plot.width as usize);
        }
    }
}
