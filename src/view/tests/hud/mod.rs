//! Tests of the HUD.

mod canvas;
mod hovered;
mod items;
mod layout;
mod overflow;
