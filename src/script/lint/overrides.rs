//! Checks and lists overrides: definitions that replace those of a lower layer, or that were meant to.

use rustc_hash::FxHashSet;

use crate::pack::{Rules, Setup, canvas_hud_texts, has_bundled_text, words_used_elsewhere};
use crate::script::inference::ScriptModel;
use crate::script::link::{Definition, GameHook, Symbol, Symbols, hooks};
use crate::script::syntax::SyntaxNode;
use crate::script::value::MAX_FINDINGS;
use crate::source::{Diagnostic, LayerId, Report, did_you_mean, nearest_name};

/// How similar an unused function's name must be to a hook's to count as a typo. It is high, as that is an error.
const TYPO_SIMILARITY: f64 = 0.75;

pub fn check_overrides(model: &ScriptModel, setup: &Setup, report: &mut Report) {
    let mut used_elsewhere = words_used_elsewhere(&setup.files, model.rules);
    used_elsewhere.extend(hooks::named_by(model.rules).into_iter().map(|(hook, _)| hook.name.clone()));
    used_elsewhere.extend(canvas_hud_texts(&model.rules.layers).map(|text| text.name));
    used_elsewhere.extend(GameHook::NAMES.map(str::to_owned));
    let check = OverrideCheck { model, used_elsewhere };
    let of_rules = model.symbols.all().filter(|symbol| symbol.first_definition().layer < model.rules.layers.len());
    let findings = of_rules.flat_map(|symbol| {
        let first = check.missed_override(symbol).map(|finding| (finding, symbol.first_definition()));
        let later = symbol.definitions.array_windows().filter_map(|[old, new]| {
            Some((check.collision(symbol, old, new).or_else(|| check.accidental_override(symbol, old, new))?, new))
        });
        first.into_iter().chain(later)
    });
    for (finding, definition) in findings.take(MAX_FINDINGS) {
        report.add(finding.or_span(model.symbols.name_span(definition).as_ref()));
    }
}

struct OverrideCheck<'m, 'a> {
    model: &'m ScriptModel<'a>,
    /// The function names in the ruleset, and the words in those scripts of the mods that are not loaded, such as bots.
    used_elsewhere: FxHashSet<String>,
}

impl OverrideCheck<'_, '_> {
    fn author(&self, definition: &Definition) -> Option<&str> {
        author_of(definition, self.model.symbols, self.model.rules)
    }

    /// Warns if two mods that know nothing of each other both override the same symbol.
    fn collision(&self, symbol: &Symbol, replaced: &Definition, new: &Definition) -> Option<Diagnostic> {
        let name = &symbol.name;
        let layer = &self.model.rules.layers[new.layer];
        let loser = self.author(replaced)?;
        // The winner may also be a game that extends the patched one, and not a mod.
        let winner = self.author(new).map_or_else(|| format!("`{}`", layer.ruleset), str::to_owned);
        if loser == winner || !layer.is_unaware_of(loser) || new.calls_super {
            return None;
        }
        let advice = match symbol.arity {
            Some(_) => format!("call `super::{name}` to keep both"),
            None => "both of them get the later value".to_owned(),
        };
        Some(Diagnostic::warning(format!("{loser} and {winner} collide on `{name}`; {advice}")))
    }

