//! Says how a game is being shown, such as "Replay" or "Speed ×2". A screen with no footer shows this in badges.

use super::overlay::Overlay;
use crate::app::game::state::{Pace, Pause, Status};
use crate::app::widgets::{ButtonRows, CommandButtons};
use crate::pack::{Colour, Command};
use crate::view::{MessageBox, Rect, TextStyle, minutes_and_seconds};

/// A few words for each thing that is unusual about how the game runs at `tick`. There are none in ordinary play.
pub fn status_words(status: &Status, pace: &Pace, tick: u64) -> Vec<String> {
    let mut words = Vec::new();
    if status.is_replay {
        words.push("Replay".to_owned());
    } else if status.is_played_by_bot {
        words.push("Bot".to_owned());
    }
    words.extend(pace.speed_label().map(|speed| format!("Speed {speed}")));
    let moment = if status.is_real_time { minutes_and_seconds(tick) } else { format!("Turn {tick}") };
    match status.winding {
        Some(Command::Rewind) => words.push(format!("‹‹ {moment}")),
        Some(Command::Forward) => words.push(format!("{moment} ››")),
        _ if status.pause == Pause::Quiet && (status.is_touch || status.is_exported || !status.is_real_time) => {
            words.push(moment)
        }
        _ if status.pause == Pause::Quiet => words.push(format!("Tick {tick}")),
        _ => {}
    }
    words
}

/// Draws `words` at the top of the board, with a button that goes back from the timeline, and one that resets the view
/// if the player has zoomed. A page with a direction pad has a button of its own for the view.
pub fn draw_badges(overlay: &mut Overlay, words: &[String], is_zoomed: bool, has_back_button: bool) {
    let (stage, board) = (overlay.scene.frame.stage, overlay.scene.board.area());
    let has_view_button = is_zoomed && overlay.scene.game.rules().actions.iter().all(|action| action.way.is_none());
    let mut draw_button = |command, label, x| {
        let button = CommandButtons::new([(command, label)], overlay.keys);
        let (width, height) = button.size(ButtonRows::One, &overlay.list.shaper);
        let area = overlay.placer.place(Rect::new(x, stage.y, width, height).kept_within(stage), &[], &[board]);
        let accent = overlay.accent();
        overlay.hotspots.extend(button.draw(overlay.list, area, ButtonRows::One, accent, overlay.mouse));
    };
    if has_back_button {
        draw_button(Command::Menu, "back", stage.x);
    }
    if has_view_button {
        draw_button(Command::ResetView, "usual view", stage.right());
    }
    if !words.is_empty() {
        let text = words.join(" · ");
        let badge = MessageBox { text: &text, style: TextStyle::SMALL.bold().centred(), border: Colour::MUTED };
        overlay.draw_message(&badge, (stage.centre().0, stage.y), &[], &[]);
    }
}
