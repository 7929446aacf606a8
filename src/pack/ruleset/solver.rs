//! A ruleset's `solver`: how the pack helps a search, and whether players get hints.

use crate::pack::display::Placeholders;
use crate::pack::load::{Layer, Layers, PackFiles, is_as_bundled};
use crate::source::{Diagnostic, Fields, Named, Node, place_among};
use crate::world::KindSet;

/// What `counters` may name besides variables.
const TICK: &str = "tick";
/// The fields of a ruleset that cannot make help wrong. Any other field counts as a change of the rules.
const NEUTRAL_FIELDS: &[&str] = &[
    "format",
    "id",
    "extends",
    "title",
    "description",
    "help",
    "layers",
    "best",
    "hidden_information",
    "fair_start",
    "solver",
    "presets",
    "maps",
    "editor",
    "keys",
    "sheets",
    "events",
    "window",
    "cues",
    "hud",
];
const NEUTRAL_KIND_FIELDS: &[&str] = &["look", "looks", "pick_look"];
/// Help must hold for any map that the legend can spell, and for any value that a setting allows.
const NEUTRAL_MAP_FIELDS: &[&str] = &["file", "levels"];
const NEUTRAL_SETTING_FIELDS: &[&str] = &["default", "label", "about"];

#[derive(Debug)]
pub struct SolverRules {
    /// All that the layers say, some of which may be about rules that a higher layer has changed.
    pub written: Heuristics,
    /// The part that was written for the rules as they are.
    pub current: Heuristics,
    /// Shown while the position is hopeless.
    pub warning: Option<String>,
    pub has_hints: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Heuristics {
    /// The names of the variables that make no difference to what can happen.
    pub counters: Vec<String>,
    pub interchangeable: KindSet,
    pub estimate: Option<Named>,
    pub hopeless: Option<Named>,
    /// A function of the bare board, whose result those two are given.
    pub survey: Option<Named>,
    /// Those two change only when a tile does, or one of these kinds moves.
    pub watches: Option<KindSet>,
    /// Whether any of it was written for other rules.
    pub is_outdated: bool,
}

impl SolverRules {
    pub fn read(fields: &mut Fields, names: Placeholders, layers: &Layers, files: &PackFiles) -> SolverRules {
        let mut reader = HeuristicsReader { fields, layers, files, has_met_outdated: false };
        let (counters, current_counters) = reader.get("counters", |node| node.list(|name| counter(name, names)));
        let (alike, current_alike) = reader.get("interchangeable", |node| entity_kinds(node, names));
        let (estimate, current_estimate) = reader.get("estimate", Node::named);
        let (hopeless, current_hopeless) = reader.get("hopeless", Node::named);
        let (survey, _) = reader.get("survey", Node::named);
        let (watches, current_watches) = reader.get("watches", |node| entity_kinds(node, names));
        let current = Heuristics {
            counters: current_counters.unwrap_or_default(),
            interchangeable: current_alike.unwrap_or_default(),
            survey: survey.clone().filter(|_| current_estimate.is_some() || current_hopeless.is_some()),
            estimate: current_estimate,
            hopeless: current_hopeless,
            watches: current_watches,
            is_outdated: false,
        };
        let written = Heuristics {
            counters: counters.unwrap_or_default(),
            interchangeable: alike.unwrap_or_default(),
            estimate,
            hopeless,
            survey,
            watches,
            is_outdated: reader.has_met_outdated,
        };
        SolverRules {
            written,
            current,
            warning: fields.get("warning", Node::string),
            has_hints: fields.get("hints", Node::switch).unwrap_or(true),
        }
    }
}

impl Heuristics {
    /// Each with the parameters that it must have.
    pub fn functions(&self) -> impl Iterator<Item = (&Named, &'static [&'static str])> {
        const OF_GAME: &[&str] = &["game"];
        let parameters = if self.survey.is_some() { &["game", "survey"] } else { OF_GAME };
        let judges = self.estimate.iter().chain(&self.hopeless).map(move |function| (function, parameters));
        judges.chain(self.survey.iter().map(|function| (function, OF_GAME)))
    }
}

struct HeuristicsReader<'a, 'f> {
    fields: &'a mut Fields<'f>,
    layers: &'a Layers,
    files: &'a PackFiles,
    has_met_outdated: bool,
}

