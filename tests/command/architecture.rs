//! Checks that the source keeps the structure that `docs/architecture.md` describes.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::{Item, Type, UseTree};

use crate::workspace::files_under;

/// The top-level modules that may use the operating system. Each imports only from those after it, and from `CORE`.
const HOSTS: [&str; 8] = ["cli", "workshop", "export", "desktop", "web", "storage", "batch", "system"];
/// The other top-level modules. Each imports only from those after it.
const CORE: [&str; 13] =
    ["app", "edit", "search", "api", "play", "view", "game", "script", "pack", "source", "world", "limits", "guard"];

/// A path from the crate's root, such as `script::api::catalogue`.
type ModulePath = Vec<String>;

struct SourceFile {
    /// The folder that the file is in.
    folder: ModulePath,
    /// The file's text without comments and tests.
    code: String,
    items: Vec<Item>,
    /// The full path of each name that the file imports or re-exports.
    imports: Vec<ModulePath>,
}

/// Reads all the code in `src/` except the tests and the crate's root.
fn source_files() -> BTreeMap<ModulePath, SourceFile> {
    let mut files = BTreeMap::new();
    for path in files_under(Path::new("src")) {
        let mut module: ModulePath =
            path.with_extension("").iter().skip(1).map(|part| part.to_str().unwrap().to_owned()).collect();
        let is_rust = path.extension().is_some_and(|extension| extension == "rs");
        if !is_rust || module.iter().any(|part| ["tests", "testing", "lib", "main"].contains(&part.as_str())) {
            continue;
        }
        let folder = module[..module.len() - 1].to_vec();
        module.pop_if(|last| last == "mod");
        let text = std::fs::read_to_string(&path).unwrap();
        let text = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n");
        let items = syn::parse_file(&code).unwrap().items;
        let mut imports = Vec::new();
        for item in &items {
            if let Item::Use(import) = item {
                collect_imports(&import.tree, module.clone(), &mut imports);
            }
        }
        files.insert(module, SourceFile { folder, code, items, imports });
    }
    files
}

fn collect_imports(tree: &UseTree, mut path: ModulePath, imports: &mut Vec<ModulePath>) {
    match tree {
        UseTree::Path(step) => {
            match step.ident.to_string().as_str() {
                "crate" => path.clear(),
                "super" => _ = path.pop(),
                name => path.push(name.to_owned()),
            }
            collect_imports(&step.tree, path, imports);
        }
        UseTree::Group(group) => group.items.iter().for_each(|tree| collect_imports(tree, path.clone(), imports)),
        UseTree::Name(name) if name.ident == "self" => imports.push(path),
        UseTree::Name(name) => imports.push([path, vec![name.ident.to_string()]].concat()),
        UseTree::Rename(rename) => imports.push([path, vec![rename.ident.to_string()]].concat()),
        UseTree::Glob(_) => panic!("{path:?}: a glob hides what is imported"),
    }
}

/// Finds the file that defines what a path names, following re-exports. `None` for a path into another crate.
fn defining_file<'a>(path: &[String], files: &'a BTreeMap<ModulePath, SourceFile>) -> Option<&'a SourceFile> {
    if let Some(file) = files.get(path) {
        return Some(file);
    }
    let (name, module) = path.split_last()?;
    let file = files.get(module)?;
    let re_export = file.imports.iter().find(|import| import.last() == Some(name) && *import != path);
    re_export.and_then(|import| defining_file(import, files)).or(Some(file))
}

/// Lists the dependencies between folders, as pairs of the importing folder and the imported one.
///
/// Both are cut back to children of the folder that they share, so `a/b/c` importing `a/d` counts as `a/b` importing
/// `a/d`. The files that lie directly in a folder count as one more child of it. Re-exports in a `mod.rs` do not count.
fn folder_dependencies() -> BTreeSet<(String, String)> {
    let files = source_files();
    let mut dependencies = BTreeSet::new();
    for (_, file) in files.iter().filter(|(module, file)| **module != file.folder) {
        for imported in file.imports.iter().filter_map(|import| defining_file(import, &files)) {
            let shared = file.folder.iter().zip(&imported.folder).take_while(|(a, b)| a == b).count();
            let child = |folder: &ModulePath| match folder.get(..=shared) {
                Some(child) => child.join("/"),
                None => format!("{}/*.rs", folder.join("/")),
            };
            if file.folder != imported.folder {
                dependencies.insert((child(&file.folder), child(&imported.folder)));
            }
        }
    }
    dependencies
}

