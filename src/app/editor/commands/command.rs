//! The commands that the editor's keys and buttons give.

use crate::edit::CanvasCommand;
use crate::world::{Cell, Way};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditorCommand {
    Canvas(CanvasCommand),
    Level(LevelCommand),
    Screen(ScreenCommand),
    File(FileCommand),
    MoveCursor(Way),
    /// Moves the cursor to the next cell that has an error or a warning.
    NextMark,
    /// Moves the cursor to the cell of a problem that the user has clicked in the review.
    GoToMark(Cell),
    /// Chooses the swatch with this index in the palette.
    ChooseSwatch(usize),
    StepSwatch(isize),
    Pan(Way),
    Zoom(isize),
    FitView,
    Undo,
    Redo,
    AskBot,
    /// Lists the level's data in a pop-up, to change one value.
    AskData,
}

/// A command that may open a pop-up or a game, or close the editor. `EditorScreen` carries it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScreenCommand {
    /// Cancels the gesture or clears the selection. If there is neither, leaves the editor.
    Cancel,
    Leave,
    AskSize,
    AskLevel,
    AskTitle,
    Play,
    Help,
    Fullscreen,
}

/// A command for the map's file, which may ask something in a pop-up first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileCommand {
    /// Lists the other commands, for a narrow window and for a gamepad.
    Menu,
    New,
    Open,
    Save,
    SaveAs,
    Rename,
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
            Self::Canvas(command) => matches!(command, CanvasCommand::UseTool(_) | CanvasCommand::NextMirror),
            Self::Screen(command) => matches!(command, ScreenCommand::Cancel | ScreenCommand::Fullscreen),
            _ => matches!(self, Self::MoveCursor(_) | Self::Pan(_) | Self::Zoom(_) | Self::FitView),
        }
    }

    /// What the command's key does in a game whose map files hold one level: it applies to the file instead.
    pub fn for_single_level(self) -> EditorCommand {
        match self {
            Self::Level(LevelCommand::Add) => Self::File(FileCommand::New),
            Self::Screen(ScreenCommand::AskTitle) => Self::File(FileCommand::Rename),
            _ => self,
        }
    }

    pub fn needs_collection(self) -> bool {
        matches!(self, Self::Level(_) | Self::Screen(ScreenCommand::AskLevel | ScreenCommand::AskTitle))
    }

    /// Whether the command is repeated while its key is held.
    pub fn repeats(self) -> bool {
        match self {
            Self::Canvas(command) => matches!(command, CanvasCommand::MoveFarEdge(_) | CanvasCommand::MoveNearEdge(_)),
            Self::Level(command) => matches!(command, LevelCommand::Step(_) | LevelCommand::Move(_)),
            Self::MoveCursor(_) | Self::StepSwatch(_) | Self::Pan(_) | Self::Zoom(_) | Self::Undo | Self::Redo => true,
            _ => false,
        }
    }
}
