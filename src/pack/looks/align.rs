//! The alignment of text, on a look or in the HUD.

use crate::source::{Diagnostic, Node};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    #[default]
    Left,
    Centre,
    Right,
}

impl Align {
    pub fn read(node: &Node) -> Result<Align, Diagnostic> {
        let aligns =
            [("left", Align::Left), ("centre", Align::Centre), ("center", Align::Centre), ("right", Align::Right)];
        node.choice("alignment", &aligns)
    }

    /// The left edge of something `width` wide that is aligned to `x`.
    pub fn start(self, x: i32, width: i32) -> i32 {
        match self {
            Align::Left => x,
            Align::Centre => x - width / 2,
            Align::Right => x - width,
        }
    }
}
