//! Tests that a player's saves and results are never lost. Start with `saves.rs`, whose cases `model.rs` generalises.

mod exports;
mod helpers;
mod initials;
mod lasting;
mod migrations;
mod model;
mod results;
mod rule_edits;
mod saves;
mod scores;
mod site;
mod storage;
mod summaries;
mod twins;
mod updates;

pub use helpers::continued;
