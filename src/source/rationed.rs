//! A reader that can be made to stop after so many bytes, however it seeks.

use std::io::{self, Read, Seek, SeekFrom};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::files::Seekable;

/// The bytes that are left. Clones share them.
#[derive(Clone, Default)]
pub struct ByteBudget(Arc<AtomicU64>);

impl ByteBudget {
    pub fn set(&self, bytes: u64) {
        self.0.store(bytes, Ordering::Relaxed);
    }

    pub fn left(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }
}

pub struct LimitedReader(pub Box<dyn Seekable>, pub ByteBudget);

impl Read for LimitedReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let LimitedReader(reader, ration) = self;
        let count = reader.take(ration.left()).read(buffer)?;
        ration.set(ration.left() - count as u64);
        Ok(count)
    }
}

impl Seek for LimitedReader {
    fn seek(&mut self, place: SeekFrom) -> io::Result<u64> {
        self.0.seek(place)
    }
}
