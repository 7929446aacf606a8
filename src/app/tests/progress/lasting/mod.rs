//! Tests that lasting variables are neither lost nor counted twice. `model.rs` generalises the cases in `playing.rs`.

mod edits;
mod model;
mod playing;
mod shop;
mod storage;
