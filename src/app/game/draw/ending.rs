//! What the end screen adds to a game's outcome: its rank, the score of a duel, praise for the last level, and buttons.

use super::key_hints::ending_commands;
use super::overlay::Overlay;
use crate::app::game::save::Progress;
use crate::app::game::state::Status;
use crate::app::widgets::{ButtonRows, CommandButtons, STAR_COLOUR};
use crate::pack::Colour;
use crate::play::{BestResult, Play, describe_par, stars_just_won};
use crate::source::ordinal;
use crate::view::{EndScreenExtras, HudRecords, PanelLine, Rect};
use crate::world::Outcome;

/// Draws the end screen with its buttons, and returns the part of the footer that it leaves free.
pub fn draw_ending(overlay: &mut Overlay, status: &Status, remarks: &[PanelLine]) -> Rect {
    let (buttons, shaper) = (CommandButtons::new(ending_commands(status), overlay.keys), overlay.list.shaper.clone());
    let rows_in = |width: i32| {
        let fits = |rows: &ButtonRows| buttons.size(*rows, &shaper).0 <= width;
        [ButtonRows::One, ButtonRows::Two].into_iter().find(fits).unwrap_or(ButtonRows::UnderMain(2))
    };
    let buttons_size = |max_width: i32| {
        let (width, height) = buttons.size(rows_in(max_width), &shaper);
        (width.min(max_width), height)
    };
    let extras = EndScreenExtras { remarks, buttons_size: &buttons_size };
    let room = overlay.scene.draw_end_screen(overlay.list, extras, &overlay.placer);
    if let Some(area) = room.buttons {
        let accent = overlay.accent();
        overlay.hotspots.extend(buttons.draw(overlay.list, area, rows_in(area.width), accent, overlay.mouse));
    }
    overlay.panel = room.panel;
    room.footer
}

pub fn ending_remarks(play: &Play, status: &Status, progress: &Progress, records: &HudRecords) -> Vec<PanelLine> {
    let game = play.game();
    let accent = game.rules().presentation.window.accent;
    let mut remarks = Vec::new();
    if let Some(((par, _), stars)) = stars_just_won(game).zip(records.stars.won)
        && !(progress.is_enabled() && game.rules().presentation.has_screen_for_stars())
    {
        remarks.push(PanelLine::centred(&format!("{}  {}", stars.text(), describe_par(par)), STAR_COLOUR));
    }
    if status.is_duel {
        let [won, lost] = [Outcome::Won, Outcome::Lost].map(|outcome| records.count_rounds(outcome, game));
        remarks.push(PanelLine::centred(&format!("Rounds: {won} - {lost}"), accent));
    } else if progress.is_enabled()
        && let Some(result) = BestResult::of(game)
    {
        if let Some(unranked) = play.unranked_reason() {
            let cause = unranked.text(game.rules());
            let text = match records.stars.note() {
                Some(note) => format!("{note} and no best result"),
                None => format!("{cause}: no best result"),
            };
            remarks.push(PanelLine::centred(&text, Colour::MUTED));
        } else if let Some(best) = progress.best() {
            let (result, best) = (result.summary(), best.summary());
            remarks.push(match records.rank {
                Some(1) => PanelLine::centred(&format!("A new best result: {result}"), accent),
                Some(rank) if result == best => {
                    PanelLine::centred(&format!("{} place: {result}, equal to your best", ordinal(rank)), accent)
                }
                Some(rank) => PanelLine::centred(&format!("{} place: {result}. Best: {best}", ordinal(rank)), accent),
                None => PanelLine::centred(&format!("This game: {result}. Best: {best}"), Colour::MUTED),
            });
        }
    }
    if status.has_won_last_level {
        let levels = game.setup().level_count();
        remarks.push(PanelLine::centred(&format!("That was the last of {levels} levels. Well done!"), accent));
    }
    remarks
}
