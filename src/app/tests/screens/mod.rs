//! Walks the draw list of every screen at each size in `SCREENS`, with `App::assert_fits`.

mod editor;
mod games;
mod menu;
mod overlays;
mod repainting;
mod touch;
