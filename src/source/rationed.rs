//! A reader that can be made to stop after so many bytes, however it seeks.

use std::io::{self, Read, Seek, SeekFrom};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::files::Seekable;

/// The bytes that are left. Clones share them.
#[derive(Clone, Default)]
pub struct Ration(Arc<AtomicU64>);

impl Ration {
    pub fn set(&self, bytes: u64) {
        self.0.store(bytes, Ordering::Relaxed);
    }

    pub fn left(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }
}

pub struct Rationed(pub Box<dyn Seekable>, pub Ration);

impl Read for Rationed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Rationed(reader, ration) = self;
        let count = reader.take(ration.left()).read(buffer)?;
        ration.set(ration.left() - count as u64);
        Ok(count)
    }
}

impl Seek for Rationed {
    fn seek(&mut self, place: SeekFrom) -> io::Result<u64> {
        self.0.seek(place)
    }
}
