//! Doubts about a pack that loads: things that collide, and things that nothing will ever read.

mod all;
mod declarations;
mod elsewhere;
mod finding;
mod letter_case;
mod mod_files;
mod window;

pub use all::advise;
pub use elsewhere::words_used_elsewhere;
