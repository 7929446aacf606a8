//! Writes a new game or mod, by filling in the placeholders of the files in `templates/`.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::Path;

use super::new_files::write_new_folder;
use crate::app::{NewPack, PackBase};
use crate::export::random_id;
use crate::pack::{HudContent, HudItem, HudText, Kind, PackScreen, Rules, ScreenTrigger, TextPiece, escape_braces};
use crate::script::definitions;
use crate::source::{Diagnostic, first_unused_name};
use crate::world::KindSet;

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
    let lines = scripts.flat_map(|script| script.text.lines());
    let functions = BTreeSet::from_iter(lines.filter_map(|line| Some(line.strip_prefix("fn ")?.split_once(')')?.0)));
    let mut header = String::new();
    if let PackBase::Parent(_) = pack.base {
        header += &format!("    id: {:?},\n    extends: {:?},\n", random_id(), base.name);
    }
    if matches!(pack.base, PackBase::Parent(_)) || pack.retitles_base {
        header += &format!("    title: {:?},\n", pack.title);
        header += &retitled_screens(base, pack.title);
    }
    if let Some((file, _)) = &pack.map {
        // With a name, the map stays on offer in the menu even if a later mod starts the game with another.
        let name = first_unused_name(pack.name, "-", |name| base.maps.iter().any(|map| map.name == name));
        let path = format!("{}/{file}", pack.name);
        header += &format!("    map: (file: {path:?}),\n    maps: {{ {name:?}: {path:?} }},\n");
    }
    vec![
        ("@HEADER@\n", header),
        ("@PARENT@", base.name.clone()),
        ("@DECISION@\n", suggested_decision(base, &functions).unwrap_or_default()),
        ("@KIND@", kind_to_tint(base).unwrap_or("some_kind").to_owned()),
        ("@FUNCTIONS@\n", functions.iter().map(|header| format!("//   {header})\n")).collect()),
    ]
}

/// A kind whose new tint shows at once: preferably a player's, since that is on every board. A kind that others are
/// `like` will not do, because they may all have tints of their own.
fn kind_to_tint(base: &Rules) -> Option<&str> {
    let has_no_variants = |kind: &Kind| base.kinds.group(&kind.name).is_ok_and(|group| group.iter().count() == 1);
    let kinds = base.kinds.iter().map(|(_, kind)| kind).filter(|kind| kind.look.is_some() && has_no_variants(kind));
    kinds.min_by_key(|kind| (kind.player.is_none(), kind.decide.is_none())).map(|kind| kind.name.as_str())
}

/// The function that a new script starts with. `functions` has the base's public ones, each as `name(a, b`.
///
/// A function of `(me, ways, game)` is preferred to a whole decision. It only picks one of the ways that the game
/// allows, so a change to it breaks no other rule.
fn suggested_decision(base: &Rules, functions: &BTreeSet<&str>) -> Option<String> {
    let deciders = base.kinds.iter().filter_map(|(_, kind)| Some((kind, kind.decide.as_ref()?.name.as_str())));
    let is_public = |name: &str| functions.iter().any(|header| header.starts_with(&format!("{name}(")));
    let public = Vec::from_iter(deciders.filter(|(_, decide)| is_public(decide)));
    let &(_, decide) = public.iter().min_by_key(|(kind, _)| kind.player.is_some())?;
    let (mut names, mut covered) = (Vec::new(), KindSet::EMPTY);
    for (kind, _) in public.iter().filter(|(_, other)| *other == decide) {
        let group = base.kinds.group(&kind.name).ok()?;
        if !covered.intersects(group) {
            names.push(kind.name.as_str());
        }
        covered = KindSet::from_iter([covered, group]);
    }
    let last = names.pop()?;
    let kinds = if names.is_empty() { last.to_owned() } else { format!("{} and {last}", names.join(", ")) };
    let (template, function) = match functions.iter().find_map(|header| header.strip_suffix("(me, ways, game")) {
        Some(choice) => (template!("layer/choice.rhai"), choice),
        None => (template!("layer/decision.rhai"), decide),
    };
    Some(fill_in(template, &[("@KINDS@", kinds), ("@FUNCTION@", function.to_owned())]))
}

/// The lines of a ruleset that put `title` on the base's title screens, wherever those spell out the base's own.
fn retitled_screens(base: &Rules, title: &str) -> String {
    let letters = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let old_title = letters(&base.title);
    let is_part_of_title = |item: &&HudItem| match &item.content {
        HudContent::Text(HudText::Template(pieces)) => {
            let [TextPiece::Text(text)] = &pieces[..] else { return false };
            letters(text).len() > 1 && old_title.contains(&letters(text))
        }
        _ => false,
    };
    // A title screen without `items` shows the ruleset's `title` by itself.
    let has_items = |screen: &&PackScreen| {
        let mut rulesets = base.layers.iter().filter_map(|layer| layer.ron.as_ref());
        rulesets
            .any(|ruleset| ruleset.get("screens").and_then(|all| all.get(&screen.name.name)?.get("items")).is_some())
    };
    let mut lines = String::new();
    let titles = base.presentation.screens.iter().filter(|screen| screen.trigger == Some(ScreenTrigger::Title));
    for screen in titles.filter(has_items) {
        let mut parts = Vec::from_iter(screen.items.items.iter().filter(is_part_of_title));
        parts.sort_by_key(|item| Reverse(item.style.size));
        let Some((largest, others)) = parts.split_first() else { continue };
        let removed: String = others.iter().map(|item| format!(", {:?}: None", item.name)).collect();
        let items = format!("{:?}: (text: {:?}){removed}", largest.name, escape_braces(title));
        lines += &format!("        {:?}: (items: {{ {items} }}),\n", screen.name.name);
    }
    if lines.is_empty() { lines } else { format!("    screens: {{\n{lines}    }},\n") }
}
