//! The table of all functions and constants, and the rules by which a name resolves to one.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::symbol::{Definition, Symbol, SymbolId};
use super::visibility::Visibility;
use crate::script::syntax::{Call, SourceMap};
use crate::source::{LayerId, Named, Span, suggestion};

/// The names that the API and Rhai define.
#[derive(Default)]
pub struct Natives {
    /// With the numbers of parameters that each can have. Properties are `get$name` and `set$name`.
    pub functions: BTreeMap<String, BTreeSet<usize>>,
    pub constants: BTreeSet<String>,
}

impl Natives {
    pub fn has_function(&self, name: &str, parameters: usize) -> bool {
        self.functions.get(name).is_some_and(|counts| counts.contains(&parameters))
    }

    pub fn has_property(&self, name: &str) -> bool {
        self.functions.contains_key(&format!("get${name}"))
    }
}

#[derive(Clone, Copy)]
pub enum Resolution<'a> {
    Script(&'a Symbol),
    /// One of the API's, or of Rhai's own.
    Native,
    /// Two layers each have their own, and the layer that uses the name needs neither.
    Ambiguous(&'a Symbol, &'a Symbol),
    Missing,
}

impl<'a> Resolution<'a> {
    pub fn symbol(self) -> Option<&'a Symbol> {
        if let Resolution::Script(symbol) = self { Some(symbol) } else { None }
    }
}

pub struct Symbols {
    pub sources: SourceMap,
    pub visibility: Visibility,
    pub natives: Natives,
    pub(super) all: IndexVec<SymbolId, Symbol>,
    pub(super) by_name: BTreeMap<String, Vec<SymbolId>>,
    /// The functions that a ruleset names whose `engine_name` is another, by `site_of` that name.
    pub(super) renamed_in_rulesets: FxHashMap<(usize, usize), SymbolId>,
}

/// Identifies one place in a ruleset.
pub(super) fn site_of(named: &Named) -> (usize, usize) {
    (Arc::as_ptr(&named.span.file).addr(), named.span.range.start)
}

impl Symbols {
    pub fn new(sources: SourceMap, visibility: Visibility, natives: Natives) -> Symbols {
        Symbols {
            sources,
            visibility,
            natives,
            all: IndexVec::new(),
            by_name: BTreeMap::new(),
            renamed_in_rulesets: FxHashMap::default(),
        }
    }

    /// In the order in which they were first defined.
    pub fn all(&self) -> impl Iterator<Item = &Symbol> + Clone {
        self.all.iter()
    }

    /// Those of every layer that are spelt so.
    pub fn named(&self, name: &str) -> impl Iterator<Item = &Symbol> + Clone {
        self.by_name.get(name).into_iter().flatten().map(|&id| &self.all[id])
    }

    /// The layer's own, or else the highest public one among the layers that it builds on.
    pub fn visible(&self, layer: LayerId, name: &str, arity: Option<usize>) -> Option<&Symbol> {
        self.highest(name, arity, |symbol, other| {
            other == layer || !symbol.is_private && self.visibility.knows(layer, other)
        })
    }

    /// What `super::name` calls. That word is an explicit request, so it also reaches a mod that the layer does not need.
    pub fn below(&self, layer: LayerId, name: &str, arity: usize) -> Option<&Symbol> {
        let is_below = |symbol: &Symbol, other: LayerId| !symbol.is_private && other < layer;
        self.highest(name, Some(arity), |symbol, other| is_below(symbol, other) && self.visibility.knows(layer, other))
            .or_else(|| self.highest(name, Some(arity), is_below))
    }

    fn highest(&self, name: &str, arity: Option<usize>, counts: impl Fn(&Symbol, LayerId) -> bool) -> Option<&Symbol> {
        let top_layer = |symbol: &Symbol| {
            symbol.definitions.iter().map(|definition| definition.layer).rfind(|&layer| counts(symbol, layer))
        };
        let candidates = self.named(name).filter(|symbol| symbol.arity == arity);
        let ranked = candidates.filter_map(|symbol| Some((top_layer(symbol)?, symbol)));
        ranked.max_by_key(|&(layer, _)| layer).map(|(_, symbol)| symbol)
    }

