//! The source keeps the shape that `docs/architecture.md` describes.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::{Item, UseTree};

use crate::workspace::files_under;

/// Every module may use these two.
const LEAVES: [&str; 2] = ["limits", "guard"];

/// A module's path from the crate's root, such as `script::api::cell`.
type ModulePath = Vec<String>;

struct SourceFile {
    /// Without comments and tests.
    code: String,
    /// The full path of each name that it imports from this crate.
    imports: Vec<ModulePath>,
}

/// The first column of the page's module table, from the top, with whether each uses the system.
fn module_table() -> Vec<(String, bool)> {
    let lines = include_str!("../../docs/architecture.md").lines();
    let rows = lines.skip_while(|line| !line.starts_with("| Module")).skip(2).take_while(|line| line.starts_with('|'));
    rows.map(|row| (row.split('`').nth(1).unwrap().to_owned(), row.ends_with("| yes |"))).collect()
}

fn source_files() -> BTreeMap<ModulePath, SourceFile> {
    let mut files = BTreeMap::new();
    for path in files_under(Path::new("src")) {
        let mut module: ModulePath =
            path.with_extension("").iter().skip(1).map(|part| part.to_str().unwrap().to_owned()).collect();
        if module.iter().any(|part| ["tests", "testing", "lib", "main"].contains(&part.as_str())) {
            continue;
        }
        module.pop_if(|last| last == "mod");
        let text = std::fs::read_to_string(&path).unwrap();
        let text = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        // A comment on the tests would be left with nothing to stand on.
        let code: Vec<&str> = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        let code = code.join("\n");
        files.insert(module.clone(), SourceFile { imports: imports_in(&code, &module), code });
    }
    files
}

fn imports_in(code: &str, module: &ModulePath) -> Vec<ModulePath> {
    let mut imports = Vec::new();
    for item in syn::parse_file(code).unwrap().items {
        if let Item::Use(import) = item {
            gather(&import.tree, module.clone(), &mut imports);
        }
    }
    imports
}

fn gather(tree: &UseTree, mut path: ModulePath, imports: &mut Vec<ModulePath>) {
    match tree {
        UseTree::Path(step) => {
            match step.ident.to_string().as_str() {
                "crate" => path.clear(),
                "super" => _ = path.pop(),
                name => path.push(name.to_owned()),
            }
            gather(&step.tree, path, imports);
        }
        UseTree::Group(group) => group.items.iter().for_each(|tree| gather(tree, path.clone(), imports)),
        UseTree::Name(name) => imports.push([path, vec![name.ident.to_string()]].concat()),
        UseTree::Rename(rename) => imports.push([path, vec![rename.ident.to_string()]].concat()),
        UseTree::Glob(_) => panic!("{path:?}: a glob hides what is imported"),
    }
}

/// The file that defines what a path names, past any `mod.rs` that only passes it on.
fn home_of(path: &[String], files: &BTreeMap<ModulePath, SourceFile>) -> Option<ModulePath> {
    if files.contains_key(path) {
        return Some(path.to_vec());
    }
    let (name, module) = path.split_last()?;
    let passed_on = files.get(module)?.imports.iter().find(|import| import.last() == Some(name) && *import != path);
    passed_on.and_then(|import| home_of(import, files)).or(Some(module.to_vec()))
}

/// For each file, the other files that it imports from.
fn dependencies() -> BTreeMap<ModulePath, BTreeSet<ModulePath>> {
    let files = source_files();
    let homes = |(module, file): (&ModulePath, &SourceFile)| {
        let homes = file.imports.iter().filter_map(|import| home_of(import, &files));
        (module.clone(), homes.filter(|home| home != module).collect())
    };
    files.iter().map(homes).collect()
}

/// The files, outside the modules that are `allowed`, whose code has one of the words.
fn uses_of(words: &[&str], allowed: &[&str]) -> Vec<String> {
    let mut found = Vec::new();
    for (module, file) in source_files().iter().filter(|(module, _)| !allowed.contains(&module[0].as_str())) {
        found.extend(
            words.iter().filter(|word| file.code.contains(*word)).map(|word| format!("{}: {word}", module.join("::"))),
        );
    }
    found
}

