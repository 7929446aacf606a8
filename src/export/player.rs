//! The engine in WebAssembly. It is built on the first export of a page, and then kept in a cache.

use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::build_paths::blank_build_paths;
use super::player_source::write_source;
use crate::limits;
use crate::source::{Diagnostic, UserFiles, show_path};
use crate::storage::{Disk, real_path, write_atomically};
use crate::system::terminal;

/// `build.rs` makes it from the source, and a player holds it too.
const STAMP: &str = env!("GRIDLING_STAMP");
const TARGET: &str = "wasm32-unknown-unknown";
const PREBUILT: &str = "or name a player that was built elsewhere, with --player";

pub fn read_player(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    let refuse = |cause: &str| Diagnostic::error(format!("cannot use the player {}: {cause}", show_path(path)));
    let mut bytes = Disk.read(path, limits::MEDIA_FILE_BYTES).map_err(|error| refuse(&error.to_string()))?;
    if !bytes.starts_with(b"\0asm") {
        return Err(refuse("it is no WebAssembly file"));
    }
    // The stamp comes after the code and data, so a file that is cut short lacks it too.
    if !bytes.windows(STAMP.len()).rev().any(|part| part == STAMP.as_bytes()) {
        let cause = "it is cut short, or was built from another version of Gridling";
        return Err(
            refuse(cause).note(format!("this version's is {STAMP}.wasm; without --player, it is built for you"))
        );
    }
    // A player that was built by hand lacks the flags that keep these paths out.
    blank_build_paths(&mut bytes);
    Ok(bytes)
}

pub fn cached_player() -> Result<Vec<u8>, Diagnostic> {
    let cache = cache_folder();
    let path = cached_player_path();
    if let Ok(player) = read_player(&path) {
        return Ok(player);
    }
    let cannot_write = |error: io::Error| {
        Diagnostic::cannot_write(&cache, error).note("set GRIDLING_CACHE to a folder that can be written")
    };
    let workshop = cache.join("player-build");
    std::fs::create_dir_all(&cache).map_err(cannot_write)?;
    let _lock = wait_for_other_builds(&cache).map_err(cannot_write)?;
    if let Ok(player) = read_player(&path) {
        return Ok(player);
    }
    check_toolchain(&cache)?;
    terminal::write("Building the web player. This takes a few minutes, and is done once for this version.\n");
    // The crates that an interrupted build has finished are used again, but not another version's source.
    _ = std::fs::remove_dir_all(workshop.join("source"));
    write_source(&workshop.join("source")).map_err(cannot_write)?;
    let player = read_player(&build(&workshop)?)?;
    write_atomically(&path, &player)?;
    _ = std::fs::remove_dir_all(&workshop);
    terminal::write(&format!("The player is kept as {}\n", show_path(&path)));
    Ok(player)
}

pub fn cached_player_path() -> PathBuf {
    cache_folder().join(format!("{STAMP}.wasm"))
}

fn cache_folder() -> PathBuf {
    let usual = || directories::ProjectDirs::from("", "", "gridling").map(|folders| folders.cache_dir().to_owned());
    let chosen = std::env::var_os("GRIDLING_CACHE").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    let folder = chosen.or_else(usual).unwrap_or_else(|| ".gridling-cache".into());
    std::path::absolute(&folder).unwrap_or(folder)
}

/// The system ends the lock when the file is closed.
fn wait_for_other_builds(cache: &Path) -> io::Result<File> {
    let file = File::create(cache.join("player-build.lock"))?;
    if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
        terminal::write("Waiting for another export, which is building the web player.\n");
        file.lock()?;
    }
    Ok(file)
}

/// Asked where the build will run, since rustup picks its toolchain by the folder.
fn check_toolchain(folder: &Path) -> Result<(), Diagnostic> {
    let asked =
        Command::new("rustc").args(["--print", "target-libdir", "--target", TARGET]).current_dir(folder).output();
    let advice = match asked {
        Ok(output) if Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_dir() => return Ok(()),
        Ok(_) => format!("run this once, and export again: rustup target add {TARGET}"),
        Err(_) => format!("install Rust from rustup.rs, then run: rustup target add {TARGET}"),
    };
    Err(Diagnostic::error("the first export of a page needs Rust with its WebAssembly target")
        .note(advice)
        .note(PREBUILT))
}

/// Gives the file that it made. Cargo shows its own progress.
fn build(workshop: &Path) -> Result<PathBuf, Diagnostic> {
    let target_folder = workshop.join("target");
    let status = Command::new("cargo")
        .args(["rustc", "--locked", "--lib", "--crate-type", "cdylib", "--profile", "player", "--target", TARGET])
        .arg("--target-dir")
        .arg(&target_folder)
        .current_dir(workshop.join("source"))
        .env("CARGO_ENCODED_RUSTFLAGS", compiler_flags(workshop))
        .stdin(Stdio::null())
        .stdout(io::stderr())
        .status();
    let failed = |cause: String| Diagnostic::error(format!("cannot build the web player: {cause}"));
    match status {
        Ok(status) if status.success() => Ok(target_folder.join(TARGET).join("player/gridling.wasm")),
        Ok(_) => Err(failed("Cargo says why, above".to_owned()).note("it may need to download crates").note(PREBUILT)),
        Err(error) => Err(failed(format!("cannot run cargo: {error}")).note(PREBUILT)),
    }
}

/// These flags replace the user's own, which are for another target, and keep the user's name out of every page.
fn compiler_flags(workshop: &Path) -> String {
    let home = directories::BaseDirs::new().map(|folders| folders.home_dir().to_owned());
    let tools = ["CARGO_HOME", "RUSTUP_HOME"].into_iter().filter_map(std::env::var_os).map(PathBuf::from);
    let private = home.into_iter().chain(tools).chain([workshop.to_owned()]);
    let private = private.filter(|folder| folder.is_absolute()).flat_map(|folder| [real_path(&folder), folder]);
    let flags = private.map(|folder| format!("--remap-path-prefix={}=~", folder.display()));
    flags.collect::<Vec<_>>().join("\x1f")
}
