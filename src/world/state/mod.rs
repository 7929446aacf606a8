//! The plain data of a running game, which is copied, hashed and saved, and the input of a tick. Start with `state.rs`.

mod entity;
mod ids;
mod input;
mod kinds;
mod offer;
mod random;
mod state;
mod value;

pub use entity::{Entity, EntityKey, Presence};
pub use ids::{ActionId, CellVariableId, EntityVariableId, PlaneId, Slot, VariableId};
pub use input::{ActionSet, Button, Input, Player, Pointer};
pub use kinds::{KindGrid, KindId, KindSet};
pub use offer::Offer;
pub use random::Random;
pub use state::{BoardOrigin, Ending, HeldButton, LevelProgress, Outcome, State, Timer};
pub use value::{CellValues, Samples, Value, ValueBudget, total_weight};
