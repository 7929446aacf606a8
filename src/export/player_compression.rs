//! Compresses the web player for a page.

use std::io::{self, Write};
use std::num::NonZeroU64;
use std::path::Path;

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;

use super::player::{cached_player, cached_player_path, read_player};
use crate::limits;
use crate::source::{Diagnostic, read_limited};
use crate::storage::write_atomically;

/// The player in the file `prebuilt`, or else the cached one, in the gzip format.
pub fn compressed_player(prebuilt: Option<&Path>) -> Result<Vec<u8>, Diagnostic> {
    let compressed = match prebuilt {
        Some(path) => compress_quickly(&read_player(path)?),
        None => compress_with_cache(&cached_player()?, &cached_player_path().with_extension("wasm.gz")),
    };
    compressed.map_err(|error| Diagnostic::error(format!("cannot compress the player: {error}")))
}

fn compress_quickly(player: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(player)?;
    encoder.finish()
}

/// Zopfli makes a page 4% smaller than the usual compression does, but takes seconds, so its result is cached.
fn compress_with_cache(player: &[u8], cache: &Path) -> io::Result<Vec<u8>> {
    if let Ok(cached) = std::fs::read(cache)
        && read_limited(GzDecoder::new(&*cached), limits::MEDIA_FILE_BYTES).is_ok_and(|bytes| bytes == player)
    {
        return Ok(cached);
    }
    let options = zopfli::Options { iteration_count: NonZeroU64::MIN, ..zopfli::Options::default() };
    let mut compressed = Vec::new();
    zopfli::compress(options, zopfli::Format::Gzip, player, &mut compressed)?;
    // A cache that cannot be written only makes the next export slower.
    _ = write_atomically(cache, &compressed);
    Ok(compressed)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Scratch;

    #[test]
    fn the_cache_is_used_only_if_it_holds_the_very_player() {
        let scratch = Scratch::with(&[]);
        let cached = compress_quickly(b"one player").unwrap();
        let cache = scratch.write("player.wasm.gz", &cached);
        assert_eq!(compress_with_cache(b"one player", &cache).unwrap(), cached);
        let other = compress_with_cache(b"another", &cache).unwrap();
        assert_eq!(read_limited(GzDecoder::new(&*other), 100).unwrap(), b"another");
        assert_eq!(std::fs::read(cache).unwrap(), other);
    }
}
