//! Tests of what is drawn.

mod art;

// mod banners;

// mod camera;
// mod games;
// mod guides;

mod helpers;
mod painting;

// mod text;
