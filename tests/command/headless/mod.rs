//! Tests of the commands that play games without a window: `run`, `replay`, `compare`, `simulate`, `solve`, `test` and
//! `check`. Start with `run.rs`.

mod bad_input;
mod expedition;
mod lasting;
mod levels;
mod profile;
mod replay;
mod run;
mod scenarios;
mod series;
mod simulate;
mod solve;
