//! The score table of the game on screen: its rows for the HUD, and the new score that awaits the player's initials.

use crate::app::game::state::Status;
use crate::app::screen::AppContext;
use crate::play::{Initials, Play, Results, Score, ScoreTable};
use crate::view::ScoreRow;

/// The player is asked for initials after this many frames, even if the end screen has not appeared by then.
const MAX_FRAMES_BEFORE_PROMPT: u32 = 240;

pub struct Scoreboard {
    /// The scores so far on the game's map and settings.
    table: ScoreTable,
    rows: Vec<ScoreRow>,
    /// For how many frames a new score has been waiting for the prompt that asks for initials.
    frames_unsigned: Option<u32>,
}

impl Scoreboard {
    pub fn read(play: &Play, context: &mut AppContext) -> Scoreboard {
        let table = results(play, context).of_game(play.game().setup());
        let table = context.warn_if_err(table).unwrap_or_default();
        let row = |score: &Score| ScoreRow { initials: score.initials.as_str().into(), result: score.result.summary() };
        Scoreboard { rows: table.scores.iter().map(row).collect(), table, frames_unsigned: None }
    }

    pub fn table(&self) -> &ScoreTable {
        &self.table
    }

    pub fn rows(&self) -> &[ScoreRow] {
        &self.rows
    }

    /// Reads the table again after an ending has been recorded. If that has earned a place, it may need initials.
    pub fn after_ending(&mut self, play: &Play, context: &mut AppContext) {
        let had_place = self.table.rank_of(play).is_some();
        *self = Scoreboard::read(play, context);
        let is_unsigned = self.table.rank_of(play).is_some_and(|rank| self.rows[rank - 1].initials.is_empty());
        if is_unsigned && !had_place && play.game().rules().best.as_ref().is_some_and(|best| best.has_initials) {
            self.frames_unsigned = Some(0);
        }
    }

    /// Whether the prompt for initials is about to open. Until it has, no key may restart or leave the game.
    pub fn awaits_prompt(&self) -> bool {
        self.frames_unsigned.is_some()
    }

    /// Counts a frame. When it is time to ask for initials, returns the score that needs them, with its rank.
    pub fn take_unsigned(&mut self, play: &Play, status: &Status) -> Option<(usize, Score)> {
        let frames = self.frames_unsigned.take()?;
        if !status.shows_ending && !status.is_stopped && frames < MAX_FRAMES_BEFORE_PROMPT {
            self.frames_unsigned = Some(frames + 1);
            return None;
        }
        let rank = self.table.rank_of(play)?;
        Some((rank, self.table.scores[rank - 1].clone()))
    }

    /// Adds initials to a score that is in the table already.
    pub fn sign(&mut self, score: &Score, initials: Initials, play: &Play, context: &mut AppContext) {
        let signed = results(play, context).sign(play.game().setup(), score, initials);
        context.warn_if_err(signed);
        *self = Scoreboard::read(play, context);
    }
}

pub fn results(play: &Play, context: &AppContext) -> Results {
    Results::of(&context.store, &play.game().setup().rules)
}
