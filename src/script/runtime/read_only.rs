//! Runs the functions that only look at the game: `validate`, those that help to draw it, and bots.

use std::rc::Rc;
use std::sync::Arc;

use super::runtime::{Runtime, ScriptCall};
use crate::pack::{Map, Rules};
use crate::script::cache::Logging;
use crate::script::context::{CallRole, ScriptContext};
use crate::script::link::BOT_FUNCTION;
use crate::script::value::{BotPress, DebugMark, IntoScript, ScriptResult, ScriptValue, look_up, mismatch};
use crate::source::{Diagnostic, Report};
use crate::world::{Area, EntityKey, Random, World};

impl Runtime {
    /// Runs the `validate` hook, and files what it refuses or warns of.
    pub fn validate(&self, world: &Rc<World>, map: Option<&Arc<Map>>, function: &str, report: &mut Report) {
        self.context.borrow_mut().judged_map = map.cloned();
        let result = self.run_read_only(world, CallRole::Validation, ScriptCall::new(function, None), |_, _| Ok(()));
        report.extend(std::mem::take(&mut self.context.borrow_mut().findings));
        _ = report.add_if_err(result);
    }

    pub fn marks(&self, world: &Rc<World>, function: &str) -> Result<Vec<DebugMark>, Diagnostic> {
        self.context.borrow_mut().marks = Some(Vec::new());
        let result =
            self.run_read_only(world, CallRole::ReadOnlyScripts, ScriptCall::new(function, None), |_, _| Ok(()));
        let marks = self.context.borrow_mut().marks.take();
        result.map(|()| marks.unwrap_or_default())
    }

    /// The cells that a function of the game returns.
    pub fn ask_for_cells(&self, world: &Rc<World>, function: &str) -> Result<Arc<Area>, Diagnostic> {
        self.run_read_only(world, CallRole::ReadOnlyScripts, ScriptCall::new(function, None), |context, value| {
            if matches!(value, ScriptValue::Bool(_) | ScriptValue::Int(_)) {
                return Err(mismatch("it to return an area, cells, entities, kinds or ()", value));
            }
            context.area(value)
        })
    }

    pub fn ask_whether(&self, world: &Rc<World>, function: &str) -> Result<bool, Diagnostic> {
        self.run_read_only(world, CallRole::ReadOnlyScripts, ScriptCall::new(function, None), read_whether)
    }

    /// Runs a function that only reads, and hands the text that it returns to `parse`. `()` gives `None`.
    pub fn ask<T>(
        &self,
        world: &Rc<World>,
        call: ScriptCall,
        parse: impl FnOnce(&str) -> Result<T, String>,
    ) -> Result<Option<T>, Diagnostic> {
        let may_reuse = self.options.reuse && call.me.is_none();
        if may_reuse && let Some(text) = self.texts.borrow().find(call.function, world) {
            return text.map(|text| parse(&text)).transpose().map_err(Diagnostic::error);
        }
        self.context.borrow_mut().log.begin(if may_reuse { Logging::On } else { Logging::Off });
        let result = self.run_read_only(world, CallRole::ReadOnlyScripts, call, |_, value| match value.as_text() {
            Some(text) => look_up(text, parse).map(|parsed| (Some(parsed), Some(text.into()))),
            None if value.is_nothing() => Ok((None, None)),
            None => Err(mismatch("it to return text or ()", value)),
        });
        let log = &mut self.context.borrow_mut().log;
        if let (Ok((_, text)), Some(reads)) = (&result, log.reads()) {
            self.texts.borrow_mut().remember(call.function, reads, text.clone());
        }
        log.begin(Logging::Off);
        result.map(|(parsed, _)| parsed)
    }

    /// The actions that the bot presses. Its random numbers are its own, so the game's do not depend on it.
    pub fn choose_actions(
        &self,
        world: &Rc<World>,
        me: Option<EntityKey>,
        random: &mut Random,
    ) -> Result<Vec<BotPress>, Diagnostic> {
        let read = |context: &mut ScriptContext, value: &ScriptValue| {
            value
                .one_or_many()
                .iter()
                .filter(|item| !item.is_nothing())
                .map(|item| press(item, context.rules()))
                .collect()
        };
        let arguments = [me.into_script(), ScriptValue::Game];

        self.with_copy(world, CallRole::ReadOnlyScripts, Some(random), || self.run(BOT_FUNCTION, &arguments, me, read))
    }

    fn run_read_only<T>(
        &self,
        world: &Rc<World>,
        role: CallRole,
        call: ScriptCall,
        read: impl FnOnce(&mut ScriptContext, &ScriptValue) -> ScriptResult<T>,
    ) -> Result<T, Diagnostic> {
        self.meter.earn_operations();
        self.with_copy(world, role, None, || self.run(call.function, &call.arguments(), call.me, read))
    }

    /// Shows a script the world without letting anything that it does reach it.
    pub fn with_copy<T>(
        &self,
        world: &Rc<World>,
        role: CallRole,
        random: Option<&mut Random>,
        work: impl FnOnce() -> T,
    ) -> T {
        let mut shared = world.clone();
        self.lend(&mut shared, role);
        if let Some(random) = &random {
            self.context.borrow_mut().random = Random::clone(random);
        }
        let result = work();
        let context = &mut *self.context.borrow_mut();
        std::mem::swap(&mut context.world, &mut shared);
        if let Some(random) = random {
            *random = context.random.clone();
        }
        result
    }
}

pub fn read_whether(_: &mut ScriptContext, value: &ScriptValue) -> ScriptResult<bool> {
    match value {
        ScriptValue::Bool(answer) => Ok(answer.get()),
        other => Err(mismatch("it to return true or false", other)),
    }
}

/// One of the things that a bot returned.
fn press(item: &ScriptValue, rules: &Rules) -> ScriptResult<BotPress> {
    let action = match item {
        ScriptValue::Press(press) => return Ok(**press),
        ScriptValue::Way(way) => rules.action(way.get().name())?,
        ScriptValue::Text(name) => look_up(name.as_str(), |name| rules.action(name))?,
        _ => {
            let expected =
                "a bot to return an action's name, a direction, `press_at(..)`, `answer(..)`, an array of those or ()";
            return Err(mismatch(expected, item));
        }
    };
    if rules.actions[action].gesture.is_some() {
        let name = &rules.actions[action].name;
        return Err(format!("the action `{name}` needs a cell; return `press_at({name:?}, cell)`").into());
    }
    Ok(BotPress::Action(action, None))
}
