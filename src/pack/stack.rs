//! Collects the layers of a ruleset (parents, the ruleset itself, patches) and merges their RON.

use std::collections::HashMap;
use std::sync::Arc;

use super::advice::MergeWatch;
use super::{Data, Diagnostic, Files, Named, Node, Report, Reported, Root, Source, Span};
use crate::limits;

/// What one root adds to one ruleset.
#[derive(Debug)]
pub struct Layer {
    pub ruleset: String,
    /// The mod or folder that it comes from.
    pub origin: String,
    /// The origins of the mods that its own mod needs.
    needs: Vec<String>,
    /// False for the layer that defines the ruleset.
    pub is_patch: bool,
    pub ron: Option<Node>,
    pub scripts: Vec<Arc<Source>>,
    /// Its `resources/NAME/config.json`.
    pub config: Option<Node>,
    pub replacements: Vec<Replacement>,
}

/// One of a ruleset's own scripts that a mod replaced whole.
#[derive(Debug)]
pub struct Replacement {
    file: String,
    pub origin: String,
    pub script: Arc<Source>,
    pub original: Arc<Source>,
}

impl Layer {
    /// Whether it was written without knowing of that origin, so that replacing its work is an accident.
    pub fn is_stranger_to(&self, origin: &str) -> bool {
        self.origin != origin && self.needs.iter().all(|needed| needed != origin)
    }

    pub fn label(&self) -> String {
        let verb = if self.is_patch { "patched by" } else { "from" };
        let replaced = self.replacements.iter().map(|found| format!(", with {} from {}", found.file, found.origin));
        format!("{} {verb} {}{}", self.ruleset, self.origin, replaced.collect::<String>())
    }
}

/// The layers of a ruleset, lowest first. `file` stands in for `rulesets/NAME.ron` when it is given.
pub fn collect(
    files: &Files,
    name: &str,
    file: Option<&Arc<Source>>,
    report: &mut Report,
) -> Result<Vec<Layer>, Reported> {
    let mut chain: Vec<(String, Node)> = Vec::new();
    let (mut name, mut asked_at) = (name.to_owned(), None::<Span>);
    loop {
        let fail = |message: String| Diagnostic::error(message).at(asked_at.as_ref());
        if chain.iter().any(|(known, _)| *known == name) {
            let names: Vec<&str> = chain.iter().map(|(known, _)| known.as_str()).collect();
            return Err(
                report.add(fail(format!("rulesets extend each other in a cycle: {} -> {name}", names.join(" -> "))))
            );
        }
        if chain.len() > limits::EXTENDS_DEPTH {
            return Err(report.add(fail(format!("past the limit of {} parent rulesets", limits::EXTENDS_DEPTH))));
        }
        let source = match file.filter(|_| chain.is_empty()) {
            Some(source) => Ok(source.clone()),
            None if files.rulesets().contains(&name) => files.read_text(&format!("rulesets/{name}.ron")),
            None if chain.is_empty() => Err(fail(files.unknown_ruleset(&name))),
            None => Err(fail(format!("the parent is missing: {}", files.unknown_ruleset(&name)))),
        };
        let node = report.take(source.and_then(|source| read_table(&source)))?;
        let parent: Option<Named> = report.take(node.get("extends").map(Node::named).transpose())?;
        chain.push((name, node));
        let Some(parent) = parent else { break };
        (name, asked_at) = (parent.name, Some(parent.span));
    }
    let mut layers = Vec::new();
    for (name, node) in chain.into_iter().rev() {
        layers.extend(layers_of(files, &name, node, report));
    }
    for (number, layer) in layers.iter_mut().enumerate() {
        layer.ron.iter_mut().chain(&mut layer.config).for_each(|node| stamp(node, number));
    }
    report.check().map(|()| layers)
}

fn read_table(source: &Arc<Source>) -> Result<Node, Diagnostic> {
    let node = Node::from_ron(source)?;
    node.entries()?;
    node.get("format").map(super::format_number).transpose()?;
    Ok(node)
}

