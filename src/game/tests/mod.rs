//! What the tick promises to every pack.

mod presses;
mod stages;
mod ticks;
