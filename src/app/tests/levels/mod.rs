//! Tests of what a ruleset can add to its levels: data, locks, stars, and restarting one level of a longer game.

mod data;
mod locks;
mod restarting;
mod stars;
