//! Recognises an earlier export by its structure, so that a file that only mentions Gridling is not mistaken for one.

use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use zip::{DateTime, ZipArchive};

use super::mod_zip::GRIDLING_LICENCE_FILE;
use super::page::{BUNDLE_ELEMENT, bundle_of_page};
use super::program::{bundles_in, expects_bundle};
use crate::limits;
use crate::play::Bundle;
use crate::source::{Archive, UserFiles, read_limited};
use crate::storage::Disk;
use crate::system::ProcessMetrics;

/// An executable starts with one of these on Linux, Windows and macOS.
const EXECUTABLE_MAGIC: [&[u8]; 3] = [b"\x7fELF", b"MZ", b"\xcf\xfa\xed\xfe"];

pub fn is_an_export(path: &Path) -> bool {
    let bytes = Disk.read(path, 2 * limits::MAX_ZIP_UNPACKED_BYTES).unwrap_or_default();
    is_exported_program(&bytes) || is_exported_page(&bytes) || is_exported_zip(bytes)
}

/// Opens the bundle of an exported page or program.
pub fn bundle_in(path: &Path) -> Option<Bundle> {
    // `Disk::open` refuses a pipe or a device, such as standard output, which would never finish reading.
    let bytes = read_limited(Disk.open(path).ok()?, 2 * limits::MAX_ZIP_UNPACKED_BYTES).ok()?;
    let zip = if is_exported_page(&bytes) {
        bundle_of_page(str::from_utf8(&bytes).ok()?)?
    } else {
        bundles_in(&bytes).next()?.to_vec()
    };
    Bundle::open(zip, Arc::new(ProcessMetrics)).ok()
}

fn is_exported_program(bytes: &[u8]) -> bool {
    let has_label = |bundle: &[u8]| {
        let archive = Archive::new(Box::new(Cursor::new(bundle.to_vec())), Path::new(""));
        archive.is_ok_and(|archive| archive.find(Path::new(Bundle::LABEL)).is_some())
    };
    EXECUTABLE_MAGIC.iter().any(|magic| bytes.starts_with(magic))
        && (expects_bundle(bytes) || bundles_in(bytes).next().is_some_and(has_label))
}

/// Whether this is an exported page, which names Gridling as its generator and carries a player and a bundle.
fn is_exported_page(bytes: &[u8]) -> bool {
    let Ok(text) = str::from_utf8(bytes) else { return false };
    let elements = [
        r#"<meta name="generator" content="Gridling "#,
        r#"<script id="player" type="text/plain" data-bytes=""#,
        BUNDLE_ELEMENT,
    ];
    let has_element = |start: &&str| {
        let mut rests = text.lines().filter_map(|line| line.strip_prefix(start));
        rests.any(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    text.starts_with("<!doctype html>") && elements.iter().all(has_element)
}

/// An exported zip has Gridling's licence in its only folder, and no dates. A file added or edited later has a date.
fn is_exported_zip(bytes: Vec<u8>) -> bool {
    if !bytes.starts_with(b"PK") {
        return false;
    }
    let Ok(mut zip) = ZipArchive::new(Cursor::new(bytes)) else { return false };
    let folders = zip.file_names().filter_map(|name| name.strip_suffix(GRIDLING_LICENCE_FILE));
    let Some(folder) = folders.map(str::to_owned).find(|folder| folder.matches('/').count() == 1) else { return false };
    (0..zip.len()).all(|index| {
        let entry = zip.by_index_raw(index);
        entry.is_ok_and(|entry| entry.name().starts_with(&folder) && entry.last_modified() == Some(DateTime::DEFAULT))
    })
}
