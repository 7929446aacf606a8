//! The state of a game and the operations on its board, with no knowledge of rules or scripts. Start with `world.rs`,
//! through which every change goes. It joins the data in `state/` with the indices in `lookup/`; both use `grid/`.

mod grid;
mod lookup;
mod state;
mod world;

pub use grid::{AROUND, Area, BESIDE, Cell, GridSize, Route, Way, cells_between, runs_of};
pub use lookup::{CellSelector, NeighbourQuery, PathQuery};
pub use state::{
    ActionId, ActionSet, BoardOrigin, Button, CellValues, CellVariableId, Ending, Entity, EntityKey, EntityVariableId,
    HeldButton, Input, KindId, KindSet, LevelProgress, Offer, Outcome, PIXELS_PER_CELL, PlaneId, Player, Pointer,
    Position, Presence, Random, Samples, Slot, Speed, State, TICKS_PER_SECOND, Timer, UNITS_PER_CELL, Value,
    ValueBudget, VariableId,
};
pub use world::World;
