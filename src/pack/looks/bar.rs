//! A bar on a look, such as a health bar, which a variable fills.

use super::colour::Colour;
use super::condition::Operand;
use crate::source::{Fields, Named, Node, NodeData};

/// The colours of a bar that is nearly empty, half full and full, unless its look gives others.
const HEALTH_COLOURS: [Colour; 3] = [Colour::hex(0xf04a4a), Colour::hex(0xffd04a), Colour::hex(0x5fe06a)];
const DEFAULT_BACKGROUND: Colour = Colour([16, 16, 24, 220]);

#[derive(Debug)]
pub struct Bar {
    pub variable: Named,
    /// The value at which the bar is full.
    pub max: Operand<Named>,
    /// The filled part blends through these colours as it grows. There is at least one.
    pub colours: Vec<Colour>,
    pub background: Colour,
}

impl Bar {
    /// The width and height of a bar whose look has no `size`, in pixels.
    pub const DEFAULT_SIZE: (f64, f64) = (14.0, 2.5);

    /// Reads a look's `bar`, `max`, `bar_colour` and `bar_background`.
    pub fn read(look: &mut Fields) -> Option<Bar> {
        let variable = look.get("bar", Node::named);
        let read_max = |node: &Node| match node.data {
            NodeData::Text(_) => node.named().map(Operand::Variable),
            _ => node
                .integer(1..=i64::MAX)
                .map(Operand::Number)
                .map_err(|error| error.note("or write a variable's name in quotes")),
        };
        let max = if variable.is_some() { look.required("max", read_max) } else { look.get("max", read_max) };
        let colours = look.get("bar_colour", |node| match node.list(Colour::read)? {
            colours if colours.is_empty() => Err(node.expected("a colour, or a list of colours")),
            colours => Ok(colours),
        });
        let background = look.get("bar_background", Colour::read).unwrap_or(DEFAULT_BACKGROUND);
        Some(Bar { variable: variable?, max: max?, colours: colours.unwrap_or(HEALTH_COLOURS.to_vec()), background })
    }
}
