//! The pages of one game. Start at `options_page.rs`, which opens the others.

mod earlier_games_page;
mod erase_progress;
mod options_page;
mod score_tables_page;
mod scores_page;
mod setting_input;

pub use options_page::OptionsPage;
