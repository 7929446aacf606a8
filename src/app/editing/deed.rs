//! What a key or a button asks of the editor.

use crate::edit::Tool;
use crate::world::Way;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    MoveCursor(Way),
    /// Uses the tool at the cursor.
    Apply,
    Erase,
    /// Drops the gesture or the selection, or else leaves.
    Cancel,
    Take(Tool),
    NextMirror,
    /// By its place in the palette.
    ChooseSwatch(usize),
    StepSwatch(isize),
    SelectAll,
    Copy,
    Cut,
    Paste,
    Undo,
    Redo,
    /// The right or bottom edge.
    MoveFarEdge(Way),
    MoveNearEdge(Way),
    AskSize,
    Pan(Way),
    Zoom(isize),
    FitView,
    /// From 0.
    ShowLevel(usize),
    StepLevel(isize),
    AskLevel,
    AddLevel,
    CopyLevel,
    DeleteLevel,
    MoveLevel(isize),
    AskTitle,
    NextMark,
    AskBot,
    Play,
    Save,
    Help,
    Fullscreen,
    Leave,
}

impl Deed {
    /// Whether it can be done in the middle of a gesture.
    pub fn keeps_the_gesture(self) -> bool {
        matches!(
            self,
            Deed::MoveCursor(_)
                | Deed::Apply
                | Deed::Cancel
                | Deed::NextMirror
                | Deed::Pan(_)
                | Deed::Zoom(_)
                | Deed::FitView
                | Deed::Fullscreen
        )
    }

    pub fn is_for_collections(self) -> bool {
        matches!(
            self,
            Deed::ShowLevel(_)
                | Deed::StepLevel(_)
                | Deed::AskLevel
                | Deed::AddLevel
                | Deed::CopyLevel
                | Deed::DeleteLevel
                | Deed::MoveLevel(_)
                | Deed::AskTitle
        )
    }

    /// Whether a key that is held does it again.
    pub fn repeats(self) -> bool {
        matches!(
            self,
            Deed::MoveCursor(_)
                | Deed::StepSwatch(_)
                | Deed::Undo
                | Deed::Redo
                | Deed::MoveFarEdge(_)
                | Deed::MoveNearEdge(_)
                | Deed::Pan(_)
                | Deed::Zoom(_)
                | Deed::StepLevel(_)
                | Deed::MoveLevel(_)
        )
    }
}
