//! Finds the tick at which the current level began, so that a player can restart that level alone.

use super::history::History;
use crate::game::{Game, Output};
use crate::pack::Setup;
use crate::script::Deadline;
use crate::world::{BoardOrigin, State};

/// What a player knows as one level. Laying the same map out again, as after a lost life, stays within the level. Each
/// empty board that a script fills is a level of its own.
#[derive(PartialEq)]
struct PlayedLevel {
    number: usize,
    origin: BoardOrigin,
    generated_board: Option<u32>,
}

impl PlayedLevel {
    fn of(state: &State, setup: &Setup) -> PlayedLevel {
        let origin = state.level_and_origin().map_or(BoardOrigin::Level, |(_, origin)| origin.clone());
        let generated_board = if origin == BoardOrigin::Blank { Some(state.board_number()) } else { None };
        PlayedLevel { number: setup.level_of(state), origin, generated_board }
    }
}

/// The latest snapshot before the present of `game` that is in another level.
pub fn snapshot_before_level<'a>(history: &'a History, game: &Game) -> Option<&'a State> {
    let present = PlayedLevel::of(game.state(), game.setup());
    history.up_to(game.state().tick).iter().rfind(|state| PlayedLevel::of(state, game.setup()) != present)
}

/// Whether the game has come from another level. While the history does not reach back to tick 0, a game that is not on
/// the level that it started at counts.
pub fn has_earlier_level(history: &History, game: &Game) -> bool {
    let first = PlayedLevel { number: game.setup().start_level(), origin: BoardOrigin::Level, generated_board: None };
    snapshot_before_level(history, game).is_some()
        || history.first().tick > 0 && PlayedLevel::of(game.state(), game.setup()) != first
}

/// Plays `earlier` on until it enters the level of `present`. Returns false if the deadline came first.
pub fn play_into_level(history: &mut History, earlier: &mut Game, present: &Game, deadline: &Deadline) -> Output<bool> {
    let level = PlayedLevel::of(present.state(), present.setup());
    loop {
        let output = history.play_recorded(earlier);
        let is_at_the_end = earlier.is_over() || earlier.state().tick >= present.state().tick;
        if output.result.is_err() {
            return output.map(|()| true);
        } else if is_at_the_end || PlayedLevel::of(earlier.state(), earlier.setup()) == level {
            return Output::silent(Ok(true));
        } else if deadline.has_passed() {
            return Output::silent(Ok(false));
        }
    }
}
