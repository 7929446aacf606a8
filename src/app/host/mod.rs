//! TODO: say what this folder does, and where to start reading.

mod host;
mod mixer;
mod pacer;

pub use host::{CAN_DOWNLOAD, CAN_EDIT, CAN_QUIT, FileWatch, Host};
pub use mixer::Mixer;
pub use pacer::{FramePacer, Pacer};
