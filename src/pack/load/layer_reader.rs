//! Collects the layers of a ruleset: its parents, the ruleset itself, and the patches of each.

use std::sync::Arc;

use super::common_fields::read_format;
use super::layer::{Layer, Layers, Replacement};
use super::pack_files::PackFiles;
use super::root::{Root, RootKind};
use super::same_name::check_is_same_game;
use crate::limits;
use crate::source::{Diagnostic, LayerId, Named, Node, NodeData, Report, Reported, Span, TextFile, file_too_large};

/// Reads the layers of the ruleset `name`, lowest first. If `file` is given, it is used instead of `rulesets/NAME.ron`.
pub fn collect_layers(
    files: &PackFiles,
    name: &str,
    file: Option<&Arc<TextFile>>,
    report: &mut Report,
) -> Result<Layers, Reported> {
    let mut chain: Vec<(String, Node)> = Vec::new();
    let mut name = name.to_owned();
    let mut extends_span = None::<Span>;
    loop {
        let located = |message: String| Diagnostic::error(message).or_span(extends_span.as_ref());
        if chain.iter().any(|(known, _)| *known == name) {
            let names: Vec<&str> = chain.iter().map(|(known, _)| known.as_str()).collect();
            let message = format!("rulesets extend each other in a cycle: {} -> {name}", names.join(" -> "));
            return Err(report.add(located(message)));
        }
        if chain.len() > limits::MAX_EXTENDS_DEPTH {
            return Err(report.add(located(format!("past the limit of {} parent rulesets", limits::MAX_EXTENDS_DEPTH))));
        }
        let source = match file {
            Some(source) if chain.is_empty() => Ok(source.clone()),
            _ if files.rulesets().contains(&name) => files.read_text(&format!("rulesets/{name}.ron")),
            _ if chain.is_empty() => Err(located(files.unknown_ruleset(&name))),
            _ => Err(located(format!("the parent is missing: {}", files.unknown_ruleset(&name)))),
        };
        let node = report.add_if_err(source.and_then(|source| read_table(&source)))?;
        let parent: Option<Named> = report.add_if_err(node.get("extends").map(Node::named).transpose())?;
        chain.push((name, node));
        let Some(parent) = parent else { break };
        name = parent.name;
        extends_span = Some(parent.span);
    }
    let mut layers = Layers::new();
    for (generation, (name, node)) in chain.into_iter().enumerate().rev() {
        let is_by_path = generation == 0 && file.is_some();
        layers.extend(layers_of(files, &name, node, is_by_path, report));
    }
    for (id, layer) in layers.iter_mut_enumerated() {
        for node in layer.ron.iter_mut().chain(&mut layer.config) {
            set_layer(node, id);
        }
    }
    report.ok_if_no_errors().map(|()| layers)
}

fn read_table(source: &Arc<TextFile>) -> Result<Node, Diagnostic> {
    let node = Node::from_ron(source)?;
    node.entries()?;
    node.get("format").map(read_format).transpose()?;
    Ok(node)
}

/// The layer that defines the ruleset `name`, followed by its patches.
fn layers_of(files: &PackFiles, name: &str, definition: Node, is_by_path: bool, report: &mut Report) -> Vec<Layer> {
    let ron = format!("rulesets/{name}.ron");
    let top_folder = || files.roots.iter().rposition(|root| matches!(root.kind, RootKind::Folder(_)));
    let base = &files.roots[files.roots.iter().position(|root| root.has(&ron)).or_else(top_folder).unwrap_or(0)];
    let top = files.find(&ron).unwrap_or(base);
    let author = if is_by_path { files.ruleset_root().unwrap_or(top) } else { top };
    _ = report.add_if_err(check_is_same_game(name, &definition, author, base));
    let folder = format!("scripts/{name}");
    let reader = LayerReader { files, name, base, base_scripts: base.list(&folder, ".rhai"), folder };
    let mut layers = vec![reader.definition(top, definition, report)];
    for root in &files.roots {
        layers.extend(reader.patch(root, &layers[0], report));
    }
    layers
}

struct LayerReader<'a> {
    files: &'a PackFiles,
    name: &'a str,
    /// The lowest root that has the ruleset.
    base: &'a Root,
    /// The ruleset's script folder, `scripts/NAME`.
    folder: String,
    /// The names of the scripts in `base`. A script of the same name in a higher root replaces that file.
    base_scripts: Vec<String>,
}

