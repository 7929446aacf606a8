//! Writes a new game or mod, by filling in the placeholders of the files in `templates/`.

use std::collections::BTreeSet;
use std::path::Path;

use super::new_files::write_new_folder;
use crate::app::{NewPack, PackBase};
use crate::export::random_id;
use crate::pack::{Rules, escape_braces};
use crate::script::definitions;
use crate::source::{Diagnostic, first_unused_name};

macro_rules! template {
    ($path:literal) => {
        include_str!(concat!("../../templates/", $path))
    };
}

/// A placeholder, such as `@NAME@`, and the text that replaces it.
type Placeholder = (&'static str, String);

pub fn write_pack(folder: &Path, pack: &NewPack) -> Result<(), Diagnostic> {
    let (name, game) = (pack.name, pack.game());
    let is_patch = matches!(pack.base, PackBase::Patched(_));
    let ruleset = format!("rulesets/{game}{}.ron", if is_patch { ".patch" } else { "" });
    let test = format!("scripts/{game}/tests/{}.ron", script_stem(pack));
    let mut placeholders = own_placeholders(pack);
    let mut templates = vec![("mod.ron".to_owned(), template!("mod.ron"))];
    match pack.base {
        PackBase::Template => templates.extend([
            (ruleset, template!("blank/ruleset.ron")),
            (script_path(pack), template!("blank/rules.rhai")),
            (test, template!("blank/test.ron")),
            (format!("resources/{name}/map.txt"), template!("blank/map.txt")),
        ]),
        PackBase::Parent(base) | PackBase::Patched(base) => {
            placeholders.extend(base_placeholders(base, pack));
            templates.extend([
                (ruleset, template!("layer/ruleset.ron")),
                (script_path(pack), template!("layer/rules.rhai")),
                (test, template!("layer/test.ron")),
            ]);
        }
    }
    let mut files: Vec<(String, Vec<u8>)> =
        templates.into_iter().map(|(path, template)| (path, fill_in(template, &placeholders).into())).collect();
    files.push(("gridling.d.rhai".to_owned(), definitions().into()));
    files.extend(pack.map.iter().map(|(file, bytes)| (format!("resources/{name}/{file}"), bytes.clone())));
    write_new_folder(folder, &files)
}

/// The path of a new pack's script, inside its folder.
pub fn script_path(pack: &NewPack) -> String {
    format!("scripts/{}/{}.rhai", pack.game(), script_stem(pack))
}

/// A patch's script has the mod's name, so that it does not replace one of the game's own files.
fn script_stem(pack: &NewPack) -> String {
    if let PackBase::Patched(_) = pack.base { format!("{}-patch", pack.name) } else { "rules".to_owned() }
}

/// Replaces the placeholders in one pass, so that a title such as "@NAME@" stays as the user typed it.
fn fill_in(template: &str, placeholders: &[Placeholder]) -> String {
    let (mut text, mut rest) = (String::new(), template);
    while let Some(start) = rest.find('@') {
        let found = placeholders.iter().find(|(placeholder, _)| rest[start..].starts_with(placeholder));
        let (placeholder, replacement) = found.map_or(("@", "@"), |(placeholder, text)| (*placeholder, text));
        text.extend([&rest[..start], replacement]);
        rest = &rest[start + placeholder.len()..];
    }
    text + rest
}

/// The placeholders that describe the pack itself. Rust's `{:?}` quotes a text in a way that RON reads.
fn own_placeholders(pack: &NewPack) -> Vec<Placeholder> {
    vec![
        ("@NAME@", pack.name.to_owned()),
        ("@GAME@", pack.game().to_owned()),
        ("@ID@", random_id()),
        ("@TITLE@", format!("{:?}", pack.title)),
        ("@TITLE_AS_TEMPLATE@", format!("{:?}", escape_braces(pack.title))),
        ("@DESCRIPTION@", format!("{:?}", pack.description)),
        ("@NEEDS@", format!("{:?}", pack.needs)),
        // The lines of the greeting start with this placeholder, which can turn them into comments.
        ("@GREETING@", if pack.has_greeting { "" } else { "// " }.to_owned()),
    ]
}

/// The placeholders of `templates/layer/`, which describe the game that the pack extends or patches.
fn base_placeholders(base: &Rules, pack: &NewPack) -> Vec<Placeholder> {
    let scripts = base.layers.iter().flat_map(|layer| &layer.scripts);
    let is_private = |name: &str| scripts.clone().any(|script| script.text.contains(&format!("private fn {name}(")));
    let deciders = base.kinds.iter().filter_map(|(_, kind)| Some((kind, &kind.decide.as_ref()?.name)));
    let (kind, decide) = deciders
        .filter(|(_, decide)| !is_private(decide))
        .min_by_key(|(kind, _)| kind.player.is_some())
        .map(|(kind, decide)| (kind.name.clone(), decide.clone()))
        .unzip();
    let decision = kind
        .clone()
        .zip(decide)
        .map(|(kind, decide)| fill_in(template!("layer/decision.rhai"), &[("@KIND@", kind), ("@DECIDE@", decide)]));
    let mut header = String::new();
    if let PackBase::Parent(_) = pack.base {
        header += &format!("    id: {:?},\n    extends: {:?},\n", random_id(), base.name);
    }
    if matches!(pack.base, PackBase::Parent(_)) || pack.retitles_base {
        header += &format!("    title: {:?},\n", pack.title);
    }
    if let Some((file, _)) = &pack.map {
        // With a name, the map stays on offer in the menu even if a later mod starts the game with another.
        let name = first_unused_name(pack.name, "-", |name| base.maps.iter().any(|map| map.name == name));
        let path = format!("{}/{file}", pack.name);
        header += &format!("    map: (file: {path:?}),\n    maps: {{ {name:?}: {path:?} }},\n");
    }
    let lines = scripts.flat_map(|script| script.text.lines());
    let headers = lines.filter_map(|line| Some(line.strip_prefix("fn ")?.split_once(')')?.0));
    let functions = Vec::from_iter(BTreeSet::from_iter(headers.map(|header| format!("//   {header})\n"))));
    vec![
        ("@HEADER@\n", header),
        ("@PARENT@", base.name.clone()),
        ("@DECISION@\n", decision.unwrap_or_default()),
        ("@KIND@", kind.unwrap_or_else(|| "some_kind".to_owned())),
        ("@FUNCTIONS@\n", functions.concat()),
    ]
}
