//! Reads a ruleset's `hud` and `canvas_hud`. Start at `hud_forms.rs`. **To add a type of item, see `hud_item.rs`.**

mod canvas_hud;
mod hud_fields;
mod hud_forms;
mod hud_item;
mod hud_place;
mod hud_style;
mod hud_tree;
mod hud_value;
mod item_animation;
mod plot;
#[cfg(test)]
mod tests;

pub use canvas_hud::canvas_hud_texts;
pub use hud_forms::Hud;
pub use hud_item::{HudButtonRules, HudContent, HudItem, HudNames, HudText, TableColumn};
pub use hud_place::{HudPlace, Side};
pub use hud_style::{Direction, HudStyle, Justify};
pub use hud_tree::HudTree;
pub use hud_value::HudValue;
pub use item_animation::{ItemAnimation, ItemMotion, MotionPath, read_frames};
pub use plot::{Plot, PlotLine};