impl HeuristicsReader<'_, '_> {
    /// Gives the value, and the same again unless it is outdated. An outdated one may name what is gone, and drops out.
    fn get<T: Clone>(
        &mut self,
        key: &'static str,
        read: impl FnOnce(&Node) -> Result<T, Diagnostic>,
    ) -> (Option<T>, Option<T>) {
        let Some(node) = self.fields.get(key, Ok) else { return (None, None) };
        if is_outdated(node, self.layers, self.files) {
            self.has_met_outdated = true;
            return (read(node).ok(), None);
        }
        let value = self.fields.report_if_err(read(node));
        (value.clone(), value)
    }
}

/// Whether the rules have been changed by a layer that the node's author cannot have known: a higher one, or a stranger's.
fn is_outdated(node: &Node, layers: &Layers, files: &PackFiles) -> bool {
    let own = &layers[node.layer];
    is_edited_copy(own, files)
        || layers.iter_enumerated().any(|(id, layer)| {
            let is_strange = own.is_stranger_to(&layer.origin) && (layer.is_patch || is_edited_ruleset(layer, files));
            let has_strange_script = layer.replacements.iter().any(|script| own.is_stranger_to(&script.origin));
            (id > node.layer || is_strange) && changes_the_rules(layer) || has_strange_script
        })
}

/// Help that was copied along with a pack says nothing of the edits that were then made to it.
fn is_edited_copy(layer: &Layer, files: &PackFiles) -> bool {
    let bundled = layer.rule_files().filter(|file| is_as_bundled(file)).count();
    let is_partly_bundled = (1..layer.rule_files().count()).contains(&bundled);
    is_partly_bundled
        || is_edited_ruleset(layer, files)
        || layer.replacements.iter().any(|replacement| replacement.script.text != replacement.original.text)
}

/// Whether the layer defines its ruleset by a file that lies over a different one in a lower root.
fn is_edited_ruleset(layer: &Layer, files: &PackFiles) -> bool {
    let Some(ron) = layer.ron.as_ref().filter(|_| !layer.is_patch) else { return false };
    let path = format!("rulesets/{}.ron", layer.ruleset);
    let original = files.roots.iter().find_map(|root| root.text_if_there(&path));
    original.is_some_and(|original| !original.is_ok_and(|original| original.text == ron.span.file.text))
}

fn changes_the_rules(layer: &Layer) -> bool {
    let has_only = |table: &Node, known: &[&str]| all_entries(table, |name, _| known.contains(&name));
    let is_neutral = |name: &str, field: &Node| match name {
        "kinds" => all_entries(field, |_, kind| has_only(kind, NEUTRAL_KIND_FIELDS)),
        "settings" => all_entries(field, |_, setting| has_only(setting, NEUTRAL_SETTING_FIELDS)),
        "map" => has_only(field, NEUTRAL_MAP_FIELDS),
        _ => NEUTRAL_FIELDS.contains(&name),
    };
    !layer.scripts.is_empty() || layer.ron.as_ref().is_some_and(|ron| !all_entries(ron, is_neutral))
}

/// Whether the node is a table in which every entry passes the test.
fn all_entries(table: &Node, test: impl Fn(&str, &Node) -> bool) -> bool {
    table.entries().is_ok_and(|entries| entries.iter().all(|(name, entry)| test(name, entry)))
}

fn counter(node: &Node, names: Placeholders) -> Result<String, Diagnostic> {
    let of_game = names.variables.iter().map(|variable| variable.name.name.as_str());
    let of_cells = names.cell_variables.iter().map(|variable| variable.name.name.as_str());
    let known = of_game.chain(names.kinds.variables.iter().map(String::as_str)).chain(of_cells).chain([TICK]);
    place_among("variable", node.text()?, known).map_err(|cause| node.span.error(cause))?;
    node.string()
}

fn entity_kinds(node: &Node, names: Placeholders) -> Result<KindSet, Diagnostic> {
    let groups = node.list(|name| {
        let kinds = names.kinds.group(name.text()?).map_err(|cause| name.span.error(cause))?;
        if kinds.iter().all(|kind| names.kinds[kind].is_tile()) {
            return Err(name.span.error(format!("`{}` is a tile; only entities can be named here", name.text()?)));
        }
        Ok(kinds)
    })?;
    Ok(groups.into_iter().fold(KindSet::EMPTY, |all, kinds| all | kinds))
}
