//! Calls the functions that only read the game: `validate`, `overlay`, `pick_look`, judges, bots and hints.

use std::rc::Rc;
use std::sync::Arc;

use super::executor::Executor;
use super::runtime::ScriptCall;
use crate::pack::{Map, Rules};
use crate::script::context::{CallRole, ScriptContext};
use crate::script::link::BOT_FUNCTION;
use crate::script::value::{BotPress, DebugMark, IntoScript, ScriptResult, ScriptValue, look_up, type_mismatch};
use crate::source::{Diagnostic, Named, Report};
use crate::world::{Button, EntityKey, Input, Player, Random, State, World};

/// The part of `Runtime` that calls the functions that only read, except those of cues, the HUD and searches.
pub struct ReadOnlyCalls {
    executor: Rc<Executor>,
}

impl ReadOnlyCalls {
    pub(super) fn new(executor: Rc<Executor>) -> ReadOnlyCalls {
        ReadOnlyCalls { executor }
    }

    /// Runs the `validate` hook, and adds its errors and warnings to `report`.
    pub fn validate(&self, world: &Rc<World>, map: Option<&Arc<Map>>, function: &str, report: &mut Report) {
        self.executor.context.borrow_mut().validated_map = map.cloned();
        let result = self.call(world, CallRole::Validation, ScriptCall::new(function, None), |_, _| Ok(()));
        report.extend(std::mem::take(&mut self.executor.context.borrow_mut().findings));
        _ = report.add_if_err(result);
    }

    /// Calls a function, and returns the debug marks that it draws.
    pub fn marks(&self, world: &Rc<World>, function: &str) -> Result<Vec<DebugMark>, Diagnostic> {
        self.executor.context.borrow_mut().marks = Some(Vec::new());
        let result = self.call(world, CallRole::ReadOnly, ScriptCall::new(function, None), |_, _| Ok(()));
        let marks = self.executor.context.borrow_mut().marks.take();
        result.map(|()| marks.unwrap_or_default())
    }

    /// Calls a function that returns true or false.
    pub fn boolean(&self, world: &Rc<World>, function: &Named) -> Result<bool, Diagnostic> {
        let call = ScriptCall::new(self.executor.scripts.engine_name(function), None);
        self.call(world, CallRole::ReadOnly, call, to_bool)
    }

    /// Calls a function that returns text or `()`, and passes any text to `parse`.
    pub fn text<T>(
        &self,
        world: &Rc<World>,
        function: &Named,
        me: Option<EntityKey>,
        parse: impl FnOnce(&str) -> Result<T, String>,
    ) -> Result<Option<T>, Diagnostic> {
        let call = ScriptCall::new(self.executor.scripts.engine_name(function), me);
        self.call(world, CallRole::ReadOnly, call, |_, value| {
            to_text(value)?.map(|text| look_up(text, parse)).transpose()
        })
    }

    /// Asks the bot what to press. It draws from `random`, so that the game's random numbers do not depend on it.
    pub fn bot_presses(
        &self,
        world: &Rc<World>,
        me: Option<EntityKey>,
        random: &mut Random,
    ) -> Result<Vec<BotPress>, Diagnostic> {
        self.executor.with_read_only_world(world, CallRole::ReadOnly, || {
            self.executor.context.borrow_mut().random = random.clone();
            let presses = self.executor.call(BOT_FUNCTION, &[me.into_script(), ScriptValue::Game], me, to_presses);
            *random = self.executor.context.borrow().random.clone();
            presses
        })
    }

    /// Calls the solver's `hint` function, and returns the input that it suggests, if any.
    pub fn hint(&self, world: &Rc<World>, function: &Named) -> Result<Option<Input>, Diagnostic> {
        self.executor.meter.earn_operations();
        self.executor.with_read_only_world(world, CallRole::ReadOnly, || {
            // A copy of the game's generator would tell the function what the game is going to draw.
            self.executor.context.borrow_mut().random = Random::new(!world.state().tick);
            let convert = |context: &mut ScriptContext, value: &ScriptValue| to_hint(context, value, world.state());
            self.executor.call(self.executor.scripts.engine_name(function), &[ScriptValue::Game], None, convert)
        })
    }

    fn call<T>(
        &self,
        world: &Rc<World>,
        role: CallRole,
        call: ScriptCall,
        convert: impl FnOnce(&mut ScriptContext, &ScriptValue) -> ScriptResult<T>,
    ) -> Result<T, Diagnostic> {
        self.executor.meter.earn_operations();
        let run = || self.executor.call(call.function, &call.arguments(), call.me, convert);
        self.executor.with_read_only_world(world, role, run)
    }
}

fn to_bool(_: &mut ScriptContext, value: &ScriptValue) -> ScriptResult<bool> {
    match value {
        ScriptValue::Bool(answer) => Ok(answer.get()),
        other => Err(type_mismatch("the function to return true or false", other)),
    }
}

/// Accepts text, or `()` for none.
pub fn to_text(value: &ScriptValue) -> ScriptResult<Option<&str>> {
    match value.as_text() {
        None if !value.is_nothing() => Err(type_mismatch("the function to return text or ()", value)),
        text => Ok(text),
    }
}

/// Converts the result of a `hint` function. While an offer is open, only an answer is a move.
fn to_hint(context: &mut ScriptContext, value: &ScriptValue, state: &State) -> ScriptResult<Option<Input>> {
    match to_presses(context, value)?[..] {
        [] => Ok(None),
        [BotPress::Answer(index)] => Ok(Some(Input::answering(index))),
        [BotPress::Action(..)] if state.offer.is_some() => Ok(None),
        [BotPress::Action(action, pointer)] => {
            let mut input = Input::pressing(Button { player: Player(0), action });
            input.pointer = pointer;
            Ok(Some(input))
        }
        _ => Err("a hint shows one move, so return one action and not several".into()),
    }
}

fn to_presses(context: &mut ScriptContext, value: &ScriptValue) -> ScriptResult<Vec<BotPress>> {
    let items = value.one_or_many().iter().filter(|item| !item.is_nothing());
    items.map(|item| to_press(item, context.rules())).collect()
}

/// Converts one of the values that a bot or a `hint` function returned.
fn to_press(item: &ScriptValue, rules: &Rules) -> ScriptResult<BotPress> {
    let action = match item {
        ScriptValue::Press(press) => return Ok(**press),
        ScriptValue::Way(way) => rules.action(way.get().name())?,
        ScriptValue::Text(name) => look_up(name.as_str(), |name| rules.action(name))?,
        _ => {
            let expected =
                "a bot or a hint to return an action's name, a direction, `press_at(..)`, `answer(..)` or ()";
            return Err(type_mismatch(expected, item));
        }
    };
    if rules.actions[action].gesture.is_some() {
        let name = &rules.actions[action].name;
        return Err(format!("the action `{name}` needs a cell; return `press_at({name:?}, cell)`").into());
    }
    Ok(BotPress::Action(action, None))
}
