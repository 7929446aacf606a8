//! Reads `window.grid`, the lines between the cells.

use crate::limits;
use crate::pack::looks::Colour;
use crate::source::{Diagnostic, Fields, Node, NodeData};

#[derive(Clone, Copy, Debug)]
pub struct GridLines {
    pub colour: Colour,
    /// How many columns and how many rows lie between one heavy line and the next.
    pub heavy_every: Option<(i32, i32)>,
    pub heavy_colour: Colour,
    /// Whether the lines are drawn over the tiles and entities, instead of under them.
    pub is_on_top: bool,
}

impl GridLines {
    /// Reads the field `grid`, which is a colour or a table.
    pub fn read(window: &mut Fields) -> Option<GridLines> {
        let node = window.get("grid", Ok)?;
        if !matches!(node.data, NodeData::Table(_)) {
            let colour = window.report_if_err(Colour::read(node))?;
            return Some(GridLines { colour, heavy_every: None, heavy_colour: colour, is_on_top: false });
        }
        window.nested(node, |grid| {
            let colour = grid.required("colour", Colour::read);
            let heavy_every = grid.get("heavy_every", read_spacing);
            let heavy_colour = grid.get("heavy_colour", Colour::read).or(colour);
            let is_on_top = grid.or_default("on_top", Node::boolean);
            Some(GridLines { colour: colour?, heavy_every, heavy_colour: heavy_colour?, is_on_top })
        })
    }
}

/// Reads one number for both axes, or `(columns, rows)`.
fn read_spacing(node: &Node) -> Result<(i32, i32), Diagnostic> {
    match node.list(|item| item.integer(1..=limits::MAX_BOARD_SIDE_CELLS.into()))?[..] {
        [both] => Ok((both as i32, both as i32)),
        [columns, rows] => Ok((columns as i32, rows as i32)),
        _ => Err(node.expected("a number of cells, or `(columns, rows)`")),
    }
}
