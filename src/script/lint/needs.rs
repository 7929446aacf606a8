//! Finds a mod that works only beside another, without saying so in its `needs`.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rhai::Expr;

use super::survey::Survey;
use crate::pack::{Layer, Setup};
use crate::script::inference::ScriptModel;
use crate::script::link::hooks;
use crate::script::syntax::{Node, ParsedFile};
use crate::source::{Diagnostic, Report, Span};

const MAX_NAMES_SHOWN: usize = 5;

/// The name of a mod, or `None` for the game itself.
type Author<'a> = Option<&'a str>;

/// What one mod takes from another.
struct Loan {
    names: BTreeSet<String>,
    first_place: Option<Span>,
}

pub struct NeedsCheck<'m, 'a> {
    pub model: &'m ScriptModel<'a>,
    pub survey: &'m Survey<'a>,
    pub setup: &'a Setup,
}

struct Ledger<'a> {
    setup: &'a Setup,
    /// Who declares or defines each name.
    authors: BTreeMap<&'a str, BTreeSet<Author<'a>>>,
    /// By the mod that takes, and the one that gives.
    loans: BTreeMap<(&'a str, &'a str), Loan>,
}

impl<'a> NeedsCheck<'_, 'a> {
    pub fn run(&self, report: &mut Report) {
        if self.setup.files.mods().count() < 2 {
            return;
        }
        let mut ledger = Ledger { setup: self.setup, authors: self.authors(), loans: BTreeMap::new() };
        for layer in &self.setup.rules.layers {
            let Some(user) = &layer.mod_name else { continue };
            for (name, span) in
                layer.used_names().into_iter().filter(|(name, _)| !self.model.api.has_fixed_property(name))
            {
                ledger.see_name(user, &name, false, || Some(span));
            }
            ledger.see_resources(user, layer);
        }
        for (layer, file) in self.scripts() {
            let replacer = layer.replacement_by(&file.file.source).map(|replacement| &replacement.mod_name);
            let Some(user) = replacer.or(layer.mod_name.as_ref()) else { continue };
            for (node, name) in file.tree.nodes().filter_map(|node| Some((node, self.name_used_by(node)?))) {
                let is_below = node.call().is_some_and(|call| call.is_super());
                if !self.survey.tested_for.contains(name) {
                    ledger.see_name(user, name, is_below, || self.model.span(node));
                }
            }
        }
        for ((user, owner), loan) in ledger.loans {
            report.add(loan.warning(user, owner));
        }
    }

    /// Without a bot's.
    fn scripts(&self) -> impl Iterator<Item = (&'a Layer, &'a ParsedFile)> {
        self.model.files.iter().filter_map(|file| Some((self.setup.rules.layers.get(file.tree.layer)?, file)))
    }

    fn authors(&self) -> BTreeMap<&'a str, BTreeSet<Author<'a>>> {
        let patcher = |layer: &'a Layer| layer.mod_name.as_deref().filter(|_| layer.is_patch);
        let mut authors: BTreeMap<&str, BTreeSet<Author>> = BTreeMap::new();
        for layer in &self.setup.rules.layers {
            for name in layer.declared_names() {
                authors.entry(name).or_default().insert(patcher(layer));
            }
        }
        let symbols = self.model.symbols;
        for symbol in symbols.all().filter(|symbol| !symbol.is_private) {
            for definition in &symbol.definitions {
                let layer = &self.setup.rules.layers[definition.layer];
                let replacement =
                    symbols.sources.source_at(definition.position).and_then(|file| layer.replacement_by(file));
                let replacement = replacement.filter(|found| !found.original.text.contains(&symbol.name));
                let author = replacement.map(|found| found.mod_name.as_str()).or(patcher(layer));
                authors.entry(&symbol.name).or_default().insert(author);
            }
        }
        authors
    }

    /// The name of a public function, a constant or something in the ruleset, if the node uses one.
    fn name_used_by(&self, node: Node<'a>) -> Option<&'a str> {
        let model = self.model;
        if let Some(name) = node.property_name() {
            return (!model.api.has_fixed_property(name) && !model.keys.is_in_a_script(name)).then_some(name);
        }
        let symbol = model.symbols_at(node).first().copied();
        if symbol.is_some_and(|symbol| symbol.is_private) {
            return None;
        }
        if let Some(text) = node.text() {
            let call = node.ancestors().find(|outer| !matches!(outer.expr(), Some(Expr::Array(..))))?;
            let mut parameters = model.declarations_at(call).flat_map(|function| function.parameters);
            return parameters.any(|parameter| parameter.role.is_some()).then_some(text);
        }
        let name = symbol?.name.as_str();
        let is_optional = || hooks::optional_below(model.rules).any(|(hook, _)| hook == name);
        if node.call().is_some_and(|call| call.is_super()) && is_optional() { None } else { Some(name) }
    }
}

impl<'a> Ledger<'a> {
    fn see_name(&mut self, user: &'a str, name: &str, is_below: bool, place: impl FnOnce() -> Option<Span>) {
        let authors = self.authors.get(name).into_iter().flatten().copied();
        let authors = authors.filter(|&author| !(is_below && author == Some(user))).collect();
        self.see(user, name, authors, place);
    }

    fn see_resources(&mut self, user: &'a str, layer: &Layer) {
        let Some(ron) = &layer.ron else { return };
        let setup = self.setup;
        for path in setup.rules.resources().filter(|path| Arc::ptr_eq(&path.span.file, &ron.span.file)) {
            let roots = setup.files.roots.iter().filter(|root| root.has(&path.name));
            let authors = roots.map(|root| root.manifest().map(|manifest| manifest.name.as_str())).collect();
            self.see(user, &path.name, authors, || Some(path.span.clone()));
        }
    }

    fn see(&mut self, user: &'a str, name: &str, authors: Vec<Author<'a>>, place: impl FnOnce() -> Option<Span>) {
        let is_sure_to_be_there =
            |author: &Author| author.is_none_or(|author| self.setup.files.relies_on(user, author));
        if let Some(&Some(owner)) = authors.first()
            && !authors.iter().any(is_sure_to_be_there)
        {
            let new = || Loan { names: BTreeSet::new(), first_place: place() };
            self.loans.entry((user, owner)).or_insert_with(new).names.insert(name.to_owned());
        }
    }
}

impl Loan {
    fn warning(&self, user: &str, owner: &str) -> Diagnostic {
        let shown: Vec<&str> = self.names.iter().take(MAX_NAMES_SHOWN).map(String::as_str).collect();
        let more = if self.names.len() > shown.len() { " and more" } else { "" };
        let names = shown.join("`, `");
        Diagnostic::warning(format!("the mod {user} uses `{names}`{more} from the mod {owner}, without `needs`"))
            .at(self.first_place.as_ref())
            .note(format!("it will fail without that mod; write `needs: [{owner:?}]` in its mod.ron"))
    }
}
