//! Tests of what a tick does in any pack. Most use `toy`, a tiny game whose map and script the test supplies.

mod boards;
mod diagonals;
mod helpers;
mod offers;
mod presses;
mod stages;
mod ticks;