/// Drops every dependency that cannot be part of a cycle, and returns the rest.
fn cycles_in(mut dependencies: BTreeSet<(String, String)>) -> BTreeSet<(String, String)> {
    loop {
        let before = dependencies.clone();
        dependencies.retain(|(from, to)| {
            before.iter().any(|other| other.1 == *from) && before.iter().any(|other| other.0 == *to)
        });
        if dependencies == before {
            return dependencies;
        }
    }
}

/// Lists the files outside the `allowed` top-level modules whose code contains one of the texts.
fn uses_of(texts: &[&str], allowed: &[&str]) -> Vec<String> {
    let mut found = Vec::new();
    for (module, file) in source_files().iter().filter(|(module, _)| !allowed.contains(&module[0].as_str())) {
        found.extend(
            texts.iter().filter(|text| file.code.contains(*text)).map(|text| format!("{}: {text}", module.join("::"))),
        );
    }
    found
}

#[test]
fn a_top_level_module_imports_only_from_those_below_it() {
    let order = [&HOSTS[..], &CORE].concat();
    let rank = |name: &String| order.iter().position(|other| other == name);
    let files = source_files();
    for (module, file) in &files {
        for import in file.imports.iter().filter(|import| rank(&import[0]).is_some()) {
            assert!(rank(&module[0]) <= rank(&import[0]), "{module:?} imports {import:?}");
        }
    }
    let modules: BTreeSet<&str> = files.keys().map(|module| module[0].as_str()).collect();
    assert_eq!(modules, order.iter().copied().collect());
}

#[test]
fn folders_form_no_import_cycles() {
    let mut dependencies = folder_dependencies();
    assert_eq!(cycles_in(dependencies.clone()), BTreeSet::new());
    // The check must be able to fail.
    dependencies.insert(("script/value".to_owned(), "script/runtime".to_owned()));
    assert!(cycles_in(dependencies).contains(&("script/runtime".to_owned(), "script/value".to_owned())));
}

/// The two tests above read only the imports, so they would miss a path that is written anywhere else.
#[test]
fn paths_into_the_crate_appear_only_in_imports_at_the_top_of_a_file() {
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
fn a_type_lives_in_one_file_with_its_methods() {
    let files = source_files();
    for (module, file) in &files {
        for item in &file.items {
            if let Item::Impl(block) = item
                && block.trait_.is_none()
                && let Type::Path(path) = &*block.self_ty
            {
                let name = path.path.segments.last().unwrap().ident.to_string();
                let is_imported =
                    file.imports.iter().any(|path| path.last() == Some(&name) && defining_file(path, &files).is_some());
                assert!(!is_imported, "{module:?} adds methods to {name}, which another file defines");
            }
        }
    }
}

/// The test for cycles leaves out the imports of a `mod.rs`, so such a file must have no code that could use them.
#[test]
fn a_mod_file_only_lists_and_exports() {
    for (module, file) in source_files().iter().filter(|(module, file)| **module == file.folder) {
        assert!(file.items.iter().all(|item| matches!(item, Item::Mod(_) | Item::Use(_))), "{module:?}");
    }
}

#[test]
fn the_core_knows_no_operating_system() {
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
    let crates = ["cpu_time", "memory_stats", "notify::", "tempfile", "directories", "rlimit", "ctrlc", "maudio"];
    assert_eq!(uses_of(&[&disk[..], &process, &crates].concat(), &HOSTS), [""; 0]);
    assert!(!uses_of(&disk, &[]).is_empty());
}

#[test]
fn each_large_library_stays_in_its_module() {
    assert_eq!(uses_of(&["ggez::", "wgpu::"], &["desktop"]), [""; 0]);
    assert_eq!(uses_of(&["rhai::"], &["script"]), [""; 0]);
}

#[test]
fn scripts_are_run_only_through_the_game_module() {
    let files = source_files();
    let importers = files.iter().filter(|(_, file)| file.imports.iter().any(|path| path.last().unwrap() == "Runtime"));
    let modules: BTreeSet<&str> = importers.map(|(module, _)| module[0].as_str()).collect();
    assert_eq!(modules, BTreeSet::from(["game", "script"]));
}

#[test]
fn no_engine_code_names_a_thing_from_a_bundled_game() {
    // Comments are free to use these words, as in an example.
    let things = "waka ghost fruit lives maze soda penguin whale seal fish antarctic sokoban keeper bomb blast flame \
        apple gem wolf wolves sheep meadow grass";
    let is_thing = |word: &&str| things.split(' ').any(|thing| *word == thing || word.strip_suffix('s') == Some(thing));
    for (module, file) in source_files() {
        let code = file.code.to_lowercase();
        assert_eq!(code.split(|c: char| !c.is_alphabetic()).find(is_thing), None, "in {module:?}");
    }
}
