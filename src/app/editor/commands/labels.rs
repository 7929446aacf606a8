//! The labels of the editor's buttons, and the hints that say how to use each tool.

use EditorCommand::{Canvas, File, Level, Screen};

use super::command::{EditorCommand, FileCommand, LevelCommand, ScreenCommand};
use crate::app::input::InputDevice;
use crate::edit::{CanvasCommand, Mirror, Tool};
use crate::world::Way;

/// The tools, in the order of their buttons.
pub const TOOLS: [Tool; 8] = [
    Tool::Paint,
    Tool::Erase,
    Tool::Fill,
    Tool::Line,
    Tool::Rectangle,
    Tool::FilledRectangle,
    Tool::Select,
    Tool::Pick,
];

/// The label of a command's button, or `None` if the command has no button of its own.
pub fn label_of(command: EditorCommand) -> Option<&'static str> {
    Some(match command {
        Canvas(CanvasCommand::ChooseTool(tool)) => tool_name(tool),
        Canvas(CanvasCommand::NextMirror) => mirror_label(Mirror::default()),
        Canvas(CanvasCommand::SelectAll) => "Select all",
        Canvas(CanvasCommand::Copy) => "Copy",
        Canvas(CanvasCommand::Cut) => "Cut",
        Canvas(CanvasCommand::Paste) => "Paste",
        Canvas(CanvasCommand::Clear) => "Clear",
        Canvas(CanvasCommand::MoveFarEdge(Way::Left)) => "Narrower",
        Canvas(CanvasCommand::MoveFarEdge(Way::Right)) => "Wider",
        Canvas(CanvasCommand::MoveFarEdge(Way::Up)) => "Shorter",
        Canvas(CanvasCommand::MoveFarEdge(Way::Down)) => "Taller",
        Level(LevelCommand::Step(..0)) => "←",
        Level(LevelCommand::Step(_)) => "→",
        Level(LevelCommand::Add) => "Add",
        Level(LevelCommand::Duplicate) => "Duplicate",
        Level(LevelCommand::Delete) => "Delete",
        Level(LevelCommand::Move(..0)) => "Move up",
        Level(LevelCommand::Move(_)) => "Move down",
        Screen(ScreenCommand::Leave) => "← Back",
        Screen(ScreenCommand::AskSize) => "Type a size",
        Screen(ScreenCommand::AskLevel) => "Go to",
        Screen(ScreenCommand::AskTitle) => "Title",
        EditorCommand::AskData => "Level data",
        Screen(ScreenCommand::Play) => "Play",
        Screen(ScreenCommand::Help) => "Help",
        File(FileCommand::Menu) => "File",
        File(FileCommand::New) => "New",
        File(FileCommand::Open) => "Open",
        File(FileCommand::Save) => "Save",
        File(FileCommand::SaveAs) => "Save as",
        File(FileCommand::Rename) => "Rename",
        EditorCommand::Pan(Way::Left) => "←",
        EditorCommand::Pan(Way::Right) => "→",
        EditorCommand::Pan(Way::Up) => "↑",
        EditorCommand::Pan(Way::Down) => "↓",
        EditorCommand::Zoom(..0) => "−",
        EditorCommand::Zoom(_) => "+",
        EditorCommand::FitView => "Fit",
        EditorCommand::Undo => "Undo",
        EditorCommand::Redo => "Redo",
        EditorCommand::AskBot => "Ask a bot for its win rate",
        _ => return None,
    })
}

pub fn tool_name(tool: Tool) -> &'static str {
    match tool {
        Tool::Paint => "Paint",
        Tool::Erase => "Erase",
        Tool::Pick => "Pick",
        Tool::Line => "Line",
        Tool::Rectangle => "Rectangle",
        Tool::FilledRectangle => "Filled",
        Tool::Fill => "Fill",
        Tool::Select => "Select",
    }
}

pub fn mirror_label(mirror: Mirror) -> &'static str {
    match (mirror.flips_x, mirror.flips_y) {
        (false, false) => "Mirror",
        (true, false) => "Mirror ↔",
        (false, true) => "Mirror ↕",
        (true, true) => "Mirror all",
    }
}

/// Says how to use a tool with a device, as in "Click or Space picks from the board".
pub fn tool_hint(tool: Tool, device: InputDevice) -> String {
    let (press, erase, span) = match device {
        InputDevice::Keyboard | InputDevice::Touch => {
            ("Click or Space", " · Right-click erases", "Drag, or press Space at each end")
        }
        InputDevice::Pad => ("A", " · X erases", "Press A at each end"),
    };
    match (tool, device) {
        (Tool::Paint, _) => format!("{press} paints{erase}"),
        (Tool::Fill, _) => format!("{press} fills an area{erase}"),
        (Tool::Erase, _) => format!("{press} erases the top layer"),
        (Tool::Pick, _) => format!("{press} picks from the board"),
        (Tool::Select, InputDevice::Keyboard) => "Drag to select, drag again to move".to_owned(),
        (Tool::Line | Tool::Rectangle | Tool::FilledRectangle | Tool::Select, _) => span.to_owned(),
    }
}

/// Says how to end a gesture that waits for a second press, such as pasting.
pub fn finishing_hint(device: InputDevice) -> &'static str {
    match device {
        InputDevice::Keyboard | InputDevice::Touch => "Click or Space finishes · Esc cancels",
        InputDevice::Pad => "A finishes · B cancels",
    }
}
