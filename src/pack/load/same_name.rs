//! Separates different games that have the same name.
//!
//! A ruleset whose `id` differs from that of the ruleset below it starts a separate game. That game owns the files of
//! its name from its own root upwards, until another `id` starts the next game. Loading one of these games hides the
//! others' files. A different game that lacks an `id` is an error, because the lower game's scripts would run in it.

use std::io;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::common_fields::resource_path;
use super::root::Root;
use crate::limits;
use crate::source::{Diagnostic, FileSource, Node, NodeData, TextFile, split_words};

/// The index of a root, and that root's file for one ruleset.
type RulesetVersion = (usize, Arc<TextFile>);

/// The roots that belong to one of the games that share a name.
struct GameRoots {
    roots: Range<usize>,
    /// The `id` that separates this game from the one below. It is `None` for the lowest game.
    separate_id: Option<String>,
}

/// Whether `id` is `my-NAME`, which the error for a missing `id` suggests. Such an id is not unique, since every author
/// gets the same suggestion, and the game may already have saves under its plain name.
pub fn is_suggested_id(id: &str, name: &str) -> bool {
    id.strip_prefix("my-") == Some(name)
}

pub fn read_id(node: &Node) -> Result<String, Diagnostic> {
    match node.text()? {
        "" => Err(node.span.error("an `id` cannot be empty")),
        id => Ok(id.to_owned()),
    }
}

/// Hides files in `roots` so that only one game remains for the name `ruleset`, and one for each parent's name. That
/// game is `by_path`, a ruleset that was given by path, or else the topmost. Each parent is the one that its child's
/// root sees, so a higher mod cannot swap it. Returns the game's `id` if it is a separate game that is not from a mod.
pub fn hide_other_games(roots: &mut [Root], ruleset: &str, mut by_path: Option<&RulesetVersion>) -> Option<String> {
    roots.iter_mut().for_each(|root| root.source = root.unfiltered.clone());
    let mut viewer = by_path.map_or(roots.len() - 1, |&(root, _)| root);
    let mut lineage: Vec<(String, GameRoots)> = Vec::new();
    let mut name = ruleset.to_owned();
    while lineage.len() <= limits::MAX_EXTENDS_DEPTH && lineage.iter().all(|(known, _)| *known != name) {
        let mut versions = versions_of(roots, &name, by_path);
        let game = game_seen_from(viewer, &versions, roots.len());
        versions.retain(|(root, _)| game.roots.contains(root));
        lineage.push((name, game));
        let active = by_path.take().or(versions.last());
        let Some(parent) = active.and_then(|(_, text)| text_field(text, "extends")) else { break };
        viewer = versions.first().map_or(viewer, |&(root, _)| root);
        name = parent;
    }
    for (name, game) in &lineage {
        for (_, root) in roots.iter_mut().enumerate().filter(|(index, _)| !game.roots.contains(index)) {
            root.source = Arc::new(WithoutPack::new(root.source.clone(), name));
        }
    }
    let (_, game) = lineage.into_iter().next()?;
    if roots[game.roots.start].is_mod() { None } else { game.separate_id }
}

/// Every root's version of the ruleset `name`, lowest first. Unreadable files are skipped; loading reports them later.
fn versions_of(roots: &[Root], name: &str, by_path: Option<&RulesetVersion>) -> Vec<RulesetVersion> {
    let file = format!("{name}.ron");
    let version = |(index, root): (usize, &Root)| match by_path {
        Some((root_index, text)) if *root_index == index => Some((index, text.clone())),
        // The name comes from a user, so it is used in a path only if the folder lists it.
        _ if root.list("rulesets", ".ron").contains(&file) => {
            Some((index, root.source.read_text(&format!("rulesets/{file}")).ok()?))
        }
        _ => None,
    };
    roots.iter().enumerate().filter_map(version).collect()
}

/// Which of the games in `versions` the root at index `viewer` sees: the highest that starts at or below that root.
fn game_seen_from(viewer: usize, versions: &[RulesetVersion], root_count: usize) -> GameRoots {
    let mut game = GameRoots { roots: 0..root_count, separate_id: None };
    for (index, (root, text)) in versions.iter().enumerate().skip(1) {
        let Some(id) = text_field(text, "id") else { continue };
        let id_below = versions[..index].iter().rev().find_map(|(_, text)| text_field(text, "id"));
        if id_below.as_ref() == Some(&id) {
            continue;
        }
        if *root > viewer {
            game.roots.end = *root;
            break;
        }
        game = GameRoots { roots: *root..root_count, separate_id: Some(id) };
    }
    game
}

/// The text of a top-level field. Broken RON or a wrong type gives `None`; loading reports those errors later.
fn text_field(ruleset: &Arc<TextFile>, field: &str) -> Option<String> {
    // Most rulesets lack the field, and parsing them only to learn that would slow every load.
    if !ruleset.text.split(|c: char| !c.is_alphanumeric()).any(|word| word == field) {
        return None;
    }
    Node::from_ron(ruleset).ok()?.get(field)?.string().ok()
}

