//! Draws the panel beside the board: the level's size, the review's results, and the level's number.

use super::layout::{BOT_SECTION, LEVELS_SECTION, SIDE, SIZE_SECTION, review_section};
use super::view::EditorView;
use crate::app::widgets::{ACCENT, WARNING};
use crate::edit::{LevelProblem, SaveTarget, Solvability, WinRate};
use crate::pack::{Align, Colour};
use crate::source::{Diagnostic, show_path};
use crate::view::{DrawList, PanelLine, Rect};

const MAX_LISTED_PROBLEMS: usize = 8;

pub fn draw_side_panel(view: EditorView, list: &mut DrawList) {
    let size = format!("SIZE {} x {}", view.canvas.preview().width(), view.canvas.preview().height());
    list.text((SIDE.x, SIZE_SECTION.y), Align::Left, 1, Colour::MUTED, &size);
    if let Some(win_rate) = view.review.win_rate() {
        let below_button = Rect { y: BOT_SECTION.y + 28, height: BOT_SECTION.height - 28, ..BOT_SECTION };
        PanelLine::draw_in(&[win_rate_line(win_rate)], list, below_button);
    }
    let mut lines = view.rules_error.map_or_else(|| verdict_lines(view), rules_error_lines);
    lines.extend(save_target_lines(view));
    lines.extend(problem_lines(view.review.problems()));
    PanelLine::draw_in(&lines, list, review_section(view.is_collection()));
    if view.is_collection() {
        let heading = format!("LEVEL {} OF {}", view.document.level() + 1, view.document.version().level_count());
        list.text((SIDE.x, LEVELS_SECTION.y), Align::Left, 1, Colour::MUTED, &heading);
        view.level_scroll.draw(list, view.document.version().level_count());
    }
}

fn verdict_lines(view: EditorView) -> Vec<PanelLine> {
    let can_be_won = |moves: u64, remark: &str| {
        let noun = if moves == 1 { "move" } else { "moves" };
        ("Can be won", ACCENT, format!("in {moves} {noun}{remark}"))
    };
    let (verdict, colour, detail) = match view.review.solvability() {
        None if view.review.has_errors() => ("Not playable yet", Colour::FAULT, String::new()),
        None if view.review.problems().is_empty() => ("Ready to play", ACCENT, String::new()),
        None => ("Has warnings", WARNING, String::new()),
        Some(Solvability::Searching) => ("Solving...", Colour::WHITE, String::new()),
        Some(&Solvability::Improving(moves)) => can_be_won(moves, "; looking for fewer..."),
        Some(&Solvability::AtMost(moves)) => can_be_won(moves, ", and perhaps in fewer"),
        Some(&Solvability::Exactly(moves)) => can_be_won(moves, ", and no fewer"),
        Some(Solvability::Unsolvable) => ("Cannot be won", Colour::FAULT, String::new()),
        Some(Solvability::Unknown) => ("No answer", WARNING, "`gridling solve` can try for longer".to_owned()),
        Some(Solvability::Failed(error)) => ("A script failed", Colour::FAULT, message_with_location(error)),
    };
    vec![PanelLine::large(verdict, colour), PanelLine::left(&detail, Colour::WHITE), PanelLine::gap()]
}

fn save_target_lines(view: EditorView) -> Vec<PanelLine> {
    let text = match (view.saved_copy, view.document.target()) {
        (Some(copy), _) => format!("Your copy is {}. The menu has it under Map.", show_path(copy)),
        (None, SaveTarget::NoFile { .. }) if view.document.is_new() => {
            "This game makes its own boards. Saving writes this one as a map.".to_owned()
        }
        (None, SaveTarget::NoFile { .. }) => "This map is in no file of yours, so saving makes a copy.".to_owned(),
        (None, SaveTarget::File(_)) => return Vec::new(),
    };
    vec![PanelLine::left(&text, Colour::MUTED), PanelLine::gap()]
}

fn rules_error_lines(error: &Diagnostic) -> Vec<PanelLine> {
    let cause = PanelLine::left(&message_with_location(error), Colour::FAULT);
    vec![PanelLine::large("The rules fail", Colour::FAULT), cause, PanelLine::gap()]
}

fn message_with_location(error: &Diagnostic) -> String {
    error.span.as_ref().map_or(error.message.clone(), |span| format!("{} ({span})", error.message))
}

fn win_rate_line(win_rate: &WinRate) -> PanelLine {
    let WinRate { bot, played, won, .. } = win_rate;
    match &win_rate.error {
        Some(error) => PanelLine::left(&format!("The {bot} bot stopped: {}", error.message), Colour::FAULT),
        None if win_rate.is_done() => PanelLine::left(&format!("The {bot} bot won {won} of {played} games."), ACCENT),
        None => PanelLine::left(&format!("The {bot} bot won {won} of {played} so far..."), Colour::WHITE),
    }
}

/// The colour and sign that mark an error or a warning, both in the list and on the board.
pub fn problem_style(problem: &LevelProblem) -> (Colour, &'static str) {
    if problem.is_error { (Colour::FAULT, "x") } else { (WARNING, "!") }
}

fn problem_lines(problems: &[LevelProblem]) -> Vec<PanelLine> {
    let mut lines = Vec::new();
    for problem in problems.iter().take(MAX_LISTED_PROBLEMS) {
        let (colour, sign) = problem_style(problem);
        let location = problem.cell.map(|cell| format!("{},{}: ", cell.x, cell.y)).unwrap_or_default();
        lines.extend([PanelLine::left(&format!("{sign} {location}{}", problem.message), colour), PanelLine::gap()]);
    }
    if problems.len() > MAX_LISTED_PROBLEMS {
        lines.push(PanelLine::left(&format!("and {} more", problems.len() - MAX_LISTED_PROBLEMS), Colour::MUTED));
    }
    lines
}
