//! TODO: say what this folder does, and where to start reading.

mod camera;
mod cues;
mod effects;
mod hud;
mod look_variables;
mod mentions;
mod plots;
mod presentation;

pub use camera::ScrollMode;
pub use effects::Effect;
pub use hud::{Align, HudContent, HudItem, HudLog};
pub use look_variables::check_look_variables;
pub use plots::Plot;
pub use presentation::{EventId, EventRules, Presentation, WindowStyle};
