//! Finds a mod that works only beside another, without saying so in its `needs`.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rhai::{AST, ASTNode, Expr, FnCallExpr, Position, Stmt};

use super::survey::Survey;
use crate::pack::{Layer, Setup};
use crate::script::explain::Explainer;
use crate::script::hooks;
use crate::script::names::Names;
use crate::script::program::Program;
use crate::source::{Diagnostic, Report, Span, TextFile};

const MOST_NAMES_SHOWN: usize = 5;

/// The name of a mod, or `None` for the game itself.
type Author<'a> = Option<&'a str>;

/// What one mod takes from another.
struct Loan {
    names: BTreeSet<String>,
    first_place: Option<Span>,
}

pub struct NeedsCheck<'a> {
    pub program: &'a Program,
    pub explainer: Explainer<'a>,
    pub names: &'a Names,
    pub survey: &'a Survey,
    pub setup: &'a Setup,
}

struct Ledger<'a> {
    setup: &'a Setup,
    /// Who declares or defines each name.
    authors: BTreeMap<&'a str, BTreeSet<Author<'a>>>,
    /// By the mod that takes, and the one that gives.
    loans: BTreeMap<(&'a str, &'a str), Loan>,
}

impl<'a> NeedsCheck<'a> {
    pub fn run(&self, report: &mut Report) {
        if self.setup.files.mods().count() < 2 {
            return;
        }
        let mut ledger = Ledger { setup: self.setup, authors: self.authors(), loans: BTreeMap::new() };
        for layer in &self.setup.rules.layers {
            let Some(user) = &layer.mod_name else { continue };
            for (name, span) in layer.used_names() {
                ledger.see_name(user, &name, false, || Some(span));
            }
            ledger.see_resources(user, layer);
        }
        let natives = self.explainer.natives();
        for (layer, script, ast) in self.scripts() {
            let replacer = layer.replacement_by(script).map(|replacement| &replacement.mod_name);
            let Some(user) = replacer.or(layer.mod_name.as_ref()) else { continue };
            for Mention { name, position, is_below } in self.mentions(ast) {
                if !natives.contains_key(name.as_str()) && !self.survey.tested_for.contains(&name) {
                    ledger.see_name(user, &name, is_below, || self.program.functions.span(position));
                }
            }
        }
        for ((user, owner), loan) in ledger.loans {
            report.add(loan.warning(user, owner));
        }
    }

    /// Without a bot's.
    fn scripts(&self) -> impl Iterator<Item = (&'a Layer, &'a Arc<TextFile>, &'a AST)> {
        let layers = self.setup.rules.layers.iter();
        let sources = layers.flat_map(|layer| layer.scripts.iter().map(move |script| (layer, script)));
        sources.zip(&self.program.files).map(|((layer, script), (_, ast))| (layer, script, ast))
    }

    fn authors(&self) -> BTreeMap<&'a str, BTreeSet<Author<'a>>> {
        let patcher = |layer: &'a Layer| layer.mod_name.as_deref().filter(|_| layer.is_patch);
        let mut authors: BTreeMap<&str, BTreeSet<Author>> = BTreeMap::new();
        for layer in &self.setup.rules.layers {
            for name in layer.declared_names() {
                authors.entry(name).or_default().insert(patcher(layer));
            }
        }
        for (layer, script, ast) in self.scripts() {
            let functions = ast.iter_fn_def().map(|function| function.name.as_str());
            let constants = ast.statements().iter().filter_map(|statement| match statement {
                Stmt::Var(variable, ..) => Some(variable.0.name.as_str()),
                _ => None,
            });
            for name in functions.chain(constants) {
                let replacement = layer.replacement_by(script).filter(|found| !found.original.text.contains(name));
                let author = replacement.map(|found| found.mod_name.as_str()).or(patcher(layer));
                authors.entry(name).or_default().insert(author);
            }
        }
        authors
    }

    fn mentions(&self, ast: &AST) -> Vec<Mention> {
        let mut found = Vec::new();
        ast.walk(&mut |path| {
            match path.last() {
                Some(ASTNode::Stmt(Stmt::FnCall(call, position)))
                | Some(ASTNode::Expr(Expr::FnCall(call, position) | Expr::MethodCall(call, position))) => {
                    self.see_call(call, *position, &mut found)
                }
                Some(ASTNode::Expr(Expr::Variable(variable, _, position)))
                    if self.names.constants.contains_key(variable.1.as_str()) =>
                {
                    found.push(Mention::new(&variable.1, *position))
                }
                Some(ASTNode::Expr(Expr::Property(property, position)))
                    if !self.explainer.api.has_fixed_property(&property.2)
                        && !self.survey.literal_keys.contains(property.2.as_str()) =>
                {
                    found.push(Mention::new(&property.2, *position))
                }
                _ => {}
            }
            true
        });
        found
    }

    fn see_call(&self, call: &FnCallExpr, position: Position, found: &mut Vec<Mention>) {
        let is_optional = || hooks::optional_below(&self.setup.rules).any(|(name, _)| name == call.name);
        if !(call.is_qualified() && is_optional()) {
            found.push(Mention { is_below: call.is_qualified(), ..Mention::new(&call.name, position) });
        }
        let mut parameters = self.explainer.api.functions_named(&call.name).flat_map(|function| function.parameters);
        if !parameters.any(|parameter| parameter.role.is_some()) {
            return;
        }
        for argument in &call.args {
            let items = if let Expr::Array(items, _) = argument { &items[..] } else { std::slice::from_ref(argument) };
            for item in items {
                if let Expr::StringConstant(name, position) = item {
                    found.push(Mention::new(name, *position));
                }
            }
        }
    }
}

struct Mention {
    name: String,
    position: Position,
    /// Reached with `super::`, so that the mod's own function of that name does not count.
    is_below: bool,
}

impl Mention {
    fn new(name: &str, position: Position) -> Mention {
        Mention { name: name.to_owned(), position, is_below: false }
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
        let shown: Vec<&str> = self.names.iter().take(MOST_NAMES_SHOWN).map(String::as_str).collect();
        let more = if self.names.len() > shown.len() { " and more" } else { "" };
        let names = shown.join("`, `");
        Diagnostic::warning(format!("the mod {user} uses `{names}`{more} from the mod {owner}, without `needs`"))
            .at(self.first_place.as_ref())
            .note(format!("it will fail without that mod; write `needs: [{owner:?}]` in its mod.ron"))
    }
}
