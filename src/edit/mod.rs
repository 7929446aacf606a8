//! A map file while it is edited: painting, undo, drafts, and what the rules make of a level.

mod copies;
mod document;
mod draft_owner;
mod drafts;
mod easel;
mod grid;
mod grid_patch;
mod history;
mod home;
mod joining;
mod judging;
mod kit;
mod odds;
mod painting;
mod palette;
mod read_back;
mod shapes;
mod starter;
#[cfg(test)]
mod tests;
mod version;
mod version_patch;
mod winnability;

pub use copies::{free_path_for_copy, own_maps};
pub use document::{DiskNews, Document};
pub use easel::{Tool, ToolState};
pub use grid::{GAP, Grid, cells_of};
pub use home::{EditRequest, SaveTarget};
pub use judging::{Finding, Judgement, judge};
pub use kit::EditorAssets;
pub use odds::Odds;
pub use palette::{Ink, Palette, Swatch};
pub use shapes::Mirror;
pub use starter::starter;
pub use version::Version;
pub use winnability::{Prospect, Winnability};
