//! `new` and `copy`: files for a modder to start from. Neither overwrites anything.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::app::{NewPack, PackBase};
use crate::cli::arguments::{CopyArgs, NewArgs};
use crate::cli::output::{CommandResult, Console, fail};
use crate::pack::{PackFiles, bundled_files};
use crate::source::{Diagnostic, join_pack_path, show_path, unknown_name};
use crate::storage::Disk;
use crate::workshop::{already_exists, script_path, write_new_file, write_pack};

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
    let base = match parent {
        Some(parent) if args.patch.is_some() => PackBase::Patched(parent),
        Some(parent) => PackBase::Parent(parent),
        None => PackBase::Template,
    };
    let pack = NewPack {
        name,
        title: name,
        description: "",
        base,
        needs: Vec::new(),
        map: None,
        retitles_base: false,
        has_greeting: true,
    };
    write_pack(&args.name, &pack)?;
    let (game, script) = (pack.game(), script_path(&pack));
    let mods: String =
        args.mods.folders.iter().chain([&args.name]).map(|folder| format!(" --mod {}", show_path(folder))).collect();
    writeln!(console.out, "wrote {}\n  play it:  gridling play {game}{mods}", show_path(&args.name))?;
    writeln!(console.out, "  edit it:  {}", show_path(&args.name.join(script)))?;
    Ok(writeln!(console.out, "  test it:  gridling test {game}{mods}")?)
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
    chosen.iter().try_for_each(|(path, bytes)| write_new_file(path, bytes))?;
    Ok(chosen.keys().try_for_each(|path| writeln!(console.out, "wrote {}", show_path(path)))?)
}
