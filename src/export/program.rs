//! An exported program is a copy of this binary, followed by a bundle, the bundle's length and a mark.
//!
//! The bundle's hash is written into the copy itself. A program therefore knows that it should have a game, whatever
//! has been cut from its end or added to it.

use std::hint::black_box;
use std::io;
use std::path::Path;
use std::process::Command;

use memchr::memmem;
use xxhash_rust::xxh3::xxh3_64;

use super::build_paths::blank_build_paths;
use super::bundle::{PROGRAM_LICENCES, PackedGame};
use crate::limits;
use crate::play::Bundle;
use crate::source::Diagnostic;

/// The last bytes of an exported program. They must keep the word "parcel", by which released programs are recognised.
const MARK: [u8; 16] = *b"gridling-parcel1";
const SLOT_TAG_BYTES: usize = 16;
const NO_HASH: [u8; 8] = [0; 8];

/// A tag that occurs nowhere else in the binary, followed by room for the bundle's hash.
static SLOT: [u8; SLOT_TAG_BYTES + NO_HASH.len()] = *b"\xF7gridling-slot\xC1\xFE\0\0\0\0\0\0\0\0";

/// Reads the slot's tag and hash. Without `black_box`, the optimiser would assume the initial value of `SLOT`.
fn own_slot() -> (&'static [u8], &'static [u8]) {
    black_box(&SLOT).split_at(SLOT_TAG_BYTES)
}

/// Hashes a bundle. The result is never `NO_HASH`.
fn hash_of(bundle: &[u8]) -> [u8; 8] {
    xxh3_64(bundle).max(1).to_le_bytes()
}

pub fn build_program(game: &PackedGame) -> Result<Vec<u8>, Diagnostic> {
    let mut files = game.files.clone();
    files.add(Bundle::LICENCES, format!("{}{PROGRAM_LICENCES}", game.licences));
    let bundle = files.to_bytes()?;
    let mut program = read_own_program()?;
    blank_build_paths(&mut program);
    let hash_offset = find_hash_offset(&program).ok_or_else(|| {
        Diagnostic::error("cannot put a game into this copy of Gridling, which has been compressed or changed")
            .note("export with a copy as Cargo built it")
    })?;
    program[hash_offset..][..NO_HASH.len()].copy_from_slice(&hash_of(&bundle));
    if cfg!(target_os = "macos") {
        program = sign_ad_hoc(&program)
            .map_err(|error| Diagnostic::error(format!("cannot sign the program with codesign: {error}")))?;
    }
    program.extend(&bundle);
    program.extend((bundle.len() as u64).to_le_bytes());
    program.extend(MARK);
    Ok(program)
}

/// Renews the signature that the linker made, since macOS kills a program whose bytes no longer match it.
fn sign_ad_hoc(program: &[u8]) -> io::Result<Vec<u8>> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("game");
    std::fs::write(&path, program)?;
    let output = Command::new("/usr/bin/codesign").args(["--force", "--sign", "-"]).arg(&path).output()?;
    if !output.status.success() {
        return Err(io::Error::other(String::from_utf8_lossy(&output.stderr).trim()));
    }
    std::fs::read(path)
}

/// Returns the bundle of the running program, or `None` if this is Gridling itself and not an export.
pub fn own_bundle() -> Result<Option<Vec<u8>>, Diagnostic> {
    let (_, hash) = own_slot();
    if hash == NO_HASH {
        return Ok(None);
    }
    let program = read_own_program()?;
    let bundle = bundles_in(&program).find(|bundle| hash_of(bundle) == hash).ok_or_else(|| {
        Diagnostic::error("the game is missing from this program, or is damaged")
            .note("the file may have been cut short; download or copy it again")
            .note("if you made it, export it again, and do not run `strip` on it")
    })?;
    Ok(Some(bundle.to_vec()))
}

fn read_own_program() -> Result<Vec<u8>, Diagnostic> {
    let read = std::env::current_exe().and_then(std::fs::read);
    read.map_err(|error| Diagnostic::error(format!("cannot read this program's own file: {error}")))
}

fn find_hash_offset(program: &[u8]) -> Option<usize> {
    let (tag, _) = own_slot();
    let offset = memmem::find(program, tag)? + tag.len();
    if offset + NO_HASH.len() <= program.len() { Some(offset) } else { None }
}

/// Whether an export has written a hash into `program`, which may have lost its bundle since.
pub fn expects_bundle(program: &[u8]) -> bool {
    find_hash_offset(program).is_some_and(|offset| !program[offset..].starts_with(&NO_HASH))
}

/// Finds each zip that is followed by its length and `MARK`, searching backwards from the end of the file.
pub fn bundles_in(program: &[u8]) -> impl Iterator<Item = &[u8]> {
    memmem::rfind_iter(program, &MARK).filter_map(|mark_offset| {
        let (before, length) = program[..mark_offset].split_last_chunk()?;
        let start = before.len().checked_sub(u64::from_le_bytes(*length).try_into().ok()?)?;
        let bundle = &before[start..];
        if bundle.starts_with(b"PK") { Some(bundle) } else { None }
    })
}

pub fn read_licences(bundle: &Bundle) -> Result<Vec<u8>, Diagnostic> {
    let read = bundle.load_options.platform.user_files.read(Path::new(Bundle::LICENCES), limits::MAX_MEDIA_FILE_BYTES);
    read.map_err(|error| Diagnostic::error(format!("cannot read the licences: {error}")))
}
