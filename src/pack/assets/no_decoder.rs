//! Replaces `decoder.rs` in a build without the `window` feature, which cannot play sound.

use std::sync::Arc;

pub struct Decoder {
    pub rate: usize,
}

impl Decoder {
    pub fn open(_: &Arc<[u8]>) -> Result<Decoder, String> {
        Err("this build of Gridling has no sound".to_owned())
    }

    pub fn read_packet(&mut self, _: &mut Vec<f32>) -> Result<bool, String> {
        Ok(false)
    }

    pub fn truncation(&self, _: u64) -> Option<String> {
        None
    }
}
