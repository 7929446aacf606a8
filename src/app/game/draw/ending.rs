//! The lines that the end screen adds to a game's outcome: results, the score of a duel, and praise for the last level.

use crate::app::game::save::Progress;
use crate::app::game::state::Status;
use crate::pack::Colour;
use crate::play::{BestResult, Play, UnrankedReason};
use crate::view::{HudRecords, PanelLine};
use crate::world::Outcome;

pub fn ending_remarks(play: &Play, status: &Status, progress: &Progress, records: &HudRecords) -> Vec<PanelLine> {
    let game = play.game();
    let accent = game.rules().presentation.window.accent;
    let mut remarks = Vec::new();
    if status.is_duel {
        let [won, lost] = [Outcome::Won, Outcome::Lost].map(|outcome| records.count_rounds(outcome, game));
        remarks.push(PanelLine::centred(&format!("Rounds: {won} - {lost}"), accent));
    } else if progress.is_enabled()
        && let Some(result) = BestResult::of(game)
    {
        if progress.is_new_best() {
            remarks.push(PanelLine::centred(&format!("A new best result: {}", result.summary()), accent));
        } else if let Some(unranked) = play.unranked_reason() {
            let cause = match unranked {
                UnrankedReason::RulesEdited if game.rules().is_exported => "Game updated",
                UnrankedReason::RulesEdited => "Rules edited",
                UnrankedReason::Hinted => "Hints used",
                UnrankedReason::LossUndone => "Loss undone",
                UnrankedReason::NothingPlayed => "No move made",
            };
            remarks.push(PanelLine::centred(&format!("{cause}: no best result"), Colour::MUTED));
        } else if let Some(best) = progress.best() {
            let comparison = format!("This game: {}. Best: {}", result.summary(), best.summary());
            remarks.push(PanelLine::centred(&comparison, Colour::MUTED));
        }
    }
    if status.has_won_last_level {
        let levels = game.setup().level_count();
        remarks.push(PanelLine::centred(&format!("That was the last of {levels} levels. Well done!"), accent));
    }
    remarks
}
