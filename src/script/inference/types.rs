//! Infers the type of an expression from the API's declarations, where the script makes it evident.

use rhai::Expr;

use super::memo::Memo;
use super::model::ScriptModel;
use crate::script::api::{Declaration, Form};
use crate::script::syntax::{Chain, ChainLink, LocalVariable, SyntaxNode};
use crate::script::value::ScriptType;

/// The methods of an array that pass each item to their closure, as its first parameter or as `this`.
const CALLBACK_METHODS: [&str; 12] =
    ["filter", "map", "find", "find_map", "index_of", "some", "all", "min_by", "max_by", "retain", "drain", "for_each"];

/// The methods of an array that return a new array with some of its items.
pub const FILTER_METHODS: [&str; 5] = ["filter", "order", "order_by", "order_desc", "extract"];
/// The methods of an array that return a copy of one item.
pub const ITEM_METHODS: [&str; 4] = ["find", "get", "min_by", "max_by"];

/// An inferred type. A value of this type may also be `()`.
#[derive(Clone, Copy, PartialEq, Eq)]
struct InferredType {
    value: ScriptType,
    /// The type of the items, if the value is an area or an array whose items are known.
    item: Option<ScriptType>,
}

impl InferredType {
    fn of(value: ScriptType) -> Option<InferredType> {
        let item = if value == ScriptType::Area { Some(ScriptType::Cell) } else { None };
        if value == ScriptType::Any { None } else { Some(InferredType { value, item }) }
    }

    fn item(self) -> Option<InferredType> {
        InferredType::of(self.item?)
    }
}

/// The return type that all these declarations share, if they do.
fn return_type<'a>(declarations: impl Iterator<Item = &'a Declaration>) -> Option<InferredType> {
    unanimous(declarations.map(|declaration| {
        InferredType::of(declaration.returns)
            .map(|plain| InferredType { item: declaration.returns_items.or(plain.item), ..plain })
    }))?
}

pub struct TypeInference<'m, 'a> {
    pub model: &'m ScriptModel<'a>,
    variable_types: Memo<LocalVariable<'a>, Option<InferredType>>,
}

impl<'m, 'a> TypeInference<'m, 'a> {
    pub fn new(model: &'m ScriptModel<'a>) -> TypeInference<'m, 'a> {
        TypeInference { model, variable_types: Memo::default() }
    }

    /// The type of an expression, or `None` if it cannot be inferred.
    pub fn type_of(&self, node: SyntaxNode<'a>) -> Option<ScriptType> {
        self.infer(node).map(|found| found.value)
    }

