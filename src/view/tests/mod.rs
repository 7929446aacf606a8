//! What is drawn.

mod art;
mod camera;
mod games;
mod helpers;
mod text;