    /// A name that means nothing else in a layer may mean any other layer's public one. That is how a game asks whether
    /// a mod has defined something.
    fn resolve(&self, layer: LayerId, name: &str, arity: Option<usize>, is_native: bool) -> Resolution<'_> {
        if let Some(symbol) = self.visible(layer, name, arity) {
            return Resolution::Script(symbol);
        }
        let mut others = self.named(name).filter(|symbol| symbol.arity == arity && !symbol.is_private);
        match (others.next(), others.next()) {
            _ if is_native => Resolution::Native,
            (Some(one), Some(other)) => Resolution::Ambiguous(one, other),
            (Some(only), None) => Resolution::Script(only),
            (None, _) => Resolution::Missing,
        }
    }

    pub fn resolve_call(&self, layer: LayerId, call: Call) -> Resolution<'_> {
        if call.is_operator() {
            return Resolution::Native;
        }
        if call.is_super() {
            return self.below(layer, call.name(), call.arguments()).map_or(Resolution::Missing, Resolution::Script);
        }
        let is_native = self.natives.has_function(call.name(), call.arguments_with_receiver());
        match self.resolve(layer, call.name(), Some(call.arguments()), is_native) {
            Resolution::Script(symbol) if call.is_method && is_native && !self.is_method_for(layer, symbol) => {
                Resolution::Native
            }
            resolution => resolution,
        }
    }

    /// Whether the definition that a layer was written for is a method. A later replacement makes no difference.
    fn is_method_for(&self, layer: LayerId, symbol: &Symbol) -> bool {
        let known = symbol.definitions.iter().rfind(|definition| self.visibility.knows(layer, definition.layer));
        known.is_some_and(|definition| definition.is_method)
    }

    pub fn resolve_constant(&self, layer: LayerId, name: &str) -> Resolution<'_> {
        self.resolve(layer, name, None, self.natives.constants.contains(name))
    }

    /// For a name in a ruleset, or in text such as a timer's.
    pub fn resolve_hook(&self, layer: LayerId, name: &str, arity: usize) -> Resolution<'_> {
        self.resolve(layer, name, Some(arity), false)
    }

    /// The functions, one for each number of parameters, that a layer means by a name without brackets.
    pub fn overloads(&self, layer: LayerId, name: &str) -> Vec<&Symbol> {
        let arities: BTreeSet<usize> = self.named(name).filter_map(|symbol| symbol.arity).collect();
        let is_native = self.natives.functions.contains_key(name);
        let mut found: Vec<&Symbol> = arities
            .into_iter()
            .filter_map(|arity| self.resolve(layer, name, Some(arity), is_native).symbol())
            .collect();
        // Those of one layer share their name for Rhai, so only the nearest layer's can be meant.
        let nearest = found.iter().max_by_key(|symbol| {
            let first = symbol.first_definition().layer;
            (self.visibility.knows(layer, first), first)
        });
        let rhai_name = nearest.map(|symbol| &symbol.rhai_name);
        found.retain(|symbol| Some(&symbol.rhai_name) == rhai_name);
        found
    }

    /// The function that the engine is to call with these arguments, or the reason why there is none.
    pub fn hook(&self, layer: LayerId, name: &str, parameters: &[&str]) -> Result<&Symbol, String> {
        let wanted = || format!("`fn {name}({})`", parameters.join(", "));
        match self.resolve_hook(layer, name, parameters.len()) {
            Resolution::Script(symbol) => Ok(symbol),
            Resolution::Ambiguous(one, other) => Err(self.ambiguity(one, other)),
            _ if let Some(other) = self.overloads(layer, name).first() => {
                let count = other.arity.unwrap_or(0);
                let place = self.place_in_words(other.in_force());
                Err(format!("`{name}`{place} has the wrong number of parameters ({count}); expected {}", wanted()))
            }
            _ => Err(self.privacy(layer, name).unwrap_or_else(|| {
                format!("no script defines {}{}", wanted(), suggestion(name, self.function_names(layer)))
            })),
        }
    }

    /// The name by which the engine calls a function that a ruleset names.
    #[inline]
    pub fn engine_name<'a>(&'a self, named: &'a Named) -> &'a str {
        if self.renamed_in_rulesets.is_empty() {
            return &named.name;
        }
        self.renamed_in_rulesets.get(&site_of(named)).map_or(&named.name, |&id| &self.all[id].engine_name)
    }

    pub fn with_engine_name(&self, engine_name: &str, arity: usize) -> Option<&Symbol> {
        let name = engine_name.rsplit("::").next()?;
        self.named(name).find(|symbol| symbol.arity == Some(arity) && symbol.engine_name == engine_name)
    }

    /// Where the function that the engine calls by this name is defined.
    pub fn place_of(&self, engine_name: &str, arity: usize) -> Option<Span> {
        self.place(self.with_engine_name(engine_name, arity)?.in_force())
    }

    /// The functions that a layer can call, for a suggestion.
    pub fn function_names(&self, layer: LayerId) -> impl Iterator<Item = &str> + Clone {
        let is_usable = move |symbol: &&Symbol| !symbol.is_private || symbol.first_definition().layer == layer;
        self.all().filter(|symbol| symbol.arity.is_some()).filter(is_usable).map(|symbol| symbol.name.as_str())
    }

    /// Says why a layer cannot use a function, if the reason is that it is private to another.
    pub fn privacy(&self, layer: LayerId, name: &str) -> Option<String> {
        let is_hidden = |symbol: &&Symbol| symbol.is_private && symbol.first_definition().layer != layer;
        let definition = self.named(name).filter(|symbol| symbol.arity.is_some()).find(is_hidden)?.first_definition();
        let owner = self.visibility.owner(definition.layer);
        let place = self.place_in_words(definition);
        Some(format!("`{name}`{place} is private to `{owner}`; copy it into your own script to use it"))
    }

    pub fn ambiguity(&self, one: &Symbol, other: &Symbol) -> String {
        let [first, second] = [one, other].map(|symbol| {
            let definition = symbol.first_definition();
            format!("`{}`{}", self.visibility.owner(definition.layer), self.place_in_words(definition))
        });
        format!(
            "`{}` could mean that of {first} or that of {second}; rename one, make one `private`, or name a mod in `needs`",
            one.name
        )
    }

    /// The name in a definition.
    pub fn place(&self, definition: &Definition) -> Option<Span> {
        let mut span = self.sources.written_span(definition.position)?;
        let rest = &span.file.text[span.range.start..];
        span.range.end = span.range.start + rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
        Some(span)
    }

    /// Such as " at rules.rhai:3:4".
    pub fn place_in_words(&self, definition: &Definition) -> String {
        self.place(definition).map(|span| format!(" at {span}")).unwrap_or_default()
    }
}
