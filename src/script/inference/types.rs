//! Works out an expression's type from the API's declarations, as far as it plainly shows.

use rhai::Expr;

use super::memo::Memo;
use super::model::ScriptModel;
use crate::script::api::{Declaration, Form};
use crate::script::syntax::{Chain, Link, Node, Syntax, Variable};
use crate::script::value::ScriptType;

/// The methods of an array that pass each item to their closure, as its first parameter or as `this`.
const ITEM_CALLBACKS: [&str; 12] =
    ["filter", "map", "find", "find_map", "index_of", "some", "all", "min_by", "max_by", "retain", "drain", "for_each"];

/// The methods of an array that return a new array with some of its items.
pub const SELECTING: [&str; 5] = ["filter", "order", "order_by", "order_desc", "extract"];
/// The methods of an array that return a copy of one item.
pub const PICKING: [&str; 4] = ["find", "get", "min_by", "max_by"];

/// A value of this type may also be `()`.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Type {
    value: ScriptType,
    /// Of what a `for` loop finds in it.
    item: Option<ScriptType>,
}

impl Type {
    fn of(value: ScriptType) -> Option<Type> {
        let item = (value == ScriptType::Area).then_some(ScriptType::Cell);
        (value != ScriptType::Any).then_some(Type { value, item })
    }

    fn returned_by(declaration: &Declaration) -> Option<Type> {
        Type::of(declaration.returns).map(|plain| Type { item: declaration.returns_items.or(plain.item), ..plain })
    }

    fn item(self) -> Option<Type> {
        Type::of(self.item?)
    }
}

pub struct Types<'m, 'a> {
    model: &'m ScriptModel<'a>,
    of_variables: Memo<Variable<'a>, Option<Type>>,
}

impl<'m, 'a> Types<'m, 'a> {
    pub fn new(model: &'m ScriptModel<'a>) -> Types<'m, 'a> {
        Types { model, of_variables: Memo::default() }
    }

    /// `None` when it cannot tell.
    pub fn type_of(&self, node: Node<'a>) -> Option<ScriptType> {
        self.infer(node).map(|found| found.value)
    }

    /// The type of what each link of a chain is applied to.
    pub fn owners(&self, chain: &Chain<'a>) -> Vec<Option<ScriptType>> {
        let mut current = self.infer(chain.root);
        let step = |&link: &Link<'a>| {
            let owner = current;
            current = self.after_link(owner, link);
            owner.map(|owner| owner.value)
        };
        chain.links.iter().map(step).collect()
    }

    /// The declarations of an operator for the type on its left.
    pub fn operators(&self, node: Node<'a>) -> impl Iterator<Item = &'a Declaration> + use<'a> {
        let call = node.call().filter(|call| call.is_operator() && call.arguments() == 2);
        let api = self.model.api;
        let mut candidates = call.into_iter().flat_map(move |call| api.named(Form::Operator, call.name())).peekable();
        let left = candidates.peek().and_then(|_| self.type_of(node.child(0)?));
        candidates.filter(move |operator| Some(operator.parameters[0].script_type) == left)
    }

    fn infer(&self, node: Node<'a>) -> Option<Type> {
        if let Some(chain) = Chain::at(node) {
            return self.after_links(chain.root, &chain.links);
        }
        if let Some(variable) = self.model.bindings.variable(node) {
            let by_name = || usual_type(node.variable_name()?);
            return self.of_variables.get(variable, None, || self.of_variable(variable)).or_else(by_name);
        }
        match (node.expr(), node.call()) {
            (_, Some(call)) if call.is_operator() => agreed(self.operators(node).map(Type::returned_by))?,
            (_, Some(_)) => agreed(self.model.declarations_at(node).map(Type::returned_by))?,
            (Some(Expr::Map(..)), _) => Type::of(ScriptType::Map),
            (Some(Expr::Array(..)), _) => Type::of(ScriptType::Array),
            (Some(Expr::StringConstant(..) | Expr::InterpolatedString(..)), _) => Type::of(ScriptType::Text),
            (Some(Expr::Coalesce(..)), _) => agreed(node.children().map(|choice| self.infer(choice)))?,
            _ => None,
        }
    }

    fn after_links(&self, root: Node<'a>, links: &[Link<'a>]) -> Option<Type> {
        links.iter().fold(self.infer(root), |owner, &link| self.after_link(owner, link))
    }

    fn after_link(&self, owner: Option<Type>, link: Link<'a>) -> Option<Type> {
        let has_owner = |found: &&Declaration| owner.is_none_or(|owner| found.parameters[0].script_type == owner.value);
        match link {
            Link::Index(_) => owner?.item(),
            Link::Property(name, _) if owner.is_none() && self.model.keys.is_possible(name) => None,
            Link::Property(name, _) => {
                agreed(self.model.api.named(Form::Getter, name).filter(has_owner).map(Type::returned_by))?
            }
            Link::Method(_, node) if !self.model.is_native_call(node) => None,
            Link::Method(call, node) => match call.name() {
                name if SELECTING.contains(&name) => owner,
                name if PICKING.contains(&name) || matches!(name, "pop" | "shift") => owner?.item(),
                "shuffle" => self.infer(node.child(0)?),
                "pick" => self.infer(node.child(0)?)?.item(),
                _ => agreed(self.model.declarations_at(node).filter(has_owner).map(Type::returned_by))?,
            },
        }
    }

    fn of_variable(&self, variable: Variable<'a>) -> Option<Type> {
        let first = match variable {
            Variable::Let(statement) => self.infer(statement.child(0)?),
            Variable::LoopItem(statement) => self.infer(statement.child(0)?)?.item(),
            Variable::Parameter(closure, 0) | Variable::This(closure) if closure.is_closure() => {
                let (chain, index) = callback_of(closure)?;
                self.after_links(chain.root, &chain.links[..index])?.item()
            }
            Variable::Parameter(function, index) => self.of_parameter(function, index),
            Variable::LoopCounter(_) | Variable::This(_) => None,
        };
        let later = self.model.bindings.assigned_values(variable).map(|value| self.infer(value));
        agreed(std::iter::once(first).chain(later))?
    }

    fn of_parameter(&self, function: Node<'a>, index: usize) -> Option<Type> {
        let symbol = self.model.symbol_of(function)?;
        if let Some(parameters) = self.model.engine_parameters(symbol) {
            return usual_type(if parameters[index] == "other" { "me" } else { parameters[index] });
        }
        let argument = |reference: &Node<'a>| self.infer(reference.call().and(reference.child(index))?);
        agreed(self.model.references(symbol).iter().map(argument))?
    }
}

/// Variables called `game` and `me` are taken to be what the engine passes under those names.
fn usual_type(name: &str) -> Option<Type> {
    match name {
        "game" => Type::of(ScriptType::Game),
        "me" => Type::of(ScriptType::Entity),
        _ => None,
    }
}

/// If the closure is the first argument of one of the `ITEM_CALLBACKS`: the chain, and the index of that method in it.
pub fn callback_of(closure: Node<'_>) -> Option<(Chain<'_>, usize)> {
    let method = closure.parent().filter(|_| closure.is_first_child())?;
    match method.syntax() {
        Syntax::Expr(Expr::MethodCall(call, _)) if ITEM_CALLBACKS.contains(&call.name.as_str()) => {
            Chain::around(method)
        }
        _ => None,
    }
}

/// The value that all of them have.
pub fn agreed<T: PartialEq>(mut values: impl Iterator<Item = T>) -> Option<T> {
    let first = values.next()?;
    if values.all(|value| value == first) { Some(first) } else { None }
}
