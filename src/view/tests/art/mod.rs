//! Tests of the images and looks that a ruleset is drawn with.

mod high_resolution;
mod junctions;
mod look_parts;
mod scenery;
mod sheets;
mod text_sprites;
