//! Runs *chains* such as `me.cell.next(way)` and `rows[y][x] = 1`, and writes back what they change, as Rhai does.
//!
//! A chain is a root (`me`) followed by *links*: properties, method calls and indexes.

use std::ops::Range;
use std::rc::Rc;

use rhai::{EvalAltResult, Position};

use super::closure::{CLOSURE_DEPTH, ClosureBody, ClosureMethod};
use super::code::Code;
use super::native::{NativeCall, Receiver};
use super::operator::BinaryOperator;
use super::rhai_fallback::Snippet;
use super::standard::resolve_index;
use super::vm::{Vm, VmResult};
use crate::script::value::ScriptValue;

pub struct CompiledChain {
    pub root: ChainRoot,
    pub links: Vec<CompiledLink>,
    /// The arguments and indexes of all links, which Rhai evaluates first, even before the root. Each comes with the
    /// number of operations that Rhai counts on its way to it.
    pub arguments: Vec<(i64, Code)>,
    /// The operations that Rhai counts after the last argument, besides those of the links themselves.
    pub overhead: i64,
    pub position: Position,
}

/// The value that a chain starts from.
pub enum ChainRoot {
    /// The variable in this slot. It is moved out while the chain runs, so that an array can change without a copy.
    Local(usize),
    /// A variable that one of the chain's closures captures. Rhai allows that for a handle that is never reassigned.
    Captured(usize),
    Constant(Code),
    Temporary(Code),
}

pub struct CompiledLink {
    pub kind: LinkKind,
    /// Which of the chain's arguments belong to this link.
    pub arguments: Range<usize>,
    /// Whether the link is written `?.` or `?[`, which ends the chain if the value so far is `()`.
    pub is_optional: bool,
    /// Whether the rest of the chain could change the value that this link gives.
    pub may_be_changed: bool,
    pub position: Position,
}

pub enum LinkKind {
    Property(Box<PropertyAccess>),
    Method(NativeCall),
    ClosureMethod(Box<ClosureMethod>),
    /// The `.call(..)` of a closure that is in a variable.
    ClosureCall(Box<ClosureBody>),
    /// An index. The snippet handles whatever is not an item of an array or map, such as a character of a text.
    Index(Snippet),
}

/// The right-hand side of an assignment, with the `+` of `+=` or a similar operator, if there is one.
pub struct Assignment<'a> {
    pub operator: Option<&'a BinaryOperator>,
    pub value: ScriptValue,
}

impl Assignment<'_> {
    #[inline]
    pub fn apply(self, vm: &mut Vm, target: &mut ScriptValue) -> VmResult<()> {
        match self.operator {
            Some(operator) => operator.assign(vm, target, self.value)?,
            None => *target = self.value,
        }
        Ok(())
    }
}

impl CompiledChain {
    /// Evaluates the chain, or assigns to its last link.
    #[inline(always)]
    pub fn run(&self, vm: &mut Vm, assignment: Option<Assignment>) -> VmResult {
        let base = vm.stack.len();
        for (overhead, argument) in &self.arguments {
            vm.count(*overhead);
            let value = argument.run(vm)?;
            vm.stack.push(value);
        }
        vm.count(self.overhead);
        let mut value = match &self.root {
            ChainRoot::Local(slot) => std::mem::take(vm.stack.local(*slot)),
            ChainRoot::Captured(slot) if vm.stack.local(*slot).script_type().is_copied_for_closures() => {
                vm.stack.local(*slot).copy()
            }
            ChainRoot::Captured(_) => return Err(vm.bail_out(self.position)),
            ChainRoot::Constant(code) | ChainRoot::Temporary(code) => code.run(vm)?,
        };
        let is_constant = match self.root {
            ChainRoot::Constant(_) => true,
            // In Rhai, a constant is still constant after a function has returned it.
            ChainRoot::Temporary(_) => value.may_belong_to_constant(),
            ChainRoot::Local(_) | ChainRoot::Captured(_) => false,
        };
        let receiver = &mut Receiver { is_constant, ..Receiver::new(&mut value) };
        let result = ChainRun { base, assignment }.follow_links(&self.links, receiver, vm);
        match self.root {
            ChainRoot::Local(slot) => vm.stack.set_local(slot, value),
            _ => value.discard(),
        }
        vm.stack.truncate(base);
        result
    }
}

