//! A ruleset's `fair_start`: what the window asks of a start before it deals it.

use crate::source::{Fields, Named, Node};

#[derive(Debug)]
pub struct FairStart {
    /// A function that says whether a start will do.
    pub judge: Option<Named>,
    /// So many ticks must be playable without a loss.
    pub survive: usize,
}

impl FairStart {
    pub fn read(fields: &mut Fields) -> FairStart {
        FairStart {
            judge: fields.get("judge", Node::named),
            survive: fields.or_default("survive", |node| node.whole(0..=100)) as usize,
        }
    }
}
