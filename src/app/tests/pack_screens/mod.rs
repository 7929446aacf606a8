//! Tests of a pack's `screens`: its title, messages and endings. Start with `moments.rs`.

mod drawing;
mod helpers;
mod keys;
mod moments;
mod recipes;
