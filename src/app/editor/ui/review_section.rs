//! Puts the review of the level into words: the verdict, the problems, and how often a bot wins.

use super::metrics::{CAPTION, MAX_TEXT_CHARACTERS};
use super::pane::Item;
use super::pane_builder::PaneBuilder;
use crate::app::editor::commands::EditorCommand;
use crate::app::editor::state::EditorView;
use crate::app::widgets::{ACCENT, WARNING};
use crate::edit::{LevelProblem, SaveTarget, Solvability, WinRate};
use crate::pack::Colour;
use crate::source::{Diagnostic, printable, show_path};
use crate::view::{Rect, TextStyle};

const MAX_LISTED_PROBLEMS: usize = 50;
/// The space around a problem's text, within its card.
const CARD_PADDING: (i32, i32) = (10, 7);

/// The review's summary, such as "Can be won" with the detail "in 12 moves, and no fewer".
pub struct ReviewVerdict {
    pub headline: &'static str,
    pub colour: Colour,
    detail: String,
}

impl ReviewVerdict {
    pub fn of(view: EditorView) -> ReviewVerdict {
        if let Some(error) = view.rules_error {
            return ReviewVerdict { headline: "The rules fail", colour: Colour::ERROR, detail: with_location(error) };
        }
        let can_be_won = |moves: u64, remark: &str| {
            let noun = if moves == 1 { "move" } else { "moves" };
            ("Can be won", ACCENT, format!("in {moves} {noun}{remark}"))
        };
        let (headline, colour, detail) = match view.review.solvability() {
            None if view.review.has_errors() => ("Not playable yet", Colour::ERROR, String::new()),
            None if view.review.problems().is_empty() => ("Ready to play", ACCENT, String::new()),
            None => ("Has warnings", WARNING, String::new()),
            Some(Solvability::Searching) => ("Solving…", Colour::WHITE, String::new()),
            Some(&Solvability::Improving(moves)) => can_be_won(moves, "; looking for fewer…"),
            Some(&Solvability::AtMost(moves)) => can_be_won(moves, ", and perhaps in fewer"),
            Some(&Solvability::Exactly(moves)) => can_be_won(moves, ", and no fewer"),
            Some(Solvability::Unsolvable) => ("Cannot be won", Colour::ERROR, String::new()),
            Some(Solvability::Unknown) => ("No answer", WARNING, "`gridling solve` can try for longer".to_owned()),
            Some(Solvability::Failed(error)) => ("A script failed", Colour::ERROR, with_location(error)),
        };
        ReviewVerdict { headline, colour, detail }
    }
}

fn with_location(error: &Diagnostic) -> String {
    let message = printable(&error.message, MAX_TEXT_CHARACTERS);
    error.span.as_ref().map_or(message.clone(), |span| format!("{message} ({span})"))
}

/// The colour that marks an error or a warning, both in the review and on the board.
pub fn problem_colour(is_error: bool) -> Colour {
    if is_error { Colour::ERROR } else { WARNING }
}

/// The part of a problem's card that holds its text.
pub fn problem_text_area(card: Rect) -> Rect {
    card.inset(CARD_PADDING.0, CARD_PADDING.1)
}

pub fn add_review(pane: &mut PaneBuilder) {
    let (view, text) = (pane.view, pane.metrics.text);
    let verdict = ReviewVerdict::of(view);
    pane.label(verdict.headline, TextStyle::HEADING.coloured(verdict.colour));
    if !verdict.detail.is_empty() {
        pane.paragraph(&verdict.detail, text);
    }
    pane.end_section();
    let problems = view.review.problems();
    for problem in problems.iter().take(MAX_LISTED_PROBLEMS) {
        add_problem(pane, problem);
    }
    if problems.len() > MAX_LISTED_PROBLEMS {
        pane.label(&format!("and {} more", problems.len() - MAX_LISTED_PROBLEMS), CAPTION);
    }
    pane.end_section();
    pane.buttons(&[EditorCommand::AskBot]);
    if let Some((result, colour)) = view.review.win_rate().map(describe_win_rate) {
        pane.paragraph(&printable(&result, MAX_TEXT_CHARACTERS), text.coloured(colour));
    }
    pane.end_section();
    add_save_target(pane);
}

fn add_problem(pane: &mut PaneBuilder, problem: &LevelProblem) {
    let (is_error, cell) = (problem.is_error, problem.cells.first().copied());
    let location = match problem.cells[..] {
        [cell] => format!(" at {},{}", cell.x, cell.y),
        _ => String::new(),
    };
    let message = printable(&problem.message, MAX_TEXT_CHARACTERS);
    let text = format!("{}{location}: {message}", if is_error { "Error" } else { "Warning" });
    let height = pane.text_height(&text, pane.metrics.text, pane.width - 2 * CARD_PADDING.0) + 2 * CARD_PADDING.1;
    pane.row(height.max(pane.metrics.control_height), Item::Problem { text, is_error, cell });
}

fn describe_win_rate(win_rate: &WinRate) -> (String, Colour) {
    let WinRate { bot, played, won, .. } = win_rate;
    match &win_rate.error {
        Some(error) => (format!("The {bot} bot stopped: {}", error.message), Colour::ERROR),
        None if win_rate.is_done() => (format!("The {bot} bot won {won} of {played} games."), ACCENT),
        None => (format!("The {bot} bot won {won} of {played} so far…"), Colour::WHITE),
    }
}

/// Says where saving writes the map.
fn add_save_target(pane: &mut PaneBuilder) {
    let document = pane.view.document;
    let note = match document.target() {
        SaveTarget::Untitled => "Saving asks for a name, and puts this map in your maps.",
        SaveTarget::NoFile { .. } if document.is_new() => {
            "This game makes its own boards. Saving puts this one in your maps."
        }
        SaveTarget::NoFile { .. } => "This is not your own map file, so saving makes a copy in your maps.",
        SaveTarget::File(path) => {
            pane.paragraph(&printable(&format!("The file is {}:", pane.view.location), MAX_TEXT_CHARACTERS), CAPTION);
            &show_path(path)
        }
    };
    pane.paragraph(&printable(note, MAX_TEXT_CHARACTERS), CAPTION);
}
