//! `ScriptModel`: a game's scripts as they were written, with every name resolved. All static analyses start from it.

use rustc_hash::FxHashMap;

use super::map_keys::MapKeys;
use crate::pack::Rules;
use crate::script::api::{Declaration, ScriptApi};
use crate::script::link::{GAME_PARAMETERS, GameHook, Resolution, Symbol, SymbolId, Symbols, hooks};
use crate::script::syntax::{Bindings, ParsedFile, Syntax, SyntaxNode};
use crate::source::{LayerId, Span};
use crate::world::Value;

pub struct ScriptModel<'a> {
    pub api: &'a ScriptApi,
    pub rules: &'a Rules,
    pub symbols: &'a Symbols,
    pub files: &'a [ParsedFile],
    pub bindings: &'a Bindings<'a>,
    pub keys: MapKeys,
    /// For each symbol, the calls of it and the other nodes where its name appears, bare or in quotes.
    references: FxHashMap<SymbolId, Vec<SyntaxNode<'a>>>,
    /// For each function, the `fn` node of each of its definitions.
    bodies: FxHashMap<SymbolId, Vec<SyntaxNode<'a>>>,
    /// The functions that the engine calls, by a fixed name or one in the ruleset, with their parameters' names.
    engine_parameters: FxHashMap<SymbolId, &'static [&'static str]>,
}

impl<'a> ScriptModel<'a> {
    pub fn new(
        api: &'a ScriptApi,
        rules: &'a Rules,
        symbols: &'a Symbols,
        files: &'a [ParsedFile],
        bindings: &'a Bindings<'a>,
    ) -> ScriptModel<'a> {
        let mut model = ScriptModel {
            api,
            rules,
            symbols,
            files,
            bindings,
            keys: MapKeys::of(files, rules, bindings),
            references: FxHashMap::default(),
            bodies: FxHashMap::default(),
            engine_parameters: FxHashMap::default(),
        };
        for node in model.nodes() {
            for symbol in model.symbols_at(node) {
                model.references.entry(symbol.id).or_default().push(node);
            }
            if let Some(symbol) = model.symbol_of(node) {
                model.bodies.entry(symbol.id).or_default().push(node);
            }
        }
        let named = hooks::named_by(rules).into_iter().chain(rules.solver.all.functions());
        let named = named.map(|(named, parameters)| (symbols.engine_name(named), parameters));
        for (name, parameters) in named.chain(GameHook::NAMES.map(|name| (name, GAME_PARAMETERS))) {
            let symbol = symbols.with_engine_name(name, parameters.len());
            model.engine_parameters.extend(symbol.map(|symbol| (symbol.id, parameters)));
        }
        model
    }

    pub fn nodes(&self) -> impl Iterator<Item = SyntaxNode<'a>> + use<'a> {
        self.files.iter().flat_map(|file| file.tree.nodes())
    }

    pub fn span(&self, node: SyntaxNode) -> Option<Span> {
        self.symbols.sources.written_span(node.position())
    }

    pub fn file_of(&self, node: SyntaxNode<'a>) -> Option<&'a ParsedFile> {
        let root = node.ancestors().last()?;
        self.files.iter().find(|file| file.tree.root() == root)
    }

    /// The functions or the constant that a call, a name or a string literal may refer to.
    pub fn symbols_at(&self, node: SyntaxNode<'a>) -> Vec<&'a Symbol> {
        let layer = node.layer();
        match (node.call(), node.variable_name(), node.text()) {
            (Some(call), ..) => match self.symbols.resolve_call(layer, call) {
                Resolution::Ambiguous(one, other) => vec![one, other],
                resolution => Vec::from_iter(resolution.symbol()),
            },
            (_, Some(name), _) if self.bindings.variable(node).is_none() => {
                match self.symbols.resolve_constant(layer, name) {
                    Resolution::Missing => self.symbols.overloads(layer, name),
                    constant => Vec::from_iter(constant.symbol()),
                }
            }
            (.., Some(text)) => {
                let arities = self.symbols.named(text).filter_map(|symbol| symbol.arity);
                arities.filter_map(|arity| self.symbols.resolve_hook(layer, text, arity).symbol()).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The symbol that a `fn` node defines.
    pub fn symbol_of(&self, function: SyntaxNode) -> Option<&'a Symbol> {
        let Syntax::Function(body) = function.syntax() else { return None };
        self.symbols.visible(function.layer(), body.name(), Some(body.definition.params.len()))
    }

    pub fn references(&self, symbol: &Symbol) -> &[SyntaxNode<'a>] {
        self.references.get(&symbol.id).map_or(&[], Vec::as_slice)
    }

    /// The calls that may reach a `fn` node.
    pub fn calls_of(&self, function: SyntaxNode) -> impl Iterator<Item = SyntaxNode<'a>> {
        let references = self.symbol_of(function).into_iter().flat_map(|symbol| self.references(symbol));
        references.copied().filter(|node| node.call().is_some())
    }

    /// Each `fn` node that a call, or a function's name, may lead to.
    pub fn bodies_at(&self, node: SyntaxNode<'a>) -> impl Iterator<Item = SyntaxNode<'a>> {
        self.symbols_at(node).into_iter().filter_map(|symbol| self.bodies.get(&symbol.id)).flatten().copied()
    }

    /// The parameters that the engine passes to a function, if it calls it by a fixed name or by one in the ruleset.
    pub fn engine_parameters(&self, symbol: &Symbol) -> Option<&'static [&'static str]> {
        self.engine_parameters.get(&symbol.id).copied()
    }

    /// The initial values of all variables with this name: the game's, and that of each kind of entity.
    pub fn initial_values(&self, name: &str) -> impl Iterator<Item = &'a Value> {
        let kinds = &self.rules.kinds;
        let of_game = self.rules.variables.iter().filter(move |var| var.name.name == name).map(|var| &var.initial);
        let id = kinds.variables.position(|variable| variable == name);
        of_game
            .chain(id.into_iter().flat_map(|id| kinds.iter().filter_map(move |(_, kind)| kind.initial_values.get(id))))
    }

    /// Whether the node is a call that certainly reaches the API or Rhai, and not a script's function or one in a map.
    pub fn is_native_call(&self, node: SyntaxNode) -> bool {
        node.call().is_some_and(|call| {
            let may_be_in_a_map = call.is_method && self.may_be_in_a_map(call.name(), node.layer());
            matches!(self.symbols.resolve_call(node.layer(), call), Resolution::Native) && !may_be_in_a_map
        })
    }

    /// Whether a method that this layer calls may be a function that a map holds under this key.
    pub fn may_be_in_a_map(&self, key: &str, layer: LayerId) -> bool {
        self.keys.layers_with_function(key).any(|other| self.symbols.visibility.can_see(layer, other))
    }

    /// The API's declarations that a call can reach.
    pub fn declarations_at(&self, node: SyntaxNode<'a>) -> impl Iterator<Item = &'a Declaration> + use<'a> {
        let api = self.api;
        let native_call = if self.is_native_call(node) { node.call() } else { None };
        native_call.into_iter().flat_map(move |call| {
            let fits = move |function: &&Declaration| function.parameters.len() == call.argument_count_with_receiver();
            api.functions_named(call.name()).filter(fits)
        })
    }
}
