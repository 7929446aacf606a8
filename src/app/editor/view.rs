//! Draws the editor from a read-only view of it: the whole window, then the board, then the side panel.

use std::path::Path;

use super::camera::{BoardTransform, EditorCamera};
use super::keys::hint_for;
use super::layout::{
    BOARD, BOT_SECTION, FOOTER, HEADER, HEIGHT, LEVELS_SECTION, SIDE, SIZE_SECTION, WIDTH, buttons, review_section,
};
use super::palette_list::{PaletteList, draw_character};
use crate::app::widgets::{ACCENT, BACKGROUND, RAISED, ScrollBar, WARNING};
use crate::edit::{
    Document, EditorAssets, LevelCanvas, LevelProblem, LevelReview, MISSING_CELL, Palette, SaveTarget, Solvability,
    Tool, WinRate, cells_of,
};
use crate::pack::{Align, Colour, Font, GLYPH_HEIGHT, GLYPH_WIDTH};
use crate::source::{Diagnostic, show_path};
use crate::view::{DrawList, OldText, PanelLine, Rect, ellipsise, text_width};

const BOARD_BACKGROUND: Colour = Colour::hex(0x090b12);
const GRID_LINES: Colour = Colour::hex(0x808080);
/// The smallest cell, in pixels, that has room for grid lines and for a character.
const MIN_DETAILED_CELL_SIZE: i32 = 12;
/// The header shortens the file's name and the game's title to this many characters each.
const NAME_COLUMNS: i32 = 31;
const MAX_LISTED_PROBLEMS: usize = 8;

/// Read-only access to the editor's components, for drawing and for finding what is under the mouse.
#[derive(Clone, Copy)]
pub struct EditorView<'a> {
    pub assets: &'a EditorAssets,
    /// Why the latest reload of the rules failed.
    pub rules_error: Option<&'a Diagnostic>,
    pub document: &'a Document,
    pub canvas: &'a LevelCanvas,
    pub camera: &'a EditorCamera,
    pub palette: &'a PaletteList,
    pub level_scroll: &'a ScrollBar,
    pub review: &'a LevelReview,
    /// The copy that was saved in place of the map that was opened.
    pub saved_copy: Option<&'a Path>,
}

impl EditorView<'_> {
    /// Whether a map file of this game can hold many levels.
    pub fn is_collection(self) -> bool {
        self.assets.rules().map.levels.is_some()
    }
}

pub fn draw_editor(view: EditorView, surface: crate::view::Surface, mouse: Option<(i32, i32)>) -> DrawList {
    let mut list = DrawList::new(surface, BACKGROUND, &view.assets.render_assets.shaper);
    list.fill(HEADER, RAISED);
    list.fill(FOOTER, RAISED);
    list.old_text(
        (108, 4),
        Align::Left,
        2,
        Colour::WHITE,
        &ellipsise(&view.document.target().file_name(), NAME_COLUMNS),
    );
    let colour = if view.document.has_unsaved_work() { ACCENT } else { Colour::MUTED };
    let subtitle = format!("{}: {}", ellipsise(&view.assets.rules().title, NAME_COLUMNS), file_status(view));
    list.old_text((108, 26), Align::Left, 1, colour, &subtitle);
    view.palette.draw(&mut list, view.canvas.ink(), view.assets, mouse);
    draw_board(view, &mut list);
    draw_side_panel(view, &mut list);
    let mut hint = None;
    for (button, command) in buttons(view) {
        button.draw(&mut list, mouse);
        if mouse.is_some_and(|point| button.area.contains(point)) {
            hint = hint_for(command);
        }
    }
    draw_footer(view, &mut list, &hint.unwrap_or_else(|| format!("{}  H help", tool_hint(view.canvas))));
    list
}

fn file_status(view: EditorView) -> &'static str {
    if view.document.has_unsaved_work() {
        "unsaved changes"
    } else if view.document.is_new() {
        "a new file"
    } else {
        "no unsaved changes"
    }
}

