//! What the player made of the window, as `settings.json` keeps it.

use std::collections::BTreeMap;

use crate::limits;
use crate::source::{Diagnostic, Fields, Node};

const LONGEST_SIDE: i64 = 65_536;

/// Width and height in the desktop's own units, of which a dense display has fewer than pixels.
pub type WindowSize = [u32; 2];

#[derive(Debug, Default)]
pub struct WindowChoice {
    pub fullscreen: bool,
    pub maximised: bool,
    /// For the menu and most games.
    pub size: Option<WindowSize>,
    /// By ruleset, for those that fix their opening size.
    pub sizes: BTreeMap<String, WindowSize>,
}

impl WindowChoice {
    pub(super) fn read(fields: &mut Fields) -> WindowChoice {
        let sizes = fields.table("sizes", limits::TABLE_ENTRIES, |_, name, node| Ok((name.to_owned(), size(node)?)));
        WindowChoice {
            fullscreen: fields.or_default("fullscreen", Node::switch),
            maximised: fields.or_default("maximised", Node::switch),
            size: fields.get("size", size),
            sizes: sizes.into_iter().collect(),
        }
    }
}

fn size(node: &Node) -> Result<WindowSize, Diagnostic> {
    let sides = node.list(|side| Ok(side.whole(1..=LONGEST_SIDE)? as u32))?;
    sides.try_into().map_err(|_| node.expected("a width and a height, such as [960, 720]"))
}
