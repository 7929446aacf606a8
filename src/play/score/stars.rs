//! Works out stars from results. Stars are never stored, so they cannot disagree with the score tables.

use super::best_result::BestResult;
use super::table::ScoreTable;
use crate::game::Game;
use crate::pack::{Par, Stars};
use crate::view::minutes_and_seconds;
use crate::world::TICKS_PER_SECOND;

/// The stars that a level's record is worth. A win that has set no score, as after a hint, is worth one.
pub fn stars_of_record(record: &ScoreTable, par: Par) -> Stars {
    let wins = record.scores.iter().map(|score| &score.result).filter(|result| result.is_a_win());
    let best = wins.map(|result| par.stars_for(result.ranked_value())).max();
    best.unwrap_or(if record.is_solved { Stars::ONE } else { Stars::NONE })
}

/// The par of the level that the latest tick has won, and the stars that its result is worth.
pub fn stars_just_won(game: &Game) -> Option<(Par, Stars)> {
    let par = game.setup().par_of_level(game.level_just_won()?)?;
    Some((par, par.stars_for(BestResult::of_cleared_level(game).ranked_value())))
}

/// A par in a player's words, such as "Par 7" or "Par 1:30".
pub fn describe_par(par: Par) -> String {
    match u64::try_from(par.value) {
        Ok(seconds) if par.rules.is_in_seconds => {
            format!("Par {}", minutes_and_seconds(seconds.saturating_mul(TICKS_PER_SECOND.into())))
        }
        _ => format!("Par {}", par.value),
    }
}