fn draw_footer(view: EditorView, list: &mut DrawList, hint: &str) {
    let cursor = view.canvas.cursor();
    let contents = Palette::new(view.assets.rules()).name_of(view.canvas.preview().get(cursor).unwrap_or(MISSING_CELL));
    let mut text = format!("{},{} {contents}", cursor.x, cursor.y);
    if let Some(problem) = view.review.problems().iter().find(|problem| problem.cell == Some(cursor)) {
        text += &format!(": {}", problem.message);
    }
    let columns = (WIDTH - text_width(hint, 1)) / GLYPH_WIDTH - 6;
    list.old_text((8, FOOTER.y + 5), Align::Left, 1, Colour::WHITE, &ellipsise(&text, columns));
    list.old_text((WIDTH - 8, FOOTER.y + 5), Align::Right, 1, Colour::MUTED, hint);
}

fn tool_hint(canvas: &LevelCanvas) -> &'static str {
    match canvas.tool() {
        _ if canvas.needs_second_press() && canvas.held_by().is_none() => "Click or Space finishes  Esc cancels",
        Tool::Paint | Tool::Fill => "Click or Space paints  Right-click erases",
        Tool::Erase => "Click or Space erases the top layer",
        Tool::Pick => "Click or Space picks",
        Tool::Line | Tool::Rectangle | Tool::Block => "Drag, or press Space at each end",
        Tool::Select => "Drag to select, drag again to move  Ctrl+C copies",
    }
}

fn draw_board(view: EditorView, list: &mut DrawList) {
    let transform = view.camera.transform(view.canvas.grid());
    let cells = transform.cells_in_view(view.canvas.preview());
    let palette = Palette::new(view.assets.rules());
    list.fill(BOARD, BOARD_BACKGROUND);
    list.clipped(BOARD, |list| {
        view.assets.sketch().draw(list, transform.area_of(cells), transform.cell_size, |cell| {
            palette.kinds_of(view.canvas.preview().get(cell.offset((cells.x, cells.y))).unwrap_or(MISSING_CELL))
        });
        draw_characters(view, list, transform, &palette);
        draw_grid_lines(view, list, transform);
        draw_marks(view, list, transform);
    });
}

/// Writes the character over each cell whose picture does not identify it, and tints those that the legend lacks.
fn draw_characters(view: EditorView, list: &mut DrawList, transform: BoardTransform, palette: &Palette) {
    for cell in cells_of(transform.cells_in_view(view.canvas.preview())) {
        let character = view.canvas.preview().get(cell).unwrap_or(MISSING_CELL);
        let area = transform.rect_of(cell);
        if !palette.rules.map.knows(character) {
            list.fill(area, Colour::ERROR.faded(0.35));
        } else if !view.palette.is_lookalike(character) {
            continue;
        }
        if character != MISSING_CELL && transform.cell_size >= MIN_DETAILED_CELL_SIZE {
            draw_character(list, character, area.centre());
        }
    }
}

fn draw_grid_lines(view: EditorView, list: &mut DrawList, transform: BoardTransform) {
    let area = transform.area_of(transform.cells_in_view(view.canvas.preview()));
    if transform.cell_size >= MIN_DETAILED_CELL_SIZE {
        for x in (area.x..area.x + area.width).step_by(transform.cell_size as usize).skip(1) {
            list.fill(Rect { x, width: 1, ..area }, GRID_LINES.faded(0.25));
        }
        for y in (area.y..area.y + area.height).step_by(transform.cell_size as usize).skip(1) {
            list.fill(Rect { y, height: 1, ..area }, GRID_LINES.faded(0.25));
        }
    }
    let whole = transform.area_of(view.canvas.preview().bounds());
    list.outline(whole, GRID_LINES.faded(0.6));
    let (x, y) = whole.centre();
    if view.canvas.mirror().flips_x {
        list.fill(Rect { x, width: 1, ..area }, ACCENT);
    }
    if view.canvas.mirror().flips_y {
        list.fill(Rect { y, height: 1, ..area }, ACCENT);
    }
}

fn draw_marks(view: EditorView, list: &mut DrawList, transform: BoardTransform) {
    // Errors come first in the list, and are drawn last so that they lie on top.
    for problem in view.review.problems().iter().rev() {
        let Some(area) = problem.cell.map(|cell| transform.rect_of(cell)) else { continue };
        let (colour, sign) = problem_style(problem);
        list.fill(area, colour.faded(0.3));
        list.outline(area, colour);
        list.outline(area.grown(1), colour);
        if transform.cell_size >= MIN_DETAILED_CELL_SIZE {
            list.fill(Rect::new(area.x, area.y, 8, GLYPH_HEIGHT), colour);
            list.old_text((area.x + 1, area.y), Align::Left, 1, BOARD_BACKGROUND, sign);
        }
    }
    if let Some(area) = view.canvas.selection().map(|cells| transform.area_of(cells)) {
        list.fill(area, ACCENT.faded(0.15));
        list.outline(area, ACCENT);
    }
    let cursor = transform.rect_of(view.canvas.cursor());
    list.outline(cursor.grown(1), BOARD_BACKGROUND);
    list.outline(cursor, Colour::WHITE);
}

