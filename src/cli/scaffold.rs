//! `new` and `copy`: files for a modder to start from. Neither overwrites anything.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use super::args::{CopyArgs, NewArgs};
use super::console::{Console, Done};
use crate::export::random_id;
use crate::pack::{PackFiles, Rules, bundled_files};
use crate::play::LoadOptions;
use crate::script::definitions;
use crate::source::{Diagnostic, join_parts, show_path, unknown};
use crate::storage::{Disk, this_machine};

macro_rules! template {
    ($path:literal) => {
        include_str!(concat!("../../templates/", $path))
    };
}

pub fn new(args: &NewArgs, console: &mut Console) -> Done {
    let name = args.name.file_name().and_then(|name| name.to_str()).unwrap_or_default();
    if name.is_empty()
        || name.starts_with('-')
        || !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_')
    {
        return Err(Diagnostic::error(format!(
            "`{}` cannot name a pack: use letters, digits, `-` and `_`",
            args.name.display()
        ))
        .into());
    }
    if args.name.symlink_metadata().is_ok() {
        return Err(exists(&args.name).into());
    }
    let files = PackFiles::open(&Disk, None, &args.mods.folders, &mut console.report)?;
    if args.patch.is_none() && (name == "common" || files.rulesets().iter().any(|known| known == name)) {
        return Err(Diagnostic::error(format!(
            "the name `{name}` is taken; choose another, or change that game with --patch"
        ))
        .into());
    }
    let parent = args.from.as_ref().or(args.patch.as_ref());
    let parent = parent
        .map(|parent| {
            LoadOptions { mods: args.mods.folders.clone(), ..LoadOptions::new(this_machine(), parent) }
                .load(&mut console.report)
        })
        .transpose()?;
    let parent = parent.as_ref().map(|compiled| &*compiled.setup.rules);
    if let Some(parent) = parent.filter(|parent| !files.rulesets().contains(&parent.name)) {
        return Err(Diagnostic::error(files.unknown_ruleset(&parent.name))
            .note("give its name, and its folder with --mod")
            .into());
    }
    let game = parent.filter(|_| args.patch.is_some()).map_or(name, |parent| &parent.name);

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
    let mut blanks = vec![("@NAME@", name.to_owned()), ("@GAME@", game.to_owned())];
    blanks.extend(parent.into_iter().flat_map(|parent| blanks_for(parent, name, args.patch.is_some())));
    // This blank comes last, because the filling of another one holds it.
    blanks.push(("@ID@", random_id()));
    for (path, template) in written {
        let text = blanks.iter().fold(template.to_owned(), |text, (blank, filling)| text.replace(blank, filling));
        create(&join_parts(&args.name, &path), text.as_bytes())?;
    }
    let mods: String =
        args.mods.folders.iter().chain([&args.name]).map(|folder| format!(" --mod {}", show_path(folder))).collect();
    writeln!(console.out, "wrote {}\n  play it:  gridling play {game}{mods}", show_path(&args.name))?;
    Ok(writeln!(
        console.out,
        "  edit it:  {}\n  test it:  gridling test {game}{mods}",
        show_path(&args.name.join(script))
    )?)
}

/// What the template of a layer needs to know of the ruleset below it.
fn blanks_for(parent: &Rules, name: &str, is_patch: bool) -> Vec<(&'static str, String)> {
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
    let headers = scripts
        .flat_map(|script| script.text.lines())
        .filter_map(|line| Some(line.strip_prefix("fn ")?.split_once(')')?.0));
    let functions =
        Vec::from_iter(std::collections::BTreeSet::from_iter(headers.map(|header| format!("//   {header})\n"))));
    vec![
        ("@HEADER@\n", header),
        ("@PARENT@", parent.name.clone()),
        ("@DECISION@\n", decision.unwrap_or_default()),
        ("@KIND@", kind.unwrap_or_else(|| "some_kind".to_owned())),
        ("@FUNCTIONS@\n", functions.concat()),
    ]
}

pub fn copy(args: &CopyArgs, console: &mut Console) -> Done {
    let bundled = bundled_files();
    let Some(folder) = &args.to else {
        return Ok(bundled.iter().try_for_each(|(path, _)| writeln!(console.out, "{path}"))?);
    };
    let mut chosen: std::collections::BTreeMap<PathBuf, &[u8]> = Default::default();
    for wanted in args.paths.iter().map(|path| path.replace('\\', "/")) {
        let places = [
            wanted.clone(),
            format!("rulesets/{wanted}.ron"),
            format!("scripts/{wanted}"),
            format!("resources/{wanted}"),
        ];
        let mut found =
            bundled.iter().filter(|(path, _)| places.iter().any(|place| Path::new(path).starts_with(place))).peekable();
        if found.peek().is_none() {
            return Err(Diagnostic::error(unknown(
                "bundled file",
                &wanted,
                bundled.iter().map(|(path, _)| path.as_str()),
            ))
            .into());
        }
        chosen.extend(found.map(|(path, bytes)| (join_parts(folder, path), *bytes)));
    }
    if let Some(taken) = chosen.keys().find(|path| path.symlink_metadata().is_ok()) {
        return Err(exists(taken).into());
    }
    chosen.iter().try_for_each(|(path, bytes)| create(path, bytes))?;
    Ok(chosen.keys().try_for_each(|path| writeln!(console.out, "wrote {}", show_path(path)))?)
}

fn exists(path: &Path) -> Diagnostic {
    Diagnostic::error(format!("{} already exists, so nothing was written", show_path(path)))
}

fn create(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    let created =
        fs::create_dir_all(path.parent().unwrap_or(path)).and_then(|()| File::create_new(path)?.write_all(bytes));
    created.map_err(|error| Diagnostic::cannot_write(path, error))
}
