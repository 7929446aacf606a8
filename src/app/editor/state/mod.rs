//! What the editor remembers. Start at `editor.rs`, which coordinates the components: document, canvas, review, camera,
//! palette list and saver.

mod camera;
mod editor;
mod levels;
mod palette_list;
mod saver;
mod view;

pub use camera::{BoardTransform, BoardViewport};
pub use editor::Editor;
pub use palette_list::draw_swatch_picture;
pub use saver::{SaveError, kept_work_notice};
pub use view::EditorView;
