//! Tells an earlier export from a file that someone has written.

use std::path::Path;

use super::mod_zip::GRIDLING_LICENCE;
use super::program::read_parcel;
use crate::limits;
use crate::source::UserFiles;
use crate::storage::Disk;

const IN_EVERY_PAGE: &str = r#"<meta name="generator" content="Gridling "#;

pub fn is_an_export(path: &Path) -> bool {
    if matches!(read_parcel(path), Ok(Some(_))) {
        return true;
    }
    let bytes = Disk.read(path, 2 * limits::ZIP_UNPACKED_BYTES).unwrap_or_default();
    let sign = if bytes.starts_with(b"PK") { GRIDLING_LICENCE } else { IN_EVERY_PAGE };
    bytes.windows(sign.len()).any(|part| part == sign.as_bytes())
}
