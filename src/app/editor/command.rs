//! What a key or a button asks of the editor.

use crate::edit::Tool;
use crate::world::Way;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditorCommand {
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

impl EditorCommand {
    /// Whether it can be done in the middle of a gesture.
    pub fn keeps_the_gesture(self) -> bool {
        matches!(
            self,
            EditorCommand::MoveCursor(_)
                | EditorCommand::Apply
                | EditorCommand::Cancel
                | EditorCommand::NextMirror
                | EditorCommand::Pan(_)
                | EditorCommand::Zoom(_)
                | EditorCommand::FitView
                | EditorCommand::Fullscreen
        )
    }

    pub fn is_for_collections(self) -> bool {
        matches!(
            self,
            EditorCommand::ShowLevel(_)
                | EditorCommand::StepLevel(_)
                | EditorCommand::AskLevel
                | EditorCommand::AddLevel
                | EditorCommand::CopyLevel
                | EditorCommand::DeleteLevel
                | EditorCommand::MoveLevel(_)
                | EditorCommand::AskTitle
        )
    }

    /// Whether a key that is held does it again.
    pub fn repeats(self) -> bool {
        matches!(
            self,
            EditorCommand::MoveCursor(_)
                | EditorCommand::StepSwatch(_)
                | EditorCommand::Undo
                | EditorCommand::Redo
                | EditorCommand::MoveFarEdge(_)
                | EditorCommand::MoveNearEdge(_)
                | EditorCommand::Pan(_)
                | EditorCommand::Zoom(_)
                | EditorCommand::StepLevel(_)
                | EditorCommand::MoveLevel(_)
        )
    }
}
