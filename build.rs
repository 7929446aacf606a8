//! Has Cargo rebuild the binary when what it embeds changes, and stamps it with a hash of its source.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use xxhash_rust::xxh3::Xxh3;

/// For the values that do not fit the browser's own stack, which runs out well before this does.
const PAGE_STACK_BYTES: usize = 16 << 20;

fn main() -> io::Result<()> {
    // Not Cargo.toml, which packaging rewrites.
    let single_files = ["Cargo.lock", "build.rs"];
    for path in ["rulesets", "scripts", "resources", "templates", "src"].iter().chain(&single_files) {
        println!("cargo::rerun-if-changed={path}");
    }
    let mut hasher = Xxh3::new();
    let in_folders = [files_under(Path::new("src"))?, files_under(Path::new("resources/common"))?].concat();
    for file in in_folders.into_iter().chain(single_files.map(PathBuf::from)) {
        hasher.update(&fs::read(file)?);
    }
    println!("cargo::rustc-env=GRIDLING_STAMP=player-{}-{:016x}", env!("CARGO_PKG_VERSION"), hasher.digest());
    if env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        println!("cargo::rustc-link-arg=-zstack-size={PAGE_STACK_BYTES}");
        // Cargo's own `strip` leaves the functions' names, which are a twelfth of the page.
        println!("cargo::rustc-link-arg=--strip-all");
        println!("cargo::rustc-link-arg=--compress-relocations");
        println!("cargo::rustc-link-arg=--keep-section=gridling");
    }
    Ok(())
}

/// In order, and without the files that editors and file managers leave.
fn files_under(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            files.extend(files_under(&path)?);
        } else if path.extension().is_some_and(|ending| ending == "rs" || ending == "png") {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}
