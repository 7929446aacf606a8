//! Plain data: the board, entities, motion, variables, timers and random numbers.

mod area;
mod entity;
mod geometry;
mod ids;
mod index;
mod indexed;
mod input;
mod kinds;
mod motion;
mod position;
mod random;
mod state;
mod timers;

pub use area::{Area, Route};
pub use entity::{Entity, EntityKey, Presence};
pub use geometry::{Cell, Shape, Way};
pub use ids::{ActionId, EntityVariableId, PlaneId, Slot, VariableId};
pub use indexed::World;
pub use input::{ActionSet, Button, Input, Player};
pub use kinds::{KindId, KindSet};
pub use position::{PIXELS_PER_CELL, Position, Speed, TICKS_PER_SECOND, UNITS_PER_CELL};
pub use random::Random;
pub use state::{Ending, Outcome, State, Timer, Value};
