//! Works out which values `game.restart_level()` restores on a game's first board.
//!
//! On a later board, they are the carried values from before `start`, which then runs again. On the first board,
//! `start` also sets the game up, as in `if game.board.number == 1 { game.lives = 3; }`, and does not repeat that after
//! a restart. The values to restore therefore include that setting up, but not what `start` does on every board. The
//! two are told apart by trying `start` on copies of the board that are numbered as later ones.

use std::rc::Rc;
use std::sync::Arc;

use super::boards::{carried_values, title_of};
use super::probe::DecisionProbe;
use super::tick::Tick;
use crate::pack::Setup;
use crate::script::Runtime;
use crate::source::Diagnostic;
use crate::world::{BoardOrigin, Input, LevelProgress, State, Value, World};

/// Whether a script may call `restart_level`. Searching the texts is much quicker than analysing the scripts.
pub fn may_restart_level(setup: &Setup) -> bool {
    setup.rules.layers.iter().flat_map(|layer| layer.rule_files()).any(|file| file.text.contains("restart_level"))
}

/// The carried values that `start` turns into `left` on a later board. `left` has those that it left on the first
/// board, and `laid_out` is that board before `start`. `run_start` calls `try_start` within a budget of its own.
pub fn values_before_start(
    laid_out: &State,
    left: &[Value],
    setup: &Setup,
    run_start: impl Fn(&State) -> Option<State>,
) -> Option<Arc<[Value]>> {
    let after_start =
        |values: &[Value]| carried_values(&run_start(&as_later_board(laid_out, values, setup))?, &setup.rules);
    let repeated = after_start(left)?;
    if *repeated == *left {
        return Some(repeated);
    }
    let initial = carried_values(laid_out, &setup.rules)?;
    let guess_at = |index: usize| if repeated[index] == left[index] { &left[index] } else { &initial[index] };
    let guess: Vec<Value> = (0..left.len()).map(guess_at).cloned().collect();
    let from_guess = after_start(&guess);
    let value_at = |index: usize| match &from_guess {
        Some(result) if result[index] == left[index] => guess[index].clone(),
        _ => without_change(&left[index], &repeated[index]),
    };
    Some((0..left.len()).map(value_at).collect())
}

fn as_later_board(laid_out: &State, values: &[Value], setup: &Setup) -> State {
    let origin = if setup.map.is_some() { BoardOrigin::Level } else { BoardOrigin::Blank };
    let title = setup.map.as_deref().map(title_of).unwrap_or_default();
    let progress = LevelProgress { board_number: 2, level: setup.start_level() as u32, origin, title };
    let mut state = State { level_progress: Some(Arc::new(progress)), ..laid_out.clone() };
    for (&variable, value) in setup.rules.carry.variables.iter().zip(values) {
        state.values[variable] = value.clone();
    }
    state
}

/// The state that the `start` hook leaves on a copy of `state`. Any further step or board that it asks for is ignored.
pub fn try_start(runtime: &Runtime, state: &State) -> Result<State, Diagnostic> {
    runtime.with_retries(|_| {
        let mut world = Rc::new(World::new(state.clone()));
        Tick::new(runtime, &mut world, &mut DecisionProbe::default(), Input::default()).start()?;
        Ok(world.state().clone())
    })
}

/// Takes from `value` as much as `changed` has added to it, if it is a number, a text, a list or a table of those.
fn without_change(value: &Value, changed: &Value) -> Value {
    match (value, changed) {
        (Value::Int(value), Value::Int(changed)) => Value::Int(value.saturating_sub(changed.saturating_sub(*value))),
        (Value::Text(text), Value::Text(changed)) => {
            let shorter = changed.strip_prefix(&**text).and_then(|added| text.strip_suffix(added));
            shorter.map_or_else(|| value.clone(), |text| Value::Text(text.into()))
        }
        (Value::List(list), Value::List(changed)) => {
            let shorter = changed.items.strip_prefix(&*list.items).and_then(|added| list.items.strip_suffix(added));
            shorter.map_or_else(|| value.clone(), |items| Value::list(items.to_vec()))
        }
        (Value::Table(table), Value::Table(changed)) => {
            let restored =
                |key, item| changed.items.get(key).map_or_else(|| Value::clone(item), |new| without_change(item, new));
            Value::table(table.items.iter().map(|(key, item)| (key.clone(), restored(key, item))).collect())
        }
        _ => value.clone(),
    }
}
