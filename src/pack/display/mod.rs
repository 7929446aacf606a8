//! Reads the ruleset fields that say how a game is shown: `window`, `hud`, `screens`, `events` and `cues`. None of
//! them affects the game itself, and `view/` does the drawing. Start with `presentation.rs`. **To add a type of HUD
//! item, see `hud/hud_item.rs`**, and for a new `{placeholder}` see `names/placeholders.rs`.

mod events;
mod grid_lines;
mod hud;
mod names;
mod offer;
mod presentation;
mod screens;
mod window;

pub use events::{Beam, Effect, EventId, EventRules};
pub use grid_lines::GridLines;
pub use hud::{
    Direction, Hud, HudButtonRules, HudContent, HudItem, HudPlace, HudStyle, HudText, HudTree, HudValue, ItemAnimation,
    ItemMotion, Justify, MotionPath, Plot, Side, TableColumn, canvas_hud_texts,
};
pub use names::{Placeholders, StarsPiece, TextPiece};
pub use offer::{OfferPlace, OfferStyle};
pub use presentation::{Cue, Presentation};
pub use screens::{PackScreen, ScreenPrompt, ScreenTrigger};
pub use window::{ScrollMode, WindowStyle};
