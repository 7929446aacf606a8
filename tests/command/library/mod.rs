//! Tests of Gridling as a library that another Rust program uses. Start with `api.rs`.

mod api;
mod arcade_mazes;
mod arcade_mods;
mod host_process;