/// Wraps a source, and hides the ruleset, patch, scripts and resources of one name.
#[derive(Debug)]
struct WithoutPack {
    source: Arc<dyn FileSource>,
    hidden: [String; 4],
}

impl WithoutPack {
    fn new(source: Arc<dyn FileSource>, name: &str) -> WithoutPack {
        let hidden = [
            format!("rulesets/{name}.ron"),
            format!("rulesets/{name}.patch.ron"),
            format!("scripts/{name}"),
            format!("resources/{name}"),
        ];
        WithoutPack { source, hidden }
    }

    fn hides(&self, path: &str) -> bool {
        let mut suffixes = self.hidden.iter().filter_map(|hidden| path.strip_prefix(hidden));
        suffixes.any(|rest| rest.is_empty() || rest.starts_with('/'))
    }
}

impl FileSource for WithoutPack {
    fn has(&self, path: &str) -> bool {
        !self.hides(path) && self.source.has(path)
    }

    fn read(&self, path: &str, limit: usize) -> io::Result<Vec<u8>> {
        if self.hides(path) { Err(io::ErrorKind::NotFound.into()) } else { self.source.read(path, limit) }
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let mut names = self.source.list(folder);
        names.retain(|name| !self.hides(&format!("{folder}/{name}")));
        names
    }

    fn display_name(&self, path: &str) -> String {
        self.source.display_name(path)
    }
}

/// Fails if `ruleset`, from the root `upper`, has no `id` but is a different game from the ruleset `name` in `lower`.
/// It counts as different if it uses no function or file of the lower game, and also lacks one of its declarations.
pub fn check_is_same_game(name: &str, ruleset: &Node, upper: &Root, lower: &Root) -> Result<(), Diagnostic> {
    let folder = format!("scripts/{name}");
    let upper_scripts = upper.list(&folder, ".rhai");
    let has_scripts_below = lower.list(&folder, ".rhai").iter().any(|file| !upper_scripts.contains(file));
    if !has_scripts_below || ruleset.get_present("id").is_some() {
        return Ok(());
    }
    let text_below = lower.read_text_if_exists(&format!("rulesets/{name}.ron"));
    let Some(Ok(below)) = text_below.map(|text| Node::from_ron(&text?)) else { return Ok(()) };
    let functions_below = functions_in(lower, &folder);
    let upper_functions = functions_in(upper, &folder);
    let is_function_below = |text: &str| functions_below.contains(text) && !upper_functions.contains(text);
    let resources = format!("resources/{name}/");
    let is_file_below = |text: &str| {
        resource_path("", text).is_ok_and(|path| path.starts_with(&resources) && lower.has(&path) && !upper.has(&path))
    };
    let uses_the_game_below = has_text(ruleset, |text| is_function_below(text) || is_file_below(text));
    // If the lower ruleset names no function either, then naming none is not a sign of a different game.
    let below_names_functions = has_text(&below, |text| functions_below.contains(text));
    if uses_the_game_below || !below_names_functions || declares_all_of(ruleset, &below) {
        return Ok(());
    }
    let message = format!("this is a different game from the `{name}` in {}, so it needs an `id`", lower.origin());
    let start = ruleset.span.file.span_of_character(ruleset.span.range.start);
    Err(start
        .error(message)
        .note(format!("add `id: \"my-{name}\",` to it; without one it would run that game's scripts"))
        .note(format!("to change that game instead, write rulesets/{name}.patch.ron")))
}

/// The names that follow `fn` in the scripts in `folder`.
fn functions_in(root: &Root, folder: &str) -> FxHashSet<String> {
    let mut names = FxHashSet::default();
    for path in root.paths(folder, ".rhai").iter().take(limits::MAX_FILES_PER_FOLDER) {
        let Ok(script) = root.source.read_text(path) else { continue };
        let code = script.text.lines().flat_map(|line| line.split("//").next());
        let words = code.flat_map(split_words).filter(|word| !word.is_empty());
        let pairs = words.clone().zip(words.skip(1));
        names.extend(pairs.filter(|&(keyword, _)| keyword == "fn").map(|(_, name)| name.to_owned()));
    }
    names
}

fn has_text(node: &Node, is_wanted: impl Fn(&str) -> bool) -> bool {
    node.descendants().iter().any(|node| matches!(&node.data, NodeData::Text(text) if is_wanted(text)))
}

fn declares_all_of(ruleset: &Node, other: &Node) -> bool {
    ["kinds", "variables", "cell_variables", "settings"].into_iter().all(|table| {
        let mut entries = other.entries_in(table).iter().take(limits::MAX_TABLE_ENTRIES);
        entries.all(|(name, _)| ruleset.get(table).is_some_and(|upper_table| upper_table.get(name).is_some()))
    })
}
