//! What the rules make of a level as it is drawn.

use std::sync::Arc;

use super::grid::{GAP, Grid};
use super::kit::EditorAssets;
use super::palette::Palette;
use super::read_back::ReadBack;
use super::version::Version;
use crate::game::Game;
use crate::play::LoadOptions;
use crate::source::{Diagnostic, Report, TextFile};
use crate::world::Cell;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub is_error: bool,
    pub message: String,
    /// `None` for one about the whole level.
    pub cell: Option<Cell>,
}

#[derive(Default)]
pub struct Judgement {
    /// Errors come first.
    pub findings: Vec<Finding>,
    /// Unless it is refused: the level as a game of its own, and the start of that.
    pub playable: Option<(LoadOptions, Game)>,
}

/// `drawn` stands in for that level of the version. It is judged as its file would give it to the game.
pub fn judge(drawn: &Grid, version: &Version, level: usize, seed: u64, kit: &EditorAssets) -> Judgement {
    let rules = kit.rules();
    if let Some(fault) = version.fault_of(level, rules).filter(|_| *drawn == Grid::of_one(GAP)) {
        return Judgement { findings: vec![refusal(fault, None)], playable: None };
    }
    let palette = Palette::for_level(rules, drawn);
    let mut findings = faults_of_spelling(drawn, &palette);
    let mut known = drawn.clone();
    let blank = palette.blank();
    for (cell, _) in drawn.cells().filter(|&(_, character)| !palette.knows(character)) {
        known.set(cell, blank);
    }
    let as_drawn = || ReadBack { grid: known.clone(), shift: (0, 0) };
    let read = if version.is_slc() { Some(as_drawn()) } else { ReadBack::alone(&known, rules) };
    match &read {
        None => findings.push(why_it_cannot_be_written(&known, &palette)),
        Some(read) if read.grid.bounds() != known.bounds() && rules.map.marker().is_none() => {
            let message = "the file cannot hold the blank rows and columns at the edges".to_owned();
            findings.push(Finding { is_error: false, message, cell: None });
        }
        Some(_) => {}
    }
    let read = read.unwrap_or_else(as_drawn);
    let rows = TextFile::new("<level>", read.grid.rows().join("\n"));
    let load_options = kit.load_options_for(rows.clone(), version.title(level), level);
    let mut report = Report::default();
    let compiled = load_options.load_with(kit.files(), rules, &mut report);
    let game = compiled.and_then(|compiled| report.add_if_err(Game::start(&compiled, seed).result));
    findings.extend(report.diagnostics.iter().map(|diagnostic| finding_of(diagnostic, &rows, read.shift)));
    findings.sort_by_key(|finding| !finding.is_error);
    let is_refused = findings.iter().any(|finding| finding.is_error);
    Judgement { findings, playable: game.ok().filter(|_| !is_refused).map(|game| (load_options, game)) }
}

fn refusal(message: impl Into<String>, cell: Option<Cell>) -> Finding {
    Finding { is_error: true, message: message.into(), cell }
}

/// One for each character that the legend lacks, where it first stands.
fn faults_of_spelling(grid: &Grid, palette: &Palette) -> Vec<Finding> {
    const MOST: usize = 8;
    let mut strangers: Vec<(Cell, char)> = Vec::new();
    for (cell, character) in grid.cells().filter(|&(_, character)| !palette.knows(character)) {
        if strangers.len() < MOST && strangers.iter().all(|&(_, known)| known != character) {
            strangers.push((cell, character));
        }
    }
    let fault = |(cell, character): (Cell, char)| match character {
        GAP => refusal("this row is too short: paint its missing cells", Some(cell)),
        _ => refusal(format!("the ruleset does not know `{}`", character.escape_debug()), Some(cell)),
    };
    strangers.into_iter().map(fault).collect()
}

fn why_it_cannot_be_written(grid: &Grid, palette: &Palette) -> Finding {
    let rows = grid.rows();
    let has_things = |row: &String| !row.trim().is_empty();
    let after_a_gap = (1..rows.len())
        .find(|&y| has_things(&rows[y]) && !has_things(&rows[y - 1]) && rows[..y].iter().any(has_things));
    match (palette.rules.map.marker(), after_a_gap) {
        (Some(marker), _) => refusal(
            format!(
                "the game would not find this level in its file: it needs `{marker}` in every row, and more than that"
            ),
            None,
        ),
        (None, Some(y)) => refusal("in the file, this empty row would end the level", Some(Cell::new(0, y as i32 - 1))),
        (None, None) => refusal("the game would not find this level in its file: draw something in it", None),
    }
}

fn finding_of(diagnostic: &Diagnostic, rows: &Arc<TextFile>, shift: (i32, i32)) -> Finding {
    let mut finding = Finding { is_error: diagnostic.is_error, message: diagnostic.message.clone(), cell: None };
    match &diagnostic.span {
        Some(span) if !Arc::ptr_eq(&span.file, rows) => finding.message += &format!(" ({span})"),
        Some(span) if !span.range.is_empty() => {
            let column = rows.text[span.line_range().start..span.range.start].chars().count();
            finding.cell = Some(Cell::new(column as i32, span.line() as i32 - 1).offset(shift));
        }
        _ => {}
    }
    finding
}
