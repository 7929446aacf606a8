//! Checks a level as it is drawn, against the legend, the file's format and the game's `validate`.

use std::sync::Arc;

use crate::edit::assets::EditorAssets;
use crate::edit::document::{Document, ReadBack};
use crate::edit::painting::{CharGrid, MISSING_CELL, Palette};
use crate::game::Game;
use crate::pack::Rules;
use crate::play::LoadOptions;
use crate::source::{Diagnostic, Report, Span, TextFile};
use crate::world::Cell;

/// An error or warning about a level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LevelProblem {
    pub is_error: bool,
    pub message: String,
    /// The cells to mark. There are none if the problem is with the whole level.
    pub cells: Vec<Cell>,
}

/// The result of checking a level.
#[derive(Default)]
pub struct Validation {
    /// The errors, and then the warnings.
    pub problems: Vec<LevelProblem>,
    /// The options that load the level as a game of its own, and that game at its start. `None` if there are errors.
    pub playable: Option<(LoadOptions, Game)>,
}

/// Checks `drawn`, which replaces the document's current level, as the game would read it from the saved file.
pub fn validate_level(drawn: &CharGrid, document: &Document, seed: u64, assets: &EditorAssets) -> Validation {
    let (version, level, rules) = (document.version(), document.level(), assets.rules());
    if let Some(error) = version.load_error(level, rules)
        && *drawn == CharGrid::single_cell(MISSING_CELL)
    {
        return Validation { problems: vec![error_at(error, None)], playable: None };
    }
    let mut problems = Vec::from_iter(rules.map.first_unknown(drawn.cells()).into_iter().map(unknown_character));
    problems.extend(version.data_errors(level, rules).into_iter().map(|error| error_at(error.message, None)));
    let mut known = drawn.clone();
    let blank = Palette::for_level(rules, drawn).blank();
    for (cell, _) in drawn.cells().filter(|&(_, character)| !rules.map.knows(character)) {
        known.set(cell, blank);
    }
    let as_drawn = || ReadBack { grid: known.clone(), shift: (0, 0) };
    let read =
        if version.format().can_hold_any_rows() { Some(as_drawn()) } else { ReadBack::round_trip(&known, rules) };
    match &read {
        None => problems.push(unwritable_level(&known, rules)),
        Some(read) if read.grid.bounds() != known.bounds() && rules.map.marker().is_none() => {
            let message = "the file cannot hold the blank rows and columns at the edges".to_owned();
            problems.push(LevelProblem { is_error: false, message, cells: Vec::new() });
        }
        Some(_) => {}
    }
    let read = read.unwrap_or_else(as_drawn);
    let rows = TextFile::new("<level>", read.grid.rows().join("\n"));
    let load_options =
        assets.load_options_for(rows.clone(), version.title(level), version.data(level), level, version.level_count());
    let mut report = Report::default();
    let compiled = load_options.load_with(assets.files(), rules, &mut report);
    let game = compiled.and_then(|compiled| report.add_if_err(Game::start(&compiled, seed).result));
    problems.extend(report.diagnostics.iter().map(|diagnostic| problem_from(diagnostic, &rows, read.shift, rules)));
    problems.sort_by_key(|problem| !problem.is_error);
    problems.dedup();
    let has_errors = problems.iter().any(|problem| problem.is_error);
    let playable = if has_errors { None } else { game.ok().map(|game| (load_options, game)) };
    Validation { problems, playable }
}

fn error_at(message: impl Into<String>, cell: Option<Cell>) -> LevelProblem {
    LevelProblem { is_error: true, message: message.into(), cells: Vec::from_iter(cell) }
}

/// The error for a cell whose character the legend lacks.
fn unknown_character((cell, character): (Cell, char)) -> LevelProblem {
    match character {
        MISSING_CELL => error_at("this row is too short: paint its missing cells", Some(cell)),
        _ => error_at(format!("the ruleset does not know `{}`", character.escape_debug()), Some(cell)),
    }
}

/// Explains why a level would not be read back from its file.
fn unwritable_level(grid: &CharGrid, rules: &Rules) -> LevelProblem {
    let rows = grid.rows();
    let has_cells = |row: &String| !row.trim().is_empty();
    let ends_a_gap = |&y: &usize| !has_cells(&rows[y]) && has_cells(&rows[y + 1]) && rows[..y].iter().any(has_cells);
    let not_found = "the game would not find this level in its file";
    match (rules.map.marker(), (0..rows.len() - 1).find(ends_a_gap)) {
        (Some(marker), _) => {
            error_at(format!("{not_found}: it needs `{marker}` in every row, and more than just `{marker}`"), None)
        }
        (None, Some(y)) => error_at("in the file, this empty row would end the level", Some(Cell::new(0, y as i32))),
        (None, None) => error_at(format!("{not_found}: draw something in it"), None),
    }
}

/// Converts a diagnostic to a problem. If it points into `rows`, its cells are marked, offset by `shift`.
fn problem_from(diagnostic: &Diagnostic, rows: &Arc<TextFile>, shift: (i32, i32), rules: &Rules) -> LevelProblem {
    let (message, mut cells) = match &diagnostic.span {
        None => (diagnostic.message.clone(), Vec::new()),
        Some(span) if !Arc::ptr_eq(&span.file, rows) => (format!("{} ({span})", diagnostic.message), Vec::new()),
        Some(span) => (with_palette_names(&diagnostic.message, rules), marked_cells(diagnostic, span)),
    };
    for cell in &mut cells {
        *cell = cell.offset(shift);
    }
    LevelProblem { is_error: diagnostic.is_error, message, cells }
}

/// The cells that a diagnostic is about. `span` is its location in the level's rows.
fn marked_cells(diagnostic: &Diagnostic, span: &Span) -> Vec<Cell> {
    if !diagnostic.cells.is_empty() || span.range.is_empty() {
        return diagnostic.cells.iter().map(|&(x, y)| Cell::new(x, y)).collect();
    }
    let column = span.file.text[span.line_range().start..span.range.start].chars().count();
    vec![Cell::new(column as i32, span.line_number() as i32 - 1)]
}

/// Replaces each quoted character of the legend, such as `` `7` `` or `'7'`, with its name in the palette.
fn with_palette_names(message: &str, rules: &Rules) -> String {
    let (palette, characters) = (Palette::new(rules), Vec::from_iter(message.chars()));
    let (mut named, mut rest) = (String::new(), &characters[..]);
    loop {
        rest = match *rest {
            [open @ ('`' | '\''), character, close, ..] if close == open && rules.map.knows(character) => {
                named += &palette.name_of(character);
                &rest[3..]
            }
            [character, ..] => {
                named.push(character);
                &rest[1..]
            }
            [] => return named,
        };
    }
}
