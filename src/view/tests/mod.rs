//! Tests of what is drawn.

mod art;
mod banners;
mod camera;
mod flights;
mod games;
mod guides;
mod helpers;
mod hud;
mod next_moves;
mod pack_fonts;
mod painting;
mod screens;
mod text;
