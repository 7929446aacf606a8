//! `new` and `copy`: files for a modder to start from. Neither overwrites anything.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::cli::arguments::{CopyArgs, NewArgs};
use crate::cli::output::{CommandResult, Console, fail};
use crate::export::random_id;
use crate::pack::{PackFiles, Rules, bundled_files};
use crate::script::definitions;
use crate::source::{Diagnostic, join_pack_path, show_path, unknown_name};
use crate::storage::Disk;

macro_rules! template {
    ($path:literal) => {
        include_str!(concat!("../../../templates/", $path))
    };
}

pub fn new_pack(args: &NewArgs, console: &mut Console) -> CommandResult {
    let name = args.name.file_name().and_then(|name| name.to_str()).unwrap_or_default();
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    if name.is_empty() || name.starts_with('-') || !name.chars().all(is_allowed) {
        return fail(format!("`{}` cannot name a pack: use letters, digits, `-` and `_`", args.name.display()));
    }
    if args.name.symlink_metadata().is_ok() {
        return Err(already_exists(&args.name).into());
    }
    let files = PackFiles::open(&Disk, None, &args.mods.folders, &mut console.report)?;
    if args.patch.is_none() && (name == "common" || files.rulesets().iter().any(|known| known == name)) {
        return fail(format!("the name `{name}` is taken; choose another, or change that game with --patch"));
    }
    let parent = args.from.as_ref().or(args.patch.as_ref());
    let parent = parent.map(|parent| args.mods.load_options(parent).load(&mut console.report)).transpose()?;
    let parent = parent.as_ref().map(|compiled| &*compiled.setup.rules);
    if let Some(parent) = parent.filter(|parent| !files.rulesets().contains(&parent.name)) {
        let error = Diagnostic::error(files.unknown_ruleset(&parent.name));
        return Err(error.note("give its name, and its folder with --mod").into());
    }
    let game = match parent {
        Some(parent) if args.patch.is_some() => &parent.name,
        _ => name,
    };

    let ruleset = format!("rulesets/{game}{}.ron", if args.patch.is_some() { ".patch" } else { "" });
    let stem = if args.patch.is_some() { format!("{name}-patch") } else { "rules".to_owned() };
    let script = format!("scripts/{game}/{stem}.rhai");
    let test = format!("scripts/{game}/tests/{stem}.ron");
    let definitions = definitions();
    let mut written =
        vec![("mod.ron".to_owned(), template!("mod.ron")), ("gridling.d.rhai".to_owned(), definitions.as_str())];
    written.extend(match parent {
        Some(_) => vec![
            (ruleset, template!("layer/ruleset.ron")),
            (script.clone(), template!("layer/rules.rhai")),
            (test, template!("layer/test.ron")),
        ],
        None => vec![
            (ruleset, template!("blank/ruleset.ron")),
            (script.clone(), template!("blank/rules.rhai")),
            (test, template!("blank/test.ron")),
            (format!("resources/{name}/map.txt"), template!("blank/map.txt")),
        ],
    });
    let mut placeholders = vec![("@NAME@", name.to_owned()), ("@GAME@", game.to_owned())];
    placeholders.extend(parent.into_iter().flat_map(|parent| parent_placeholders(parent, name, args.patch.is_some())));
    // This placeholder comes last, because the text for `@HEADER@` contains it.
    placeholders.push(("@ID@", random_id()));
    for (path, template) in written {
        let text = placeholders.iter().fold(template.to_owned(), |text, (from, to)| text.replace(from, to));
        create(&join_pack_path(&args.name, &path), text.as_bytes())?;
    }
    let mods: String =
        args.mods.folders.iter().chain([&args.name]).map(|folder| format!(" --mod {}", show_path(folder))).collect();
    writeln!(console.out, "wrote {}\n  play it:  gridling play {game}{mods}", show_path(&args.name))?;
    writeln!(console.out, "  edit it:  {}", show_path(&args.name.join(script)))?;
    Ok(writeln!(console.out, "  test it:  gridling test {game}{mods}")?)
}

/// Returns the placeholders that describe the parent ruleset in the templates of `templates/layer/`, with their texts.
fn parent_placeholders(parent: &Rules, name: &str, is_patch: bool) -> Vec<(&'static str, String)> {
    let scripts = parent.layers.iter().flat_map(|layer| &layer.scripts);
    let is_private = |name: &str| scripts.clone().any(|script| script.text.contains(&format!("private fn {name}(")));
    let deciders = parent.kinds.iter().filter_map(|(_, kind)| Some((kind, &kind.decide.as_ref()?.name)));
    let (kind, decide) = deciders
        .filter(|(_, decide)| !is_private(decide))
        .min_by_key(|(kind, _)| kind.player.is_some())
        .map(|(kind, decide)| (kind.name.clone(), decide))
        .unzip();
    let decision = kind
        .as_ref()
        .zip(decide)
        .map(|(kind, decide)| template!("layer/decision.rhai").replace("@KIND@", kind).replace("@DECIDE@", decide));
    let header = if is_patch {
        String::new()
    } else {
        format!("    id: \"@ID@\",\n    extends: {:?},\n    title: {name:?},\n", parent.name)
    };
    let lines = scripts.flat_map(|script| script.text.lines());
    let headers = lines.filter_map(|line| Some(line.strip_prefix("fn ")?.split_once(')')?.0));
    let functions = Vec::from_iter(BTreeSet::from_iter(headers.map(|header| format!("//   {header})\n"))));
    vec![
        ("@HEADER@\n", header),
        ("@PARENT@", parent.name.clone()),
        ("@DECISION@\n", decision.unwrap_or_default()),
        ("@KIND@", kind.unwrap_or_else(|| "some_kind".to_owned())),
        ("@FUNCTIONS@\n", functions.concat()),
    ]
}

pub fn copy(args: &CopyArgs, console: &mut Console) -> CommandResult {
    let bundled = bundled_files();
    let Some(folder) = &args.to else {
        return Ok(bundled.iter().try_for_each(|(path, _)| writeln!(console.out, "{path}"))?);
    };
    let mut chosen: BTreeMap<PathBuf, &[u8]> = BTreeMap::new();
    for wanted in args.paths.iter().map(|path| path.replace('\\', "/")) {
        let of_ruleset = [format!("rulesets/{wanted}.ron"), format!("scripts/{wanted}"), format!("resources/{wanted}")];
        let is_wanted = |path: &Path| path.starts_with(&wanted) || of_ruleset.iter().any(|part| path.starts_with(part));
        let mut found = bundled.iter().filter(|(path, _)| is_wanted(Path::new(path))).peekable();
        if found.peek().is_none() {
            return fail(unknown_name("bundled file", &wanted, bundled.iter().map(|(path, _)| path.as_str())));
        }
        chosen.extend(found.map(|(path, bytes)| (join_pack_path(folder, path), *bytes)));
    }
    if let Some(taken) = chosen.keys().find(|path| path.symlink_metadata().is_ok()) {
        return Err(already_exists(taken).into());
    }
    chosen.iter().try_for_each(|(path, bytes)| create(path, bytes))?;
    Ok(chosen.keys().try_for_each(|path| writeln!(console.out, "wrote {}", show_path(path)))?)
}

fn already_exists(path: &Path) -> Diagnostic {
    Diagnostic::error(format!("{} already exists, so nothing was written", show_path(path)))
}

fn create(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    let created =
        fs::create_dir_all(path.parent().unwrap_or(path)).and_then(|()| File::create_new(path)?.write_all(bytes));
    created.map_err(|error| Diagnostic::cannot_write(path, error))
}
