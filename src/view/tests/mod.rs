//! What is drawn.

mod announcing;
mod art;
mod camera;
mod games;
mod guides;
mod helpers;
mod text;
