//! TODO: say what this folder does, and where to start reading.

mod events;
mod hud;
mod lenient_names;
mod placeholders;
mod presentation;
mod window;

pub use events::Effect;
pub use hud::{Align, HudContent, HudItem, HudLog, Plot};
pub use placeholders::{Placeholders, TextPiece};
pub use presentation::{EventId, EventRules, Presentation, WindowStyle, check_look_variables};
pub use window::ScrollMode;