fn layers_of(files: &Files, name: &str, definition: Node, report: &mut Report) -> Vec<Layer> {
    let (folder, patch) = (format!("scripts/{name}"), format!("rulesets/{name}.patch.ron"));
    let config = format!("resources/{name}/config.json");
    let ron = format!("rulesets/{name}.ron");
    let home = files.roots.iter().position(|root| root.has(&ron));
    let home = home.or_else(|| files.roots.iter().rposition(|root| matches!(root, Root::Folder(_)))).unwrap_or(0);
    let own_scripts = files.roots[home].list(&folder, ".rhai");
    let origin = |root: &Root| match root {
        Root::Bundled => "the bundled files".to_owned(),
        Root::Folder(folder) => format!("the folder {}", folder.display()),
        Root::Mod(manifest) => format!("the mod {}", manifest.label()),
    };
    let needs = |root: &Root| {
        let is_needed =
            |other: &&Root| root.manifest().zip(other.manifest()).is_some_and(|(own, other)| own.needs(other));
        files.roots.iter().filter(is_needed).map(origin).collect()
    };
    let read_config = |root: &Root, report: &mut Report| {
        let node = root.has(&config).then(|| root.read_text(&config).and_then(|text| Node::from_json(&text)))?;
        report.take(node).ok()
    };
    let read_scripts = |names: &[String], root: Option<&Root>, report: &mut Report| {
        if names.len() > limits::FILES_PER_FOLDER {
            report
                .add(Diagnostic::error(format!("{folder} is past the limit of {} scripts", limits::FILES_PER_FOLDER)));
        }
        let paths = names.iter().take(limits::FILES_PER_FOLDER).map(|file| format!("{folder}/{file}"));
        let texts =
            paths.map(|path| match root.map_or_else(|| files.read_text(&path), |root| root.read_text(&path))? {
                source if source.text.len() > limits::RULE_FILE_BYTES => Err(super::node::too_large(&source)),
                source => Ok(source),
            });
        texts.filter_map(|text| report.take(text).ok()).collect::<Vec<_>>()
    };

    let replacement = |file: &String| {
        let path = format!("{folder}/{file}");
        let top = files
            .find(&path)
            .ok()
            .filter(|top| matches!(top, Root::Mod(_)) && !std::ptr::eq(*top, &files.roots[home]))?;
        let (script, original) = (top.read_text(&path).ok()?, files.roots[home].read_text(&path).ok()?);
        Some(Replacement { file: file.clone(), origin: origin(top), script, original })
    };

    let mut layers = vec![Layer {
        ruleset: name.to_owned(),
        origin: origin(files.find(&ron).unwrap_or(&files.roots[home])),
        needs: Vec::new(),
        is_patch: false,
        ron: Some(definition),
        scripts: read_scripts(&own_scripts, None, report),
        config: read_config(&files.roots[home], report),
        replacements: own_scripts.iter().take(limits::FILES_PER_FOLDER).filter_map(replacement).collect(),
    }];
    for (number, root) in files.roots.iter().enumerate() {
        // A script with the name of one of the ruleset's own replaced that file above.
        let mut added = root.list(&folder, ".rhai");
        added.retain(|file| !own_scripts.contains(file));
        let ron = root.has(&patch).then(|| root.read_text(&patch).and_then(|text| read_table(&text)));
        let ron = ron.and_then(|node| report.take(node).ok());
        if let Some(extends) = ron.as_ref().and_then(|node| node.get("extends")) {
            report.add(extends.span.error("a patch cannot change what a ruleset extends"));
        }
        // An unchanged copy of the config, as in a checkout, is no layer.
        let own_config = layers[0].config.as_ref().map(|own| &own.span.source.text);
        let config =
            read_config(root, report).filter(|config| number != home && Some(&config.span.source.text) != own_config);
        if ron.is_some() || config.is_some() || !added.is_empty() {
            let scripts = read_scripts(&added, Some(root), report);
            layers.push(Layer {
                ruleset: name.to_owned(),
                origin: origin(root),
                needs: needs(root),
                is_patch: true,
                ron,
                scripts,
                config,
                replacements: Vec::new(),
            });
        }
    }
    layers
}

fn stamp(node: &mut Node, layer: usize) {
    node.layer = layer;
    match &mut node.data {
        Data::List(items) => items.iter_mut().for_each(|item| stamp(item, layer)),
        Data::Table(entries) => entries.iter_mut().for_each(|(_, entry)| stamp(entry, layer)),
        _ => {}
    }
}

/// Lays `upper` over `lower`: tables merge by name, and any other value replaces the one below.
///
/// `on_set` hears of each value that is set, with its path and the value that it replaces.
pub fn merge(lower: &mut Node, upper: &Node, path: &str, on_set: &mut impl FnMut(&str, Option<&Node>, &Node)) {
    let (Data::Table(below), Data::Table(above)) = (&mut lower.data, &upper.data) else {
        on_set(path, Some(lower), upper);
        *lower = upper.clone();
        return;
    };
    let places: HashMap<String, usize> = below.iter().enumerate().map(|(at, (key, _))| (key.clone(), at)).collect();
    for (key, node) in above {
        let path = if path.is_empty() { key.clone() } else { format!("{path}.{key}") };
        match places.get(key) {
            Some(&at) => merge(&mut below[at].1, node, &path, on_set),
            None => {
                on_set(&path, None, node);
                below.push((key.clone(), node.clone()));
            }
        }
    }
}

/// The RON of all layers as one table, with the doubts that merging raised.
pub fn merge_layers(layers: &[Layer]) -> Option<(Node, Report)> {
    let mut nodes = layers.iter().filter_map(|layer| layer.ron.as_ref());
    let (mut merged, mut watch) = (nodes.next()?.clone(), MergeWatch::new(layers));
    nodes.for_each(|node| merge(&mut merged, node, "", &mut |path, old, new| watch.see(path, old, new)));
    Some((merged, watch.finish()))
}
