//! Scripts as modders write them.

mod agreement;
mod generator;
mod grid;
mod language;
mod speed;
mod variables;
