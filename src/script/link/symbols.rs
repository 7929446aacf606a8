//! The symbol table of all functions and constants, and the rules by which a name resolves to a symbol.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use index_vec::IndexVec;
use rhai::Position;
use rustc_hash::FxHashMap;

use super::visibility::Visibility;
use crate::script::syntax::{CallExpr, SourceMap};
use crate::source::{LayerId, Named, Span, did_you_mean};

index_vec::define_index_type! {
    pub struct SymbolId = u32;
}

/// One function or constant, with every layer's definition of it.
pub struct Symbol {
    pub id: SymbolId,
    /// The name as scripts write it.
    pub name: String,
    /// The number of a function's parameters, or `None` for a constant.
    pub arity: Option<usize>,
    pub is_private: bool,
    /// The definitions from the lowest layer up, each of which overrides the one before. There is at least one.
    pub definitions: Vec<Definition>,
    /// The name by which the engine calls it, which timers and offers store: `name`, or `mod::name` if that is taken.
    pub engine_name: String,
    /// The name in the scripts as they run: `name`, with a tag if Rhai would confuse it with something else.
    pub rhai_name: String,
}

pub struct Definition {
    pub layer: LayerId,
    /// The position of the name, in the script as it was written.
    pub position: Position,
    /// The position of the end of a function's body.
    pub end: Position,
    pub parameters: Vec<String>,
    /// Whether the function uses `this`, or is declared for a type as in `fn Entity.name()`.
    pub is_method: bool,
    /// Whether this layer calls the overridden definition through `super::`.
    pub calls_super: bool,
}

impl Symbol {
    pub fn first_definition(&self) -> &Definition {
        &self.definitions[0]
    }

    /// The topmost definition, which is the one that calls reach.
    pub fn active(&self) -> &Definition {
        &self.definitions[self.definitions.len() - 1]
    }

    /// Formats a definition for a message, as in `walk(me, game, way)`. For a constant, this is only the name.
    pub fn signature(&self, definition: &Definition) -> String {
        match self.arity {
            Some(_) => format!("{}({})", self.name, definition.parameters.join(", ")),
            None => self.name.clone(),
        }
    }
}

/// The names that the API and Rhai define.
#[derive(Default)]
pub struct Natives {
    /// Each function's name, with the numbers of parameters that it can have. Properties are `get$name` and `set$name`.
    pub functions: BTreeMap<String, BTreeSet<usize>>,
    pub constants: BTreeSet<String>,
}

impl Natives {
    pub fn has_function(&self, name: &str, arity: usize) -> bool {
        self.functions.get(name).is_some_and(|counts| counts.contains(&arity))
    }

    pub fn has_property(&self, name: &str) -> bool {
        self.functions.contains_key(&format!("get${name}"))
    }
}

/// What a name stands for in one layer.
#[derive(Clone, Copy)]
pub enum Resolution<'a> {
    Script(&'a Symbol),
    /// A function or constant of the API, or of Rhai itself.
    Native,
    /// Two layers define the name, and the layer that uses it builds on neither.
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
    /// The functions that a ruleset names and whose `engine_name` differs from that name, by the name's `site_of`.
    pub(super) renamed_in_rulesets: FxHashMap<(usize, usize), SymbolId>,
}

/// Identifies one occurrence of a name in a ruleset, by the address of its file and its offset there.
pub(super) fn site_of(named: &Named) -> (usize, usize) {
    (Arc::as_ptr(&named.span.file).addr(), named.span.range.start)
}

impl Symbols {
    pub fn new(sources: SourceMap, visibility: Visibility, natives: Natives) -> Symbols {
        let (all, by_name) = (IndexVec::new(), BTreeMap::new());
        Symbols { sources, visibility, natives, all, by_name, renamed_in_rulesets: FxHashMap::default() }
    }

    /// All symbols, in the order of their first definitions.
    pub fn all(&self) -> impl Iterator<Item = &Symbol> + Clone {
        self.all.iter()
    }

    /// The symbols of all layers that have this name.
    pub fn named(&self, name: &str) -> impl Iterator<Item = &Symbol> + Clone {
        self.by_name.get(name).into_iter().flatten().map(|&id| &self.all[id])
    }

    /// The symbol that `layer` defines, or else the highest public one among the layers that it builds on.
    pub fn visible(&self, layer: LayerId, name: &str, arity: Option<usize>) -> Option<&Symbol> {
        self.highest(name, arity, |symbol, other| {
            other == layer || !symbol.is_private && self.visibility.can_see(layer, other)
        })
    }

    /// The function that `super::name` calls. As `super` is explicit, it also reaches a mod that is not in `needs`.
    pub fn below(&self, layer: LayerId, name: &str, arity: usize) -> Option<&Symbol> {
        let is_below = |symbol: &Symbol, other: LayerId| !symbol.is_private && other < layer;
        let is_visible = |symbol: &Symbol, other| is_below(symbol, other) && self.visibility.can_see(layer, other);
        self.highest(name, Some(arity), is_visible).or_else(|| self.highest(name, Some(arity), is_below))
    }

    /// The symbol with the highest definition among those whose symbol and layer pass `filter`.
    fn highest(&self, name: &str, arity: Option<usize>, filter: impl Fn(&Symbol, LayerId) -> bool) -> Option<&Symbol> {
        let top_layer = |symbol: &Symbol| {
            symbol.definitions.iter().map(|definition| definition.layer).rfind(|&layer| filter(symbol, layer))
        };
        let candidates = self.named(name).filter(|symbol| symbol.arity == arity);
        let ranked = candidates.filter_map(|symbol| Some((top_layer(symbol)?, symbol)));
        ranked.max_by_key(|&(layer, _)| layer).map(|(_, symbol)| symbol)
    }

