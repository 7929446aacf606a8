//! Scripts as modders write them.

mod grid;
mod language;
mod variables;
