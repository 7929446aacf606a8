//! Tests what a kill or a full disk leaves in the middle of a write.

use std::fs::Permissions;
use std::os::unix::fs::PermissionsExt;
use std::panic::AssertUnwindSafe;
use std::time::SystemTime;

use super::*;
use crate::storage::temporary::temporary_file_beside;
use crate::testing::{Scratch, write_document};

/// A folder with one file that has two names.
fn linked_file() -> (Scratch, PathBuf, PathBuf) {
    let scratch = Scratch::with(&[]);
    let (path, link) = (scratch.write("a.txt", "old text"), scratch.path().join("b.txt"));
    std::fs::hard_link(&path, &link).unwrap();
    (scratch, path, link)
}

fn read(path: &Path) -> String {
    std::fs::read_to_string(path).unwrap()
}

fn write_with(path: &Path, overwrite: impl Fn(&File, &[u8]) -> io::Result<()>) -> io::Result<()> {
    let mut copy = temporary_file_beside(path).unwrap();
    copy.write_all(b"new contents").unwrap();
    write_in_place_with(path, b"new contents", copy, overwrite)
}

/// Interrupts a write with a panic, which skips the writer's later steps just as a kill would.
fn kill_halfway(path: &Path) {
    let write_half = |file: &File, bytes: &[u8]| {
        overwrite(file, &bytes[..3])?;
        std::panic::resume_unwind(Box::new(()))
    };
    assert!(std::panic::catch_unwind(AssertUnwindSafe(|| write_with(path, write_half))).is_err());
}

#[test]
fn a_kill_leaves_the_file_whole_and_the_next_write_joins_its_links_again() {
    let (scratch, path, link) = linked_file();
    for _ in 0..2 {
        kill_halfway(&path);
        assert_eq!(read(&path), "new contents");
    }
    write_document(&path, b"newer").unwrap();
    assert!(same_file::is_same_file(&path, &link).unwrap());
    assert_eq!((read(&link), scratch.path().read_dir().unwrap().count()), ("newer".to_owned(), 2));
}

#[test]
fn names_that_were_edited_after_a_kill_are_not_joined_again() {
    let (now, a_while) = (SystemTime::now(), 100 * MAX_WRITE_TIME);
    // The stand-in's time makes it seem that the link was edited long after it, or long before.
    for stand_in_time in [now - a_while, now + a_while] {
        let (scratch, path, link) = linked_file();
        kill_halfway(&path);
        std::fs::write(&link, "edited").unwrap();
        File::open(&path).unwrap().set_modified(stand_in_time).unwrap();
        write_document(&path, b"newer").unwrap();
        assert_eq!([read(&path), read(&link)], ["newer", "edited"]);
        assert_eq!(scratch.path().read_dir().unwrap().count(), 2);
    }
}

#[test]
fn in_a_sticky_folder_a_kill_leaves_a_complete_copy_that_later_writes_keep() {
    let (scratch, path, link) = linked_file();
    std::fs::set_permissions(scratch.path(), Permissions::from_mode(0o1700)).unwrap();
    kill_halfway(&path);
    write_document(&path, b"newer").unwrap();
    assert_eq!([read(&link), read(&scratch.path().join("a.txt.new-1"))], ["newer", "new contents"]);
    assert_eq!(scratch.path().read_dir().unwrap().count(), 3);
}

#[test]
fn a_full_disk_leaves_the_old_contents_under_every_name() {
    let (scratch, path, link) = linked_file();
    let with_room_for_ten_bytes = |file: &File, bytes: &[u8]| {
        overwrite(file, &bytes[..bytes.len().min(10)])?;
        if bytes.len() > 10 { Err(io::ErrorKind::StorageFull.into()) } else { Ok(()) }
    };
    assert_eq!(write_with(&path, with_room_for_ten_bytes).unwrap_err().kind(), io::ErrorKind::StorageFull);
    assert!(same_file::is_same_file(&path, &link).unwrap());
    assert_eq!((read(&path), scratch.path().read_dir().unwrap().count()), ("old text".to_owned(), 2));
}
