//! Groups the definitions of all layers into symbols, and chooses each symbol's names for the engine and for Rhai.

use rhai::{ASTFlags, Expr, FnAccess, Stmt};
use rustc_hash::FxHashSet;

use super::hooks;
use super::hooks::{BOT_FUNCTION, GameHook};
use super::symbols::{Definition, Symbol, SymbolId, Symbols, site_of};
use crate::pack::Rules;
use crate::script::interop::tag;
use crate::script::syntax::{Bindings, FunctionBody, ParsedFile, Syntax, SyntaxNode};
use crate::source::{Diagnostic, LayerId, Report, Reported};

/// A set of calls, each as the calling layer, the function's name and the number of arguments.
type CallSet<'a> = FxHashSet<(LayerId, &'a str, usize)>;

/// Fills the symbol table from `files`, which must be in the order of their layers.
pub fn declare_symbols(
    symbols: &mut Symbols,
    files: &[ParsedFile],
    bindings: &Bindings,
    rules: &Rules,
    report: &mut Report,
) -> Result<(), Reported> {
    let calls_where = |is_super: bool| -> CallSet {
        let calls = nodes_of(files).filter_map(|node| Some((node.layer(), node.call()?)));
        let chosen = calls.filter(|(_, call)| call.is_super() == is_super && !call.is_operator());
        chosen.map(|(layer, call)| (layer, call.name(), call.argument_count())).collect()
    };
    let (super_calls, plain_calls) = (calls_where(true), calls_where(false));
    let mut result = Ok(());
    for file in files {
        for item in file.tree.root().children() {
            let Some(mut new) = new_symbol(item, file, symbols.all.next_idx()) else { continue };
            new.definitions[0].calls_super =
                new.arity.is_some_and(|arity| super_calls.contains(&(item.layer(), new.name.as_str(), arity)));
            result = result.and(report.add_if_err(add(symbols, new, &plain_calls)));
        }
    }
    choose_rhai_names(symbols, files, bindings);
    choose_engine_names(symbols, files);
    link_rulesets(symbols, rules);
    result
}

fn nodes_of(files: &[ParsedFile]) -> impl Iterator<Item = SyntaxNode<'_>> {
    files.iter().flat_map(|file| file.tree.nodes())
}

/// Makes a symbol from a top-level function or constant, as if it overrode nothing.
fn new_symbol(item: SyntaxNode, file: &ParsedFile, id: SymbolId) -> Option<Symbol> {
    let (name, position, body): (&str, _, Option<&FunctionBody>) = match item.syntax() {
        Syntax::Function(body) => (body.name(), file.tokens.function_name(body.position())?, Some(body)),
        Syntax::Stmt(Stmt::Var(variable, flags, _)) if flags.contains(ASTFlags::CONSTANT) => {
            (&variable.0.name, variable.0.pos, None)
        }
        _ => return None,
    };
    let function = body.map(|body| &*body.definition);
    let is_this_of_item =
        |node: SyntaxNode| matches!(node.expr(), Some(Expr::ThisPtr(_))) && node.enclosing_body() == Some(item);
    Some(Symbol {
        id,
        name: name.to_owned(),
        arity: function.map(|function| function.params.len()),
        is_private: function.is_some_and(|function| function.access == FnAccess::Private),
        definitions: vec![Definition {
            layer: item.layer(),
            position,
            end: function.map_or(position, |function| function.body.end_position()),
            parameters: function.iter().flat_map(|function| &function.params).map(ToString::to_string).collect(),
            is_method: body.is_some_and(FunctionBody::is_typed_method) || item.descendants().any(is_this_of_item),
            calls_super: false,
        }],
        engine_name: name.to_owned(),
        rhai_name: name.to_owned(),
    })
}

/// Adds a symbol with one definition, or else adds that definition to the symbol that it overrides.
fn add(symbols: &mut Symbols, mut new: Symbol, calls: &CallSet) -> Result<(), Diagnostic> {
    let overridden = overridden_by(&new, symbols, calls)
        .map_err(|cause| Diagnostic::error(cause).or_span(symbols.name_span(new.first_definition()).as_ref()))?;
    match overridden {
        Some(id) => symbols.all[id].definitions.append(&mut new.definitions),
        None => {
            new.is_private |= new.first_definition().layer == symbols.visibility.bot_layer();
            symbols.by_name.entry(new.name.clone()).or_default().push(new.id);
            symbols.all.push(new);
        }
    }
    Ok(())
}

