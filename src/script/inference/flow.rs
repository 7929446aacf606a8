//! Follows values through variables, arrays and functions, to find every type that an expression may have.
//!
//! `TypeInference` gives up unless one type is evident. This analysis gives the whole set instead, so that a lint can
//! tell that a value may be an entity and cannot be a map. It tells stored variables and map keys apart only by name.

use rhai::{Expr, Stmt};
use rustc_hash::FxHashMap;

use super::memo::Memo;
use super::model::ScriptModel;
use super::types::{FILTER_METHODS, ITEM_METHODS, conventional_type};
use super::usage::{results_of, results_of_body};
use crate::script::api::{Declaration, Form};
use crate::script::syntax::{Chain, ChainLink, LocalVariable, Syntax, SyntaxNode};
use crate::script::value::ScriptType;
use crate::world::Value;

/// Items that lie in more arrays than this count as unknown.
const MAX_ARRAY_DEPTH: u8 = 3;

/// The types that a value may have, each with the number of arrays around it. `Any` stands for all that is unknown.
#[derive(Clone, Default)]
pub struct PossibleTypes(Vec<(ScriptType, u8)>);

impl PossibleTypes {
    fn only(script_type: ScriptType) -> PossibleTypes {
        PossibleTypes(vec![(script_type, 0)])
    }

    fn unknown() -> PossibleTypes {
        PossibleTypes::only(ScriptType::Any)
    }

    /// The types of the value itself, without those of its items.
    pub fn outermost(&self) -> impl Iterator<Item = ScriptType> {
        self.0.iter().map(|&(script_type, depth)| if depth == 0 { script_type } else { ScriptType::Array })
    }

    fn in_array(self) -> PossibleTypes {
        let wrap = |(of, depth)| if depth < MAX_ARRAY_DEPTH { (of, depth + 1) } else { (ScriptType::Any, depth) };
        PossibleTypes(self.0.into_iter().map(wrap).collect())
    }

    fn items(self) -> PossibleTypes {
        let unwrap = |entry| match entry {
            (ScriptType::Area, 0) => (ScriptType::Cell, 0),
            (_, 0) => (ScriptType::Any, 0),
            (of, depth) => (of, depth - 1),
        };
        PossibleTypes(self.0.into_iter().map(unwrap).collect())
    }

    fn returned_by(declaration: &Declaration) -> PossibleTypes {
        match declaration.returns_items {
            Some(item) => PossibleTypes::only(item).in_array(),
            None => PossibleTypes::only(declaration.returns),
        }
    }

    fn of_initial(value: &Value) -> PossibleTypes {
        match value {
            Value::List(list) => list.items.iter().map(|item| PossibleTypes::of_initial(item).in_array()).collect(),
            Value::Table(_) => PossibleTypes::only(ScriptType::Map),
            Value::Cell(_) => PossibleTypes::only(ScriptType::Cell),
            _ => PossibleTypes::default(),
        }
    }
}

/// Collecting gives the union.
impl FromIterator<PossibleTypes> for PossibleTypes {
    fn from_iter<I: IntoIterator<Item = PossibleTypes>>(sets: I) -> PossibleTypes {
        let mut union = Vec::new();
        for entry in sets.into_iter().flat_map(|set| set.0) {
            if !union.contains(&entry) {
                union.push(entry);
            }
        }
        PossibleTypes(union)
    }
}

