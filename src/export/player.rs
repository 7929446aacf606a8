//! Builds, caches and compresses the player, which is the engine compiled to WebAssembly.
//!
//! This binary carries its own source, from which Cargo builds the player on the first export of a page.

use std::fs::{File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use include_dir::{Dir, include_dir};
use lzma_rust2::{LzmaOptions, LzmaReader, LzmaWriter};

use super::build_paths::blank_build_paths;
use crate::limits;
use crate::pack::bundled_files;
use crate::source::{Diagnostic, UserFiles, read_limited, show_path};
use crate::storage::{Disk, real_path, write_atomically};
use crate::system::terminal;

/// The version and a hash of the source, from `build.rs`. A player that was built from the same source contains it too.
const STAMP: &str = env!("GRIDLING_STAMP");
const TARGET: &str = "wasm32-unknown-unknown";
const PREBUILT_ADVICE: &str = "or name a player that was built elsewhere, with --player";
/// Higher presets only help with files that are larger than the player.
const LZMA_PRESET: u32 = 6;

fn read_player(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    let refuse = |cause: &str| Diagnostic::error(format!("cannot use the player {}: {cause}", show_path(path)));
    let mut bytes = Disk.read(path, limits::MAX_MEDIA_FILE_BYTES).map_err(|error| refuse(&error.to_string()))?;
    if !bytes.starts_with(b"\0asm") {
        return Err(refuse("it is not a WebAssembly file"));
    }
    // The stamp comes after the code and data, so a file that is cut short lacks it too.
    if !bytes.windows(STAMP.len()).rev().any(|part| part == STAMP.as_bytes()) {
        let cause = "it is cut short, or was built from another version of Gridling";
        let advice = format!("this version needs {STAMP}.wasm; without --player, it is built for you");
        return Err(refuse(cause).note(advice));
    }
    // A player that was built by hand lacks the flags that keep these paths out.
    blank_build_paths(&mut bytes);
    Ok(bytes)
}

fn cached_player() -> Result<Vec<u8>, Diagnostic> {
    let cache = cache_folder();
    let path = cached_player_path();
    if let Ok(player) = read_player(&path) {
        return Ok(player);
    }
    let cannot_write = |error: io::Error| {
        Diagnostic::cannot_write(&cache, error).note("set GRIDLING_CACHE to a folder that can be written")
    };
    let build_folder = cache.join("player-build");
    std::fs::create_dir_all(&cache).map_err(cannot_write)?;
    let _lock = wait_for_other_builds(&cache).map_err(cannot_write)?;
    if let Ok(player) = read_player(&path) {
        return Ok(player);
    }
    check_toolchain(&cache)?;
    terminal::print("Building the web player. This takes a few minutes, and is done once for this version.\n");
    // The crates that an interrupted build has finished are used again, but not another version's source.
    _ = std::fs::remove_dir_all(build_folder.join("source"));
    write_source(&build_folder.join("source")).map_err(cannot_write)?;
    let player = read_player(&build(&build_folder)?)?;
    write_atomically(&path, &player)?;
    _ = std::fs::remove_dir_all(&build_folder);
    terminal::print(&format!("The player is kept as {}\n", show_path(&path)));
    Ok(player)
}

fn cached_player_path() -> PathBuf {
    cache_folder().join(format!("{STAMP}.wasm"))
}

fn cache_folder() -> PathBuf {
    let usual = || directories::ProjectDirs::from("", "", "gridling").map(|folders| folders.cache_dir().to_owned());
    let chosen = std::env::var_os("GRIDLING_CACHE").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    let folder = chosen.or_else(usual).unwrap_or_else(|| ".gridling-cache".into());
    std::path::absolute(&folder).unwrap_or(folder)
}

/// Takes the build lock, waiting for any other export that holds it. Closing the returned file releases the lock.
fn wait_for_other_builds(cache: &Path) -> io::Result<File> {
    let file = File::create(cache.join("player-build.lock"))?;
    if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
        terminal::print("Waiting for another export, which is building the web player.\n");
        file.lock()?;
    }
    Ok(file)
}

/// Checks that Rust has the WebAssembly target. `rustc` runs in `folder`, since rustup picks a toolchain by folder.
fn check_toolchain(folder: &Path) -> Result<(), Diagnostic> {
    let query =
        Command::new("rustc").args(["--print", "target-libdir", "--target", TARGET]).current_dir(folder).output();
    let advice = match query {
        Ok(output) if Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_dir() => return Ok(()),
        Ok(_) => format!("run this once, and export again: rustup target add {TARGET}"),
        Err(_) => format!("install Rust from rustup.rs, then run: rustup target add {TARGET}"),
    };
    let error = Diagnostic::error("the first export of a page needs Rust with its WebAssembly target");
    Err(error.note(advice).note(PREBUILT_ADVICE))
}