    /// Warns of an override that was probably meant as a helper: its own mod calls it, and its parameters have other
    /// names than the original's. A deliberate override usually starts as a copy of the original.
    fn accidental_override(&self, symbol: &Symbol, replaced: &Definition, new: &Definition) -> Option<Diagnostic> {
        let is_own_call = |node: &SyntaxNode| {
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
        let location = self.model.symbols.location_phrase(replaced);
        let message = format!("{author} replaces `{name}` for the whole game, but uses it like a helper");
        let advice = format!("write `private fn {name}` to keep it apart from `{original}`{location}");
        let warning = Diagnostic::warning(message).note(advice);
        Some(warning.note(format!("if you mean to replace it, name its parameters as in `{original}`")))
    }

    /// Reports a symbol's first definition, which overrides nothing, if it seems to have been meant as an override.
    fn missed_override(&self, symbol: &Symbol) -> Option<Diagnostic> {
        let (name, layer, symbols) = (&symbol.name, symbol.first_definition().layer, self.model.symbols);
        let is_lower_and_alike =
            |other: &&Symbol| other.first_definition().layer < layer && other.arity.is_some() == symbol.arity.is_some();
        let namesakes = symbols.named(name).filter(is_lower_and_alike);
        let is_visible =
            |other: &&Symbol| !other.is_private && symbols.visibility.can_see(layer, other.first_definition().layer);
        if !symbol.is_private
            && let Some(expected) = namesakes.clone().find(is_visible).and_then(|other| other.arity)
            && let Some(found) = symbol.arity
        {
            let message = format!("`{name}` overrides nothing: the one below has {expected} parameters, not {found}");
            return Some(Diagnostic::warning(message));
        }
        let is_used = !self.model.references(symbol).is_empty() || self.model.engine_parameters(symbol).is_some();
        let file = symbols.sources.source_at(symbol.first_definition().position);
        if is_used || file.is_some_and(|file| has_bundled_text(file)) {
            return None;
        }
        if let Some(other) = namesakes.clone().find(|other| other.arity == symbol.arity) {
            return Some(self.unreachable_override(symbol, other));
        }
        if self.used_elsewhere.contains(name) {
            return None;
        }
        let is_typo = |&(_, similarity): &(&str, f64)| similarity >= TYPO_SIMILARITY && symbol.arity == Some(1);
        if let Some((hook, _)) = nearest_name(name, GameHook::NAMES).filter(is_typo) {
            return Some(Diagnostic::error(format!("nothing calls `{name}`; did you mean `{hook}`?")));
        }
        // A game's own scripts may offer helpers to its bots and mods.
        if layer == LayerId::default() {
            return None;
        }
        let verb = if symbol.arity.is_some() { "calls" } else { "uses" };
        let public = symbols.all().filter(is_lower_and_alike).filter(|other| !other.is_private);
        let hint = did_you_mean(name, public.map(|other| other.name.as_str()));
        Some(Diagnostic::warning(format!("`{name}` overrides nothing, and nothing {verb} it{hint}")))
    }

    /// The warning for an unused definition whose name matches a symbol in a lower layer that it cannot override.
    fn unreachable_override(&self, symbol: &Symbol, other: &Symbol) -> Diagnostic {
        let symbols = self.model.symbols;
        let owner = symbols.visibility.owner(other.first_definition().layer);
        let location = symbols.location_phrase(other.first_definition());
        let advice = format!("to replace it, write `needs: [{owner:?}]` in mod.ron");
        let cause = match (symbol.is_private, other.is_private) {
            (true, _) => format!("it is private, so it does not replace the one{location}"),
            (_, true) => format!("the one{location} is private to `{owner}`; replace a function that calls it instead"),
            _ => format!("the one{location} belongs to `{owner}`; {advice}"),
        };
        Diagnostic::warning(format!("`{}` overrides nothing, and nothing uses it: {cause}", symbol.name))
    }
}

/// What one mod replaces in the scripts below it.
pub struct Replacements {
    /// The mod, as messages name it, such as "the mod ice".
    pub origin: String,
    /// The replaced script files, functions with their parameters, and constants.
    pub names: Vec<String>,
}

/// Lists what the mods replace, with one entry for each mod that replaces anything.
pub fn replacements(symbols: &Symbols, rules: &Rules) -> Vec<Replacements> {
    let files = rules.layers.iter().flat_map(|layer| &layer.replacements);
    let files = files.map(|replacement| (replacement.origin.as_str(), format!("the whole of {}", replacement.file)));
    let overrides = symbols.all().flat_map(|symbol| symbol.definitions[1..].iter().map(move |new| (symbol, new)));
    let mut overrides: Vec<_> = overrides.collect();
    overrides.sort_by_key(|(_, new)| new.position);
    let describe = |(symbol, new): (&Symbol, _)| Some((author_of(new, symbols, rules)?, symbol.signature(new)));
    let mut all: Vec<Replacements> = Vec::new();
    for (origin, name) in files.chain(overrides.into_iter().filter_map(describe)) {
        match all.iter_mut().find(|entry| entry.origin == origin) {
            Some(entry) => entry.names.push(name),
            None => all.push(Replacements { origin: origin.to_owned(), names: vec![name] }),
        }
    }
    all
}

/// The origin of the mod that a definition comes from, or `None` if it is the ruleset's own.
/// In a file that a mod replaced whole, only the definitions that differ from the original are the mod's.
fn author_of<'a>(definition: &Definition, symbols: &Symbols, rules: &'a Rules) -> Option<&'a str> {
    let layer = rules.layers.get(definition.layer)?;
    if layer.is_patch {
        return Some(&layer.origin);
    }
    if layer.replacements.is_empty() {
        return None;
    }
    let start = symbols.sources.written_span(definition.position)?;
    let end = symbols.sources.written_span(definition.end)?.line_range().end;
    let replacement = layer.replacement_by(&start.file)?;
    let text = start.file.text.get(start.range.start..end)?;
    if replacement.original.text.contains(text) { None } else { Some(&replacement.origin) }
}
