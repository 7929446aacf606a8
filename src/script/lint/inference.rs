//! Works out an expression's type from the API's declarations, as far as it plainly shows.

use rhai::{Expr, FnCallExpr};

use super::survey::{Survey, usual_type};
use crate::script::api::{Declaration, Form, ScriptApi};
use crate::script::functions::Functions;
use crate::script::types::ScriptType;

pub struct Inference<'a> {
    pub api: &'a ScriptApi,
    pub functions: &'a Functions,
    pub survey: &'a Survey,
}

impl Inference<'_> {
    /// `None` when it cannot tell. A value of the type that it gives may also be `()`.
    pub fn type_of(&self, expr: &Expr) -> Option<ScriptType> {
        match expr {
            Expr::Variable(..) => usual_type(expr),
            Expr::Dot(dot, ..) => match (usual_type(&dot.lhs), &dot.rhs) {
                (Some(owner), Expr::Property(property, _)) => {
                    let mut getters = self.api.named(Form::Getter, &property.2);
                    getters.find(|getter| getter.owner() == Some(owner)).map(|getter| getter.returns)
                }
                (_, rest) => self.type_of(rest),
            },
            // Whatever it is a property of could be a map, if any map has such a key.
            Expr::Property(property, _) if !self.survey.possible_keys.contains(property.2.as_str()) => {
                agreed(self.api.named(Form::Getter, &property.2).map(|getter| getter.returns))
            }
            Expr::FnCall(call, _) if call.op_token.is_some() => {
                agreed(self.operators(call).map(|operator| operator.returns))
            }
            Expr::FnCall(call, _) => agreed(self.called(call, call.args.len()).map(|function| function.returns)),
            Expr::MethodCall(call, _) => agreed(self.called(call, call.args.len() + 1).map(|method| method.returns)),
            _ => None,
        }
    }

    /// The declarations that a call can reach. `arguments` counts the value that a method is called on.
    pub fn called(&self, call: &FnCallExpr, arguments: usize) -> impl Iterator<Item = &Declaration> {
        let is_scripts_own = call.is_qualified()
            || self.functions.get(&call.name, call.args.len()).is_some()
            || self.survey.possible_keys.contains(call.name.as_str());
        self.api
            .functions_named(&call.name)
            .filter(move |function| !is_scripts_own && function.parameters.len() == arguments)
    }

    /// The declarations of an operator for the type on its left.
    pub fn operators(&self, call: &FnCallExpr) -> impl Iterator<Item = &Declaration> {
        let left = if let [left, _] = &call.args[..] { self.type_of(left) } else { None };
        self.api
            .named(Form::Operator, &call.name)
            .filter(move |operator| Some(operator.parameters[0].script_type) == left)
    }
}

/// The value that all of them have.
pub fn agreed<T: PartialEq>(mut values: impl Iterator<Item = T>) -> Option<T> {
    let first = values.next()?;
    if values.all(|value| value == first) { Some(first) } else { None }
}
