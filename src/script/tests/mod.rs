//! Scripts as modders write them.

mod agreement;
mod generator;
mod grid;
mod language;
mod layers;
mod model;
mod speed;
mod variables;
mod writes;