    /// Resolves a name in a layer. If no visible or native symbol matches, it may mean any other layer's public one,
    /// which is how a game can use something that only a mod defines.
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

    pub fn resolve_call(&self, layer: LayerId, call: CallExpr) -> Resolution<'_> {
        if call.is_operator() {
            return Resolution::Native;
        }
        let (name, arity) = (call.name(), call.argument_count());
        if call.is_super() {
            return self.below(layer, name, arity).map_or(Resolution::Missing, Resolution::Script);
        }
        let is_native = self.natives.has_function(name, call.argument_count_with_receiver());
        match self.resolve(layer, name, Some(arity), is_native) {
            Resolution::Script(symbol) if call.is_method && is_native && !self.is_method_for(layer, symbol) => {
                Resolution::Native
            }
            resolution => resolution,
        }
    }

    /// Whether the definition that `layer` was written against is a method. A later override makes no difference.
    fn is_method_for(&self, layer: LayerId, symbol: &Symbol) -> bool {
        let visible = symbol.definitions.iter().rfind(|definition| self.visibility.can_see(layer, definition.layer));
        visible.is_some_and(|definition| definition.is_method)
    }

    pub fn resolve_constant(&self, layer: LayerId, name: &str) -> Resolution<'_> {
        self.resolve(layer, name, None, self.natives.constants.contains(name))
    }

    /// Resolves a function's name that appears in a ruleset or in a string, such as the hook of a timer.
    pub fn resolve_hook(&self, layer: LayerId, name: &str, arity: usize) -> Resolution<'_> {
        self.resolve(layer, name, Some(arity), false)
    }

    /// The functions that a layer means by a name without brackets, one for each number of parameters.
    pub fn overloads(&self, layer: LayerId, name: &str) -> Vec<&Symbol> {
        let arities: BTreeSet<usize> = self.named(name).filter_map(|symbol| symbol.arity).collect();
        let is_native = self.natives.functions.contains_key(name);
        let resolve = |arity| self.resolve(layer, name, Some(arity), is_native).symbol();
        let mut found: Vec<&Symbol> = arities.into_iter().filter_map(resolve).collect();
        // The overloads of one layer share a `rhai_name`, and a reference can only use one, so the nearest layer wins.
        let nearest = found.iter().max_by_key(|symbol| {
            let first = symbol.first_definition().layer;
            (self.visibility.can_see(layer, first), first)
        });
        let rhai_name = nearest.map(|symbol| &symbol.rhai_name);
        found.retain(|symbol| Some(&symbol.rhai_name) == rhai_name);
        found
    }

    /// The function that the engine should call with these parameters, or an error message if there is none.
    pub fn hook(&self, layer: LayerId, name: &str, parameters: &[&str]) -> Result<&Symbol, String> {
        let wanted = || format!("`fn {name}({})`", parameters.join(", "));
        match self.resolve_hook(layer, name, parameters.len()) {
            Resolution::Script(symbol) => Ok(symbol),
            Resolution::Ambiguous(one, other) => Err(self.ambiguity_message(one, other)),
            _ if let Some(other) = self.overloads(layer, name).first() => {
                let count = other.arity.unwrap_or(0);
                let location = self.location_phrase(other.active());
                Err(format!("`{name}`{location} has the wrong number of parameters ({count}); expected {}", wanted()))
            }
            _ => Err(self.privacy_error(layer, name).unwrap_or_else(|| {
                format!("no script defines {}{}", wanted(), did_you_mean(name, self.function_names(layer)))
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
    pub fn span_of(&self, engine_name: &str, arity: usize) -> Option<Span> {
        self.name_span(self.with_engine_name(engine_name, arity)?.active())
    }

    /// The functions that a layer can call, for a suggestion.
    pub fn function_names(&self, layer: LayerId) -> impl Iterator<Item = &str> + Clone {
        let is_usable = move |symbol: &&Symbol| !symbol.is_private || symbol.first_definition().layer == layer;
        self.all().filter(|symbol| symbol.arity.is_some()).filter(is_usable).map(|symbol| symbol.name.as_str())
    }

    /// The error message for a layer that uses a function that is private to another layer, if that is the case.
    pub fn privacy_error(&self, layer: LayerId, name: &str) -> Option<String> {
        let is_hidden = |symbol: &&Symbol| symbol.is_private && symbol.first_definition().layer != layer;
        let definition = self.named(name).filter(|symbol| symbol.arity.is_some()).find(is_hidden)?.first_definition();
        let owner = self.visibility.owner(definition.layer);
        let location = self.location_phrase(definition);
        Some(format!("`{name}`{location} is private to `{owner}`; copy it into your own script to use it"))
    }

    pub fn ambiguity_message(&self, one: &Symbol, other: &Symbol) -> String {
        let [first, second] = [one, other].map(|symbol| {
            let definition = symbol.first_definition();
            format!("`{}`{}", self.visibility.owner(definition.layer), self.location_phrase(definition))
        });
        let (name, advice) = (&one.name, "rename one, make one `private`, or name a mod in `needs`");
        format!("`{name}` could mean the definition in {first} or the one in {second}; {advice}")
    }

    /// The span of the name in a definition.
    pub fn name_span(&self, definition: &Definition) -> Option<Span> {
        let mut span = self.sources.written_span(definition.position)?;
        let rest = &span.file.text[span.range.start..];
        span.range.end = span.range.start + rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
        Some(span)
    }

    /// Says where a definition is, for the middle of a message, as in " at rules.rhai:3:4".
    pub fn location_phrase(&self, definition: &Definition) -> String {
        self.name_span(definition).map(|span| format!(" at {span}")).unwrap_or_default()
    }
}
