//! Reads the ruleset fields that say how a game is shown: `window`, `hud`, `events` and `cues`. None of them affects
//! the game itself, and `view/` does the drawing. Start with `presentation.rs`. **To add a type of HUD item, see
//! `hud_item.rs`**, and for a new `{placeholder}` see `placeholders.rs`.

mod canvas_hud;
mod events;
mod hud;
mod hud_fields;
mod hud_item;
mod hud_place;
mod hud_style;
mod hud_tree;
mod lenient_names;
mod offer;
mod placeholders;
mod plot;
mod presentation;
#[cfg(test)]
mod tests;
mod window;

pub use canvas_hud::canvas_hud_texts;
pub use events::{Effect, EventId, EventRules};
pub use hud::Hud;
pub use hud_item::{HudButtonRules, HudContent, HudItem, HudText, HudValue, TableColumn};
pub use hud_place::{HudPlace, Side};
pub use hud_style::{Align, Direction, HudStyle, Justify};
pub use hud_tree::HudTree;
pub use offer::{OfferPlace, OfferStyle};
pub use placeholders::{Placeholders, TextPiece};
pub use plot::Plot;
pub use presentation::Presentation;
pub use window::{ScrollMode, WindowStyle};
