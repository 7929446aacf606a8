//! Starts a game on a random seed that passes the ruleset's `fair_start` tests.

use std::time::Duration;

use super::play::Play;
use crate::game::{CompiledGame, Game, Output};
use crate::script::Deadline;
use crate::source::Diagnostic;
use crate::world::{Button, Input, Outcome, Player};

/// The limits on the search for a fair seed. When either is reached, the latest start is used, fair or not.
const MAX_SEEDS: usize = 200;
const MAX_TIME: Duration = Duration::from_secs(1);

/// Starts a game, trying fresh seeds until one gives a fair start.
pub fn start_fair_game(compiled: &CompiledGame, fresh_seed: impl Fn() -> u64) -> Output<Play> {
    let deadline = Deadline::after(MAX_TIME, &*compiled.options().metrics);
    let mut started = Play::start(compiled, fresh_seed());
    // The first start's output is kept, because it includes what the scripts printed while loading.
    let mut printed = std::mem::take(&mut started.printed);
    for _ in 1..MAX_SEEDS {
        // If no random number was drawn, another seed would give the same start.
        let Some(play) = started.result.as_ref().ok().filter(|play| play.has_drawn_random_numbers()) else { break };
        match is_fair(play.game(), &deadline) {
            Ok(false) if !deadline.has_passed() => started = Play::start(compiled, fresh_seed()),
            Ok(_) => break,
            Err(error) => started = Output::silent(Err(error)),
        }
    }
    printed.append(&mut started.printed);
    Output { printed, ..started }
}

/// Whether the ruleset's judge accepts a start, and the player can survive it. After the deadline, survival is assumed.
fn is_fair(start: &Game, deadline: &Deadline) -> Result<bool, Diagnostic> {
    let Some(fair_start) = &start.rules().fair_start else { return Ok(true) };
    if let Some(judge) = &fair_start.judge
        && !start.with_read_only_scripts(|scripts| scripts.call_for_bool(judge)).result?
    {
        return Ok(false);
    }
    let inputs = possible_inputs(start);
    // These are enough ticks to try every input at every step. More would stall the frame in which the game starts.
    let mut search = SurvivalSearch { ticks_left: inputs.len() * fair_start.survive, inputs, deadline };
    Ok(search.can_survive(start, fair_start.survive))
}

/// One input for each of the first player's keys, or the empty input if the game has no keys.
fn possible_inputs(game: &Game) -> Vec<Input> {
    let actions = game.rules().actions.iter_enumerated().filter(|(_, action)| action.gesture.is_none());
    let press = |(action, _)| Input::pressing(Button { player: Player(0), action });
    let inputs: Vec<Input> = actions.map(press).collect();
    if inputs.is_empty() { vec![Input::default()] } else { inputs }
}

/// A depth-first search for inputs that avoid a loss for some ticks.
struct SurvivalSearch<'a> {
    inputs: Vec<Input>,
    ticks_left: usize,
    deadline: &'a Deadline<'a>,
}

impl SurvivalSearch<'_> {
    fn can_survive(&mut self, game: &Game, ticks: usize) -> bool {
        if ticks == 0 || game.is_over() || game.offer().is_some() || self.deadline.has_passed() {
            return game.state().outcome() != Outcome::Lost;
        }
        for input in self.inputs.clone() {
            let Some(left) = self.ticks_left.checked_sub(1) else { return false };
            self.ticks_left = left;
            let mut next = Game::resume(game.compiled(), game.state().clone());
            // A script's error counts as survival, so that the real game meets the error and shows it.
            if next.tick(input).result.is_err() || self.can_survive(&next, ticks - 1) {
                return true;
            }
        }
        false
    }
}
