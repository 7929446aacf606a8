//! The stored forms of a state: the snapshot in saves, and the hash in replays. Start with `snapshot.rs`.
//!
//! These files define file formats, so what they write must stay readable, and hashes must never change.

mod hash;
mod json;
mod snapshot;

pub use hash::state_hash;
pub use json::value_to_json;
pub use snapshot::Snapshot;
