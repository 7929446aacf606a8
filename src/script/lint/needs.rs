//! Warns of a mod that uses something from another mod without listing that mod in its `needs`.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rhai::Expr;

use crate::pack::{Layer, Setup, names_used_by};
use crate::script::inference::ScriptModel;
use crate::script::link::hooks;
use crate::script::syntax::{CallExpr, SyntaxNode};
use crate::source::{Diagnostic, Report, Span};

const MAX_NAMES_SHOWN: usize = 5;

/// The name of a mod, or `None` for the game itself.
type Author<'a> = Option<&'a str>;

/// The names that one mod uses from another mod that it does not list in `needs`.
struct Dependency {
    names: BTreeSet<String>,
    first_use: Option<Span>,
}

/// Warns of each missing `needs`. A mod can do without `optional_functions`, which scripts test with `is_def_fn`.
pub fn check_needs(model: &ScriptModel, setup: &Setup, optional_functions: &BTreeSet<&str>, report: &mut Report) {
    if setup.files.mods().count() < 2 {
        return;
    }
    let mut dependencies = Dependencies { setup, authors: authors_by_name(model), missing: BTreeMap::new() };
    for layer in &setup.rules.layers {
        let Some(user) = &layer.mod_name else { continue };
        for (name, span) in names_used_by(layer).into_iter().filter(|(name, _)| !model.api.has_fixed_property(name)) {
            dependencies.add_name(user, &name, false, || Some(span));
        }
        dependencies.add_resources(user, layer);
    }
    for file in model.files {
        // A bot's script has no layer in the rules.
        let Some(layer) = setup.rules.layers.get(file.tree.layer) else { continue };
        let replacer = layer.replacement_by(&file.file.source).map(|replacement| &replacement.mod_name);
        let Some(user) = replacer.or(layer.mod_name.as_ref()) else { continue };
        for (node, name) in file.tree.nodes().filter_map(|node| Some((node, name_used_by(node, model)?))) {
            if !optional_functions.contains(name) {
                dependencies.add_name(user, name, node.call().is_some_and(CallExpr::is_super), || model.span(node));
            }
        }
    }
    for ((user, owner), Dependency { names, first_use }) in dependencies.missing {
        let shown = names.iter().take(MAX_NAMES_SHOWN).map(String::as_str).collect::<Vec<_>>().join("`, `");
        let more = if names.len() > MAX_NAMES_SHOWN { " and more" } else { "" };
        let message = format!("the mod {user} uses `{shown}`{more} from the mod {owner}, without `needs`");
        let advice = format!("it will fail without that mod; write `needs: [{owner:?}]` in its mod.ron");
        report.add(Diagnostic::warning(message).or_span(first_use.as_ref()).note(advice));
    }
}

fn authors_by_name<'a>(model: &ScriptModel<'a>) -> BTreeMap<&'a str, BTreeSet<Author<'a>>> {
    let patcher = |layer: &'a Layer| if layer.is_patch { layer.mod_name.as_deref() } else { None };
    let mut authors: BTreeMap<&str, BTreeSet<Author>> = BTreeMap::new();
    for layer in &model.rules.layers {
        for name in layer.declared_names() {
            authors.entry(name).or_default().insert(patcher(layer));
        }
    }
    let symbols = model.symbols;
    for symbol in symbols.all().filter(|symbol| !symbol.is_private) {
        for definition in &symbol.definitions {
            let layer = &model.rules.layers[definition.layer];
            let file = symbols.sources.source_at(definition.position);
            let replacement = file.and_then(|file| layer.replacement_by(file));
            let replacement = replacement.filter(|found| !found.original.text.contains(&symbol.name));
            let author = replacement.map(|found| found.mod_name.as_str()).or(patcher(layer));
            authors.entry(&symbol.name).or_default().insert(author);
        }
    }
    authors
}

/// The name that the node uses, if it is that of a public function, a constant or something in the ruleset.
fn name_used_by<'a>(node: SyntaxNode<'a>, model: &ScriptModel<'a>) -> Option<&'a str> {
    if let Some(name) = node.property_name() {
        return if model.api.has_fixed_property(name) || model.keys.is_in_a_script(name) { None } else { Some(name) };
    }
    let symbol = model.symbols_at(node).first().copied();
    if symbol.is_some_and(|symbol| symbol.is_private) {
        return None;
    }
    if let Some(text) = node.text() {
        let call = node.ancestors().find(|outer| !matches!(outer.expr(), Some(Expr::Array(..))))?;
        let mut parameters = model.declarations_at(call).flat_map(|function| function.parameters);
        return if parameters.any(|parameter| parameter.role.is_some()) { Some(text) } else { None };
    }
    let name = symbol?.name.as_str();
    let is_optional = || hooks::optional_below(model.rules).any(|(hook, _)| hook == name);
    if node.call().is_some_and(|call| call.is_super()) && is_optional() { None } else { Some(name) }
}

struct Dependencies<'a> {
    setup: &'a Setup,
    /// For each name, who declares or defines it.
    authors: BTreeMap<&'a str, BTreeSet<Author<'a>>>,
    /// The undeclared dependencies, by the using mod and the providing mod.
    missing: BTreeMap<(&'a str, &'a str), Dependency>,
}

impl<'a> Dependencies<'a> {
    fn add_name(&mut self, user: &'a str, name: &str, is_super_call: bool, span: impl FnOnce() -> Option<Span>) {
        let authors = self.authors.get(name).into_iter().flatten().copied();
        let authors = authors.filter(|&author| !(is_super_call && author == Some(user))).collect();
        self.add_use(user, name, authors, span);
    }

    fn add_resources(&mut self, user: &'a str, layer: &Layer) {
        let Some(ron) = &layer.ron else { return };
        let setup = self.setup;
        for path in setup.rules.resources().filter(|path| Arc::ptr_eq(&path.span.file, &ron.span.file)) {
            let roots = setup.files.roots.iter().filter(|root| root.has(&path.name));
            let authors = roots.map(|root| root.manifest().map(|manifest| manifest.name.as_str())).collect();
            self.add_use(user, &path.name, authors, || Some(path.span.clone()));
        }
    }

    fn add_use(&mut self, user: &'a str, name: &str, authors: Vec<Author<'a>>, span: impl FnOnce() -> Option<Span>) {
        let is_guaranteed = |author: &Author| author.is_none_or(|author| self.setup.files.relies_on(user, author));
        if let Some(&Some(owner)) = authors.first()
            && !authors.iter().any(is_guaranteed)
        {
            let new = || Dependency { names: BTreeSet::new(), first_use: span() };
            self.missing.entry((user, owner)).or_insert_with(new).names.insert(name.to_owned());
        }
    }
}
