//! Reads the game and calls its scripts, to turn the HUD's items into widgets. Start at `evaluator.rs`.

mod evaluator;
mod row_reader;
mod score_rows;
mod text_budget;
mod text_expander;

pub use evaluator::HudEvaluator;
pub use text_expander::{HudRecords, ScoreRow, StarRecords, TextExpander, minutes_and_seconds};
