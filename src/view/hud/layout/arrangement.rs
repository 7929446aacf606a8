//! The ways in which a HUD's items can move to other sides of the board, to suit the shape of the screen.

use crate::pack::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrangement {
    /// Each item is on the side that the ruleset names.
    AsWritten,
    /// For a narrow screen: the left side goes above the board, and the right side below it.
    AboveAndBelow,
    /// For a low screen: the top goes to the left of the board, and the bottom to its right.
    Beside,
    /// For a screen that is low and not wide: everything goes to the left of the board.
    OneColumn,
}

impl Arrangement {
    /// In order of preference.
    pub const ALL: [Arrangement; 4] =
        [Arrangement::AsWritten, Arrangement::AboveAndBelow, Arrangement::Beside, Arrangement::OneColumn];

    /// The side for an item that the ruleset puts on `written`.
    pub fn side_for(self, written: Side) -> Side {
        match (self, written) {
            (Arrangement::AboveAndBelow, Side::Left) => Side::Top,
            (Arrangement::AboveAndBelow, Side::Right) => Side::Bottom,
            (Arrangement::Beside, Side::Top) | (Arrangement::OneColumn, _) => Side::Left,
            (Arrangement::Beside, Side::Bottom) => Side::Right,
            _ => written,
        }
    }
}
