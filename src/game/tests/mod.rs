//! What the tick promises to every pack.

mod boards;
mod diagonals;
mod offers;
mod presses;
mod stages;
mod ticks;
