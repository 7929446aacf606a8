//! Blanks out the folders of the machine that built Gridling, which give away a login name.
//!
//! The compiler stores the source path of each panic and log message, and nothing in a package can make `cargo install`
//! shorten them. So they are overwritten in the exported copy, with text of the same length.

use std::cell::Cell;
use std::cmp::Reverse;
use std::hint::black_box;
use std::panic::Location;
use std::path::Path;

use memchr::memmem;
use serde::{Serialize, Serializer};

/// The build's folders, as `build.rs` lists them. A slash follows each, so that the list itself is blanked too.
const BUILD_FOLDERS: &str = env!("GRIDLING_BUILD_FOLDERS");
const END_OF_FOLDER: &str = "/\x1f";

pub fn blank_build_paths(binary: &mut [u8]) {
    // Without `black_box`, the optimiser could spread pieces of the list over machine code, where no search finds them.
    let folders = black_box(BUILD_FOLDERS).split_terminator(END_OF_FOLDER);
    blank_folders(binary, folders.chain(crates_folder()).collect());
}

fn blank_folders(binary: &mut [u8], mut folders: Vec<&str>) {
    // A folder at the top of the disk names nobody, and one such as `/tmp` is also part of paths that a program opens.
    folders.retain(|folder| Path::new(folder).is_absolute() && Path::new(folder).ancestors().count() > 2);
    // Blanking a folder would hide the folders inside it from their searches.
    folders.sort_by_key(|folder| Reverse(folder.len()));
    for folder in folders {
        let starts: Vec<usize> = memmem::find_iter(binary, folder).collect();
        for start in starts {
            let end = start + folder.len();
            if matches!(binary.get(end), Some(b'/' | b'\\' | 0)) {
                binary[start..end].fill(b'_');
            }
        }
    }
}

/// Finds the folder that the dependencies were compiled from. Cargo does not tell it to `build.rs`, and with vendored
/// crates it can be anywhere.
fn crates_folder() -> Option<&'static str> {
    let probe = CallerProbe::default();
    serde_json::to_value(&probe).ok()?;
    let is_the_crate =
        |folder: &&Path| folder.file_name().is_some_and(|name| name.to_string_lossy().starts_with("serde"));
    Path::new(probe.0.get()).ancestors().find(is_the_crate)?.parent()?.to_str()
}

/// A value that records the source file of the library that serialises it.
#[derive(Default)]
struct CallerProbe(Cell<&'static str>);

impl Serialize for CallerProbe {
    #[track_caller]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.set(Location::caller().file());
        serializer.serialize_unit()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[cfg(unix)]
    fn blanked(text: &str, folders: &[&str]) -> String {
        let mut bytes = text.as_bytes().to_vec();
        blank_folders(&mut bytes, folders.to_vec());
        String::from_utf8(bytes).unwrap()
    }

    #[cfg(unix)]
    #[test]
    fn the_innermost_folder_is_blanked_in_rust_and_c_strings() {
        let folders = ["/data/zoë", "/data/zoë/zoë's crates"];
        assert_eq!(blanked("oops/data/zoë/zoë's crates/a.rs", &folders), format!("oops{}/a.rs", "_".repeat(24)));
        assert_eq!(blanked("\0/data/zoë\0/data/zoë/b.c\0", &folders), "\0__________\0__________/b.c\0");
    }

    #[cfg(unix)]
    #[test]
    fn a_short_folder_or_the_start_of_a_name_changes_nothing() {
        let text = "/tmp/.X11-unix/X pack/app/a.rs /tmp/xauth vendor/a/b.rs";
        assert_eq!(blanked(text, &["", "/", "/tmp", "/app", "/tmp/x", "vendor/a"]), text);
    }

    #[test]
    fn the_folder_of_the_dependencies_is_found() {
        let mut crates = Path::new(crates_folder().unwrap()).read_dir().unwrap();
        assert!(crates.any(|entry| entry.unwrap().file_name().to_string_lossy().starts_with("rhai")));
    }
}
