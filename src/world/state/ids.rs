//! Typed indices, so that one sort of index cannot be used for another.

use index_vec::define_index_type;

define_index_type! {
    /// An entity's index in `State::entities`. It is only valid until the end of the tick.
    pub struct Slot = u32;
}

define_index_type! {
    /// Identifies a variable of the game as a whole.
    pub struct VariableId = u32;
}

define_index_type! {
    /// Identifies a variable of entities. All kinds share one numbering.
    pub struct EntityVariableId = u32;
}

define_index_type! {
    /// Identifies a variable that every cell has.
    pub struct CellVariableId = u32;
}

define_index_type! {
    /// Identifies a plane: the tiles of one layer of the board.
    pub struct PlaneId = u32;
}

define_index_type! {
    /// Identifies one of a ruleset's actions.
    pub struct ActionId = u32;
}
