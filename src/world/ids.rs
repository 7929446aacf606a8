//! A type for each kind of index, so that one cannot be used for another.

use index_vec::define_index_type;

define_index_type! {
    /// An entity's place in `State::entities`, which is good until the tick ends.
    pub struct Slot = u32;
}

define_index_type! {
    /// One of the game's own variables.
    pub struct VariableId = u32;
}

define_index_type! {
    /// A variable of entities. All kinds share one numbering.
    pub struct EntityVariableId = u32;
}

define_index_type! {
    /// A variable that every cell has.
    pub struct CellVariableId = u32;
}

define_index_type! {
    /// The tiles of one layer of the board.
    pub struct PlaneId = u32;
}

define_index_type! {
    /// One of a ruleset's actions.
    pub struct ActionId = u32;
}
