//! Tests of what is drawn.

mod art;

// mod banners;

mod camera;
mod games;
mod guides;

mod helpers;
mod hud_layout;
mod screens;

// mod text;
