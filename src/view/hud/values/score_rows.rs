//! Turns the top of the player's score table into a table for the HUD.

use super::text_budget::TextBudget;
use super::text_expander::HudRecords;
use crate::source::ordinal;
use crate::view::hud::widgets::{RichText, TableView};
use crate::view::text::{TextShaper, TextStyle};

/// A table with a row for each of the first `places`. A place that nobody has taken yet shows a dash, so the table has
/// the same height in a still picture and in `check`, which know no scores.
pub fn score_table(
    records: HudRecords,
    places: usize,
    budget: &mut TextBudget,
    shaper: &TextShaper,
    style: TextStyle,
) -> TableView {
    let has_initials = records.scores.iter().take(places).any(|score| !score.initials.is_empty());
    let row = |rank: usize| {
        let score = records.scores.get(rank - 1);
        let mut cells = vec![RichText::plain(&ordinal(rank))];
        if has_initials {
            cells.push(RichText::plain(score.map_or("", |score| &score.initials)));
        }
        cells.push(RichText::plain(score.map_or("-", |score| &score.result)));
        cells.iter_mut().for_each(|cell| _ = budget.fit(cell));
        cells
    };
    let aligns_right: &[bool] = if has_initials { &[false, false, true] } else { &[false, true] };
    let table = TableView::new((1..=places).map(row).collect(), false, aligns_right, shaper, style);
    // A screen shows the table in large letters, whose own spaces are as wide as the usual gap.
    table.with_min_gap(style.line_height() * 3 / 4).with_marked_row(records.rank.map(|rank| rank - 1))
}
