//! Starts a game on a seed that the pack calls fair.

use std::time::Duration;

use super::play::Play;
use crate::game::{CompiledGame, Game, Output};
use crate::script::Deadline;
use crate::source::Diagnostic;
use crate::world::{Button, Input, Outcome, Player};

/// When either runs out, the latest start is dealt as it is.
const MAX_SEEDS: usize = 200;
const MAX_TIME: Duration = Duration::from_secs(1);

/// Draws seeds until one is fair.
pub fn deal(compiled: &CompiledGame, fresh_seed: impl Fn() -> u64) -> Output<Play> {
    let deadline = Deadline::after(MAX_TIME, &*compiled.options().metrics);
    let mut started = Play::start(compiled, fresh_seed());
    // What the scripts printed while loading comes with the first start, and so that one's prints are kept.
    let mut printed = std::mem::take(&mut started.printed);
    for _ in 1..MAX_SEEDS {
        // Another seed would give the same start, if this one was not used.
        let Some(play) = started.result.as_ref().ok().filter(|play| play.has_drawn_random_numbers()) else { break };
        match is_fair(play.game(), &deadline) {
            Ok(false) if !deadline.has_passed() => started = Play::start(compiled, fresh_seed()),
            Ok(_) => break,
            Err(fault) => started = Output::silent(Err(fault)),
        }
    }
    printed.append(&mut started.printed);
    Output { printed, ..started }
}

/// After the deadline, a start that the judge accepts gets the benefit of the doubt.
fn is_fair(start: &Game, deadline: &Deadline) -> Result<bool, Diagnostic> {
    let Some(fair_start) = &start.rules().fair_start else { return Ok(true) };
    if let Some(judge) = &fair_start.judge
        && !start.with_read_only_scripts(|read_only_scripts| read_only_scripts.ask_whether(judge)).result?
    {
        return Ok(false);
    }
    let moves = moves_of(start);
    // Enough to try every move at every tick. More would stall the frame in which a game is dealt.
    let mut search = Search { ticks_left: moves.len() * fair_start.survive, moves, deadline };
    Ok(search.can_last(start, fair_start.survive))
}

/// Each key of the first player's, or else none.
fn moves_of(game: &Game) -> Vec<Input> {
    let actions = game.rules().actions.iter_enumerated().filter(|(_, action)| action.gesture.is_none());
    let press = |(action, _)| Input::pressing(Button { player: Player(0), action });
    let moves: Vec<Input> = actions.map(press).collect();
    if moves.is_empty() { vec![Input::default()] } else { moves }
}

struct Search<'a> {
    moves: Vec<Input>,
    ticks_left: usize,
    deadline: &'a Deadline<'a>,
}

impl Search<'_> {
    fn can_last(&mut self, game: &Game, ticks: usize) -> bool {
        if ticks == 0 || game.is_over() || game.offer().is_some() || self.deadline.has_passed() {
            return game.state().outcome() != Outcome::Lost;
        }
        for input in self.moves.clone() {
            let Some(left) = self.ticks_left.checked_sub(1) else { return false };
            self.ticks_left = left;
            let mut next = Game::resume(game.compiled(), game.state().clone());
            // A script's fault is left for the game itself to meet and show.
            if next.tick(input).result.is_err() || self.can_last(&next, ticks - 1) {
                return true;
            }
        }
        false
    }
}
