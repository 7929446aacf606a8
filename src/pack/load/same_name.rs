//! Keeps apart the games that share a name.
//!
//! A ruleset whose `id` differs from the one below it starts a separate game. That game owns the files of its name from
//! its own root upwards, until another `id` starts the next game. Loading one of these games hides the others' files.

use std::io;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::pack_files::resource_path;
use super::root::Root;
use crate::limits;
use crate::source::{Data, Diagnostic, FileSource, Node, TextFile};

/// A ruleset file that was named by its path, and so may lie in no root's `rulesets/`.
#[derive(Clone, Debug)]
pub struct NamedFile {
    /// The index of the root that has its scripts and resources.
    pub root: usize,
    pub text: Arc<TextFile>,
}

/// The index of a root, and its version of one ruleset.
type Version = (usize, Arc<TextFile>);

/// One of the games of a name.
struct Game {
    /// The indices of the roots whose files of that name belong to it.
    roots: Range<usize>,
    /// The `id` that sets it apart. The lowest game of a name needs none.
    separate_id: Option<String>,
}

pub fn read_id(node: &Node) -> Result<String, Diagnostic> {
    match node.text()? {
        "" => Err(node.span.error("an `id` cannot be empty")),
        id => Ok(id.to_owned()),
    }
}

/// Leaves in `roots` only one game of the name `ruleset`, and of each of its parents' names. The game itself is the
/// topmost one, or else `named`. Each parent is the one that its child's root sees, so no higher mod can swap it.
///
/// If the game is a separate one and comes from no mod, this returns its `id`.
pub fn hide_other_games(roots: &mut [Root], ruleset: &str, mut named: Option<&NamedFile>) -> Option<String> {
    roots.iter_mut().for_each(|root| root.source = root.unhidden.clone());
    let mut viewer = named.map_or(roots.len() - 1, |file| file.root);
    let mut lineage: Vec<(String, Game)> = Vec::new();
    let mut name = ruleset.to_owned();
    while lineage.len() <= limits::EXTENDS_DEPTH && lineage.iter().all(|(known, _)| *known != name) {
        let mut versions = versions_of(roots, &name, named);
        let game = game_seen_from(viewer, &versions, roots.len());
        versions.retain(|(root, _)| game.roots.contains(root));
        lineage.push((name, game));
        let in_force = named.take().map(|file| &file.text).or(versions.last().map(|(_, text)| text));
        let Some(parent) = in_force.and_then(|text| text_field(text, "extends")) else { break };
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

/// Lowest first. Loading the ruleset reports a file that cannot be read.
fn versions_of(roots: &[Root], name: &str, named: Option<&NamedFile>) -> Vec<Version> {
    let file = format!("{name}.ron");
    let version = |(index, root): (usize, &Root)| match named {
        Some(named) if named.root == index => Some((index, named.text.clone())),
        // The name comes from a user, so it becomes a path only once the folder is known to list it.
        _ if root.list("rulesets", ".ron").contains(&file) => {
            Some((index, root.source.read_text(&format!("rulesets/{file}")).ok()?))
        }
        _ => None,
    };
    roots.iter().enumerate().filter_map(version).collect()
}

/// The game that the root at index `viewer` means by the name of these versions.
fn game_seen_from(viewer: usize, versions: &[Version], root_count: usize) -> Game {
    let mut game = Game { roots: 0..root_count, separate_id: None };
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
        game = Game { roots: *root..root_count, separate_id: Some(id) };
    }
    game
}

/// Loading the ruleset reports broken RON and a field of the wrong type.
fn text_field(ruleset: &Arc<TextFile>, field: &str) -> Option<String> {
    // Most rulesets lack the field, and parsing them only to learn that would slow every load.
    if !ruleset.text.split(|c: char| !c.is_alphanumeric()).any(|word| word == field) {
        return None;
    }
    Node::from_ron(ruleset).ok()?.get(field)?.string().ok()
}

/// A source without the ruleset, patch, scripts and resources of one name.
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
        let mut rests = self.hidden.iter().filter_map(|hidden| path.strip_prefix(hidden));
        rests.any(|rest| rest.is_empty() || rest.starts_with('/'))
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

    fn name_of(&self, path: &str) -> String {
        self.source.name_of(path)
    }
}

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