fn overridden_by(new: &Symbol, symbols: &Symbols, calls: &CallSet) -> Result<Option<SymbolId>, String> {
    let name = &new.name;
    let Definition { layer, calls_super, .. } = *new.first_definition();
    let is_bot = layer == symbols.visibility.bot_layer();
    let is_game_hook = new.arity.is_some() && GameHook::NAMES.contains(&name.as_str());
    let visible = symbols.visible(layer, name, new.arity);
    match (visible, new.arity) {
        (Some(existing), None) if existing.active().layer == layer => Ok(Some(existing.id)),
        (Some(existing), _) if existing.active().layer == layer => {
            Err(format!("`{name}` is already defined{}", symbols.location_phrase(existing.active())))
        }
        _ if is_bot && is_game_hook => Err(format!("a bot cannot define `{name}`, which would change the game")),
        _ if new.is_private && is_game_hook => {
            Err(format!("`{name}` cannot be private, since the engine calls it for the whole game"))
        }
        _ if new.is_private => Ok(None),
        (Some(_), None) if is_bot => {
            Err("a bot cannot replace one of the game's constants; choose another name".into())
        }
        (Some(other), _) if is_bot => Err(format!(
            "`{name}` is already defined{}; a bot cannot replace it, but can have a `private fn` of that name",
            symbols.location_phrase(other.active())
        )),
        (Some(other), _) => Ok(Some(other.id)),
        (None, Some(arity)) if !is_bot && (is_game_hook || calls_super || is_expected(new, arity, symbols, calls)) => {
            Ok(symbols.below(layer, name, arity).map(|other| other.id))
        }
        (None, _) => Ok(None),
    }
}

/// Whether a lower layer calls this function without defining it, as a game does after testing `is_def_fn`. All mods
/// that define such a function then define the same symbol.
fn is_expected(new: &Symbol, arity: usize, symbols: &Symbols, calls: &CallSet) -> bool {
    let layer = new.first_definition().layer;
    let expects = |lower: LayerId| {
        calls.contains(&(lower, new.name.as_str(), arity)) && symbols.visible(lower, &new.name, Some(arity)).is_none()
    };
    let is_below = |&lower: &LayerId| lower < layer && symbols.visibility.can_see(layer, lower);
    !symbols.natives.functions.contains_key(&new.name) && symbols.visibility.layers().filter(is_below).any(expects)
}

/// Tags each symbol's name with its layer. The lowest layer to define a name keeps it plain, if nothing else uses it.
fn choose_rhai_names(symbols: &mut Symbols, files: &[ParsedFile], bindings: &Bindings) {
    // Rhai's closures do not capture a variable that has the same name as a function of their file.
    let captured: FxHashSet<&str> = nodes_of(files)
        .filter(|&node| bindings.variable(node).is_some_and(|variable| variable.is_captured_at(node)))
        .filter_map(SyntaxNode::variable_name)
        .collect();
    for (name, ids) in &symbols.by_name {
        let is_in_use = symbols.natives.functions.contains_key(name) || symbols.natives.constants.contains(name);
        let lowest = symbols.all[ids[0]].first_definition().layer;
        for &id in ids {
            let symbol = &mut symbols.all[id];
            let layer = symbol.first_definition().layer;
            if is_in_use || layer != lowest || symbol.arity.is_some() && captured.contains(name.as_str()) {
                symbol.rhai_name += &tag(layer.index());
            }
        }
    }
}

/// Decides which of several functions with one name keeps it as its `engine_name`. Earlier variants win.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum NamePriority {
    BotFunction,
    /// A function whose name a save may hold, as the hook of a timer or an offer.
    PossibleHook,
    /// A private function that no string in its layer names, and that therefore cannot be such a hook.
    PrivateHelper,
    BotHelper,
}

fn choose_engine_names(symbols: &mut Symbols, files: &[ParsedFile]) {
    let texts: FxHashSet<(LayerId, &str)> =
        nodes_of(files).filter_map(|node| Some((node.layer(), node.text()?))).collect();
    let bot_layer = symbols.visibility.bot_layer();
    let mut order: Vec<SymbolId> = symbols.all.indices().collect();
    order.sort_by_cached_key(|&id| {
        let symbol = &symbols.all[id];
        match symbol.first_definition().layer {
            layer if layer == bot_layer && symbol.name == BOT_FUNCTION => NamePriority::BotFunction,
            layer if layer == bot_layer => NamePriority::BotHelper,
            layer if !symbol.is_private || texts.contains(&(layer, symbol.name.as_str())) => NamePriority::PossibleHook,
            _ => NamePriority::PrivateHelper,
        }
    });
    let mut taken = FxHashSet::default();
    for id in order {
        let symbol = &mut symbols.all[id];
        let owner = symbols.visibility.owner(symbol.first_definition().layer);
        while !taken.insert((symbol.engine_name.clone(), symbol.arity)) {
            symbol.engine_name = format!("{owner}::{}", symbol.engine_name);
        }
    }
}

/// Resolves the function names in rulesets, each as it would be resolved in a script of the same layer.
fn link_rulesets(symbols: &mut Symbols, rules: &Rules) {
    for (named, parameters) in hooks::named_by(rules).into_iter().chain(rules.solver.all.functions()) {
        let symbol = symbols.resolve_hook(rules.layer_of(&named.span), &named.name, parameters.len()).symbol();
        let renamed = symbol.filter(|symbol| symbol.engine_name != named.name).map(|symbol| symbol.id);
        symbols.renamed_in_rulesets.extend(renamed.map(|id| (site_of(named), id)));
    }
}