/// The state of one run through a chain's links.
struct ChainRun<'a> {
    /// The index on the stack of the chain's first argument.
    base: usize,
    /// The assignment to make to the last link, if any.
    assignment: Option<Assignment<'a>>,
}

impl ChainRun<'_> {
    /// Applies the links to `target`. Leaves `target.was_borrowed` set if Rhai would assume that it has changed.
    fn follow_links(&mut self, links: &[CompiledLink], target: &mut Receiver, vm: &mut Vm) -> VmResult {
        let (link, rest) = (&links[0], &links[1..]);
        if link.is_optional && target.value.is_nothing() {
            return Ok(ScriptValue::Nothing);
        }
        let arguments = self.base + link.arguments.start..self.base + link.arguments.end;
        let mut value = match &link.kind {
            LinkKind::Property(property) if matches!(target.value, ScriptValue::Map(_)) => {
                return self.follow_item(ItemKey::Name(&property.name), links, target, vm);
            }
            LinkKind::Property(property) => return self.follow_property(property, rest, target, vm),
            LinkKind::Index(fallback) => return self.follow_index(fallback, links, target, vm),
            LinkKind::Method(method) if target.value.holds_function(&method.name) => Err(vm.bail_out(link.position)),
            LinkKind::Method(method) => method.call(vm, target, arguments),
            LinkKind::ClosureCall(body) => {
                let arguments = vm.stack[arguments].to_vec();
                vm.enter_call(CLOSURE_DEPTH, link.position)?;
                body.call(&arguments, vm).inspect(|_| vm.leave_call(CLOSURE_DEPTH))
            }
            LinkKind::ClosureMethod(method) => {
                let initial = vm.stack[arguments].get(1).cloned().unwrap_or_default();
                method.run(vm, target, initial)
            }
        }?;
        if rest.is_empty() {
            return Ok(value);
        }
        let next = &mut Receiver { is_constant: target.value.may_hold_constants(), ..Receiver::new(&mut value) };
        let result = self.follow_links(rest, next, vm);
        target.was_borrowed = next.was_borrowed;
        value.discard();
        result
    }

    #[inline(always)]
    fn follow_property(
        &mut self,
        property: &PropertyAccess,
        rest: &[CompiledLink],
        target: &mut Receiver,
        vm: &mut Vm,
    ) -> VmResult {
        if rest.is_empty() && self.assignment.is_some() {
            return self.assign_property(property, target, vm);
        }
        let pending_before = property.announce_site(vm);
        let mut value = property.getter.call(vm, target, 0..0)?;
        target.was_borrowed = false;
        if rest.is_empty() {
            return Ok(value);
        }
        let awaits_write_back =
            property.site.is_some() && vm.env.context.borrow().write_backs.pending.len() > pending_before;
        let next = &mut Receiver::new(&mut value);
        let result = self.follow_links(rest, next, vm)?;
        let was_borrowed = next.was_borrowed;
        if was_borrowed || awaits_write_back {
            property.write_back(target, value, vm)?;
            // Where Rhai leaves out the write-back, the engine stores the value for it, and no call is counted.
            vm.count(-i64::from(!was_borrowed));
        } else {
            value.discard();
        }
        target.was_borrowed = was_borrowed;
        Ok(result)
    }

    fn assign_property(&mut self, property: &PropertyAccess, target: &mut Receiver, vm: &mut Vm) -> VmResult {
        let Some(assignment) = self.assignment.take() else { return Ok(ScriptValue::Nothing) };
        property.announce_site(vm);
        let mut value = match assignment.operator {
            Some(_) => property.getter.call(vm, target, 0..0)?,
            None => ScriptValue::Nothing,
        };
        assignment.apply(vm, &mut value)?;
        property.setter.call_with(vm, target, value)
    }

    fn follow_index(&mut self, rhai: &Snippet, links: &[CompiledLink], target: &mut Receiver, vm: &mut Vm) -> VmResult {
        let (link, rest) = (&links[0], &links[1..]);
        let index = std::mem::take(&mut vm.stack[self.base + link.arguments.start]);
        match (&*target.value, &index) {
            (ScriptValue::Array(list), &ScriptValue::Int(index)) if let Some(index) = resolve_index(list, index) => {
                self.follow_item(ItemKey::Index(index), links, target, vm)
            }
            (ScriptValue::Map(_), ScriptValue::Text(name)) => {
                self.follow_item(ItemKey::Name(name.as_str()), links, target, vm)
            }
            _ => {
                let mut item = rhai.evaluate(vm, target.value, &index, link.position)?;
                if rest.is_empty() && self.assignment.is_none() {
                    return Ok(item);
                }
                let next = &mut Receiver::new(&mut item);
                let result = if rest.is_empty() { Ok(ScriptValue::Nothing) } else { self.follow_links(rest, next, vm) };
                // Only the interpreter can write a changed character or bit back into its text or number.
                if rest.is_empty() || next.was_borrowed { Err(vm.bail_out(link.position)) } else { result }
            }
        }
    }

    /// Applies the links after the first to an item of the array or map `target`.
    fn follow_item(&mut self, key: ItemKey, links: &[CompiledLink], target: &mut Receiver, vm: &mut Vm) -> VmResult {
        let (link, rest) = (&links[0], &links[1..]);
        let is_assigned_to = rest.is_empty() && self.assignment.is_some();
        vm.count(1);
        let mut item = match (get_item(target.value, key), key) {
            (Some(item), _) => item.clone(),
            (None, _) if is_assigned_to => ScriptValue::Nothing,
            (None, ItemKey::Name(name)) => {
                return Err(vm.fail(EvalAltResult::ErrorPropertyNotFound(name.into(), link.position), link.position));
            }
            (None, ItemKey::Index(_)) => return Err(vm.bail_out(link.position)),
        };
        let is_constant = target.is_constant || target.value.may_hold_constants();
        if is_assigned_to && is_constant {
            return Err(vm.bail_out(link.position));
        }
        // An item that may change is taken out of its collection, so that it is not shared and needs no copy.
        let is_taken_out = is_assigned_to || (link.may_be_changed && !is_constant && item.script_type().is_built_in());
        if is_taken_out {
            set_item(target.value, key, ScriptValue::Nothing);
        }
        let next = &mut Receiver { is_constant, ..Receiver::new(&mut item) };
        let result = if !rest.is_empty() {
            self.follow_links(rest, next, vm)?
        } else if let Some(assignment) = self.assignment.take() {
            assignment.apply(vm, next.value).map(|()| ScriptValue::Nothing)?
        } else {
            return Ok(item);
        };
        target.was_borrowed = is_assigned_to || next.was_borrowed;
        if is_taken_out {
            set_item(target.value, key, item);
            vm.check_size(target.value.size(), link.position)?;
        }
        Ok(result)
    }
}

