//! What each mod replaces in the scripts below it.

use crate::pack::{Layer, Rules};
use crate::script::link::{Definition, Symbols};

pub struct Replacements {
    /// Such as "the mod ice".
    pub origin: String,
    /// Whole script files, functions with their parameters, and constants.
    pub names: Vec<String>,
}

/// One entry for each mod that replaces anything.
pub fn replacements(symbols: &Symbols, rules: &Rules) -> Vec<Replacements> {
    let files = rules.layers.iter().flat_map(|layer| &layer.replacements);
    let files = files.map(|replacement| (replacement.origin.as_str(), format!("the whole of {}", replacement.file)));
    let mut definitions: Vec<_> =
        symbols.all().flat_map(|symbol| symbol.definitions[1..].iter().map(move |it| (symbol, it))).collect();
    definitions.sort_by_key(|(_, definition)| definition.position);
    let definitions = definitions.into_iter().filter_map(|(symbol, definition)| {
        Some((author_of(definition, symbols, rules)?, symbol.signature(definition)))
    });
    let mut all: Vec<Replacements> = Vec::new();
    for (origin, name) in files.chain(definitions) {
        match all.iter_mut().find(|known| known.origin == origin) {
            Some(known) => known.names.push(name),
            None => all.push(Replacements { origin: origin.to_owned(), names: vec![name] }),
        }
    }
    all
}

/// The origin of the mod that a definition comes from, or `None` if it is the ruleset's own.
/// In a file that a mod replaced whole, only the definitions that differ from the original are the mod's.
pub fn author_of<'a>(definition: &Definition, symbols: &Symbols, rules: &'a Rules) -> Option<&'a str> {
    let layer: &Layer = rules.layers.get(definition.layer)?;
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
