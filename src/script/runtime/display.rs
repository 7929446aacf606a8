//! Calls the functions of cues and of the HUD, which are the only ones that may read the hovered cell.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use super::executor::Executor;
use super::read_only::to_text;
use crate::script::cache::{DisplayResult, HudCache, Logging};
use crate::script::context::{CallRole, ScriptContext, stored_value};
use crate::script::value::{ScriptResult, ScriptValue, look_up, type_mismatch};
use crate::source::{Diagnostic, Named};
use crate::world::{Area, Cell, Value, World};

/// One moment of a game, with the cell on its board that the player points at.
#[derive(Clone, Copy)]
pub struct ShownWorld<'a> {
    pub world: &'a Rc<World>,
    pub hovered: Option<Cell>,
}

/// The part of `Runtime` that calls the functions of cues and HUD items.
pub struct DisplayCalls {
    executor: Rc<Executor>,
    texts: RefCell<HudCache<Option<Rc<str>>>>,
    values: RefCell<HudCache<Value>>,
}

impl DisplayCalls {
    pub(super) fn new(executor: Rc<Executor>) -> DisplayCalls {
        DisplayCalls { executor, texts: RefCell::default(), values: RefCell::default() }
    }

    pub(super) fn clear_cache(&self) {
        self.texts.take();
        self.values.take();
    }

    /// Whether any call so far has read `game.hovered`.
    pub fn has_read_hovered(&self) -> bool {
        self.executor.context.borrow().hovered_reads > 0
    }

    /// Calls a function that returns cells, or anything that stands for cells.
    pub fn area(&self, shown: ShownWorld, function: &Named) -> Result<DisplayResult<Arc<Area>>, Diagnostic> {
        self.call(shown, self.executor.scripts.engine_name(function), |context, value| match value {
            ScriptValue::Bool(_) | ScriptValue::Int(_) => {
                Err(type_mismatch("the function to return an area, cells, entities, kinds or ()", value))
            }
            _ => context.area(value),
        })
    }

    /// Calls a function that returns anything that a variable could hold.
    pub fn value(&self, shown: ShownWorld, function: &Named) -> Result<Value, Diagnostic> {
        self.call_unless_cached(&self.values, shown, function, |context, value| match value {
            ScriptValue::Float(_) => Err("the HUD takes whole numbers; make this one whole with `.round()`".into()),
            _ => stored_value(context, value),
        })
    }

    /// Calls a function that returns text or `()`, and passes any text to `parse`.
    pub fn text<T>(
        &self,
        shown: ShownWorld,
        function: &Named,
        parse: impl Fn(&str) -> Result<T, String>,
    ) -> Result<Option<T>, Diagnostic> {
        // A new text is parsed within the call, so that an error is reported at the function.
        let mut parsed = None;
        let text = self.call_unless_cached(&self.texts, shown, function, |_, value| {
            let text = to_text(value)?;
            parsed = text.map(|text| look_up(text, &parse)).transpose()?;
            Ok(text.map(Rc::from))
        })?;
        match (parsed, text) {
            (None, Some(cached)) => parse(&cached).map(Some).map_err(Diagnostic::error),
            (parsed, _) => Ok(parsed),
        }
    }

    fn call_unless_cached<T: Clone>(
        &self,
        cache: &RefCell<HudCache<T>>,
        shown: ShownWorld,
        function: &Named,
        convert: impl FnOnce(&mut ScriptContext, &ScriptValue) -> ScriptResult<T>,
    ) -> Result<T, Diagnostic> {
        let function = self.executor.scripts.engine_name(function);
        if let Some(value) = cache.borrow().find(function, shown.world, shown.hovered) {
            return Ok(value);
        }
        let logging = if self.executor.scripts.options.reuse { Logging::On } else { Logging::Off };
        self.executor.context.borrow_mut().log.begin(logging);
        let result = self.call(shown, function, convert);
        let log = &mut self.executor.context.borrow_mut().log;
        if let (Ok(result), Some(reads)) = (&result, log.reads()) {
            cache.borrow_mut().insert(function, reads, result.clone());
        }
        log.begin(Logging::Off);
        result.map(|result| result.value)
    }

    fn call<T>(
        &self,
        ShownWorld { world, hovered }: ShownWorld,
        function: &str,
        convert: impl FnOnce(&mut ScriptContext, &ScriptValue) -> ScriptResult<T>,
    ) -> Result<DisplayResult<T>, Diagnostic> {
        let hovered_reads = || self.executor.context.borrow().hovered_reads;
        let reads_before = hovered_reads();
        self.executor.context.borrow_mut().hovered = hovered;
        self.executor.meter.earn_operations();
        let run = || self.executor.call(function, &[ScriptValue::Game], None, convert);
        let value = self.executor.with_read_only_world(world, CallRole::Display, run)?;
        Ok(DisplayResult { value, hovered, depends_on_hovered: hovered_reads() > reads_before })
    }
}
