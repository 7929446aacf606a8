//! Tells Cargo to rebuild when an embedded file changes, and gives the compiler a hash of the source and a list of the
//! build's folders.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use xxhash_rust::xxh3::Xxh3;

/// The stack in WebAssembly's memory, for values that do not fit on the browser's own. The browser's runs out first.
const PAGE_STACK_BYTES: usize = 16 << 20;

fn main() -> io::Result<()> {
    // Cargo.toml is left out, because packaging rewrites it.
    let single_files = ["Cargo.lock", "build.rs"];
    for path in ["rulesets", "scripts", "resources", "templates", "examples/mods", "src"].iter().chain(&single_files) {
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
    } else {
        let folders: String = build_folders().iter().map(|folder| format!("{folder}/\x1f")).collect();
        println!("cargo::rustc-env=GRIDLING_BUILD_FOLDERS={folders}");
    }
    Ok(())
}

/// Lists the folders whose paths a compiler or linker may put into the binary, for `src/export/build_paths.rs` to
/// blank.
///
/// Each is specific enough not to occur in a path that the program needs, even when the home folder is `/` or `/tmp`.
fn build_folders() -> BTreeSet<String> {
    let path_in = |variable: &str| env::var_os(variable).map(PathBuf::from);
    let home = env::home_dir().unwrap_or_default();
    let cargo_home = path_in("CARGO_HOME").unwrap_or_else(|| home.join(".cargo"));
    let mut folders = vec![cargo_home.join("registry"), cargo_home.join("git")];
    folders.extend(path_in("CARGO_MANIFEST_DIR"));
    // `OUT_DIR` is `build/PACKAGE/out` in a folder such as `target/release`.
    folders.extend(path_in("OUT_DIR").and_then(|out| Some(out.ancestors().nth(3)?.to_owned())));
    folders.extend(sysroot().map(|sysroot| sysroot.join("lib/rustlib")));
    if home.parent().is_some_and(|parent| parent.ends_with("home") || parent.ends_with("Users")) {
        folders.push(home.components().collect());
    }
    let mut forms = BTreeSet::new();
    for folder in folders {
        let others = [folder.components().collect(), folder.canonicalize().unwrap_or_default()];
        for form in others.iter().chain([&folder]).filter(|form| form.is_absolute()) {
            forms.insert(form.to_string_lossy().trim_start_matches(r"\\?\").to_owned());
        }
    }
    // A folder at the top of the disk is too short to search for, and a line break would end the instruction to Cargo.
    forms.retain(|form| Path::new(form).ancestors().count() > 2 && !form.contains('\n'));
    forms
}

/// Finds the toolchain's folder, which paths in the standard library name if its source is installed.
fn sysroot() -> Option<PathBuf> {
    let output = Command::new(env::var_os("RUSTC")?).args(["--print", "sysroot"]).output().ok()?;
    Some(String::from_utf8_lossy(&output.stdout).trim_end().into())
}

/// Lists the source files, images and fonts under `folder`, sorted. That skips the files that editors and file managers leave.
fn files_under(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            files.extend(files_under(&path)?);
        } else if path
            .extension()
            .is_some_and(|extension| ["rs", "png", "otf", "ttf"].iter().any(|wanted| extension == *wanted))
        {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}