/// Runs Cargo, which shows its own progress, and returns the path of the player.
fn build(build_folder: &Path) -> Result<PathBuf, Diagnostic> {
    let target_folder = build_folder.join("target");
    let status = Command::new("cargo")
        .args(["rustc", "--locked", "--lib", "--crate-type", "cdylib", "--profile", "player", "--target", TARGET])
        .arg("--target-dir")
        .arg(&target_folder)
        .current_dir(build_folder.join("source"))
        .env("CARGO_ENCODED_RUSTFLAGS", compiler_flags(build_folder))
        .stdin(Stdio::null())
        .stdout(io::stderr())
        .status();
    let failed = |cause: String| Diagnostic::error(format!("cannot build the web player: {cause}"));
    match status {
        Ok(status) if status.success() => Ok(target_folder.join(TARGET).join("player/gridling.wasm")),
        Ok(_) => {
            Err(failed("Cargo says why, above".to_owned()).note("it may need to download crates").note(PREBUILT_ADVICE))
        }
        Err(error) => Err(failed(format!("cannot run cargo: {error}")).note(PREBUILT_ADVICE)),
    }
}

/// The player's compiler flags, which keep the user's name out of every page. They replace the user's own `RUSTFLAGS`.
fn compiler_flags(build_folder: &Path) -> String {
    let home = directories::BaseDirs::new().map(|folders| folders.home_dir().to_owned());
    let tools = ["CARGO_HOME", "RUSTUP_HOME"].into_iter().filter_map(std::env::var_os).map(PathBuf::from);
    let private = home.into_iter().chain(tools).chain([build_folder.to_owned()]);
    let private = private.filter(|folder| folder.is_absolute()).flat_map(|folder| [real_path(&folder), folder]);
    let flags = private.map(|folder| format!("--remap-path-prefix={}=~", folder.display()));
    flags.collect::<Vec<_>>().join("\x1f")
}

/// Returns the player in `.lzma` format: the file `prebuilt`, or else the cached player, which is built if need be.
pub fn compressed_player(prebuilt: Option<&Path>) -> Result<Vec<u8>, Diagnostic> {
    let compressed = match prebuilt {
        Some(path) => compress(&read_player(path)?),
        None => compress_with_cache(&cached_player()?, &cached_player_path().with_extension("wasm.lzma")),
    };
    compressed.map_err(|error| Diagnostic::error(format!("cannot compress the player: {error}")))
}

/// Compresses for `web/scripts/lzma.js`, which needs the size in the header, and the default `lc`, `lp` and `pb`.
fn compress(player: &[u8]) -> io::Result<Vec<u8>> {
    let options = LzmaOptions::with_preset(LZMA_PRESET);
    let mut encoder = LzmaWriter::new_use_header(Vec::new(), &options, Some(player.len() as u64))?;
    encoder.write_all(player)?;
    encoder.finish()
}

fn decompress(compressed: &[u8]) -> Option<Vec<u8>> {
    let max_memory_kib = (limits::MAX_MEDIA_FILE_BYTES / 1024) as u32;
    let decoder = LzmaReader::new_mem_limit(compressed, max_memory_kib, None).ok()?;
    read_limited(decoder, limits::MAX_MEDIA_FILE_BYTES).ok()
}

/// Compressing takes seconds, so the result is kept in the file `cache`.
fn compress_with_cache(player: &[u8], cache: &Path) -> io::Result<Vec<u8>> {
    if let Ok(cached) = std::fs::read(cache)
        && decompress(&cached).is_some_and(|bytes| bytes == player)
    {
        return Ok(cached);
    }
    let compressed = compress(player)?;
    // A cache that cannot be written only makes the next export slower.
    _ = write_atomically(cache, &compressed);
    Ok(compressed)
}

static SOURCE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src");

const BUILD_FILES: [(&str, &str); 3] = [
    // Without the heading, Cargo would look for a workspace in the folders above.
    ("Cargo.toml", concat!(include_str!("../../Cargo.toml"), "\n[workspace]\n")),
    ("Cargo.lock", include_str!("../../Cargo.lock")),
    ("build.rs", include_str!("../../build.rs")),
];

fn write_source(folder: &Path) -> io::Result<()> {
    let art = bundled_files().into_iter().filter(|(path, _)| path.starts_with("resources/common/"));
    for (path, bytes) in art.chain(BUILD_FILES.map(|(path, text)| (path.to_owned(), text.as_bytes()))) {
        let path = folder.join(path);
        std::fs::create_dir_all(path.parent().unwrap_or(folder))?;
        std::fs::write(path, bytes)?;
    }
    std::fs::create_dir_all(folder.join("src"))?;
    SOURCE.extract(folder.join("src"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Scratch;

    #[test]
    fn the_cache_is_used_only_if_it_holds_the_same_player() {
        let scratch = Scratch::with(&[]);
        let cached = compress(b"one player").unwrap();
        let cache = scratch.write("player.wasm.lzma", &cached);
        assert_eq!(compress_with_cache(b"one player", &cache).unwrap(), cached);
        let other = compress_with_cache(b"another", &cache).unwrap();
        assert_eq!(decompress(&other).unwrap(), b"another");
        assert_eq!(std::fs::read(cache).unwrap(), other);
        let cut_short = scratch.write("player.wasm.lzma", &other[..other.len() / 2]);
        assert_eq!(compress_with_cache(b"another", &cut_short).unwrap(), other);
    }
}
