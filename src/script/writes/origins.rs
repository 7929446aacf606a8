//! Traces a value back through local variables, loops and calls, to see whether it is a copy of the game's data.

use crate::script::api::Form;
use crate::script::inference::{
    FILTER_METHODS, ITEM_METHODS, Memo, ScriptModel, TypeInference, callback_of, results_of, results_of_body,
};
use crate::script::syntax::{Chain, ChainLink, LocalVariable, SyntaxNode};
use crate::script::value::ScriptType;
use crate::source::LayerId;

/// Where a value may have come from. If several origins are possible, the one that is listed last counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    /// The script created the value, or its origin is unknown.
    Other,
    /// A new array whose items are copies of stored ones, such as the result of `filter`.
    StoredItems,
    /// A copy of a setting or of a kind's `data`, or of a part of one.
    Fixed,
    /// A copy of a variable of the game or of an entity, or of a part of one.
    Stored,
}

impl Origin {
    fn of_an_item(self) -> Origin {
        if self == Origin::StoredItems { Origin::Stored } else { self }
    }

    fn of_a_selection(self) -> Origin {
        if self == Origin::Other { Origin::Other } else { Origin::StoredItems }
    }
}

pub struct OriginAnalysis<'m, 'a> {
    model: &'m ScriptModel<'a>,
    types: &'m TypeInference<'m, 'a>,
    of_variables: Memo<LocalVariable<'a>, Origin>,
    of_results: Memo<SyntaxNode<'a>, Origin>,
}

impl<'m, 'a> OriginAnalysis<'m, 'a> {
    pub fn new(types: &'m TypeInference<'m, 'a>) -> OriginAnalysis<'m, 'a> {
        OriginAnalysis { model: types.model, types, of_variables: Memo::default(), of_results: Memo::default() }
    }

    pub fn of(&self, node: SyntaxNode<'a>) -> Origin {
        let of_result = |value: SyntaxNode<'a>| match (Chain::at(value), self.model.bindings.variable(value)) {
            (Some(chain), _) => self.before_link(&chain, chain.links.len()),
            (_, Some(variable)) => self.of_variable(variable),
            _ => self.of_call(value),
        };
        strongest(results_of(node).into_iter().map(of_result))
    }

    /// The origin of the value that the link at `index` is applied to.
    pub fn before_link(&self, chain: &Chain<'a>, index: usize) -> Origin {
        let links = chain.links[..index].iter().zip(self.types.receiver_types(chain));
        links.fold(self.of(chain.root), |origin, (&link, owner)| match link {
            ChainLink::Index(_) => origin.of_an_item(),
            ChainLink::Property(name, node) => self.of_property(name, owner, origin, node.layer()),
            ChainLink::Method(_, node) if !self.model.is_native_call(node) => self.of_call(node),
            ChainLink::Method(call, node) => {
                let argument = || node.child(0).map_or(Origin::Other, |argument| self.of(argument));
                match call.name() {
                    name if FILTER_METHODS.contains(&name) || name == "values" => origin.of_a_selection(),
                    name if ITEM_METHODS.contains(&name) => origin.of_an_item(),
                    "shuffle" => argument().of_a_selection(),
                    "pick" => argument().of_an_item(),
                    _ => Origin::Other,
                }
            }
        })
    }

    fn of_property(&self, name: &str, owner: Option<ScriptType>, of_owner: Origin, layer: LayerId) -> Origin {
        let ScriptModel { api, rules, .. } = self.model;
        let may_be_a_key = owner.is_none_or(|owner| owner == ScriptType::Map) && self.model.keys.is_possible(name);
        if may_be_a_key {
            return of_owner;
        }
        let getters = api.named(Form::Getter, name).filter(|getter| owner.is_none() || getter.owner() == owner);
        strongest(getters.map(|getter| match getter.owner() {
            _ if api.can_assign(getter, layer) => Origin::Stored,
            Some(ScriptType::Settings | ScriptType::LevelData) => Origin::Fixed,
            Some(ScriptType::Kind) if rules.kinds.iter().any(|(_, kind)| kind.data.contains_key(name)) => Origin::Fixed,
            _ => Origin::Other,
        }))
    }

    fn of_call(&self, node: SyntaxNode<'a>) -> Origin {
        if node.call().is_none() {
            return Origin::Other;
        }
        strongest(self.model.bodies_at(node).map(|function| {
            self.of_results.get(function, Origin::Other, || {
                strongest(results_of_body(function).into_iter().map(|value| self.of(value)))
            })
        }))
    }

    pub fn of_variable(&self, variable: LocalVariable<'a>) -> Origin {
        let of_child = |node: SyntaxNode<'a>, index| node.child(index).map_or(Origin::Other, |child| self.of(child));
        self.of_variables.get(variable, Origin::Other, || match variable {
            LocalVariable::Let(statement) => {
                let later = self.model.bindings.assigned_values(variable).map(|value| self.of(value));
                strongest(later.chain([of_child(statement, 0)]))
            }
            LocalVariable::LoopItem(statement) => of_child(statement, 0).of_an_item(),
            LocalVariable::Parameter(closure, 0) | LocalVariable::This(closure) if closure.is_closure() => {
                let Some((chain, index)) = callback_of(closure) else { return Origin::Other };
                self.before_link(&chain, index).of_an_item()
            }
            LocalVariable::Parameter(function, index) => {
                strongest(self.model.calls_of(function).map(|call| of_child(call, index)))
            }
            LocalVariable::LoopCounter(_) | LocalVariable::This(_) => Origin::Other,
        })
    }
}

fn strongest(origins: impl Iterator<Item = Origin>) -> Origin {
    origins.max().unwrap_or(Origin::Other)
}
