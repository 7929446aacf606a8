//! Tests of what is drawn.

mod art;
mod canvas_hud;

mod banners;

mod camera;
mod games;
mod guides;

mod helpers;
mod hud_layout;
mod screens;

mod hovered;
mod hud_items;
mod pack_fonts;
mod text;
