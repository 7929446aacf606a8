//! The logic of the level editor, without its screen (which is in `app/editor/`).
//!
//! `document/` has the file, undo and drafts; start there. `painting/` has the tools that change a level, and `review/`
//! finds out whether a level can be played and won. `assets.rs` loads the game that they all work with.

mod assets;
mod document;
mod painting;
mod review;
#[cfg(test)]
mod tests;

pub use assets::EditorAssets;
pub use document::{
    DiskChange, Document, EditRequest, FoundMap, ListedMap, MapVersion, SaveLocation, SaveTarget, UndoHistory,
    check_name_is_free, find_map, free_path_for_copy, has_draft, list_maps, path_for_typed_name, remove_own_map,
    saved_map_copies,
};
pub use painting::{
    CanvasCommand, CharGrid, Ink, LevelCanvas, MISSING_CELL, Mirror, Palette, PressedBy, Swatch, SwatchGroup, Tool,
    cells_of, list_swatches, starter_grid,
};
pub use review::{LevelProblem, LevelReview, Solvability, WinRate};
