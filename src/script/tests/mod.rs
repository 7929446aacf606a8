//! Tests that run scripts as a modder would write them, mostly in the `toy` game. Start with `language.rs`.
//! `agreement.rs` compares compiled code with Rhai's interpreter, and `model.rs` compares both with a model in Rust.

mod agreement;
mod generator;
mod language;
mod layers;
mod model;
mod speed;
mod variables;
mod writes;
