//! A workaround for Rhai: lets a closure use the variable whose method calls it, as in `rows.map(|row| rows.len)`.
//!
//! Rhai locks that variable for the whole chain, so the closure would fail. If the chain only reads the variable, a
//! copy works just as well, so the chain is rewritten as `copy(rows).map(|row| rows.len)`.

use super::methods::effect_of;
use super::mutations::{Mutation, MutationFinder, MutationTarget};
use crate::script::inference::{ScriptModel, TypeInference};
use crate::script::syntax::{Chain, ChainLink, Insertions, LocalVariable, SyntaxNode};
use crate::script::value::ScriptType;
use crate::source::Diagnostic;

/// Inserts the copies. Returns an error for each chain that changes the variable, and so cannot run on a copy.
pub fn copy_captured_roots(model: &ScriptModel, insertions: &mut Insertions) -> Vec<Diagnostic> {
    let types = TypeInference::new(model);
    let mutations = MutationFinder { model, types: &types };
    let mut errors = Vec::new();
    for chain in model.nodes().filter_map(Chain::at) {
        let Some(name) = chain.root.variable_name() else { continue };
        let Some(capture) = capture_within(model, &chain, name) else { continue };
        if types.type_of(chain.root).is_some_and(ScriptType::is_copied_for_closures) {
            continue;
        }
        if changes_root(&mutations, &chain) {
            let message = format!(
                "this closure uses `{name}` while a method is changing `{name}`; let it use a copy that is made \
                beforehand, as in `let before = {name};`"
            );
            errors.push(Diagnostic::error(message).or_span(model.span(capture).as_ref()));
        } else if only_reads_root(model, &chain) {
            insertions.insert_before(chain.root.position(), "copy(");
            insertions.insert_after(chain.root.position(), name.len(), ")");
        }
    }
    errors
}

/// Finds a use of the chain's root in a closure that one of the chain's methods gets, directly or through a variable.
fn capture_within<'a>(model: &ScriptModel<'a>, chain: &Chain<'a>, name: &str) -> Option<SyntaxNode<'a>> {
    let variable = model.bindings.variable(chain.root);
    // Rhai locks a constant only inside a closure, which has captured it like a variable.
    if variable.is_none() && !chain.node.enclosing_body()?.is_closure() {
        return None;
    }
    let is_capture =
        |&node: &SyntaxNode<'a>| node.variable_name() == Some(name) && model.bindings.variable(node) == variable;
    let methods = chain.links.iter().filter(|link| matches!(link, ChainLink::Method(..)));
    let closures = methods.flat_map(|method| method.node().children()).filter(|argument| argument.is_closure());
    closures.flat_map(SyntaxNode::descendants).find(is_capture).or_else(|| {
        let captured = model.bindings.mentions(variable.filter(|&variable| model.bindings.is_captured(variable))?);
        let mut closures = first_method(chain)?.1.descendants().filter_map(|node| closure_in_variable(model, node));
        closures.find_map(|closure| captured.iter().copied().find(|&mention| closure.contains(mention)))
    })
}

/// The closure that the mentioned variable was declared with, as in `let f = |x| ..`.
fn closure_in_variable<'a>(model: &ScriptModel<'a>, mention: SyntaxNode<'a>) -> Option<SyntaxNode<'a>> {
    let LocalVariable::Let(statement) = model.bindings.variable(mention)? else { return None };
    statement.child(0).filter(|value| value.is_closure())
}

/// Whether the chain certainly changes its root, either directly or through `this` in a callback.
fn changes_root<'a>(mutations: &MutationFinder<'_, 'a>, chain: &Chain<'a>) -> bool {
    let is_certain = |mutation: &Mutation| {
        matches!(mutation.target, MutationTarget::Variable(_)) && mutation.unsure_links.is_empty()
    };
    let through_this = || {
        let (index, method) = first_method(chain)?;
        let this = LocalVariable::This(method.child(0)?);
        let is_of_this = |mutation: &Mutation<'a>| match mutation.target {
            MutationTarget::Variable(mention) => mutations.model.bindings.variable(mention) == Some(this),
            _ => false,
        };
        let mut inner_mutations = method.descendants().flat_map(|node| mutations.at(node));
        let inner = inner_mutations.find(|mutation| is_of_this(mutation) && is_certain(mutation))?;
        mutations.through(chain, index, inner.style)
    };
    mutations.at(chain.node).iter().any(is_certain) || through_this().is_some_and(|mutation| is_certain(&mutation))
}

/// Whether the chain certainly leaves its root as it is. Only the first method matters, as later ones work on results.
fn only_reads_root<'a>(model: &ScriptModel<'a>, chain: &Chain<'a>) -> bool {
    first_method(chain).is_some_and(|(_, method)| {
        let may_use_this = method.child(0).is_some_and(|callback| {
            let closure = closure_in_variable(model, callback).unwrap_or(callback);
            closure.variable_name().is_some() || !model.bindings.mentions(LocalVariable::This(closure)).is_empty()
        });
        model.is_native_call(method) && effect_of(model, method, None).is_none() && !may_use_this
    })
}

fn first_method<'a>(chain: &Chain<'a>) -> Option<(usize, SyntaxNode<'a>)> {
    let index = chain.links.iter().position(|link| matches!(link, ChainLink::Method(..)))?;
    Some((index, chain.links[index].node()))
}
