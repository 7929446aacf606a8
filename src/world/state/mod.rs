//! The plain data of a running game, which is copied, hashed and saved, and the input of a tick. Start with `state.rs`.

mod entity;
mod ids;
mod input;
mod kinds;
mod random;
mod state;
mod value;

pub use entity::{Entity, EntityKey, PIXELS_PER_CELL, Position, Presence, Speed, TICKS_PER_SECOND, UNITS_PER_CELL};
pub use ids::{ActionId, CellVariableId, EntityVariableId, PlaneId, Slot, VariableId};
pub use input::{ActionSet, Button, Input, Player, Pointer};
pub use kinds::{KindGrid, KindId, KindSet};
pub use random::Random;
pub use state::{BoardOrigin, Ending, HeldButton, LevelProgress, Offer, Outcome, State, Timer};
pub use value::{CellValues, Samples, Value, ValueBudget, total_weight};