/// A link such as `.cell`, which is a property of the API or a key of a map.
pub struct PropertyAccess {
    pub name: String,
    pub getter: NativeCall,
    pub setter: NativeCall,
    /// The property's position, if a method call comes later in its chain. See `WriteBacks`.
    pub site: Option<Position>,
}

impl PropertyAccess {
    /// Tells the API whether a method call follows the property. Returns the number of pending write-backs.
    #[inline(always)]
    fn announce_site(&self, vm: &Vm) -> usize {
        let write_backs = &mut vm.env.context.borrow_mut().write_backs;
        write_backs.site = self.site;
        write_backs.pending.len()
    }

    fn write_back(&self, owner: &mut Receiver, value: ScriptValue, vm: &mut Vm) -> VmResult<()> {
        if self.setter.body_for(owner.value, std::slice::from_ref(&value)).is_none() {
            // Rhai counts its failed searches for a setter and for an indexer.
            vm.count(2);
            return Ok(());
        }
        self.announce_site(vm);
        self.setter.call_with(vm, owner, value).map(drop)
    }
}

/// Identifies an item of an array or map.
#[derive(Clone, Copy)]
enum ItemKey<'a> {
    Index(usize),
    Name(&'a str),
}

fn get_item<'a>(collection: &'a ScriptValue, key: ItemKey) -> Option<&'a ScriptValue> {
    match (collection, key) {
        (ScriptValue::Array(list), ItemKey::Index(index)) => list.items().get(index),
        (ScriptValue::Map(table), ItemKey::Name(name)) => table.entries().get(name),
        _ => None,
    }
}

fn set_item(collection: &mut ScriptValue, key: ItemKey, item: ScriptValue) {
    match (collection, key) {
        (ScriptValue::Array(list), ItemKey::Index(index)) => _ = Rc::make_mut(list).replace(index, item),
        (ScriptValue::Map(table), ItemKey::Name(name)) => _ = Rc::make_mut(table).insert(name, item),
        _ => {}
    }
}
