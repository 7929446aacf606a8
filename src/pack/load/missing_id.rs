//! Refuses a ruleset that has another game's name and no `id`, since that game's scripts would run in it.

use rustc_hash::FxHashSet;

use super::files::resource_path;
use super::root::Root;
use crate::limits;
use crate::source::{Data, Diagnostic, Node};

/// Checks `ruleset`, which `upper` lays over the ruleset `name` of `lower`.
///
/// The ruleset is another game if it uses no function or file of the game below, and also lacks something that that game declares.
pub fn check_is_same_game(name: &str, ruleset: &Node, upper: &Root, lower: &Root) -> Result<(), Diagnostic> {
    let folder = format!("scripts/{name}");
    let own_scripts = upper.list(&folder, ".rhai");
    let has_scripts_below = lower.list(&folder, ".rhai").iter().any(|file| !own_scripts.contains(file));
    if !has_scripts_below || ruleset.get("id").is_some_and(|id| !matches!(id.data, Data::None)) {
        return Ok(());
    }
    let text_below = lower.text_if_there(&format!("rulesets/{name}.ron"));
    let Some(Ok(below)) = text_below.map(|text| Node::from_ron(&text?)) else { return Ok(()) };
    let functions_below = functions_in(lower, &folder);
    let own_functions = functions_in(upper, &folder);
    let is_function_below = |text: &str| functions_below.contains(text) && !own_functions.contains(text);
    let resources = format!("resources/{name}/");
    let is_file_below = |text: &str| {
        resource_path("", text).is_ok_and(|path| path.starts_with(&resources) && lower.has(&path) && !upper.has(&path))
    };
    let uses_the_game_below = has_text(ruleset, &|text| is_function_below(text) || is_file_below(text));
    // Where the ruleset below names no function either, naming none is no sign of another game.
    let would_have_to_use_it = has_text(&below, &|text| functions_below.contains(text));
    if uses_the_game_below || !would_have_to_use_it || declares_all_of(ruleset, &below) {
        return Ok(());
    }
    let message = format!("this is a different game from the `{name}` in {}, so it needs an `id`", lower.origin());
    let start = ruleset.span.file.span_of_character(ruleset.span.range.start);
    Err(start
        .error(message)
        .note(format!("add `id: \"my-{name}\",` to it; without one it lies over that game, and runs its scripts"))
        .note(format!("to change that game instead, write rulesets/{name}.patch.ron")))
}

/// The names that follow `fn` in the root's scripts.
fn functions_in(root: &Root, folder: &str) -> FxHashSet<String> {
    let mut names = FxHashSet::default();
    for file in root.list(folder, ".rhai").iter().take(limits::FILES_PER_FOLDER) {
        let Ok(script) = root.source.read_text(&format!("{folder}/{file}")) else { continue };
        let code = script.text.lines().flat_map(|line| line.split("//").next());
        let words = code
            .flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'))
            .filter(|word| !word.is_empty());
        let pairs = words.clone().zip(words.skip(1));
        names.extend(pairs.filter(|&(keyword, _)| keyword == "fn").map(|(_, name)| name.to_owned()));
    }
    names
}

fn has_text(node: &Node, is_wanted: &dyn Fn(&str) -> bool) -> bool {
    match &node.data {
        Data::Text(text) => is_wanted(text),
        Data::List(items) => items.iter().any(|item| has_text(item, is_wanted)),
        Data::Table(entries) => entries.iter().any(|(_, entry)| has_text(entry, is_wanted)),
        _ => false,
    }
}

fn declares_all_of(ruleset: &Node, other: &Node) -> bool {
    ["kinds", "variables", "cell_variables", "settings"].into_iter().all(|table| {
        let mut entries = other.entries_in(table).iter().take(limits::TABLE_ENTRIES);
        entries.all(|(name, _)| ruleset.get(table).is_some_and(|own| own.get(name).is_some()))
    })
}
