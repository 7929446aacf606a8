//! Keeps track of the lists and tables that a script is calling a method on.
//!
//! For `game.pack.push(x)` Rhai reads the variable, changes its copy and writes that back. It leaves the write out when
//! the chain goes on, as in `game.pack.pop().name`, or when the method is the script's own. So wherever a method follows,
//! the script gets a copy that the engine shares, and can store by itself.

use rhai::{Dynamic, Position};
use rustc_hash::FxHashSet;

use crate::script::syntax::{Chain, Link, SyntaxTree};
use crate::script::value::{EntityRef, ScriptValue};
use crate::world::{EntityVariableId, Value, VariableId};

/// One variable of the game or of an entity.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum VariableRef {
    Game(VariableId),
    Entity(EntityRef, EntityVariableId),
}

pub struct WriteBack {
    pub site: Position,
    pub holder: VariableRef,
    pub lent: Value,
    /// Rhai keeps it locked until the chain has run. Compiled code shares nothing, and always writes back.
    pub shared: Option<Dynamic>,
}

#[derive(Default)]
pub struct WriteBacks {
    /// The places of the properties that have a method call further along their chain.
    sites: FxHashSet<Position>,
    /// The place of the variable that is being read or written, if it is one of those.
    pub site: Option<Position>,
    /// Oldest first.
    pub open: Vec<WriteBack>,
}

impl WriteBacks {
    pub fn find_sites(&mut self, tree: &SyntaxTree) {
        for chain in tree.nodes().filter_map(Chain::at) {
            let last_method = chain.links.iter().rposition(|link| matches!(link, Link::Method(..)));
            let properties =
                chain.links[..last_method.unwrap_or(0)].iter().filter(|it| matches!(it, Link::Property(..)));
            self.sites.extend(properties.map(|property| property.node().position()));
        }
    }

    pub fn site_at(&self, position: Position) -> Option<Position> {
        self.sites.get(&position).copied()
    }

    /// Makes the copy that the latest loan lent one that the engine shares with Rhai.
    pub fn share_latest(&mut self, copy: Dynamic) -> Dynamic {
        let shared = copy.into_shared();
        if let Some(loan) = self.open.last_mut() {
            loan.shared = Some(shared.clone());
        }
        shared
    }

    /// The loan that is being written back.
    pub fn take_returned(&mut self, holder: VariableRef) -> Option<WriteBack> {
        let at = self.open.iter().rposition(|loan| Some(loan.site) == self.site && loan.holder == holder)?;
        Some(self.open.remove(at))
    }

    /// A loan whose chain has run without writing it back, and what has become of its copy.
    pub fn take_abandoned(&mut self) -> Option<(WriteBack, ScriptValue)> {
        let loan = self.open.pop_if(|loan| loan.shared.as_ref().is_some_and(|shared| !shared.is_locked()))?;
        let changed = ScriptValue::from(loan.shared.as_ref()?);
        Some((loan, changed))
    }
}