impl LayerReader<'_> {
    fn definition(&self, root: &Root, ron: Node, report: &mut Report) -> Layer {
        let scripts = self.scripts(&self.base_scripts, |path| self.files.read_text(path), report);
        let names = self.base_scripts.iter().take(limits::MAX_FILES_PER_FOLDER);
        let replacements = names.filter_map(|file| self.replacement(file)).collect();
        Layer { is_patch: false, replacements, ..self.layer(root, Some(ron), scripts, self.config(self.base, report)) }
    }

    fn patch(&self, root: &Root, definition: &Layer, report: &mut Report) -> Option<Layer> {
        let mut added = root.list(&self.folder, ".rhai");
        added.retain(|file| !self.base_scripts.contains(file));
        let text = root.read_text_if_exists(&format!("rulesets/{}.patch.ron", self.name));
        let ron = text.and_then(|text| report.add_if_err(text.and_then(|text| read_table(&text))).ok());
        if let Some(extends) = ron.as_ref().and_then(|node| node.get("extends")) {
            report.add(extends.span.error("a patch cannot change what a ruleset extends"));
        }
        if let Some(id) = ron.as_ref().and_then(|node| node.get("id")) {
            report.add(id.span.error("a patch cannot have an `id`, since it is not a separate game"));
        }
        // An unchanged copy of the config, as in a checkout of the repository, does not count as a patch.
        let base_config = definition.config.as_ref().map(|base| &base.span.file.text);
        let config = self.config(root, report).filter(|config| Some(&config.span.file.text) != base_config);
        if ron.is_none() && config.is_none() && added.is_empty() {
            return None;
        }
        Some(self.layer(root, ron, self.scripts(&added, |path| root.source.read_text(path), report), config))
    }

    /// A patch layer from `root` with these files.
    fn layer(&self, root: &Root, ron: Option<Node>, scripts: Vec<Arc<TextFile>>, config: Option<Node>) -> Layer {
        Layer {
            ruleset: self.name.to_owned(),
            origin: root.origin(),
            mod_name: root.manifest().map(|manifest| manifest.name.clone()),
            needs: self.files.origins_needed_by(root),
            is_patch: true,
            ron,
            scripts,
            config,
            replacements: Vec::new(),
        }
    }

    fn config(&self, root: &Root, report: &mut Report) -> Option<Node> {
        let text = root.read_text_if_exists(&format!("resources/{}/config.json", self.name))?;
        report.add_if_err(text.and_then(|text| Node::from_json(&text))).ok()
    }

    fn scripts(
        &self,
        names: &[String],
        read: impl Fn(&str) -> Result<Arc<TextFile>, Diagnostic>,
        report: &mut Report,
    ) -> Vec<Arc<TextFile>> {
        if names.len() > limits::MAX_FILES_PER_FOLDER {
            let message = format!("{} is past the limit of {} scripts", self.folder, limits::MAX_FILES_PER_FOLDER);
            report.add(Diagnostic::error(message));
        }
        let read_script = |name: &String| match read(&format!("{}/{name}", self.folder))? {
            script if script.text.len() > limits::MAX_RULE_FILE_BYTES => Err(file_too_large(&script)),
            script => Ok(script),
        };
        let scripts = names.iter().take(limits::MAX_FILES_PER_FOLDER).map(read_script);
        scripts.filter_map(|script| report.add_if_err(script).ok()).collect()
    }

    fn replacement(&self, file: &str) -> Option<Replacement> {
        let path = format!("{}/{file}", self.folder);
        let top = self.files.find(&path).ok().filter(|&top| !std::ptr::eq(top, self.base))?;
        Some(Replacement {
            file: file.to_owned(),
            mod_name: top.manifest()?.name.clone(),
            origin: top.origin(),
            script: top.source.read_text(&path).ok()?,
            original: self.base.source.read_text(&path).ok()?,
        })
    }
}

fn set_layer(node: &mut Node, layer: LayerId) {
    node.layer = layer;
    match &mut node.data {
        NodeData::List(items) => items.iter_mut().for_each(|item| set_layer(item, layer)),
        NodeData::Table(entries) => entries.iter_mut().for_each(|(_, entry)| set_layer(entry, layer)),
        _ => {}
    }
}
