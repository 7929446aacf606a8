//! Makes sure that a variable is updated when a script calls a method on its list or table.
//!
//! For `game.pack.push(x)`, Rhai reads the variable, changes its copy and writes that back. It skips the write when the
//! chain continues, as in `game.pack.pop().name`, or when the method is the script's own. So wherever a method follows
//! a property, the engine shares the script's copy, and stores it if Rhai does not.

use rhai::{Dynamic, Position};
use rustc_hash::FxHashSet;

use crate::script::syntax::{Chain, ChainLink, SyntaxTree};
use crate::script::value::{EntityField, EntityRef, Query, ScriptValue};
use crate::world::{EntityVariableId, Value, VariableId};

/// One variable of the game or of an entity.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum VariableRef {
    Game(VariableId),
    Entity(EntityRef, EntityVariableId),
}

impl VariableRef {
    pub fn query(self) -> Query {
        match self {
            VariableRef::Game(variable) => Query::Variable(variable),
            VariableRef::Entity(entity, variable) => Query::Field(entity, EntityField::Variable(variable)),
        }
    }

    /// Marks the copies that scripts get of this variable, to tell a list that is put into itself from an equal list.
    /// Rhai's tags have 16 bits on some platforms, so entities whose ids are 509 apart share a tag.
    pub fn tag(self) -> i16 {
        match self {
            VariableRef::Game(variable) => -1 - variable.raw() as i16,
            VariableRef::Entity(EntityRef::Me(_), variable) => 1 + variable.raw() as i16,
            VariableRef::Entity(EntityRef::Other(key), variable) => 1 + (key.id % 509 * 64 + variable.raw()) as i16,
        }
    }
}

/// A variable that a script has read in order to call a method on it, and that may have to be written back.
pub struct WriteBack {
    pub site: Position,
    pub variable: VariableRef,
    /// The variable's value when it was read.
    pub original: Value,
    /// The script's copy, which Rhai locks until the chain has run. `None` in compiled code, which always writes back.
    pub shared: Option<Dynamic>,
}

#[derive(Default)]
pub struct WriteBacks {
    /// The *sites*: positions of the properties that have a method call further along their chain.
    sites: FxHashSet<Position>,
    /// The position of the property that is being read or written now, if it is one of `sites`.
    pub site: Option<Position>,
    /// The write-backs that have not happened yet, oldest first.
    pub pending: Vec<WriteBack>,
}

impl WriteBacks {
    pub fn find_sites(&mut self, tree: &SyntaxTree) {
        for chain in tree.nodes().filter_map(Chain::at) {
            let last_method = chain.links.iter().rposition(|link| matches!(link, ChainLink::Method(..)));
            let before_method = &chain.links[..last_method.unwrap_or(0)];
            let properties = before_method.iter().filter(|link| matches!(link, ChainLink::Property(..)));
            self.sites.extend(properties.map(|property| property.node().position()));
        }
    }

    pub fn site_at(&self, position: Position) -> Option<Position> {
        self.sites.get(&position).copied()
    }

    /// Shares `copy` between Rhai and the latest write-back, so that the engine sees what the script does to it.
    pub fn share_latest(&mut self, copy: Dynamic) -> Dynamic {
        let shared = copy.into_shared();
        if let Some(write_back) = self.pending.last_mut() {
            write_back.shared = Some(shared.clone());
        }
        shared
    }

    /// Removes the write-back of `variable` at the current site, which the script is now carrying out.
    pub fn take_current(&mut self, variable: VariableRef) -> Option<WriteBack> {
        let site = self.site?;
        let index = self.pending.iter().rposition(|entry| entry.site == site && entry.variable == variable)?;
        Some(self.pending.remove(index))
    }

    /// Removes the latest write-back if its chain has ended without it. Also returns the script's copy as it is now.
    pub fn take_skipped(&mut self) -> Option<(WriteBack, ScriptValue)> {
        let write_back = self.pending.pop_if(|last| last.shared.as_ref().is_some_and(|shared| !shared.is_locked()))?;
        let changed = ScriptValue::from(write_back.shared.as_ref()?);
        Some((write_back, changed))
    }
}
