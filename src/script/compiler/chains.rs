//! Compiles chains such as `me.cell.next(way)` and `rows[y][x]`, and assignments.

use std::collections::BTreeSet;

use rhai::{ASTFlags, BinaryExpr, Expr, FnCallExpr, OpAssignment, Position};

use super::calls::check_name;
use super::links::{Access, Assignment, Link, Property, Walk};
use super::machine::{Code, Flow, Machine};
use super::natives::Receiver;
use super::scope::{Closure, Compiled, Compiler, Variable, unknown};
use super::through_rhai::Snippet;
use crate::script::api::Form;
use crate::script::interop::name_and_index;
use crate::script::value::ScriptValue;

const UNUSUAL: &str = "it has an unusual chain";

/// What a chain starts from.
enum Root {
    /// It is taken out of the frame while the chain runs, so that an array can change without a copy.
    Local(usize),
    /// A variable that one of the chain's closures captures. Rhai allows that for a handle that is never assigned to.
    Captured(usize),
    Constant(Code),
    Temporary(Code),
}

struct Chain {
    root: Root,
    links: Vec<Link>,
    /// Those of all links. Rhai works them out first, before even the root.
    /// Each comes with the operations that Rhai counts on its way to it.
    arguments: Vec<(i64, Code)>,
    /// What Rhai counts after the last argument, besides the links' own work.
    overhead: i64,
    position: Position,
}

impl Compiler<'_> {
    pub fn chain(&mut self, expr: &Expr) -> Compiled<Code> {
        let chain = self.parse_chain(expr, false)?;
        Ok(Code::new(move |machine| chain.run(machine, None)))
    }

    pub fn assignment(&mut self, how: &OpAssignment, sides: &BinaryExpr) -> Compiled<Code> {
        let value = self.expression(&sides.rhs)?;
        let operator = self.operator_of(how);
        let position = sides.lhs.position();
        let Some((name, _)) = name_and_index(&sides.lhs) else {
            let chain = self.parse_chain(&sides.lhs, true)?;
            return Ok(Code::new(move |machine| {
                let value = value.run(machine)?;
                chain.run(machine, Some(Assignment { operator: operator.as_ref(), value }))
            }));
        };
        let slot = match self.expression(&sides.lhs)? {
            Code::Local(slot) if self.may_be_copied(slot) => {
                return unknown(format!("it assigns to `{name}` after a closure has captured it"), position);
            }
            Code::Local(slot) if matches!(self.variable(name, position)?, Variable::Local(_)) => slot,
            missing @ Code::Computed(_) => return Ok(missing),
            _ => return unknown("it assigns to a constant", position),
        };
        self.assignments += 1;
        Ok(Code::new(move |machine| {
            let value = value.run(machine)?;
            machine.operations += 1;
            let mut variable = std::mem::take(machine.local(slot));
            Assignment { operator: operator.as_ref(), value }.make(machine, &mut variable)?;
            machine.set_local(slot, variable);
            Ok(ScriptValue::Nothing)
        }))
    }

    fn parse_chain(&mut self, expr: &Expr, is_assigned_to: bool) -> Compiled<Chain> {
        let position = expr.position();
        let Some((root, parts)) = split(expr) else { return unknown(UNUSUAL, position) };
        let mut chain = Chain { root: Root::Local(0), links: Vec::new(), arguments: Vec::new(), overhead: 0, position };
        let assignments = self.assignments;
        let mut captures = BTreeSet::new();
        let called = if matches!(root, Expr::Variable(..)) { self.closure(root)? } else { None };
        for (number, part) in parts.iter().enumerate() {
            let first = chain.arguments.len();
            chain.overhead += 1;
            let access = match (&called, part.expr) {
                (Some(made), Expr::MethodCall(call, _)) if number == 0 && call.name == "call" => {
                    self.call_of_closure(&made.closure, call, &mut chain)?
                }
                _ => self.access(part, &mut chain, &mut captures)?,
            };
            let calls_a_method = parts[number + 1..].iter().any(|part| matches!(part.expr, Expr::MethodCall(..)));
            chain.links.push(Link {
                access,
                arguments: first..chain.arguments.len(),
                is_optional: part.is_optional,
                may_be_changed: is_assigned_to || calls_a_method,
                position: part.expr.position(),
            });
        }
        if !captures.is_empty() && self.assignments != assignments {
            return unknown("it assigns to a variable among the arguments of a chain with a closure", position);
        }
        match &parts[..] {
            [only] if only.is_index && only.expr.get_literal_value(None).is_some() => {
                chain.arguments = vec![(-1, self.argument(only.expr)?)];
            }
            [_] if chain.arguments.is_empty() => chain.overhead = 0,
            _ => {}
        }
        chain.root = match (called, &chain.links[0].access) {
            (Some(made), Access::Call(_)) if name_and_index(root).is_some_and(|(name, _)| !captures.contains(name)) => {
                Root::Temporary(made.code)
            }
            _ => self.root(root, &captures)?,
        };
        chain.overhead += i64::from(matches!(chain.root, Root::Local(_) | Root::Captured(_)));
        Ok(chain)
    }

    /// Adds the part's arguments to the chain's, and the variables that its closure captures to `captures`.
    fn access(&mut self, part: &Part, chain: &mut Chain, captures: &mut BTreeSet<String>) -> Compiled<Access> {
        let position = part.expr.position();
        match part.expr {
            index if part.is_index => {
                chain.add_argument(self.expression(index)?);
                Ok(Access::Index(Snippet::index()))
            }
            Expr::Property(property, _) => Ok(Access::Property(Box::new(Property {
                name: property.2.to_string(),
                getter: self.native(Form::Getter, &property.2, 1, position),
                setter: self.native(Form::Setter, &property.2, 2, position),
                site: self.known.loans.site_at(position),
            }))),
            Expr::MethodCall(call, _) => {
                check_name(&call.name, position)?;
                if self.known.functions_named(&call.name, call.args.len()).next().is_some() {
                    return unknown(format!("it calls a script's `{}` as a method", call.name), position);
                }
                let made = call.args.first().map_or(Ok(None), |first| self.closure(first))?;
                let closure = made.map(|made| {
                    chain.add_argument(made.code);
                    made.closure
                });
                for argument in call.args.iter().skip(closure.iter().len()) {
                    chain.add_argument(self.argument(argument)?);
                }
                let Some(closure) = closure else {
                    return Ok(Access::Method(self.native(Form::Function, &call.name, 1 + call.args.len(), position)));
                };
                captures.extend(closure.reach.iter().cloned());
                Ok(Access::Callback(Box::new(self.callback(call, &closure, position)?)))
            }
            _ => unknown(UNUSUAL, position),
        }
    }

    fn call_of_closure(&mut self, closure: &Closure, call: &FnCallExpr, chain: &mut Chain) -> Compiled<Access> {
        for argument in &call.args {
            chain.add_argument(self.argument(argument)?);
        }
        Ok(Access::Call(Box::new(self.closure_body(closure, false, chain.position)?)))
    }

    fn root(&mut self, root: &Expr, captures: &BTreeSet<String>) -> Compiled<Root> {
        let code = self.expression(root)?;
        let Some((name, index)) = name_and_index(root) else { return Ok(Root::Temporary(code)) };
        let is_captured = captures.contains(name);
        let locked = || unknown(format!("a closure captures `{name}` while its own method runs"), root.position());
        match self.variable(name, root.position())? {
            Variable::Local(slot) | Variable::LocalConstant(slot) if is_captured => {
                if self.known.names.is_reassigned(name, index) { locked() } else { Ok(Root::Captured(slot)) }
            }
            // To a closure, a constant is a variable that it has captured.
            Variable::Constant(_) if is_captured && self.is_in_closure => locked(),
            Variable::Local(slot) => Ok(Root::Local(slot)),
            _ => Ok(Root::Constant(code)),
        }
    }
}

