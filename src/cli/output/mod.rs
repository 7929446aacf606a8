//! What the commands print and the files that they write. Start at `console.rs`, which every command uses, and
//! `game_output.rs`, which `run` and `replay` share.

mod clips;
mod console;
mod game_output;
mod overwrite_checks;
mod pictures;
mod record_folder;
mod solve_report;
mod state;
mod tables;

pub use clips::{Clip, play_clips, write_clips};
pub use console::{CommandError, CommandResult, Console, fail, profile_table, progress_bar};
pub use game_output::GameOutput;
pub use overwrite_checks::{check_can_create, check_export, check_outputs, input_files};
pub use record_folder::{RecordFolder, ReplayNames, SOLVE_COMMAND, remove_replay};
pub use solve_report::{
    SolveTotals, TABLE_HEADING, result_json, result_paragraph, result_row, unplayable_json, unplayable_row,
};
pub use tables::{CsvFile, RowFile, SweptValue, chosen_columns};
