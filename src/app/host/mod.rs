//! The app's side of its contract with a host, which is `desktop` or `web`.
//!
//! Start with `host.rs`, the services that a host supplies. A host also uses `pacer.rs` to time the app's steps, and
//! pulls sound from `mixer.rs`. The desktop also supplies the `Workshop` in `workshop.rs`.

mod host;
mod mixer;
mod pacer;
mod workshop;

pub use host::{CAN_DOWNLOAD, CAN_EDIT, CAN_QUIT, FileWatch, Host};
pub use mixer::Mixer;
pub use pacer::{FramePacer, Pacer};
pub use workshop::{ExampleMod, ExportForm, ExportOutcome, ExportRequest, NewPack, PackBase, Workshop};
