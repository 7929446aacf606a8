//! Reads a ruleset's `solver`: the heuristics that guide a search, and which hints players get.
//!
//! A heuristic is *outdated*, and may be wrong, if a layer that its author did not know about changes the rules.

use super::gameplay_hash::{LOOK_FIELDS, PRESENTATION_FIELDS};
use crate::pack::display::Placeholders;
use crate::pack::load::{Layer, Layers, PackFiles, has_bundled_text};
use crate::source::{Diagnostic, Fields, Named, Node, index_of_name};
use crate::world::KindSet;

/// The one name that `counters` may list besides variables.
const TICK: &str = "tick";
/// The fields that cannot make a heuristic wrong, besides `PRESENTATION_FIELDS`. Any other field changes the rules.
const NEUTRAL_FIELDS: &[&str] = &[
    "format",
    "id",
    "extends",
    "layers",
    "best",
    "hidden_information",
    "level_restart",
    "fair_start",
    "solver",
    "presets",
    "maps",
    "editor",
    "keys",
    "window",
];
// Maps and settings' defaults are neutral, because a heuristic must hold for any allowed map and any allowed value.
const NEUTRAL_MAP_FIELDS: &[&str] = &["file", "levels", "data"];
const NEUTRAL_SETTING_FIELDS: &[&str] = &["default", "label", "about", "advanced", "hidden"];

#[derive(Debug)]
pub struct SolverRules {
    /// The heuristics from all layers, including outdated ones.
    pub all: Heuristics,
    /// Only the heuristics that are not outdated.
    pub up_to_date: Heuristics,
    /// The text that is shown while the position is hopeless.
    pub warning: Option<String>,
    pub has_hints: bool,
}

/// What a pack tells the solver about its game. docs/reference/solver.md describes the fields.
#[derive(Clone, Debug, Default)]
pub struct Heuristics {
    /// The names of variables, such as a move count, that make no difference to what can happen.
    pub counters: Vec<String>,
    pub interchangeable: KindSet,
    pub estimate: Option<Named>,
    pub hopeless: Option<Named>,
    /// A script function that analyses the board without entities. Its result is passed to `estimate` and `hopeless`.
    pub survey: Option<Named>,
    /// If set, `estimate` and `hopeless` change only when a tile changes or an entity of these kinds moves.
    pub watches: Option<KindSet>,
    /// A script function that chooses the move of a hint, in place of a search. No search calls it.
    pub hint: Option<Named>,
    /// Whether any of the heuristics that a search uses is outdated.
    pub is_outdated: bool,
}

impl SolverRules {
    pub fn read(fields: &mut Fields, names: Placeholders, layers: &Layers, files: &PackFiles) -> SolverRules {
        let mut reader = HeuristicsReader { fields, layers, files, found_outdated: false };
        let (counters, current_counters) = reader.get("counters", |node| node.list(|name| read_counter(name, names)));
        let entity_kinds = |node: &Node| read_entity_kinds(node, names);
        let (interchangeable, current_interchangeable) = reader.get("interchangeable", entity_kinds);
        let (estimate, current_estimate) = reader.get("estimate", Node::named);
        let (hopeless, current_hopeless) = reader.get("hopeless", Node::named);
        let (survey, _) = reader.get("survey", Node::named);
        let (watches, current_watches) = reader.get("watches", entity_kinds);
        let is_outdated = reader.found_outdated;
        let (hint, current_hint) = reader.get("hint", Node::named);
        let up_to_date = Heuristics {
            counters: current_counters.unwrap_or_default(),
            interchangeable: current_interchangeable.unwrap_or_default(),
            survey: if current_estimate.is_some() || current_hopeless.is_some() { survey.clone() } else { None },
            estimate: current_estimate,
            hopeless: current_hopeless,
            watches: current_watches,
            hint: current_hint,
            is_outdated: false,
        };
        let all = Heuristics {
            counters: counters.unwrap_or_default(),
            interchangeable: interchangeable.unwrap_or_default(),
            estimate,
            hopeless,
            survey,
            watches,
            hint,
            is_outdated,
        };
        let warning = fields.get("warning", Node::string);
        SolverRules { all, up_to_date, warning, has_hints: fields.get("hints", Node::boolean).unwrap_or(true) }
    }

    /// Whether the ruleset names a `hint` function that was written for other rules, and so is not called.
    pub fn has_outdated_hint(&self) -> bool {
        self.all.hint.is_some() && self.up_to_date.hint.is_none()
    }
}

impl Heuristics {
    /// The script functions that the heuristics name, each with the parameters that it must have.
    pub fn functions(&self) -> impl Iterator<Item = (&Named, &'static [&'static str])> {
        const ONLY_GAME: &[&str] = &["game"];
        let parameters = if self.survey.is_some() { &["game", "survey"] } else { ONLY_GAME };
        let evaluators = self.estimate.iter().chain(&self.hopeless).map(move |function| (function, parameters));
        evaluators.chain(self.survey.iter().chain(&self.hint).map(|function| (function, ONLY_GAME)))
    }
}

