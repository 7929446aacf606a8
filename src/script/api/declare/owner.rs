//! Lets one declaration serve both the game and an entity.

use super::arguments::Argument;
use crate::script::value::{EntityRef, GameHandle};

pub trait Owner: for<'a> Argument<Value<'a> = Self> + Copy + 'static {
    /// `None` for the game.
    fn entity(self) -> Option<EntityRef>;
}

impl Owner for GameHandle {
    fn entity(self) -> Option<EntityRef> {
        None
    }
}

impl Owner for EntityRef {
    fn entity(self) -> Option<EntityRef> {
        Some(self)
    }
}
