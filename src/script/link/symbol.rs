//! One function or constant, with every layer's definition of it.

use rhai::Position;

use crate::source::LayerId;

index_vec::define_index_type! {
    pub struct SymbolId = u32;
}

pub struct Symbol {
    pub id: SymbolId,
    /// As scripts write it.
    pub name: String,
    /// The number of its parameters, or `None` for a constant.
    pub arity: Option<usize>,
    pub is_private: bool,
    /// Lowest first, and never empty. Each replaces the one before it.
    pub definitions: Vec<Definition>,
    /// What the engine calls it by, and so what a timer or an offer stores: `name`, or `mod::name` if that is in use.
    pub engine_name: String,
    /// Its name in the scripts as they run.
    pub rhai_name: String,
}

pub struct Definition {
    pub layer: LayerId,
    /// Of the name, in the script as it was written.
    pub position: Position,
    /// Of the end of a function's body.
    pub end: Position,
    pub parameters: Vec<String>,
    /// Whether it uses `this`, or is declared for a type as in `fn Entity.name()`.
    pub is_method: bool,
    /// Whether its layer calls the definition that it replaces.
    pub calls_super: bool,
}

impl Symbol {
    pub fn first_definition(&self) -> &Definition {
        &self.definitions[0]
    }

    /// The definition that calls reach.
    pub fn in_force(&self) -> &Definition {
        &self.definitions[self.definitions.len() - 1]
    }

    /// Such as `walk(me, game, way)`, or only the name of a constant.
    pub fn signature(&self, definition: &Definition) -> String {
        match self.arity {
            Some(_) => format!("{}({})", self.name, definition.parameters.join(", ")),
            None => self.name.clone(),
        }
    }
}
