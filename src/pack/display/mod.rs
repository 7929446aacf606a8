//! Reads the ruleset fields that say how a game is shown: `window`, `hud`, `events` and `cues`. None of them affects
//! the game itself, and `view/` does the drawing. Start with `presentation.rs`. **To add a type of HUD item, see
//! `hud.rs`**, and for a new `{placeholder}` see `placeholders.rs`.

mod events;
mod hud;
mod lenient_names;
mod placeholders;
mod presentation;
mod window;

pub use events::{Effect, EventId, EventRules};
pub use hud::{Align, HudContent, HudItem, HudLog, Plot};
pub use placeholders::{Placeholders, TextPiece};
pub use presentation::Presentation;
pub use window::{ScrollMode, WindowStyle};