fn draw_side_panel(view: EditorView, list: &mut DrawList) {
    let size = format!("SIZE {} x {}", view.canvas.preview().width(), view.canvas.preview().height());
    list.old_text((SIDE.x, SIZE_SECTION.y), Align::Left, 1, Colour::MUTED, &size);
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
        list.old_text((SIDE.x, LEVELS_SECTION.y), Align::Left, 1, Colour::MUTED, &heading);
        view.level_scroll.draw(list, view.document.version().level_count());
    }
}

fn verdict_lines(view: EditorView) -> Vec<PanelLine> {
    let can_be_won = |moves: u64, remark: &str| {
        let noun = if moves == 1 { "move" } else { "moves" };
        ("Can be won", ACCENT, format!("in {moves} {noun}{remark}"))
    };
    let (verdict, colour, detail) = match view.review.solvability() {
        None if view.review.has_errors() => ("Not playable yet", Colour::ERROR, String::new()),
        None if view.review.problems().is_empty() => ("Ready to play", ACCENT, String::new()),
        None => ("Has warnings", WARNING, String::new()),
        Some(Solvability::Searching) => ("Solving...", Colour::WHITE, String::new()),
        Some(&Solvability::Improving(moves)) => can_be_won(moves, "; looking for fewer..."),
        Some(&Solvability::AtMost(moves)) => can_be_won(moves, ", and perhaps in fewer"),
        Some(&Solvability::Exactly(moves)) => can_be_won(moves, ", and no fewer"),
        Some(Solvability::Unsolvable) => ("Cannot be won", Colour::ERROR, String::new()),
        Some(Solvability::Unknown) => ("No answer", WARNING, "`gridling solve` can try for longer".to_owned()),
        Some(Solvability::Failed(error)) => ("A script failed", Colour::ERROR, message_with_location(error)),
    };
    vec![PanelLine::large(verdict, colour), PanelLine::left(&detail, Colour::WHITE), PanelLine::gap()]
}

fn save_target_lines(view: EditorView) -> Vec<PanelLine> {
    let text = match (view.saved_copy, view.document.target()) {
        (Some(copy), _) => format!("Your copy is {}. The menu has it under Map.", show_path(copy)),
        (None, SaveTarget::NoFile { .. }) if view.document.is_new() => {
            "This game makes its own boards. Saving writes this one as a map.".to_owned()
        }
        (None, SaveTarget::NoFile { .. }) => "This is not your own map file, so saving makes a copy.".to_owned(),
        (None, SaveTarget::File(_)) => return Vec::new(),
    };
    vec![PanelLine::left(&text, Colour::MUTED), PanelLine::gap()]
}

fn rules_error_lines(error: &Diagnostic) -> Vec<PanelLine> {
    let cause = PanelLine::left(&message_with_location(error), Colour::ERROR);
    vec![PanelLine::large("The rules fail", Colour::ERROR), cause, PanelLine::gap()]
}

fn message_with_location(error: &Diagnostic) -> String {
    error.span.as_ref().map_or(error.message.clone(), |span| format!("{} ({span})", error.message))
}

fn win_rate_line(win_rate: &WinRate) -> PanelLine {
    let WinRate { bot, played, won, .. } = win_rate;
    match &win_rate.error {
        Some(error) => PanelLine::left(&format!("The {bot} bot stopped: {}", error.message), Colour::ERROR),
        None if win_rate.is_done() => PanelLine::left(&format!("The {bot} bot won {won} of {played} games."), ACCENT),
        None => PanelLine::left(&format!("The {bot} bot won {won} of {played} so far..."), Colour::WHITE),
    }
}

/// The colour and sign that mark an error or a warning, both in the list and on the board.
fn problem_style(problem: &LevelProblem) -> (Colour, &'static str) {
    if problem.is_error { (Colour::ERROR, "x") } else { (WARNING, "!") }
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
