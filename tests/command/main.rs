//! Tests of the `gridling` program and library from the outside, as people use them. They form one test binary, which
//! keeps the build short.
//!
//! Read `workspace.rs` first: nearly every test writes some files into a `Workspace`, runs a command there, and checks
//! its output. Each folder's `mod.rs` says what is tested in it. `architecture.rs`, `docs.rs` and `licences.rs` check
//! the repository itself.

mod architecture;
mod docs;
mod export;
mod headless;
mod library;
mod licences;
mod mods;
mod safety;
mod window;
mod workspace;
