//! The commands that the editor's keys and buttons give.

use crate::edit::Tool;
use crate::world::Way;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditorCommand {
    Canvas(CanvasCommand),
    Camera(CameraCommand),
    Level(LevelCommand),
    MoveCursor(Way),
    /// Cancels the gesture or clears the selection. If there is neither, leaves the editor.
    Cancel,
    /// Chooses the swatch with this index in the palette.
    ChooseSwatch(usize),
    StepSwatch(isize),
    Undo,
    Redo,
    AskSize,
    AskLevel,
    AskTitle,
    NextMark,
    AskBot,
    Play,
    Save,
    Help,
    Fullscreen,
    Leave,
}

/// A command for the tools, which may change the cells of the current level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CanvasCommand {
    UseTool,
    Erase,
    ChooseTool(Tool),
    NextMirror,
    SelectAll,
    Copy,
    Cut,
    Paste,
    /// Moves the level's right or bottom edge.
    MoveFarEdge(Way),
    /// Moves the level's left or top edge.
    MoveNearEdge(Way),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CameraCommand {
    Pan(Way),
    Zoom(isize),
    Fit,
}

/// A command for a collection's list of levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LevelCommand {
    /// Shows the level with this index.
    Show(usize),
    Step(isize),
    Add,
    Duplicate,
    Delete,
    Move(isize),
}

impl EditorCommand {
    /// Whether a gesture in progress goes on after this command. Any other command ends the gesture first.
    pub fn keeps_gesture(self) -> bool {
        match self {
            Self::Canvas(command) => matches!(command, CanvasCommand::UseTool | CanvasCommand::NextMirror),
            _ => matches!(self, Self::Camera(_) | Self::MoveCursor(_) | Self::Cancel | Self::Fullscreen),
        }
    }

    pub fn needs_collection(self) -> bool {
        matches!(self, Self::Level(_) | Self::AskLevel | Self::AskTitle)
    }

    /// Whether the command is repeated while its key is held.
    pub fn repeats(self) -> bool {
        match self {
            Self::Canvas(command) => matches!(command, CanvasCommand::MoveFarEdge(_) | CanvasCommand::MoveNearEdge(_)),
            Self::Camera(command) => command != CameraCommand::Fit,
            Self::Level(command) => matches!(command, LevelCommand::Step(_) | LevelCommand::Move(_)),
            _ => matches!(self, Self::MoveCursor(_) | Self::StepSwatch(_) | Self::Undo | Self::Redo),
        }
    }
}