    /// For each link of a chain, the type of the value that the link is applied to.
    pub fn receiver_types(&self, chain: &Chain<'a>) -> Vec<Option<ScriptType>> {
        let mut current = self.infer(chain.root);
        let step = |&link: &ChainLink<'a>| {
            let receiver = current;
            current = self.after_link(receiver, link);
            receiver.map(|receiver| receiver.value)
        };
        chain.links.iter().map(step).collect()
    }

    /// The API's declarations of a binary operator that fit the type of its left operand.
    pub fn operators(&self, node: SyntaxNode<'a>) -> impl Iterator<Item = &'a Declaration> + use<'a> {
        let call = node.call().filter(|call| call.is_operator() && call.argument_count() == 2);
        let api = self.model.api;
        let mut candidates = call.into_iter().flat_map(move |call| api.named(Form::Operator, call.name())).peekable();
        let left = if candidates.peek().is_some() { node.child(0).and_then(|left| self.type_of(left)) } else { None };
        candidates.filter(move |operator| Some(operator.parameters[0].script_type) == left)
    }

    fn infer(&self, node: SyntaxNode<'a>) -> Option<InferredType> {
        if let Some(chain) = Chain::at(node) {
            return self.after_links(chain.root, &chain.links);
        }
        if let Some(variable) = self.model.bindings.variable(node) {
            let by_name = || InferredType::of(conventional_type(node.variable_name()?)?);
            return self.variable_types.get(variable, None, || self.of_variable(variable)).or_else(by_name);
        }
        match (node.expr(), node.call()) {
            (_, Some(call)) if call.is_operator() => return_type(self.operators(node)),
            (_, Some(_)) => return_type(self.model.declarations_at(node)),
            (Some(Expr::Map(..)), _) => InferredType::of(ScriptType::Map),
            (Some(Expr::Array(..)), _) => InferredType::of(ScriptType::Array),
            (Some(Expr::StringConstant(..) | Expr::InterpolatedString(..)), _) => InferredType::of(ScriptType::Text),
            (Some(Expr::Coalesce(..)), _) => unanimous(node.children().map(|choice| self.infer(choice)))?,
            _ => None,
        }
    }

    fn after_links(&self, root: SyntaxNode<'a>, links: &[ChainLink<'a>]) -> Option<InferredType> {
        links.iter().fold(self.infer(root), |receiver, &link| self.after_link(receiver, link))
    }

    fn after_link(&self, receiver: Option<InferredType>, link: ChainLink<'a>) -> Option<InferredType> {
        let fits =
            |found: &&Declaration| receiver.is_none_or(|receiver| found.parameters[0].script_type == receiver.value);
        match link {
            ChainLink::Index(_) => receiver?.item(),
            ChainLink::Property(name, _) if receiver.is_none() && self.model.keys.is_possible(name) => None,
            ChainLink::Property(name, _) => return_type(self.model.api.named(Form::Getter, name).filter(fits)),
            ChainLink::Method(_, node) if !self.model.is_native_call(node) => None,
            ChainLink::Method(call, node) => match call.name() {
                name if FILTER_METHODS.contains(&name) => receiver,
                name if ITEM_METHODS.contains(&name) || matches!(name, "pop" | "shift") => receiver?.item(),
                "shuffle" => self.infer(node.child(0)?),
                "pick" => self.infer(node.child(0)?)?.item(),
                _ => return_type(self.model.declarations_at(node).filter(fits)),
            },
        }
    }

    fn of_variable(&self, variable: LocalVariable<'a>) -> Option<InferredType> {
        let first = match variable {
            LocalVariable::Let(statement) => self.infer(statement.child(0)?),
            LocalVariable::LoopItem(statement) => self.infer(statement.child(0)?)?.item(),
            LocalVariable::Parameter(closure, 0) | LocalVariable::This(closure) if closure.is_closure() => {
                let (chain, index) = callback_of(closure)?;
                self.after_links(chain.root, &chain.links[..index])?.item()
            }
            LocalVariable::Parameter(function, index) => self.of_parameter(function, index),
            LocalVariable::LoopCounter(_) | LocalVariable::This(_) => None,
        };
        let later = self.model.bindings.assigned_values(variable).map(|value| self.infer(value));
        unanimous(std::iter::once(first).chain(later))?
    }

    fn of_parameter(&self, function: SyntaxNode<'a>, index: usize) -> Option<InferredType> {
        let symbol = self.model.symbol_of(function)?;
        if let Some(parameters) = self.model.engine_parameters(symbol) {
            return InferredType::of(conventional_type(if parameters[index] == "other" {
                "me"
            } else {
                parameters[index]
            })?);
        }
        let argument = |reference: &SyntaxNode<'a>| self.infer(reference.call().and(reference.child(index))?);
        unanimous(self.model.references(symbol).iter().map(argument))?
    }
}

/// The type of a variable by its name alone: `game` and `me` are assumed to be what the engine passes as such.
pub fn conventional_type(name: &str) -> Option<ScriptType> {
    match name {
        "game" => Some(ScriptType::Game),
        "me" => Some(ScriptType::Entity),
        _ => None,
    }
}

/// If the closure is the first argument of one of the `CALLBACK_METHODS`: the chain, and that method's index in it.
pub fn callback_of(closure: SyntaxNode<'_>) -> Option<(Chain<'_>, usize)> {
    let method = closure.parent()?;
    let takes_callback = method.call().is_some_and(|call| call.is_method && CALLBACK_METHODS.contains(&call.name()));
    if takes_callback && closure.is_first_child() { Chain::containing(method) } else { None }
}

/// The value that all items have, or `None` if they differ or there are none.
pub fn unanimous<T: PartialEq>(mut values: impl Iterator<Item = T>) -> Option<T> {
    let first = values.next()?;
    if values.all(|value| value == first) { Some(first) } else { None }
}
