//! Tests of what is drawn.

mod art;
mod banners;
mod camera;
mod canvas_hud;
mod games;
mod guides;
mod helpers;
mod hovered;
mod hud_items;
mod hud_layout;
mod hud_overflow;
mod junctions;
mod pack_fonts;
mod painting;
mod screens;
mod text;
