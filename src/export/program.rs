//! A copy of this program with a parcel at its end, followed by the parcel's length and a mark.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use super::licences::OF_PROGRAM;
use super::packing::PackedGame;
use crate::limits;
use crate::play::Parcel;
use crate::source::Diagnostic;

const MARK: [u8; 16] = *b"gridling-parcel1";
const LENGTH_BYTES: usize = size_of::<u64>();

pub fn program_of(game: &PackedGame) -> Result<Vec<u8>, Diagnostic> {
    let own = std::env::current_exe().and_then(std::fs::read);
    let mut program = own.map_err(|error| Diagnostic::error(format!("cannot read Gridling's own program: {error}")))?;
    let mut files = game.files.clone();
    files.add(Parcel::LICENCES, format!("{}{OF_PROGRAM}", game.licences));
    let parcel = files.to_bytes()?;
    program.extend(&parcel);
    program.extend((parcel.len() as u64).to_le_bytes());
    program.extend(MARK);
    Ok(program)
}

/// `None` in Gridling itself.
pub fn own_parcel() -> Option<Vec<u8>> {
    read_parcel(&std::env::current_exe().ok()?).ok()?
}

pub fn read_parcel(program: &Path) -> io::Result<Option<Vec<u8>>> {
    let mut file = File::open(program)?;
    let mut length = [0; LENGTH_BYTES];
    let mut mark = [0; MARK.len()];
    let end = file.seek(SeekFrom::End(-((LENGTH_BYTES + MARK.len()) as i64)))?;
    file.read_exact(&mut length)?;
    file.read_exact(&mut mark)?;
    if mark != MARK {
        return Ok(None);
    }
    let start = file.seek(SeekFrom::Start(end.saturating_sub(u64::from_le_bytes(length))))?;
    let mut parcel = Vec::new();
    file.take(end - start).read_to_end(&mut parcel)?;
    Ok(Some(parcel))
}

pub fn read_licences(parcel: &Parcel) -> Result<Vec<u8>, Diagnostic> {
    let read = parcel.recipe.platform.user_files.read(Path::new(Parcel::LICENCES), limits::MEDIA_FILE_BYTES);
    read.map_err(|error| Diagnostic::error(format!("cannot read the licences: {error}")))
}
