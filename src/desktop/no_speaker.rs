//! Replaces `speaker.rs` in the builds and on the targets that have no sound.

use std::any::Any;

use crate::app::Mixer;

pub fn open(_: Mixer) -> Option<Box<dyn Any>> {
    None
}
