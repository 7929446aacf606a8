//! Plain data: the board, entities, motion, variables, timers and random numbers.

mod cell_values;
mod entity;
mod geometry;
mod ids;
mod index;
mod indexed;
mod input;
mod journey;
mod kinds;
mod motion;
mod offer;
mod position;
mod random;
mod routes;
mod samples;
mod sets;
mod sight;
mod state;
mod timers;
mod value;

pub use cell_values::CellValues;
pub use entity::{Entity, EntityKey, Presence};
pub use geometry::{Cell, Shape, Way};
pub use ids::{ActionId, CellVariableId, EntityVariableId, PlaneId, Slot, VariableId};
pub use indexed::World;
pub use input::{ActionSet, Button, Input, Player, Pointer};
pub use journey::{BoardOrigin, Journey};
pub use kinds::{KindId, KindSet};
pub use offer::Offer;
pub use position::{PIXELS_PER_CELL, Position, Speed, TICKS_PER_SECOND, UNITS_PER_CELL};
pub use random::Random;
pub use routes::Route;
pub use samples::Samples;
pub use sets::{AROUND, Area, BESIDE, cells_between, runs_of};
pub use state::{Ending, HeldButton, Outcome, State, Timer};
pub use value::{Value, ValueRoom};
