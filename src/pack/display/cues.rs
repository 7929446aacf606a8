//! A ruleset's `cues`: looks on the cells that a script picks, which help a player to read the board.

use super::mentions::Mentions;
use crate::pack::looks::{Look, Media};
use crate::pack::rules::BoardLayerId;
use crate::source::{Fields, Named, Node};

#[derive(Debug)]
pub struct Cue {
    /// The function that gives its cells.
    pub function: Named,
    pub look: Look,
    /// The layer that it lies just under, or `None` to lie over them all.
    pub under: Option<BoardLayerId>,
}

impl Cue {
    pub fn read(fields: &mut Fields, mentions: Mentions, media: &Media) -> Option<Cue> {
        let under = fields.get("under", |node| mentions.layer(node));
        let look = fields.section("look", |look| Look::read(look, media, &|name| mentions.names.kinds.group(name)));
        Some(Cue { function: fields.required("from", Node::named)?, look, under })
    }
}
