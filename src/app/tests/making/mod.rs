//! Tests of the pages on which mods are made and installed.

mod create;
mod mods;