#[test]
fn dependencies_point_down_the_module_table() {
    let order: Vec<String> =
        module_table().into_iter().map(|(name, _)| name).chain(LEAVES.map(str::to_owned)).collect();
    let row_of = |module: &ModulePath| {
        order.iter().position(|name| *name == module[0]).unwrap_or_else(|| panic!("{module:?} is not in the table"))
    };
    let dependencies = dependencies();
    for (file, homes) in &dependencies {
        for home in homes {
            assert!(row_of(file) <= row_of(home), "{file:?} imports from {home:?}");
        }
    }
    let modules: BTreeSet<&String> = dependencies.keys().map(|module| &module[0]).collect();
    assert_eq!(modules, order.iter().collect());
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let mut left = dependencies();
    while let Some(free) = left.iter().find(|(_, homes)| homes.iter().all(|home| !left.contains_key(home))) {
        left.remove(&free.0.clone());
    }
    assert!(left.is_empty(), "these are in a circle, or import from one: {:?}", left.keys());
}

/// The two tests above would miss any other.
#[test]
fn paths_into_the_crate_stand_only_in_imports_at_the_top_of_a_file() {
    for (module, file) in source_files() {
        let is_import =
            |line: &&str| line.starts_with("use ") || line.starts_with("pub use ") || line.contains("use $crate::");
        let mut others = file.code.lines().filter(|line| !is_import(line));
        assert_eq!(
            others.find(|line| line.contains("crate::") || line.contains("super::") && !line.contains('"')),
            None,
            "{module:?}"
        );
    }
}

#[test]
fn the_core_knows_no_operating_system() {
    let table = module_table();
    let hosts: Vec<&str> =
        table.iter().filter(|(_, uses_system)| *uses_system).map(|(name, _)| name.as_str()).collect();
    let disk = [
        "std::fs",
        "File::open",
        ".exists(",
        ".is_dir(",
        ".is_file(",
        ".metadata(",
        "symlink_metadata",
        "canonicalize",
        "read_dir",
    ];
    let process = [
        "Instant",
        "SystemTime",
        "thread::",
        "std::env",
        "std::process",
        "RandomState::new",
        "RandomState::default",
        "print!",
        "println!",
        "stderr",
        "stdin",
        "stdout",
    ];
    let crates = ["cpu_time", "memory_stats", "notify", "tempfile", "directories", "rlimit", "ctrlc", "maudio"];
    assert_eq!(uses_of(&[&disk[..], &process, &crates].concat(), &hosts), [""; 0]);
    assert!(!hosts.contains(&"app") && !uses_of(&disk, &[]).is_empty());
}

#[test]
fn each_large_library_stays_in_its_module() {
    assert_eq!(uses_of(&["ggez::", "wgpu::"], &["desktop"]), [""; 0]);
    assert_eq!(uses_of(&["rhai::"], &["script"]), [""; 0]);
}

#[test]
fn scripts_are_run_only_through_the_game_module() {
    assert_eq!(uses_of(&["Runtime"], &["game", "script"]), [""; 0]);
}

#[test]
fn no_engine_code_names_a_thing_from_a_game() {
    let things = "waka ghost fruit lives maze soda penguin whale seal fish antarctic sokoban keeper bomb blast flame \
        apple gem wolf wolves sheep meadow grass";
    let sources = files_under(Path::new("src"))
        .into_iter()
        .filter(|path| !path.iter().any(|part| ["tests", "tests.rs", "testing.rs"].iter().any(|name| part == *name)));
    for path in sources {
        let text = std::fs::read_to_string(&path).unwrap().to_lowercase();
        let code = text.split("mod tests {").next().unwrap();
        let is_thing =
            |word: &&str| things.split(' ').any(|thing| *word == thing || word.strip_suffix('s') == Some(thing));
        assert_eq!(code.split(|c: char| !c.is_alphabetic()).find(is_thing), None, "in {}", path.display());
    }
}
