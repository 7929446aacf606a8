//! What sets a game's ticks off.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Clock {
    RealTime,
    #[default]
    Turns,
}
