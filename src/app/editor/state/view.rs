//! The read-only view of the editor from which its window is laid out and drawn.

use super::camera::{BoardTransform, EditorCamera};
use super::palette_list::PaletteList;
use crate::edit::{Document, EditorAssets, LevelCanvas, LevelReview, SaveLocation, SaveTarget};
use crate::pack::DataField;
use crate::source::Diagnostic;

/// Read-only access to the editor's components, for drawing and for finding what is under the mouse.
#[derive(Clone, Copy)]
pub struct EditorView<'a> {
    pub assets: &'a EditorAssets,
    /// Why the latest reload of the rules failed.
    pub rules_error: Option<&'a Diagnostic>,
    pub document: &'a Document,
    pub location: &'a SaveLocation,
    pub canvas: &'a LevelCanvas,
    pub camera: &'a EditorCamera,
    pub palette: &'a PaletteList,
    pub review: &'a LevelReview,
}

impl EditorView<'_> {
    /// Whether a map file of this game can hold many levels.
    pub fn is_collection(self) -> bool {
        self.assets.rules().map.levels.is_some()
    }

    /// Whether `target` is the map that is open.
    pub fn is_editing(self, target: &SaveTarget) -> bool {
        let user_files = self.assets.user_files();
        target.identity(user_files) == self.document.target().identity(user_files)
    }

    pub fn transform(self) -> BoardTransform {
        self.camera.transform(self.canvas.grid())
    }

    /// The name and value of each of the current level's data. A value that the level does not set says so.
    pub fn level_data(&self) -> Vec<(String, String)> {
        let (rules, data) = (self.assets.rules(), self.document.version().data(self.document.level()));
        let entry = |field: &DataField| {
            let default = || format!("{} (default)", rules.format_value(&field.default)).trim_start().to_owned();
            (field.name.clone(), data.get(&field.name).map_or_else(default, str::to_owned))
        };
        rules.map.data.all().iter().map(entry).collect()
    }
}
