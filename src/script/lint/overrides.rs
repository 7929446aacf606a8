//! Finds definitions that miss what they were meant to replace, or that replace something by accident.

use rustc_hash::FxHashSet;

use super::replacements::author_of;
use crate::pack::{Setup, is_as_bundled, words_used_elsewhere};
use crate::script::inference::ScriptModel;
use crate::script::link::{Definition, GameHook, Symbol, hooks};
use crate::script::syntax::Node;
use crate::script::value::MAX_FINDINGS;
use crate::source::{Diagnostic, LayerId, Report, nearest, suggestion};

/// Higher than for a suggestion, since a function that is this like a hook is an error.
const SLIP_LIKENESS: f64 = 0.75;

pub struct OverrideCheck<'m, 'a> {
    model: &'m ScriptModel<'a>,
    /// The names in the ruleset, and the words in the mods' scripts that are not loaded, such as their bots.
    used_elsewhere: FxHashSet<String>,
}

impl<'m, 'a> OverrideCheck<'m, 'a> {
    pub fn new(model: &'m ScriptModel<'a>, setup: &Setup) -> OverrideCheck<'m, 'a> {
        let mut used_elsewhere = words_used_elsewhere(&setup.files, model.rules);
        used_elsewhere.extend(hooks::named_by(model.rules).into_iter().map(|(hook, _)| hook.name.clone()));
        used_elsewhere.extend(GameHook::NAMES.map(str::to_owned));
        OverrideCheck { model, used_elsewhere }
    }

    pub fn run(&self, report: &mut Report) {
        let symbols = self.model.symbols;
        let of_the_game =
            symbols.all().filter(|symbol| symbol.first_definition().layer < self.model.rules.layers.len());
        let findings = of_the_game.flat_map(|symbol| {
            let first = self.miss(symbol).map(|finding| (finding, symbol.first_definition()));
            let later = symbol.definitions.array_windows().filter_map(|[replaced, new]| {
                Some((self.collision(symbol, replaced, new).or_else(|| self.accident(symbol, replaced, new))?, new))
            });
            first.into_iter().chain(later)
        });
        for (finding, definition) in findings.take(MAX_FINDINGS) {
            report.add(finding.at(symbols.place(definition).as_ref()));
        }
    }

    fn author(&self, definition: &Definition) -> Option<&str> {
        author_of(definition, self.model.symbols, self.model.rules)
    }

    /// Two mods that know nothing of each other both replace the same thing.
    fn collision(&self, symbol: &Symbol, replaced: &Definition, new: &Definition) -> Option<Diagnostic> {
        let name = &symbol.name;
        let layer = &self.model.rules.layers[new.layer];
        let loser = self.author(replaced)?;
        // A game that extends the patched one can silence a mod too.
        let winner = self.author(new).map_or_else(|| format!("`{}`", layer.ruleset), str::to_owned);
        if loser == winner || !layer.is_stranger_to(loser) || new.calls_super {
            return None;
        }
        let advice = match symbol.arity {
            Some(_) => format!("call `super::{name}` to keep both"),
            None => "the later value counts for both".to_owned(),
        };
        Some(Diagnostic::warning(format!("{loser} and {winner} collide on `{name}`; {advice}")))
    }

    /// A deliberate replacement is written for the callers below, and usually starts as a copy of the original.
    /// One that its own mod calls, and whose parameters have other names, was probably written as a helper.
    fn accident(&self, symbol: &Symbol, replaced: &Definition, new: &Definition) -> Option<Diagnostic> {
        let is_own_call = |node: &Node| {
            node.layer() == new.layer && node.function().is_none_or(|caller| caller.name() != symbol.name)
        };
        let author = self.author(new)?;
        if new.calls_super
            || new.parameters == replaced.parameters
            || self.model.engine_parameters(symbol).is_some()
            || !self.model.references(symbol).iter().any(is_own_call)
        {
            return None;
        }
        let (name, original) = (&symbol.name, symbol.signature(replaced));
        let place = self.model.symbols.place_in_words(replaced);
        let warning =
            Diagnostic::warning(format!("{author} replaces `{name}` for the whole game, but uses it like a helper"));
        let warning = warning.note(format!("write `private fn {name}` to keep it apart from `{original}`{place}"));
        Some(warning.note(format!("if you mean to replace it, name its parameters as in `{original}`")))
    }

    /// A symbol's first definition replaces nothing, which is a mistake if it was meant to.
    fn miss(&self, symbol: &Symbol) -> Option<Diagnostic> {
        let (name, layer, symbols) = (&symbol.name, symbol.first_definition().layer, self.model.symbols);
        let is_lower_and_alike =
            |other: &&Symbol| other.first_definition().layer < layer && other.arity.is_some() == symbol.arity.is_some();
        let namesakes = symbols.named(name).filter(is_lower_and_alike);
        let is_visible =
            |other: &&Symbol| !other.is_private && symbols.visibility.knows(layer, other.first_definition().layer);
        if !symbol.is_private
            && let Some((theirs, own)) = namesakes.clone().find(is_visible).and_then(|it| it.arity).zip(symbol.arity)
        {
            let message = format!("`{name}` overrides nothing: the one below has {theirs} parameters, not {own}");
            return Some(Diagnostic::warning(message));
        }
        let is_used = !self.model.references(symbol).is_empty() || self.model.engine_parameters(symbol).is_some();
        if is_used || symbols.sources.source_at(symbol.first_definition().position).is_some_and(|it| is_as_bundled(it))
        {
            return None;
        }
        if let Some(other) = namesakes.clone().find(|other| other.arity == symbol.arity) {
            return Some(self.out_of_reach(symbol, other));
        }
        if self.used_elsewhere.contains(name) {
            return None;
        }
        let is_slip = |&(_, likeness): &(&str, f64)| likeness >= SLIP_LIKENESS && symbol.arity == Some(1);
        if let Some((hook, _)) = nearest(name, GameHook::NAMES).filter(is_slip) {
            return Some(Diagnostic::error(format!("nothing calls `{name}`; did you mean `{hook}`?")));
        }
        // A game's own scripts may offer helpers to its bots and mods.
        if layer == LayerId::default() {
            return None;
        }
        let verb = if symbol.arity.is_some() { "calls" } else { "uses" };
        let public = symbols.all().filter(is_lower_and_alike).filter(|other| !other.is_private);
        let hint = suggestion(name, public.map(|other| other.name.as_str()));
        Some(Diagnostic::warning(format!("`{name}` overrides nothing, and nothing {verb} it{hint}")))
    }

    /// For an unused definition with a namesake in a lower layer that it cannot replace.
    fn out_of_reach(&self, symbol: &Symbol, other: &Symbol) -> Diagnostic {
        let symbols = self.model.symbols;
        let owner = symbols.visibility.owner(other.first_definition().layer);
        let place = symbols.place_in_words(other.first_definition());
        let cause = match (symbol.is_private, other.is_private) {
            (true, _) => format!("it is private, so it does not replace the one{place}"),
            (_, true) => format!("the one{place} is private to `{owner}`; replace a function that calls it instead"),
            _ => format!("the one{place} belongs to `{owner}`; to replace it, write `needs: [{owner:?}]` in mod.ron"),
        };
        Diagnostic::warning(format!("`{}` overrides nothing, and nothing uses it: {cause}", symbol.name))
    }
}
