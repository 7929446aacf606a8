//! Tests of what a ruleset can add to its levels: data, locks, and restarting one level of a longer game.

mod data;
mod locks;
mod restarting;