struct HeuristicsReader<'a, 'f> {
    fields: &'a mut Fields<'f>,
    layers: &'a Layers,
    files: &'a PackFiles,
    found_outdated: bool,
}

impl HeuristicsReader<'_, '_> {
    /// Reads a field, and returns its value for `SolverRules::all` and for `SolverRules::up_to_date`. An outdated field
    /// may name something that no longer exists, so its errors are ignored.
    fn get<T: Clone>(
        &mut self,
        key: &'static str,
        read: impl FnOnce(&Node) -> Result<T, Diagnostic>,
    ) -> (Option<T>, Option<T>) {
        let Some(node) = self.fields.get(key, Ok) else { return (None, None) };
        if is_outdated(node, self.layers, self.files) {
            self.found_outdated = true;
            return (read(node).ok(), None);
        }
        let value = self.fields.report_if_err(read(node));
        (value.clone(), value)
    }
}

/// Whether a layer that the node's author did not know about changes the rules: a higher layer, or an unrelated mod's.
fn is_outdated(node: &Node, layers: &Layers, files: &PackFiles) -> bool {
    let author = &layers[node.layer];
    is_edited_copy(author, files)
        || layers.iter_enumerated().any(|(id, layer)| {
            let is_unknown = author.is_unaware_of(&layer.origin) && (layer.is_patch || is_edited_ruleset(layer, files));
            let has_unknown_script = layer.replacements.iter().any(|script| author.is_unaware_of(&script.origin));
            (id > node.layer || is_unknown) && changes_the_rules(layer) || has_unknown_script
        })
}

/// Whether the layer is a copy of another pack with edits. Its copied heuristics do not take those edits into account.
fn is_edited_copy(layer: &Layer, files: &PackFiles) -> bool {
    let bundled = layer.rule_files().filter(|file| has_bundled_text(file)).count();
    let is_partly_bundled = (1..layer.rule_files().count()).contains(&bundled);
    is_partly_bundled
        || is_edited_ruleset(layer, files)
        || layer.replacements.iter().any(|replacement| replacement.script.text != replacement.original.text)
}

/// Whether the layer defines its ruleset with a file that replaces a different one in a lower root.
fn is_edited_ruleset(layer: &Layer, files: &PackFiles) -> bool {
    let Layer { ron: Some(ron), is_patch: false, .. } = layer else { return false };
    let path = format!("rulesets/{}.ron", layer.ruleset);
    let original = files.roots.iter().find_map(|root| root.read_text_if_exists(&path));
    original.is_some_and(|original| !original.is_ok_and(|original| original.text == ron.span.file.text))
}

fn changes_the_rules(layer: &Layer) -> bool {
    let has_only = |table: &Node, list: &[&str]| all_entries(table, |name, _| list.contains(&name));
    let is_neutral = |name: &str, field: &Node| match name {
        "kinds" => all_entries(field, |_, kind| has_only(kind, LOOK_FIELDS)),
        "settings" => all_entries(field, |_, setting| has_only(setting, NEUTRAL_SETTING_FIELDS)),
        "map" => has_only(field, NEUTRAL_MAP_FIELDS),
        _ => NEUTRAL_FIELDS.contains(&name) || PRESENTATION_FIELDS.contains(&name),
    };
    !layer.scripts.is_empty() || layer.ron.as_ref().is_some_and(|ron| !all_entries(ron, is_neutral))
}

fn all_entries(table: &Node, test: impl Fn(&str, &Node) -> bool) -> bool {
    table.entries().is_ok_and(|entries| entries.iter().all(|(name, entry)| test(name, entry)))
}

fn read_counter(node: &Node, names: Placeholders) -> Result<String, Diagnostic> {
    let of_game = names.variables.iter().map(|variable| variable.name.name.as_str());
    let of_cells = names.cell_variables.iter().map(|variable| variable.name.name.as_str());
    let known = of_game.chain(names.kinds.variables.iter().map(String::as_str)).chain(of_cells).chain([TICK]);
    node.parse_text(|name| index_of_name("variable", name, known))?;
    node.string()
}

fn read_entity_kinds(node: &Node, names: Placeholders) -> Result<KindSet, Diagnostic> {
    let groups = node.list(|name| {
        let kinds = name.parse_text(|name| names.kinds.group(name))?;
        if kinds.iter().all(|kind| names.kinds[kind].is_tile()) {
            return Err(name.span.error(format!("`{}` is a tile; only entities can be named here", name.text()?)));
        }
        Ok(kinds)
    })?;
    Ok(KindSet::from_iter(groups))
}