/// Where a script can keep a value.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Place<'a> {
    Local(LocalVariable<'a>),
    /// Every variable of the game or an entity, and every key of a map, with this name.
    Named(&'a str),
    /// The result of this function or closure.
    Result(SyntaxNode<'a>),
}

pub struct ValueFlow<'m, 'a> {
    model: &'m ScriptModel<'a>,
    /// The values that scripts put in each place, each with the number of arrays that it then lies in.
    writes: FxHashMap<Place<'a>, Vec<(SyntaxNode<'a>, usize)>>,
    contents: Memo<Place<'a>, PossibleTypes>,
}

impl<'m, 'a> ValueFlow<'m, 'a> {
    pub fn new(model: &'m ScriptModel<'a>) -> ValueFlow<'m, 'a> {
        let mut flow = ValueFlow { model, writes: FxHashMap::default(), contents: Memo::default() };
        model.nodes().for_each(|node| _ = flow.note_writes(node));
        flow
    }

    fn note_writes(&mut self, node: SyntaxNode<'a>) -> Option<()> {
        if let Some(Expr::Map(map, _)) = node.expr() {
            for ((key, _), value) in map.0.iter().zip(node.children()) {
                self.writes.entry(Place::Named(&key.name)).or_default().push((value, 0));
            }
        } else if let Some(Stmt::Assignment(parts)) = node.statement() {
            let (target, value) = (node.child(0)?, node.child(1)?);
            let chain = Chain::at(target);
            let (root, links) = chain.as_ref().map_or((target, &[][..]), |chain| (chain.root, &chain.links));
            // `list += item` adds one item, and `list += other` adds those of another array.
            for depth in 0..=usize::from(parts.0.is_op_assignment()) {
                self.note_write(root, links, value, depth);
            }
        } else if let Some(chain) = Chain::at(node)
            && let [before @ .., ChainLink::Method(call, method)] = &chain.links[..]
            && ["push", "insert", "set", "pad", "append", "splice"].contains(&call.name())
        {
            let depth = usize::from(!["append", "splice"].contains(&call.name()));
            self.note_write(chain.root, before, method.children().last()?, depth);
        }
        Some(())
    }

    /// Notes that `value` goes, inside `depth` arrays, to where `links` lead from `root`.
    fn note_write(&mut self, root: SyntaxNode<'a>, links: &[ChainLink<'a>], value: SyntaxNode<'a>, depth: usize) {
        let is_position = |link: &&ChainLink| matches!(link, ChainLink::Index(index) if index.text().is_none());
        let indices = links.iter().rev().take_while(is_position).count();
        let place = match links[..links.len() - indices].last() {
            None => self.model.bindings.variable(root).map(Place::Local),
            Some(ChainLink::Property(name, _)) => Some(Place::Named(name)),
            Some(ChainLink::Index(key)) => key.text().map(Place::Named),
            Some(ChainLink::Method(..)) => None,
        };
        if let Some(place) = place {
            self.writes.entry(place).or_default().push((value, depth + indices));
        }
    }

    /// The types that the value may have to which a chain's link with this index is applied.
    pub fn receiver_of(&self, chain: &Chain<'a>, index: usize) -> PossibleTypes {
        chain.links[..index].iter().fold(self.of(chain.root), |receiver, &link| self.after_link(receiver, link))
    }

    fn of(&self, node: SyntaxNode<'a>) -> PossibleTypes {
        results_of(node).into_iter().map(|result| self.of_result(result)).collect()
    }

    fn of_result(&self, node: SyntaxNode<'a>) -> PossibleTypes {
        if let Some(chain) = Chain::at(node) {
            return self.receiver_of(&chain, chain.links.len());
        }
        if let Some(variable) = self.model.bindings.variable(node) {
            return self.in_place(Place::Local(variable));
        }
        match (node.expr(), node.call()) {
            (_, Some(call)) if call.name() == "+" => node.children().map(|operand| self.of(operand)).collect(),
            (_, Some(_)) => self.of_call(node),
            (Some(Expr::Array(items, _)), _) if items.is_empty() => PossibleTypes::only(ScriptType::Nothing).in_array(),
            (Some(Expr::Array(..)), _) => node.children().map(|item| self.of(item).in_array()).collect(),
            (Some(Expr::Map(..)), _) => PossibleTypes::only(ScriptType::Map),
            (Some(Expr::Unit(_) | Expr::BoolConstant(..) | Expr::IntegerConstant(..)), _) => PossibleTypes::default(),
            (Some(Expr::StringConstant(..)), _) => PossibleTypes::only(ScriptType::Text),
            (Some(_), _) => PossibleTypes::unknown(),
            // A loop can give a value with `break`. Any other statement gives none.
            (None, _) if node.is_loop() => PossibleTypes::unknown(),
            (None, _) => PossibleTypes::default(),
        }
    }

    fn of_call(&self, node: SyntaxNode<'a>) -> PossibleTypes {
        let of_scripts = self.model.bodies_at(node).map(|function| self.in_place(Place::Result(function)));
        let results =
            Vec::from_iter(of_scripts.chain(self.model.declarations_at(node).map(PossibleTypes::returned_by)));
        if results.is_empty() { PossibleTypes::unknown() } else { results.into_iter().collect() }
    }

    fn after_link(&self, receiver: PossibleTypes, link: ChainLink<'a>) -> PossibleTypes {
        match link {
            ChainLink::Index(index) => index.text().map_or_else(|| receiver.items(), |key| self.of_key(key)),
            ChainLink::Property(name, _) => {
                let may_be_map = receiver.outermost().any(|owner| matches!(owner, ScriptType::Map | ScriptType::Any));
                let of_getter = |getter: &Declaration| match getter.returns {
                    ScriptType::Any if self.model.initial_values(name).next().is_some() => {
                        self.in_place(Place::Named(name))
                    }
                    _ => PossibleTypes::returned_by(getter),
                };
                let fits = |getter: &&Declaration| {
                    receiver.outermost().any(|owner| owner == ScriptType::Any || getter.owner() == Some(owner))
                };
                let of_getters = self.model.api.named(Form::Getter, name).filter(fits).map(of_getter);
                of_getters.chain((may_be_map && self.model.keys.has_maps).then(|| self.of_key(name))).collect()
            }
            ChainLink::Method(_, node) if !self.model.is_native_call(node) => self.of_call(node),
            ChainLink::Method(call, node) => match (call.name(), node.child(0)) {
                (name, _) if FILTER_METHODS.contains(&name) || name == "copy" => receiver,
                (name, _) if ITEM_METHODS.contains(&name) || matches!(name, "pop" | "shift") => receiver.items(),
                ("remove", Some(_)) => receiver.items(),
                ("shuffle", Some(items)) => self.of(items),
                ("pick", Some(items)) => self.of(items).items(),
                ("map", Some(closure)) if closure.is_closure() => self.in_place(Place::Result(closure)).in_array(),
                ("find_map", Some(closure)) if closure.is_closure() => self.in_place(Place::Result(closure)),
                _ => self.of_call(node),
            },
        }
    }

    /// What a map may hold under a key. One that no script names may come from the ruleset, or be computed.
    fn of_key(&self, key: &'a str) -> PossibleTypes {
        let is_written = self.writes.contains_key(&Place::Named(key)) && !self.model.keys.is_in_the_ruleset(key);
        if is_written { self.in_place(Place::Named(key)) } else { PossibleTypes::unknown() }
    }

    fn in_place(&self, place: Place<'a>) -> PossibleTypes {
        self.contents.get(place, PossibleTypes::default(), || {
            let first = match place {
                Place::Local(variable) => self.at_declaration(variable),
                Place::Named(name) => self.model.initial_values(name).map(PossibleTypes::of_initial).collect(),
                Place::Result(body) => results_of_body(body).into_iter().map(|value| self.of_result(value)).collect(),
            };
            let written = |&(value, depth): &(SyntaxNode<'a>, usize)| {
                (0..depth).fold(self.of(value), |types, _| types.in_array())
            };
            self.writes.get(&place).into_iter().flatten().map(written).chain([first]).collect()
        })
    }

    fn at_declaration(&self, variable: LocalVariable<'a>) -> PossibleTypes {
        let value = || variable.declaration().child(0).map(|value| self.of(value)).unwrap_or_default();
        match variable {
            LocalVariable::Let(_) => value(),
            LocalVariable::LoopItem(_) => value().items(),
            LocalVariable::LoopCounter(_) => PossibleTypes::default(),
            LocalVariable::Parameter(closure, index) if closure.is_closure() => self.of_callback(closure, index),
            LocalVariable::This(closure) if closure.is_closure() => self.of_callback(closure, 0),
            LocalVariable::Parameter(function, index) => self.of_parameter(function, index),
            LocalVariable::This(function) => {
                let receiver = |call| Chain::containing(call).map(|(chain, index)| self.receiver_of(&chain, index));
                let calls = self.model.calls_of(function);
                calls.map(|call| receiver(call).unwrap_or_else(PossibleTypes::unknown)).collect()
            }
        }
    }

    /// What a method of an array passes to its closure, as the parameter with this index.
    fn of_callback(&self, closure: SyntaxNode<'a>, parameter: usize) -> PossibleTypes {
        let method = closure.parent().filter(|&method| self.model.is_native_call(method) && closure.is_first_child());
        let Some((chain, index)) = method.and_then(Chain::containing) else { return PossibleTypes::unknown() };
        let gets_item = match method.and_then(SyntaxNode::call).map_or("", |call| call.name()) {
            "sort" | "sort_by" | "order" | "order_by" | "dedup" => true,
            "reduce" | "reduce_rev" => parameter == 1,
            _ => parameter == 0,
        };
        if gets_item { self.receiver_of(&chain, index).items() } else { PossibleTypes::unknown() }
    }

    fn of_parameter(&self, function: SyntaxNode<'a>, index: usize) -> PossibleTypes {
        let Some(symbol) = self.model.symbol_of(function) else { return PossibleTypes::unknown() };
        let by_name = |name: &str| conventional_type(if name == "other" { "me" } else { name });
        let from_engine =
            |name: Option<&str>| name.and_then(by_name).map_or_else(PossibleTypes::unknown, PossibleTypes::only);
        let written_name = || {
            let Syntax::Function(body) = function.syntax() else { return None };
            body.definition.params.get(index).map(|name| name.as_str())
        };
        let argument = |reference: &SyntaxNode<'a>| match reference.call().and(reference.child(index)) {
            Some(argument) => self.of(argument),
            None => from_engine(written_name()),
        };
        let (references, engine) = (self.model.references(symbol), self.model.engine_parameters(symbol));
        let of_engine = match engine {
            Some(parameters) => from_engine(parameters.get(index).copied()),
            None if references.is_empty() => from_engine(written_name()),
            None => PossibleTypes::default(),
        };
        references.iter().map(argument).chain([of_engine]).collect()
    }
}