/// A link as Rhai has parsed it.
struct Part<'a> {
    expr: &'a Expr,
    is_index: bool,
    is_optional: bool,
}

/// Into its root and the rest. Rhai nests a chain to the right, with each link's flags in the node before it.
fn split(chain: &Expr) -> Option<(&Expr, Vec<Part<'_>>)> {
    let (Expr::Dot(first, ..) | Expr::Index(first, ..)) = chain else { return None };
    let mut parts = Vec::new();
    let mut next = Some(chain);
    while let Some(node @ (Expr::Dot(sides, flags, _) | Expr::Index(sides, flags, _))) = next.take() {
        let expr = match &sides.rhs {
            Expr::Dot(rest, ..) | Expr::Index(rest, ..) if !flags.contains(ASTFlags::BREAK) => {
                next = Some(&sides.rhs);
                &rest.lhs
            }
            last => last,
        };
        parts.push(Part {
            expr,
            is_index: matches!(node, Expr::Index(..)),
            is_optional: flags.contains(ASTFlags::NEGATED),
        });
    }
    Some((&first.lhs, parts))
}

impl Chain {
    fn add_argument(&mut self, code: Code) {
        self.arguments.push((std::mem::take(&mut self.overhead), code));
    }

    #[inline(always)]
    fn run(&self, machine: &mut Machine, assignment: Option<Assignment>) -> Flow {
        let base = machine.stack.len();
        for (overhead, argument) in &self.arguments {
            machine.operations += overhead;
            let value = argument.run(machine)?;
            machine.stack.push(value);
        }
        machine.operations += self.overhead;
        let mut value = match &self.root {
            Root::Local(slot) => std::mem::take(machine.local(*slot)),
            Root::Captured(slot) if machine.local(*slot).script_type().is_copied_for_closures() => {
                machine.local(*slot).copy()
            }
            Root::Captured(_) => return Err(machine.give_up(self.position)),
            Root::Constant(code) | Root::Temporary(code) => code.run(machine)?,
        };
        // In Rhai a constant stays one when a function returns it.
        let is_constant = match self.root {
            Root::Constant(_) => true,
            Root::Temporary(_) => value.may_be_of_a_constant(),
            Root::Local(_) | Root::Captured(_) => false,
        };
        let receiver = &mut Receiver { is_constant, ..Receiver::new(&mut value) };
        let result = Walk { base, assignment }.follow(&self.links, receiver, machine);
        match self.root {
            Root::Local(slot) => machine.set_local(slot, value),
            _ => value.discard(),
        }
        machine.unwind_to(base);
        result
    }
}
