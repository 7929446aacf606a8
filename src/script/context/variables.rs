//! Reads and writes the variables of the game and of entities.

use super::context::ScriptContext;
use super::storing::{Original, WEIGHT_PER_OPERATION};
use crate::script::interop::{VariableRef, WriteBack};
use crate::script::value::{EntityRef, Field, IntoScript, Query, RhaiResult, ScriptResult, ScriptValue};
use crate::world::Value;

impl ScriptContext {
    pub fn get_variable(&mut self, holder: VariableRef) -> ScriptResult<ScriptValue> {
        let value = self.read(holder.question())?;
        if !is_collection(&value) {
            return Ok(value.into_script());
        }
        self.charge(value.weight() / WEIGHT_PER_OPERATION)?;
        let copy = self.fetched.fetch(&value, holder.tag());
        if let Some(site) = self.loans.site {
            self.loans.open.push(WriteBack { site, holder, lent: value, shared: None });
        }
        Ok(copy)
    }

    pub fn set_variable(&mut self, holder: VariableRef, new: &ScriptValue) -> ScriptResult<()> {
        if let Some(loan) = self.loans.take_returned(holder) {
            return self.settle(&loan, new);
        }
        let current = self.viewpoint().answer(&holder.question());
        let original = current.clone().filter(is_collection).map(|value| Original { tag: holder.tag(), value });
        let new = self.value_in_place_of(original.as_ref(), new)?;
        // Rhai also writes back after a method that only reads, such as `len()`, which a decision may call.
        if self.loans.site.is_some() && current.as_ref() == Some(&new) {
            return Ok(());
        }
        self.store(holder, new)
    }

    /// Stores what methods have changed without Rhai writing it back.
    #[inline]
    pub fn settle_loans(&mut self) -> RhaiResult<()> {
        while let Some((loan, changed)) = self.loans.take_abandoned() {
            self.settle(&loan, &changed).map_err(|error| error.at(loan.site))?;
        }
        Ok(())
    }

    fn settle(&mut self, loan: &WriteBack, new: &ScriptValue) -> ScriptResult<()> {
        let original = Original { tag: loan.holder.tag(), value: loan.lent.clone() };
        let new = self.value_in_place_of(Some(&original), new)?;
        if new == loan.lent {
            return Ok(());
        }
        if self.viewpoint().answer(&loan.holder.question()).is_some_and(|current| current != loan.lent) {
            return Err("this variable was changed while a method was changing it, so one change would be lost".into());
        }
        self.store(loan.holder, new)
    }

    fn store(&mut self, holder: VariableRef, value: Value) -> ScriptResult<()> {
        match holder {
            VariableRef::Game(variable) => Ok(self.world_mut()?.set_value(variable, value)?),
            VariableRef::Entity(entity, variable) => {
                let (world, slot) = self.entity_mut(entity)?;
                Ok(world.set_entity_value(slot, variable, value)?)
            }
        }
    }
}

impl VariableRef {
    fn question(self) -> Query {
        match self {
            VariableRef::Game(variable) => Query::Variable(variable),
            VariableRef::Entity(entity, variable) => Query::Field(entity, Field::Variable(variable)),
        }
    }

    /// Marks the copies that scripts get, so that a list that is put into itself can be told from one that only looks
    /// the same. Rhai's tags have 16 bits on some platforms, so entities 509 ids apart share theirs.
    fn tag(self) -> i16 {
        match self {
            VariableRef::Game(variable) => -1 - variable.raw() as i16,
            VariableRef::Entity(EntityRef::Me(_), variable) => 1 + variable.raw() as i16,
            VariableRef::Entity(EntityRef::Other(key), variable) => 1 + (key.id % 509 * 64 + variable.raw()) as i16,
        }
    }
}

fn is_collection(value: &Value) -> bool {
    matches!(value, Value::List(_) | Value::Table(_))
}
