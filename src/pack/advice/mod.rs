//! Doubts about a pack that loads: things that collide, and things that nothing will ever read.

mod all;
mod characters;
mod declarations;
mod elsewhere;
mod finding;
mod image_sizes;
mod letter_case;
mod mod_files;
mod unused_media;
mod window;

pub use all::advise;
pub use characters::review_characters;
pub use elsewhere::words_used_elsewhere;
pub use image_sizes::review_image_sizes;
